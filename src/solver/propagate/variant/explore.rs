//! Guessing, where inference has stalled.
//!
//! A guess puts a digit in a cell, and if that fails, removes the digit from the cell. As in
//! `weighted`, whatever keeps leading to a dead end gains weight, and guesses go where the choices
//! are fewest for their weight.

use super::board::{Board, DeadEnd, Position};
use super::cell_set::CellSet;
use super::sums::Sum;
use super::tables::Tables;
use crate::grid::{GridMut, Rules, Shape};
use crate::solver::search::{Flow, Search};

/// The weight that each sum shares among its cells at the start, so that the first guesses go to
/// small cages.
const WEIGHT_OF_A_SUM: usize = 12;

/// Candidates are counted up to this many. A cell with more is no better a guess for having fewer.
const MOST_COUNTED: usize = 7;

/// It keeps its tables for as long as the puzzles have the same groups.
#[derive(Default)]
pub(super) struct Explorer<const WORDS: usize> {
    shape: Option<Shape>,
    tables: Tables<WORDS>,
    /// The position before each guess that is in force.
    earlier: Vec<Position<WORDS>>,
}

struct Guessing<'a, 's, const WORDS: usize> {
    tables: &'a Tables<WORDS>,
    board: Board<'a, WORDS>,
    earlier: &'a mut Vec<Position<WORDS>>,
    search: &'a mut Search<'s>,
    solution: &'a mut [u8],
    /// The weight of each cell.
    weights: Vec<u32>,
    /// The units that have been left with no place for a digit: the unit, the digit and the weight.
    crowded: Vec<(usize, usize, u32)>,
}

impl<const WORDS: usize> Explorer<WORDS> {
    pub(super) fn solve(&mut self, mut grid: GridMut<'_>, search: &mut Search<'_>) {
        let shape = grid.shape();
        if self.shape.replace(shape) != Some(shape) || Rules::differ_by_puzzle(shape) {
            self.tables = Tables::new(shape, &Rules::groups_of(grid.view()));
        }
        let Self { tables, earlier, .. } = self;
        let mut board = Board::new(tables, grid.pencilmarks());
        if tables.sums.iter().any(Sum::is_impossible) || board.infer().is_err() {
            return;
        }
        let mut weights = vec![1; shape.cells()];
        for sum in &tables.sums {
            sum.cells.for_each(|cell| weights[cell] += (WEIGHT_OF_A_SUM / sum.order.len()) as u32);
        }
        earlier.clear();
        let (solution, crowded) = (grid.cells_mut(), Vec::new());
        let _ = Guessing { tables, board, earlier, search, solution, weights, crowded }.explore();
    }
}

impl<const WORDS: usize> Guessing<'_, '_, WORDS> {
    fn explore(&mut self) -> Flow {
        while let Some((cell, digit)) = self.best_guess() {
            self.search.descend()?;
            self.earlier.push(self.board.now);
            self.board.now.candidates.keep_only(cell, digit);
            if self.has_hope() {
                self.explore()?;
            }
            self.board.restore(&self.earlier.pop().expect("it was pushed above"));
            self.search.ascend();
            self.board.now.candidates.remove(digit, CellSet::only(cell));
            if !self.has_hope() {
                return Flow::Continue(());
            }
        }
        self.search.found(|| {
            for (digit, places) in self.board.now.candidates.places.into_iter().enumerate() {
                places.for_each(|cell| self.solution[cell] = digit as u8);
            }
        })
    }

    /// Infers what it can. A dead end adds to the weight of the sum or the unit that it was in.
    fn has_hope(&mut self) -> bool {
        match self.board.infer() {
            Ok(()) => return true,
            Err(DeadEnd::Cell) => {}
            Err(DeadEnd::Sum(index)) => {
                self.tables.sums[index].cells.for_each(|cell| self.weights[cell] += 1);
            }
            Err(DeadEnd::Digit { unit, digit }) => {
                match self.crowded.iter_mut().find(|one| (one.0, one.1) == (unit, digit)) {
                    Some((.., weight)) => *weight += 1,
                    None => self.crowded.push((unit, digit, 2)),
                }
            }
        }
        false
    }

    /// A cell and one of its digits, or `None` if the board is full.
    fn best_guess(&self) -> Option<(usize, usize)> {
        let Position { candidates, open } = &self.board.now;
        let (mut best, mut best_choices, mut best_weight) = (None, 1, 0);
        let mut consider = |choices: u32, weight: u32, cell: usize, digit: Option<usize>| {
            let (choices, weight) = (u64::from(choices), u64::from(weight));
            if choices * best_weight < best_choices * weight {
                (best, best_choices, best_weight) = (Some((cell, digit)), choices, weight);
            }
        };
        let more_than = candidates.cells_by_count::<MOST_COUNTED>();
        // Without sums all cells weigh the same, so only those with the fewest choices can be best.
        let has_sums = !self.tables.sums.is_empty();
        for choices in 2..=MOST_COUNTED {
            let cells =
                more_than[choices - 1] - more_than.get(choices).copied().unwrap_or_default();
            cells.for_each(|cell| consider(choices as u32, self.weights[cell], cell, None));
            if !has_sums && !cells.is_empty() {
                break;
            }
        }
        for &(unit, digit, weight) in &self.crowded {
            let places = candidates.places[digit] & self.tables.units[unit] & *open;
            if let Some(cell) = { places }.next() {
                consider(places.size(), weight, cell, Some(digit));
            }
        }
        let (cell, digit) = best?;
        Some((cell, digit.unwrap_or_else(|| candidates.of(cell).trailing_zeros() as usize)))
    }
}
