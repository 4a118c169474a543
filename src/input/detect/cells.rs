//! Finding the columns that each hold one cell of a grid, as 81 columns of digits do.

use std::ops::Range;

use super::columns::SampleColumn;
use super::{DetectOptions, Diagnosis};
use crate::grid::Shape;

/// Beside the cells, a table may have this many columns that look like cells, such as a small id.
/// With more, the columns are taken for some other data.
pub(super) const MAX_SPARE_COLUMNS: usize = 4;

impl DetectOptions<'_> {
    fn is_cell(&self, field: &[u8], shape: Shape) -> bool {
        self.notations(shape).any(|notation| notation.read_word(field).is_some())
    }

    /// Whether enough of a row's fields are cells to make up a grid.
    pub(super) fn has_cells(&self, fields: &[impl AsRef<[u8]>], shape: Shape) -> bool {
        let cells = fields.iter().filter(|field| self.is_cell(field.as_ref(), shape));
        fields.len() >= shape.cells() && cells.count() >= shape.cells()
    }

    /// The indices of the columns that hold cells in at least three rows out of four.
    pub(super) fn cell_columns(&self, columns: &[SampleColumn<'_>], shape: Shape) -> Vec<usize> {
        // Where cells have names such as `c12`, a column named `id` is no cell, whatever it holds.
        let has_digit =
            |column: &SampleColumn<'_>| column.name.contains(|c: char| c.is_ascii_digit());
        let are_numbered =
            columns.iter().filter(|column| has_digit(column)).count() >= shape.cells();
        let rows = columns.iter().map(|column| column.values.len()).max().unwrap_or(0);
        let holds_cells = |column: &SampleColumn<'_>| {
            let others = column.values.iter().filter(|value| !self.is_cell(value, shape)).count();
            others <= (rows / 4).max(usize::from(rows > 1)) && (!are_numbered || has_digit(column))
        };
        (0..columns.len()).filter(|&index| holds_cells(&columns[index])).collect()
    }
}

/// Finds one or two runs of `cells` adjacent columns among those indices. A missing second is empty.
pub(super) fn runs(
    columns: &[usize],
    cells: usize,
    options: &DetectOptions<'_>,
) -> Result<Option<[Range<usize>; 2]>, Diagnosis> {
    let runs: Vec<&[usize]> =
        columns.chunk_by(|a, b| a + 1 == *b).filter(|run| run.len() >= cells).collect();
    let at = |start: usize| start..start + cells;
    match runs[..] {
        [] => Ok(None),
        [run] if run.len() == cells => Ok(Some([at(run[0]), 0..0])),
        [run] if run.len() == 2 * cells => Ok(Some([at(run[0]), at(run[cells])])),
        [a, b] if a.len() == cells && b.len() == cells => Ok(Some([at(a[0]), at(b[0])])),
        [run, ..] if run.len() % cells > MAX_SPARE_COLUMNS => Ok(None),
        [run, ..] => Err(Diagnosis::question(format!(
            "{} columns could be cells, and a puzzle has {cells}; say which, as in {}",
            run.len(),
            options.format.kind.column_option().set_to(format!(
                "{}-{}",
                run[0] + 2,
                run[0] + 1 + cells
            )),
        ))),
    }
}
