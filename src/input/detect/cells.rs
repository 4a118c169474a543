//! Detecting grids that take one column a cell.

use std::ops::Range;

use super::brief::Brief;
use super::columns::{Column, columns_of, position};
use super::roles::{Roles, Survey, no_column};
use super::runs::{cell_columns, is_cell, range, runs};
use super::symbols::read_all;
use crate::grid::{Grid, Shape};

/// Whether a row has cells enough for a grid.
pub(super) fn is_row(fields: &[impl AsRef<[u8]>], shape: Shape, brief: &Brief<'_>) -> bool {
    fields.len() >= shape.cells()
        && fields.iter().filter(|field| is_cell(field.as_ref(), shape, brief)).count()
            >= shape.cells()
}

/// `rows` are all equally wide.
pub(super) fn assign(
    names: &[String],
    rows: &[Vec<&[u8]>],
    shape: Shape,
    brief: &Brief<'_>,
) -> Result<Option<Roles>, String> {
    let (columns, cells) = (columns_of(names, rows), shape.cells());
    let width = rows.first().map_or(0, Vec::len);
    let mut candidates = cell_columns(&columns[..width], shape, brief);
    let [mut puzzle, mut solution] = match brief.puzzle_column() {
        Some(wanted) => match range(wanted, cells, width) {
            Some(puzzle) => [puzzle, 0..0],
            None => return Ok(None),
        },
        None => match runs(&candidates, cells)? {
            Some(found) => found,
            None => return Ok(None),
        },
    };

    let texts = |columns: &Range<usize>| -> Vec<Vec<u8>> {
        rows.iter().map(|fields| fields[columns.clone()].join(&b',')).collect()
    };
    let puzzles = texts(&puzzle);
    let alphabet =
        brief.sniffer.alphabet(shape, &puzzles, |alphabet| read_all(&puzzles, shape, alphabet))?;
    let clues = |columns: &Range<usize>| {
        read_all(&texts(columns), shape, &alphabet).iter().map(Grid::clues).sum::<usize>()
    };
    if (1..clues(&puzzle)).contains(&clues(&solution)) != brief.seeks_solutions
        && !solution.is_empty()
    {
        std::mem::swap(&mut puzzle, &mut solution);
    }
    let one = |index: usize| index..index + 1;
    solution = match brief.solution_column() {
        Some(wanted) => given_solution(&columns, wanted, &puzzle)?,
        None if brief.format.ignores_solutions() => 0..0,
        None if !solution.is_empty() => solution,
        None => {
            candidates.retain(|column| !puzzle.contains(column));
            match runs(&candidates, cells) {
                Ok(Some([run, _])) if clues(&run) > clues(&puzzle) => run,
                _ => Survey::of(&columns, shape, &alphabet).full(None)?.map_or(0..0, one),
            }
        }
    };
    Ok(Some(Roles { shape, alphabet, puzzle, solution, awaited: None, are_full: false }))
}

fn given_solution(
    columns: &[Column<'_>],
    wanted: &str,
    puzzle: &Range<usize>,
) -> Result<Range<usize>, String> {
    let single = position(columns, wanted).map(|index| index..index + 1);
    match range(wanted, puzzle.len(), columns.len()).or(single) {
        Some(solution) if solution.end <= puzzle.start || puzzle.end <= solution.start => {
            Ok(solution)
        }
        Some(_) => Err("--solution-column names columns of the puzzle".into()),
        None => Err(no_column(columns, "--solution-column", wanted)),
    }
}
