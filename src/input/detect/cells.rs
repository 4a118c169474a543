//! Detecting grids that take one column a cell.

use std::ops::Range;

use super::brief::Brief;
use super::columns::{Column, columns_of, position};
use super::roles::{Roles, Survey, no_column};
use super::symbols::read_all;
use crate::grid::{Grid, Shape, read_word};

/// Whether a row has cells enough for a grid.
pub(super) fn is_row(fields: &[impl AsRef<[u8]>], shape: Shape, brief: &Brief<'_>) -> bool {
    fields.len() >= shape.cells()
        && fields.iter().filter(|field| is_cell(field.as_ref(), shape, brief)).count()
            >= shape.cells()
}

fn is_cell(field: &[u8], shape: Shape, brief: &Brief<'_>) -> bool {
    brief
        .sniffer
        .alphabets(shape)
        .iter()
        .any(|alphabet| read_word(field, shape, alphabet).is_some())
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
    // Where cells have names such as `c12`, a column named `id` is none, whatever it holds.
    let has_digit = |name: &String| name.contains(|c: char| c.is_ascii_digit());
    let are_numbered = names.iter().filter(|name| has_digit(name)).count() >= cells;
    let holds_cells = |&column: &usize| {
        4 * rows.iter().filter(|fields| !is_cell(fields[column], shape, brief)).count()
            <= rows.len()
            && (!are_numbered || names.get(column).is_some_and(has_digit))
    };
    let [mut puzzle, mut solution] = match brief.puzzle_column() {
        Some(wanted) => match range(wanted, cells, width) {
            Some(puzzle) => [puzzle, 0..0],
            None => return Ok(None),
        },
        None => match runs(&(0..width).filter(holds_cells).collect::<Vec<_>>(), cells)? {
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
            let others = (0..width).filter(|column| !puzzle.contains(column)).filter(holds_cells);
            match runs(&others.collect::<Vec<_>>(), cells) {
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

/// A range such as `2-82`, if it is one of a grid's length.
fn range(text: &str, cells: usize, width: usize) -> Option<Range<usize>> {
    let (first, last) = text.split_once('-')?;
    let columns = first.parse::<usize>().ok()?.checked_sub(1)?..last.parse().ok()?;
    (columns.len() == cells && columns.end <= width).then_some(columns)
}

/// The first grid among columns that hold cells, and the second if there is one.
fn runs(columns: &[usize], cells: usize) -> Result<Option<[Range<usize>; 2]>, String> {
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
