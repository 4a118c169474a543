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

/// A search with no solution after this many calls starts again with the weights that it has learnt,
/// in case an early guess was hopeless. With sums, the weights move too fast for that to pay.
const FIRST_PATIENCE: u64 = 16_384;

/// A cell with more candidates than this is ranked as if it had this many, which saves counting them.
const MOST_COUNTED: usize = 7;

/// It keeps its tables for as long as the puzzles have the same groups.
#[derive(Default)]
pub(super) struct Explorer<const WORDS: usize> {
    shape: Option<Shape>,
    tables: Tables<WORDS>,
    /// Those that are in force, the latest last.
    guesses: Vec<Guess<WORDS>>,
}

struct Guess<const WORDS: usize> {
    before: Position<WORDS>,
    cell: usize,
    digit: usize,
}

struct Guessing<'a, 's, const WORDS: usize> {
    tables: &'a Tables<WORDS>,
    board: Board<'a, WORDS>,
    guesses: &'a mut Vec<Guess<WORDS>>,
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
        let Self { tables, guesses, .. } = self;
        let mut board = Board::new(tables, grid.pencilmarks());
        if tables.sums.iter().any(Sum::is_impossible) || board.infer().is_err() {
            return;
        }
        let mut weights = vec![1; shape.cells()];
        for sum in &tables.sums {
            sum.cells.for_each(|cell| weights[cell] += (WEIGHT_OF_A_SUM / sum.order.len()) as u32);
        }
        guesses.clear();
        let (solution, crowded) = (grid.cells_mut(), Vec::new());
        let _ = Guessing { tables, board, guesses, search, solution, weights, crowded }.explore();
    }
}

impl<const WORDS: usize> Guessing<'_, '_, WORDS> {
    /// It loops and does not recurse, since a 25x25 grid can have thousands of guesses in force.
    fn explore(&mut self) -> Flow {
        let mut restart_at = self.tables.sums.is_empty().then_some(FIRST_PATIENCE);
        let start = self.board.now;
        loop {
            if let Some(calls) = restart_at.filter(|&calls| self.search.calls() > calls) {
                restart_at = Some(calls.saturating_mul(2));
                self.search.restart();
                self.guesses.clear();
                self.board.restore(&start);
            }
            if let Some((cell, digit)) = self.best_guess() {
                self.search.descend()?;
                self.guesses.push(Guess { before: self.board.now, cell, digit });
                self.board.now.candidates.keep_only(cell, digit);
                if self.has_hope() {
                    continue;
                }
            } else {
                restart_at = None;
                self.count_solution()?;
            }
            self.take_back()?;
        }
    }

    fn count_solution(&mut self) -> Flow {
        self.search.found(|| {
            for (digit, places) in self.board.now.candidates.places.into_iter().enumerate() {
                places.for_each(|cell| self.solution[cell] = digit as u8);
            }
        })
    }

    /// Undoes guesses until the opposite of one leaves some hope. It breaks if none does.
    fn take_back(&mut self) -> Flow {
        while let Some(Guess { before, cell, digit }) = self.guesses.pop() {
            self.search.ascend();
            self.board.restore(&before);
            self.board.now.candidates.remove(digit, CellSet::only(cell));
            if self.has_hope() {
                return Flow::Continue(());
            }
        }
        Flow::Break(())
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
