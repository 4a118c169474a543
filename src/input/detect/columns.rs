//! The columns of a sample, and what each mostly holds.

use super::brief::Brief;
use super::symbols::{read_all, sight_all};
use crate::grid::{Alphabet, Shape};
use crate::input::records::damage::{is_absent, is_spoiled_number, resembles_cells};

/// Looking for grids of every size in prose is slow, and a few values tell.
const PROSE_VALUES: usize = 20;

/// One column of the sample, or one path in its records.
#[derive(Default)]
pub(super) struct Column<'a> {
    pub(super) name: String,
    /// The values that are not absent.
    pub(super) values: Vec<&'a [u8]>,
}

/// What most of a column's values are.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Content {
    /// Grids with blanks.
    Open,
    Full,
    /// Text with a puzzle in it.
    Prose,
    /// No grid can be read, but they were once grids.
    Damaged,
    /// Damaged by being treated as numbers, which only grids without dots can be.
    Spoiled,
    Empty,
    Other,
}

pub(super) fn columns_of<'a, Field: AsRef<[u8]>>(
    names: &[String],
    rows: &'a [Vec<Field>],
) -> Vec<Column<'a>> {
    let width = rows.iter().map(Vec::len).fold(names.len(), usize::max);
    let mut columns: Vec<Column<'a>> = (0..width).map(|_| Column::default()).collect();
    columns.iter_mut().zip(names).for_each(|(column, name)| column.name.clone_from(name));
    for row in rows {
        for (column, field) in columns.iter_mut().zip(row) {
            column.values.extend(Some(field.as_ref()).filter(|field| !is_absent(field)));
        }
    }
    columns
}

impl Column<'_> {
    pub(super) fn first_values(&self) -> &[&[u8]] {
        &self.values[..self.values.len().min(PROSE_VALUES)]
    }

    /// Also returns how many grids can be read.
    pub(super) fn content(&self, shape: Shape, alphabet: &Alphabet) -> (Content, usize) {
        let mut grids = read_all(&self.values, shape, alphabet);
        let sighted = if grids.is_empty() {
            sight_all(self.first_values(), shape, alphabet)
        } else {
            Vec::new()
        };
        let is_prose = sighted.iter().any(|grid| grid.clues() < shape.cells());
        if !is_prose && self.values.iter().all(|value| value.starts_with(b"[")) {
            grids.extend(sighted);
        }
        let filled = grids.iter().filter(|grid| grid.clues() == shape.cells()).count();
        let mostly = |test: fn(&[u8], usize) -> bool| {
            2 * self.values.iter().filter(|value| test(value, shape.cells())).count()
                >= self.values.len()
        };
        let content = match (self.values.len(), grids.len()) {
            (0, _) => Content::Empty,
            (_, 0) if mostly(is_spoiled_number) => Content::Spoiled,
            (_, 0) if is_prose && mostly(|value, _| value.iter().any(u8::is_ascii_alphabetic)) => {
                Content::Prose
            }
            (_, 0)
                if mostly(|value, cells| {
                    !value.contains(&b'<') && resembles_cells(value, cells)
                }) =>
            {
                Content::Damaged
            }
            (_, 0) => Content::Other,
            (_, read) if 2 * filled > read => Content::Full,
            _ => Content::Open,
        };
        (content, grids.len())
    }
}

/// The column that the user named, by its number from 1 or by its name.
pub(super) fn position(columns: &[Column<'_>], wanted: &str) -> Option<usize> {
    let by_name = |is_same: fn(&str, &str) -> bool| {
        columns.iter().position(|column| is_same(&column.name, wanted))
    };
    let by_number = wanted.parse::<usize>().ok().and_then(|number| number.checked_sub(1));
    let by_number = by_number.filter(|&index| index < columns.len());
    by_number.or_else(|| by_name(str::eq)).or_else(|| by_name(str::eq_ignore_ascii_case))
}

pub(super) fn list(columns: &[Column<'_>], indices: impl IntoIterator<Item = usize>) -> String {
    let describe = |index: usize| match columns[index].name.as_str() {
        "" => (index + 1).to_string(),
        name => format!("{} ({name:.30})", index + 1),
    };
    indices.into_iter().take(20).map(describe).collect::<Vec<_>>().join(", ")
}

/// The shape of the grids in some columns, and how many there are of them. With `in_prose`, a grid
/// may have text around it, as it always may in a column that the user named.
pub(super) fn shape_in(
    columns: &[Column<'_>],
    brief: &Brief<'_>,
    in_prose: bool,
) -> Option<(Shape, usize)> {
    let sniffer = &brief.sniffer;
    let vote = |columns: &[Column<'_>], in_prose: bool| {
        let found: Vec<Shape> = if in_prose {
            columns
                .iter()
                .flat_map(Column::first_values)
                .filter_map(|value| sniffer.shape_in_prose(value))
                .collect()
        } else {
            columns
                .iter()
                .flat_map(|column| &column.values)
                .filter_map(|value| sniffer.shape_of(value))
                .collect()
        };
        // A short code can pass for a small grid, so among shapes about as common the largest wins.
        let votes = |shape: Shape| found.iter().filter(|&&other| other == shape).count();
        let most = sniffer.shapes().map(votes).max().filter(|&most| most > 0)?;
        sniffer.shapes().rfind(|&shape| 2 * votes(shape) >= most).map(|shape| (shape, votes(shape)))
    };
    let named = brief.puzzle_column().and_then(|wanted| position(columns, wanted));
    let in_named = |in_prose| vote(&columns[named?..=named?], in_prose);
    in_named(false).or_else(|| in_named(true)).or_else(|| vote(columns, in_prose))
}
