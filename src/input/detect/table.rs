//! Detecting a table: its delimiter, and the fields that hold grids.

use std::borrow::Cow;
use std::ops::Range;

use super::brief::Brief;
use super::captions::find_captions;
use super::cells;
use super::choice::Choice;
use super::columns::{columns_of, shape_in};
use super::guess::{Guess, Proposal};
use super::preamble::Preamble;
use super::roles::{assign, no_column};
use super::split::{Split, usual};
use crate::grid::Shape;
use crate::input::records::damage::{resembles_cells, words};
use crate::input::records::{Cursor, Delimited, Form, is_comment};

/// In order of preference, where two find as many grids.
const DELIMITERS: &[u8] = b",;\t|: ";

pub(super) fn propose(sample: Cursor<'_>, brief: &Brief<'_>) -> Proposal {
    let has_hash_rows = has_hash_rows(sample);
    let occurs = |&delimiter: &u8| {
        delimiter == b' '
            || sample
                .lines()
                .any(|line| (has_hash_rows || !is_comment(line)) && line.contains(&delimiter))
    };
    let delimiters: Vec<u8> = match brief.format.delimiter {
        Some(delimiter) => vec![delimiter],
        None => DELIMITERS.iter().copied().filter(occurs).collect(),
    };
    let split_at = |delimiter| Split::new(sample, delimiter, has_hash_rows);
    let mut splits: Vec<Split<'_>> = delimiters.into_iter().map(Some).map(split_at).collect();

    // With no space in it, a whole line of one-cell fields would pass for a single field.
    let has_record = |split: &Split<'_>, fits: fn(usize) -> bool| {
        split.fields.iter().any(|fields| fits(fields.len()))
    };
    let may_be_cells = splits.iter().any(|split| has_record(split, |width| width >= 16));
    let is_uncut = |split: &Split<'_>| split.is_words() && has_record(split, |width| width == 1);
    let likely = splits.iter().filter(|split| !(may_be_cells && is_uncut(split)));
    let mut choice = Choice::new(sample, None);
    let guess_of = |found: Result<Option<(Guess, bool)>, String>| Ok(found?.map(|found| found.0));
    // A column of full grids may be the solutions of puzzles that take a field a cell.
    let (open, full) = match by_whole_fields(likely, brief, false) {
        Ok(Some((guess, false))) => (Some(guess), Ok(None)),
        other => (None, guess_of(other)),
    };
    if choice.consider(Ok(open))? {
        return Ok(choice.best);
    }
    for split in splits.iter().filter(|_| may_be_cells) {
        for shape in brief.sniffer.shapes().rev() {
            if choice.consider(by_cells(split, shape, brief))? {
                return Ok(choice.best);
            }
        }
    }
    if choice.consider(full)? {
        return Ok(choice.best);
    }

    // Last come whole lines, as lists and spaced groups need, and prose.
    let delimited = splits.len();
    if brief.format.delimiter.is_none() {
        splits.push(split_at(None));
    }
    choice.consider(guess_of(by_whole_fields(splits.iter(), brief, false)))?;
    if choice.best.is_none() {
        let has_header =
            |split: &&Split<'_>| split.fields.len() > 1 && !resembles_cells(split.text(0), 16);
        let first = splits[..delimited].iter().filter(has_header).take(1);
        return guess_of(by_whole_fields(first, brief, true));
    }
    Ok(choice.best)
}

/// Whether most grids are on lines that start with an id such as `#12`, and so are no comments.
fn has_hash_rows(sample: Cursor<'_>) -> bool {
    let lines = || sample.lines().filter(|line| resembles_cells(line, Shape::NINE.cells()));
    let has_id = |line: &&[u8]| {
        let id = words(line).next().unwrap_or_default();
        id.starts_with(b"#") && id.len() < 16 && id.iter().any(u8::is_ascii_digit)
    };
    sample.lines().any(|line| has_id(&line))
        && lines().filter(has_id).count() >= lines().filter(|line| !is_comment(line)).count()
}

/// Looks for grids that each fill one field, under the delimiter that finds the most cells. It also
/// returns whether they are all full.
fn by_whole_fields<'a>(
    splits: impl Iterator<Item = &'a Split<'a>>,
    brief: &Brief<'_>,
    in_prose: bool,
) -> Result<Option<(Guess, bool)>, String> {
    let score = |split: &'a Split<'a>| {
        let is_named = |name: &&Vec<Cow<'_, [u8]>>| {
            brief.puzzle_column().is_some_and(|wanted| {
                name.iter().any(|name| name.eq_ignore_ascii_case(wanted.as_bytes()))
            })
        };
        let header = split.fields.iter().take(64).find(is_named);
        let names: Vec<String> =
            header.into_iter().flatten().map(|name| String::from_utf8_lossy(name).into()).collect();
        let (shape, votes) = shape_in(&columns_of(&names, &split.fields), brief, in_prose)?;
        let is_by_name = header.is_some()
            && brief.puzzle_column().is_some_and(|wanted| wanted.parse::<usize>().is_err());
        Some(((is_by_name, shape.cells() * votes), split, shape))
    };
    let found: Vec<_> = splits.filter_map(score).collect();
    let Some(&(_, split, shape)) = found.iter().rev().max_by_key(|found| found.0) else {
        return Ok(None);
    };
    let mut preamble = Preamble::of(split, shape, |fields| {
        let shape_of = |field: &Cow<'_, [u8]>| {
            brief.sniffer.shape_of(field).or_else(|| brief.sniffer.shape_in_prose(field))
        };
        fields.iter().any(|field| shape_of(field) == Some(shape))
    });
    let (names, rows) = (preamble.names(split), preamble.first..split.fields.len());
    let columns = columns_of(&names, &split.fields[rows.clone()]);
    let Some(mut roles) = assign(&columns, shape, brief)? else { return Ok(None) };
    if let Some(wanted) = &roles.awaited {
        let number = wanted.parse::<usize>().ok().filter(|number| (1..1 << 16).contains(number));
        let number = number.ok_or_else(|| no_column(&columns, "--solution-column", wanted))?;
        roles.solution = number - 1..number;
    }
    let mut widths: Vec<usize> = rows.clone().map(|index| split.filled(index)).collect();
    widths.sort_unstable();
    let median = widths.get(widths.len().saturating_sub(1) / 2);
    let mut table = Delimited {
        puzzle: roles.puzzle.clone(),
        solution: roles.solution.clone(),
        usual_width: median
            .map(|&width| width.max(names.len()))
            .filter(|_| !brief.format.ignores_solutions()),
        width: (roles.solution.len() > 1).then(|| usual(split.fields.iter().map(Vec::len))),
        is_multiline: is_multiline(split, rows),
        ..split.table.clone()
    };
    if names.len() <= 1 || split.is_words() || table.delimiter == Some(b':') {
        find_captions(split, shape, &mut preamble, &mut table);
    }
    table.header = preamble.header_text(split);
    let are_full = roles.are_full;
    Ok(Some((preamble.guess(split, roles.layout(Form::Delimited(table))), are_full)))
}

fn by_cells(split: &Split<'_>, shape: Shape, brief: &Brief<'_>) -> Proposal {
    let written = usual(split.fields.iter().map(Vec::len));
    let is_row = |fields: &[Cow<'_, [u8]>]| cells::is_row(fields, shape, brief);
    let rows: Vec<_> =
        split.fields.iter().filter(|fields| fields.len() == written && is_row(fields)).collect();
    if rows.is_empty() {
        return Ok(None);
    }
    let has_trailing_delimiter = !written.is_multiple_of(shape.cells())
        && rows.iter().all(|fields| fields[written - 1].is_empty());
    let width = written - usize::from(has_trailing_delimiter);
    let rows: Vec<Vec<&[u8]>> =
        rows.iter().map(|fields| fields[..width].iter().map(AsRef::as_ref).collect()).collect();
    let preamble = Preamble::of(split, shape, is_row);
    let Some(roles) = cells::assign(&preamble.names(split), &rows, shape, brief)? else {
        return Ok(None);
    };
    let table = Delimited {
        puzzle: roles.puzzle.clone(),
        solution: roles.solution.clone(),
        width: Some(width),
        header: preamble.header_text(split),
        ..split.table.clone()
    };
    Ok(Some(preamble.guess(split, roles.layout(Form::Delimited(table)))))
}

fn is_multiline(split: &Split<'_>, rows: Range<usize>) -> bool {
    let texts = rows.map(|index| split.text(index));
    let multiline = texts.clone().filter(|text| text.contains(&b'\n') || text.contains(&b'\r'));
    2 * multiline.map(<[u8]>::len).sum::<usize>() > texts.map(<[u8]>::len).sum()
}
