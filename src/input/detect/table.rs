//! Detecting a table: its delimiter, and the fields that hold whole grids.

use super::cells;
use super::columns::{assign, shape_in};
use super::guess::Proposal;
use super::split::{Preamble, Split};
use super::symbols::Sniffer;
use crate::grid::Shape;
use crate::input::options::Format;
use crate::input::records::damage::resembles_cells;
use crate::input::records::{Cursor, Delimited, is_comment};

/// In order of preference, where two find as many grids.
const DELIMITERS: &[u8] = b",;\t|: ";

pub(super) fn propose(sample: Cursor<'_>, format: &Format, sniffer: &Sniffer) -> Proposal {
    let occurs = |&delimiter: &u8| {
        delimiter == b' '
            || sample.lines().any(|line| !is_comment(line) && line.contains(&delimiter))
    };
    let delimiters: Vec<u8> = match format.delimiter {
        Some(delimiter) => vec![delimiter],
        None => DELIMITERS.iter().copied().filter(occurs).collect(),
    };
    let split_all = |has_hash_rows| {
        delimiters.iter().map(move |&delimiter| Split::new(sample, Some(delimiter), has_hash_rows))
    };
    let mut splits: Vec<Split<'_>> = split_all(false).collect();

    // With no space in it, a whole line of one-cell fields would pass for a single field.
    let has_record = |split: &Split<'_>, fits: fn(usize) -> bool| {
        split.fields.iter().any(|fields| fits(fields.len()))
    };
    let may_be_cells = splits.iter().any(|split| has_record(split, |width| width >= 16));
    let is_uncut = |split: &Split<'_>| {
        split.table.delimiter == Some(b' ') && has_record(split, |width| width == 1)
    };
    let likely = splits.iter().filter(|split| !(may_be_cells && is_uncut(split)));
    if let Some(guess) = by_whole_fields(likely, format, sniffer)? {
        return Ok(Some(guess));
    }
    for split in &splits {
        if let Some(guess) = cells::propose(split, format, sniffer)? {
            return Ok(Some(guess));
        }
    }

    // Last come whole lines, as lists and spaced groups need, and rows that all start with `#`.
    let is_all_comments = splits.iter().all(|split| split.fields.len() <= 1);
    if format.delimiter.is_none() {
        splits.push(Split::new(sample, None, false));
    }
    if is_all_comments {
        splits.extend(split_all(true));
    }
    by_whole_fields(splits.iter(), format, sniffer)
}

/// Looks for grids that each fill one field, under the delimiter that finds the most cells.
fn by_whole_fields<'a>(
    splits: impl DoubleEndedIterator<Item = &'a Split<'a>>,
    format: &Format,
    sniffer: &Sniffer,
) -> Proposal {
    let found = splits
        .filter_map(|split| Some((split, shape_in(&split.columns(Preamble::default()), sniffer)?)));
    let Some((split, (shape, _))) =
        found.rev().max_by_key(|(_, (shape, votes))| shape.cells() * votes)
    else {
        return Ok(None);
    };
    let mut preamble = split.preamble(shape, |fields| {
        fields.iter().any(|field| sniffer.shape_of(field) == Some(shape))
    });
    let Some(roles) = assign(&split.columns(preamble), shape, format, sniffer)? else {
        return Ok(None);
    };
    let (one, rows) = (|index: usize| index..index + 1, preamble.first..split.fields.len());
    let mut widths: Vec<usize> = rows.clone().map(|index| split.filled(index)).collect();
    widths.sort_unstable();
    let table = Delimited {
        puzzle: one(roles.puzzle),
        solution: roles.solution.map_or(0..0, one),
        usual_width: widths
            .get(widths.len().saturating_sub(1) / 2)
            .copied()
            .filter(|_| !format.ignores_solutions()),
        is_multiline: is_multiline(split, rows),
        has_titles: has_titles(split, preamble, shape),
        ..split.table.clone()
    };
    if table.has_titles {
        preamble = Preamble { header: None, first: preamble.first - 1 };
    }
    Ok(Some(split.guess(shape, roles.alphabet, table, preamble)))
}

fn is_multiline(split: &Split<'_>, rows: std::ops::Range<usize>) -> bool {
    let texts = rows.map(|index| split.text(index));
    let multiline = texts.clone().filter(|text| text.contains(&b'\n') || text.contains(&b'\r'));
    2 * multiline.map(<[u8]>::len).sum::<usize>() > texts.map(<[u8]>::len).sum()
}

/// Whether puzzles and titles alternate, allowing for some damaged puzzles.
fn has_titles(split: &Split<'_>, Preamble { first, .. }: Preamble, shape: Shape) -> bool {
    let is_puzzle = |index: usize| resembles_cells(split.text(index), shape.cells());
    let every_other = |start: usize| (start..split.fields.len()).step_by(2);
    let puzzles = every_other(first).filter(|&index| is_puzzle(index)).count();
    first > 0
        && puzzles > 1
        && 2 * puzzles > every_other(first).count()
        && !every_other(first + 1).any(is_puzzle)
}
