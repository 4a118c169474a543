//! Runs of columns that each hold one cell.

use std::ops::Range;

use super::brief::Brief;
use super::columns::Column;
use crate::grid::{Shape, read_word};

pub(super) fn is_cell(field: &[u8], shape: Shape, brief: &Brief<'_>) -> bool {
    brief
        .sniffer
        .alphabets(shape)
        .iter()
        .any(|alphabet| read_word(field, shape, alphabet).is_some())
}

/// The columns that hold cells in all rows, or in all but a few.
pub(super) fn cell_columns(columns: &[Column<'_>], shape: Shape, brief: &Brief<'_>) -> Vec<usize> {
    // Where cells have names such as `c12`, a column named `id` is none, whatever it holds.
    let has_digit = |column: &Column<'_>| column.name.contains(|c: char| c.is_ascii_digit());
    let are_numbered = columns.iter().filter(|column| has_digit(column)).count() >= shape.cells();
    let rows = columns.iter().map(|column| column.values.len()).max().unwrap_or(0);
    let holds_cells = |column: &Column<'_>| {
        let others = column.values.iter().filter(|value| !is_cell(value, shape, brief)).count();
        others <= (rows / 4).max(usize::from(rows > 1)) && (!are_numbered || has_digit(column))
    };
    (0..columns.len()).filter(|&index| holds_cells(&columns[index])).collect()
}

/// A range such as `2-82`, if it is one of a grid's length.
pub(super) fn range(text: &str, cells: usize, width: usize) -> Option<Range<usize>> {
    let (first, last) = text.split_once('-')?;
    let columns = first.parse::<usize>().ok()?.checked_sub(1)?..last.parse().ok()?;
    (columns.len() == cells && columns.end <= width).then_some(columns)
}

/// The first grid among columns that hold cells, and the second if there is one.
pub(super) fn runs(columns: &[usize], cells: usize) -> Result<Option<[Range<usize>; 2]>, String> {
    let runs: Vec<&[usize]> =
        columns.chunk_by(|a, b| a + 1 == *b).filter(|run| run.len() >= cells).collect();
    let at = |start: usize| start..start + cells;
    match runs[..] {
        [] => Ok(None),
        [run] if run.len() == cells => Ok(Some([at(run[0]), 0..0])),
        [run] if run.len() == 2 * cells => Ok(Some([at(run[0]), at(run[cells])])),
        [a, b] if a.len() == cells && b.len() == cells => Ok(Some([at(a[0]), at(b[0])])),
        [run, ..] if run.len() % cells > 4 => Ok(None),
        [run, ..] => Err(format!(
            "{} columns could be cells, and a puzzle has {cells}; say which with --puzzle-column, as in --puzzle-column {}-{}",
            run.len(),
            run[0] + 2,
            run[0] + 1 + cells,
        )),
    }
}
