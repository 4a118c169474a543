//! The columns of a sample, and what each mostly holds.

use super::symbols::{grids_in_fields, grids_in_prose};
use super::{DetectOptions, Diagnosis};
use crate::base::error::Problem;
use crate::base::options::OptionName;
use crate::grid::damage::{is_absent, is_spoiled_number, resembles_cells};
use crate::grid::{Notation, Shape};
use crate::input::{ColumnName, FileKind};

/// Only this many values of a column are searched for grids in prose, because that is slow.
const PROSE_VALUES: usize = 20;

/// One column of the sample, or one key of its JSON records.
#[derive(Default)]
pub(super) struct SampleColumn<'a> {
    pub(super) name: String,
    /// Its values, without the empty ones and the nulls.
    pub(super) values: Vec<&'a [u8]>,
    /// If the user has said that it holds maps or sums, its values are here instead.
    pub(super) rules: Option<Vec<&'a [u8]>>,
    /// Whether most of its values were pencilmarks.
    pub(super) has_pencilmarks: bool,
}

/// What most of a column's values are.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Holds {
    /// Grids with blanks.
    Puzzles,
    FullGrids,
    /// Text with a puzzle in it.
    Prose,
    /// Text that looks like grids, none of which can be read.
    DamagedGrids,
    /// Grids that a spreadsheet has treated as numbers.
    RoundedGrids,
    Nothing,
    Other,
}

pub(super) fn columns_of<'a>(
    names: &[String],
    rows: &'a [Vec<impl AsRef<[u8]>>],
) -> Vec<SampleColumn<'a>> {
    let width = rows.iter().map(Vec::len).fold(names.len(), usize::max);
    let mut columns: Vec<SampleColumn<'a>> = (0..width).map(|_| SampleColumn::default()).collect();
    columns.iter_mut().zip(names).for_each(|(column, name)| column.name.clone_from(name));
    for row in rows {
        for (column, field) in columns.iter_mut().zip(row) {
            column.values.extend(Some(field.as_ref()).filter(|field| !is_absent(field)));
        }
    }
    columns
}

impl SampleColumn<'_> {
    pub(super) fn first_values(&self) -> &[&[u8]] {
        &self.values[..self.values.len().min(PROSE_VALUES)]
    }

    /// What the column mostly holds, and how many grids can be read in it.
    pub(super) fn holds(&self, notation: Notation<'_>) -> (Holds, usize) {
        let (mut grids, cells) = (grids_in_fields(&self.values, notation), notation.shape.cells());
        let embedded =
            grids_in_prose(if grids.is_empty() { self.first_values() } else { &[] }, notation);
        let is_prose = embedded.iter().any(|grid| !grid.is_full());
        if !is_prose && self.values.iter().all(|value| value.starts_with(b"[")) {
            grids.extend(embedded);
        }
        let full = grids.iter().filter(|grid| grid.is_full()).count();
        let mostly = |test: &dyn Fn(&[u8]) -> bool| {
            2 * self.values.iter().filter(|value| test(value)).count() >= self.values.len()
        };
        let is_damaged = |value: &[u8]| !value.contains(&b'<') && resembles_cells(value, cells);
        let holds = match grids.len() {
            _ if self.rules.is_some() => Holds::Other,
            _ if self.values.is_empty() => Holds::Nothing,
            0 if mostly(&|value| is_spoiled_number(value, cells)) => Holds::RoundedGrids,
            0 if is_prose && mostly(&|value| value.iter().any(u8::is_ascii_alphabetic)) => {
                Holds::Prose
            }
            0 if mostly(&is_damaged) => Holds::DamagedGrids,
            0 => Holds::Other,
            read if 2 * full > read => Holds::FullGrids,
            _ => Holds::Puzzles,
        };
        (holds, grids.len())
    }
}

pub(super) fn position(columns: &[SampleColumn<'_>], name: ColumnName<'_>) -> Option<usize> {
    name.position((1..).zip(columns.iter().map(|column| column.name.as_str())))
}

pub(super) fn no_column(
    columns: &[SampleColumn<'_>],
    option: OptionName,
    name: ColumnName<'_>,
) -> Diagnosis {
    Diagnosis::new(Problem::NoSuchColumn, name.not_among(&list(columns, 0..columns.len()), option))
}

/// Lists some columns for a message, as in `1 (id), 2 (puzzle)`.
pub(super) fn list(
    columns: &[SampleColumn<'_>],
    indices: impl IntoIterator<Item = usize>,
) -> String {
    let describe = |index: usize| match columns[index].name.as_str() {
        "" => (index + 1).to_string(),
        name => format!("{} ({name:.30})", index + 1),
    };
    indices.into_iter().take(20).map(describe).collect::<Vec<_>>().join(", ")
}

/// The most common size of the grids in some columns, and how many have it. With `in_prose`, a grid
/// may have text around it. In a column that the user named, it always may.
pub(super) fn shape_in(
    columns: &[SampleColumn<'_>],
    options: &DetectOptions<'_>,
    in_prose: bool,
) -> Option<(Shape, usize)> {
    let vote = |columns: &[SampleColumn<'_>], in_prose: bool| {
        let read = if in_prose { DetectOptions::grid_in_prose } else { DetectOptions::grid_in };
        let values =
            columns.iter().flat_map(|one| if in_prose { one.first_values() } else { &one.values });
        let found: Vec<Shape> =
            values.filter_map(|value| Some(read(options, value)?.shape())).collect();
        // A short code can pass for a 4x4 grid, so a larger size wins with half as many votes.
        let votes = |shape: Shape| found.iter().filter(|&&other| other == shape).count();
        let most = options.shapes().map(votes).max().filter(|&most| most > 0)?;
        options.shapes().rfind(|&shape| 2 * votes(shape) >= most).map(|shape| (shape, votes(shape)))
    };
    let named = options.puzzle_column().and_then(|name| position(columns, name));
    let in_named = |in_prose| vote(&columns[named?..=named?], in_prose);
    // Predictions have the size of their puzzles, even if no answer in the sample holds a grid.
    let is_known = in_prose && options.format.kind == FileKind::Predictions;
    let known = options.format.shape.filter(|_| is_known).map(|shape| (shape, 0));
    in_named(false).or_else(|| in_named(true)).or_else(|| vote(columns, in_prose)).or(known)
}
