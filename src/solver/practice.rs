//! A solved grid under any rules, from which puzzles for a solver to practise on are made.

use super::{Limits, Propagate, Solver};
use crate::base::cancel::Cancel;
use crate::base::error::{Error, Result};
use crate::grid::{Grid, Rule, Shape};

/// Above 9x9, the search for such a grid ends after this many guesses.
const BUDGET: u64 = 250_000;

/// A full grid that keeps the shape's rules. Its regions are the boxes, each of its cages is two cells
/// of a row, and its pencilmarks allow every digit.
///
/// # Errors
/// If no grid keeps the rules, or none was found.
pub(crate) fn solved_grid(shape: Shape, cancel: &Cancel) -> Result<Grid> {
    let mut grid = Grid::shifted_rows(shape);
    if grid.conflict().is_some() {
        grid = Grid::empty(shape);
        // Digits can be renamed, so the first row may as well be in order.
        (0..shape.side()).for_each(|cell| grid.set(cell, cell as u8 + 1));
        let max_calls = (shape.side() > 9).then_some(BUDGET);
        let limits = Limits { max_calls, cancel: cancel.clone(), ..Limits::default() };
        let answer = Propagate::default().solve(grid.view_mut(), &limits);
        let rules = shape.rules().fixed().phrase();
        match (answer.solutions, answer.stopped) {
            _ if cancel.is_cancelled() => return Err(Error::Interrupted),
            (0, None) => return Err(Error::request(format!("no {shape} grid can keep {rules}"))),
            (0, _) => {
                return Err(Error::request(format!(
                    "found no {shape} grid that keeps {rules}, in a long search"
                )));
            }
            _ => {}
        }
    }
    Ok(if shape.rules().has(Rule::Killer) { in_dominoes(&grid) } else { grid })
}

/// The same full grid, with cages of two cells side by side.
pub(crate) fn in_dominoes(grid: &Grid) -> Grid {
    let side = grid.shape().side();
    let cages = || grid.cells().chunks(side).flat_map(|row| row.chunks(2));
    let labels = cages().enumerate().map(|(label, cage)| format!("{label} ").repeat(cage.len()));
    let sums = cages().map(|cage| format!("{} ", cage.iter().sum::<u8>()));
    grid.with_cages(&String::from_iter(labels), &String::from_iter(sums))
        .expect("each cell has a label, and each cage a sum")
}
