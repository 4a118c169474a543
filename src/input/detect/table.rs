//! Detecting a table: its delimiter, and the fields that hold grids.

use std::borrow::Cow;
use std::ops::Range;

use super::choice::Choice;
use super::columns::no_column;
use super::preamble::Preamble;
use super::roles::Roles;
use super::split::{Split, usual};
use super::{DetectOptions, Diagnosis, Guess, Proposal, captions};
use crate::base::options::SOLUTION_COLUMN;
use crate::grid::damage::{resembles_cells, words};
use crate::grid::{MIN_CELLS, Shape};
use crate::input::records::{Delimited, Form, TextCursor, is_comment};
use crate::input::{ColumnName, FileKind};

/// The delimiters to try. If two find equally many grids, the earlier one wins.
const DELIMITERS: &[u8] = b",;\t|: ";

/// If the user names a column, its header is looked for in this many lines.
const MAX_TITLES: usize = 64;

pub(super) fn propose(sample: TextCursor<'_>, options: &DetectOptions<'_>) -> Proposal {
    let has_hash_rows =
        has_hash_rows(sample) || sample.lines().any(|line| options.starts_with_map(line));
    let lines = || sample.lines().filter(|line| has_hash_rows || !is_comment(line));
    let occurs = |byte: &u8| *byte == b' ' || lines().any(|line| line.contains(byte));
    let delimiters: Vec<u8> = match options.format.delimiter {
        Some(delimiter) => vec![delimiter],
        None => DELIMITERS.iter().copied().filter(occurs).collect(),
    };
    let split_at = |delimiter| Split::new(sample, delimiter, has_hash_rows);
    let mut splits: Vec<Split<'_>> = delimiters.into_iter().map(Some).map(split_at).collect();

    // Splitting `1,2,3` at spaces leaves one field, which would pass for a whole grid.
    let has_record = |split: &Split<'_>, fits: fn(usize) -> bool| {
        split.fields.iter().any(|fields| fits(fields.len()))
    };
    let may_be_cells = splits.iter().any(|split| has_record(split, |width| width >= MIN_CELLS));
    let is_uncut = |split: &Split<'_>| split.is_words() && has_record(split, |width| width == 1);
    let likely = splits.iter().filter(|split| !(may_be_cells && is_uncut(split)));
    let mut choice = Choice::new(sample, None);
    let guess_of =
        |found: Result<Option<(Guess, bool)>, Diagnosis>| Ok(found?.map(|found| found.0));
    // Full grids must wait, since they may be the solutions of puzzles with a field for each cell.
    let (open, full) = match by_whole_fields(likely, options, false) {
        Ok(Some((guess, false))) => (Some(guess), Ok(None)),
        other => (None, guess_of(other)),
    };
    if choice.consider(Ok(open))? {
        return Ok(choice.best);
    }
    for split in splits.iter().filter(|_| may_be_cells) {
        for shape in options.shapes().rev() {
            if choice.consider(by_cells(split, shape, options))? {
                return Ok(choice.best);
            }
        }
    }
    if choice.consider(full)? {
        return Ok(choice.best);
    }

    // Next, try each line as a single field, as lists and spaced rows need. Prose comes last.
    let delimited = splits.len();
    if options.format.delimiter.is_none() {
        splits.push(split_at(None));
    }
    choice.consider(guess_of(by_whole_fields(splits.iter(), options, false)))?;
    if choice.best.is_none() {
        let has_header = |split: &&Split<'_>| {
            split.fields.len() > 1 && !resembles_cells(split.text(0), MIN_CELLS)
        };
        let first = splits[..delimited].iter().filter(has_header).take(1);
        return guess_of(by_whole_fields(first, options, true));
    }
    Ok(choice.best)
}

/// Whether most grids are on lines that start with an id such as `#12`, and so are no comments.
fn has_hash_rows(sample: TextCursor<'_>) -> bool {
    let lines = || sample.lines().filter(|line| resembles_cells(line, Shape::NINE.cells()));
    let has_id = |line: &&[u8]| {
        let id = words(line).next().unwrap_or_default();
        id.starts_with(b"#") && id.len() < MIN_CELLS && id.iter().any(u8::is_ascii_digit)
    };
    sample.lines().any(|line| has_id(&line))
        && lines().filter(has_id).count() >= lines().filter(|line| !is_comment(line)).count()
}

/// Looks for grids that each fill one field, under the delimiter that finds the most cells. It also
/// returns whether they are all full.
fn by_whole_fields<'a>(
    splits: impl Iterator<Item = &'a Split<'a>>,
    options: &DetectOptions<'_>,
    in_prose: bool,
) -> Result<Option<(Guess, bool)>, Diagnosis> {
    // The delimiter is surely right if it cuts out a column that the user has named.
    let predictions = match &options.format.kind {
        FileKind::ToScore(names) => &names[..],
        _ => &[],
    };
    let predictions = predictions.iter().map(|name| ColumnName::of_grids(name));
    let rules = options.format.rule_columns().map(|(_, name)| ColumnName::of_values(name));
    let wanted: Vec<_> =
        options.puzzle_column().into_iter().chain(predictions).chain(rules).collect();
    let score = |split: &'a Split<'a>| {
        let is_named = |names: &&Vec<Cow<'_, [u8]>>| {
            let is_among = |wanted: &ColumnName<'_>| {
                names.iter().any(|name| name.eq_ignore_ascii_case(wanted.text.as_bytes()))
            };
            wanted.iter().any(is_among)
        };
        let header = split.fields.iter().take(MAX_TITLES).find(is_named);
        let names: Vec<String> =
            header.into_iter().flatten().map(|name| String::from_utf8_lossy(name).into()).collect();
        let (shape, votes) =
            options.shape_among(&options.columns_of(&names, &split.fields), in_prose)?;
        let is_by_name = header.is_some() && wanted.iter().all(|name| name.number().is_none());
        Some(((is_by_name, shape.cells() * votes), split, shape))
    };
    let found: Vec<_> = splits.filter_map(score).collect();
    let Some(&(_, split, shape)) = found.iter().rev().max_by_key(|found| found.0) else {
        return Ok(None);
    };
    let mut preamble = Preamble::of(split, shape, |fields| {
        let grid_in =
            |field: &Cow<'_, [u8]>| options.grid_in(field).or_else(|| options.grid_in_prose(field));
        fields.iter().filter_map(grid_in).any(|grid| grid.shape() == shape)
            || fields.iter().any(|field| options.may_be_killer(field, shape))
    });
    let (names, rows) = (preamble.names(split), preamble.first..split.fields.len());
    let columns = options.columns_of(&names, &split.fields[rows.clone()]);
    let Some(mut roles) = Roles::of_fields(&columns, shape, options)? else { return Ok(None) };
    // A table can gain a column in later rows, but that column cannot have a name.
    if let Some(name) = options.solution_column().filter(|_| roles.awaited.is_some()) {
        let number = name.number().filter(|number| (1..1 << 16).contains(number));
        let number = number.ok_or_else(|| no_column(&columns, SOLUTION_COLUMN, name))?;
        roles.solution = number - 1..number;
    }
    let mut widths: Vec<usize> = rows.clone().map(|index| split.filled(index)).collect();
    widths.sort_unstable();
    let median = widths.get(widths.len().saturating_sub(1) / 2);
    let median = median.filter(|_| !options.format.ignores_solutions());
    let mut table = Delimited {
        puzzle: roles.puzzle.clone(),
        solution: roles.solution.clone(),
        usual_width: median.map(|&width| width.max(names.len())),
        width: (roles.solution.len() > 1).then(|| usual(split.fields.iter().map(Vec::len))),
        is_multiline: is_multiline(split, rows),
        ..split.table.clone()
    };
    if names.len() <= 1 || split.is_words() || table.delimiter == Some(b':') {
        captions::skip_in_table(split, shape, &mut preamble, &mut table);
    }
    table.header = preamble.header_text(split);
    let are_full = roles.are_full;
    Ok(Some((preamble.guess(split, roles.layout(Form::Delimited(table))), are_full)))
}

fn by_cells(split: &Split<'_>, shape: Shape, options: &DetectOptions<'_>) -> Proposal {
    let written = usual(split.fields.iter().map(Vec::len));
    let is_row = |fields: &[Cow<'_, [u8]>]| options.has_cells(fields, shape);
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
    let Some(roles) = Roles::of_cells(&preamble.names(split), &rows, shape, options)? else {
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
