//! Detecting a table whose grids take one field a cell.

use std::ops::Range;

use super::guess::Proposal;
use super::split::{Split, usual};
use super::symbols::{Sniffer, read_all};
use crate::grid::{Grid, Shape, read_word};
use crate::input::options::Format;
use crate::input::records::Delimited;

/// The fields of the puzzle, and those of the solution if there is one.
type Columns = (Range<usize>, Range<usize>);

pub(super) fn propose(split: &Split<'_>, format: &Format, sniffer: &Sniffer) -> Proposal {
    let mut proposals =
        sniffer.shapes().rev().map(|shape| propose_shape(split, shape, format, sniffer));
    proposals.find(|proposal| !matches!(proposal, Ok(None))).unwrap_or(Ok(None))
}

fn propose_shape(split: &Split<'_>, shape: Shape, format: &Format, sniffer: &Sniffer) -> Proposal {
    let is_cell = |field: &[u8]| {
        sniffer.alphabets(shape).iter().any(|alphabet| read_word(field, shape, alphabet).is_some())
    };
    let is_row =
        |fields: &[&[u8]]| fields.iter().filter(|field| is_cell(field)).count() >= shape.cells();
    let written = usual(split.fields.iter().map(Vec::len));
    let rows: Vec<&Vec<&[u8]>> =
        split.fields.iter().filter(|fields| fields.len() == written && is_row(fields)).collect();
    if rows.is_empty() {
        return Ok(None);
    }
    let has_trailing_delimiter = !written.is_multiple_of(shape.cells())
        && rows.iter().all(|fields| fields[written - 1].is_empty());
    let width = written - usize::from(has_trailing_delimiter);
    let holds_cells = |column: usize| {
        4 * rows.iter().filter(|fields| !is_cell(fields[column])).count() <= rows.len()
    };
    let Some((mut puzzle, mut solution)) = cell_columns(shape, width, holds_cells, format)? else {
        return Ok(None);
    };

    let texts = |columns: &Range<usize>| -> Vec<Vec<u8>> {
        rows.iter().map(|fields| fields[columns.clone()].join(&b',')).collect()
    };
    let puzzles = texts(&puzzle);
    let alphabet =
        sniffer.alphabet(shape, &puzzles, |alphabet| read_all(&puzzles, shape, alphabet))?;
    let clues = |columns| {
        read_all(&texts(columns), shape, &alphabet).iter().map(Grid::clues).sum::<usize>()
    };
    if format.puzzle_column.is_none() && (1..clues(&puzzle)).contains(&clues(&solution)) {
        std::mem::swap(&mut puzzle, &mut solution);
    }
    if format.ignores_solutions() {
        solution = 0..0;
    }
    let table = Delimited { puzzle, solution, width: Some(width), ..split.table.clone() };
    Ok(Some(split.guess(shape, alphabet, table, split.preamble(shape, is_row))))
}

/// The columns of the puzzle and of the solution, as the user gave them or as runs of cells.
fn cell_columns(
    shape: Shape,
    width: usize,
    holds_cells: impl Fn(usize) -> bool,
    format: &Format,
) -> Result<Option<Columns>, String> {
    let cells = shape.cells();
    let given = |text: &Option<String>| {
        let (first, last) = text.as_deref()?.split_once('-')?;
        let columns = first.parse::<usize>().ok()?.checked_sub(1)?..last.parse().ok()?;
        (columns.len() == cells && columns.end <= width).then_some(columns)
    };
    if format.puzzle_column.is_some() {
        return Ok(given(&format.puzzle_column)
            .map(|puzzle| (puzzle, given(&format.solution_column).unwrap_or(0..0))));
    }
    let columns: Vec<usize> = (0..width).filter(|&column| holds_cells(column)).collect();
    let runs: Vec<&[usize]> =
        columns.chunk_by(|a, b| a + 1 == *b).filter(|run| run.len() >= cells).collect();
    let at = |start: usize| start..start + cells;
    match runs[..] {
        [] => Ok(None),
        [run] if run.len() == cells => Ok(Some((at(run[0]), 0..0))),
        [run] if run.len() == 2 * cells => Ok(Some((at(run[0]), at(run[cells])))),
        [a, b] if a.len() == cells && b.len() == cells => Ok(Some((at(a[0]), at(b[0])))),
        [run, ..] if run.len() % cells > 4 => Ok(None),
        [run, ..] => Err(format!(
            "{} columns could be cells, and a puzzle has {cells}; say which with --puzzle-column, as in --puzzle-column {}-{}",
            run.len(),
            run[0] + 2,
            run[0] + 1 + cells,
        )),
    }
}
