//! A grid with its pencil marks.

use super::sets::Set;
use crate::base::bits::ones;
use crate::grid::{GridRef, MAX_SIDE, Rules};

#[derive(Clone)]
pub(super) struct Marks {
    pub(super) rules: &'static Rules,
    /// Bit `d` stands for the digit `d + 1`. A filled cell has no candidates.
    pub(super) candidates: Vec<Set>,
    /// The digit in each cell, as a set of one, or none.
    pub(super) filled: Vec<Set>,
    open: usize,
}

impl Marks {
    pub(super) fn of(puzzle: GridRef<'_>) -> Self {
        let shape = puzzle.shape();
        let mut marks = Self {
            rules: Rules::classic(shape),
            candidates: vec![(1 << shape.side()) - 1; shape.cells()],
            filled: vec![0; shape.cells()],
            open: shape.cells(),
        };
        for (cell, &digit) in puzzle.cells().iter().enumerate().filter(|given| *given.1 != 0) {
            marks.fill(cell, 1 << (digit - 1));
        }
        marks
    }

    pub(super) fn is_filled(&self) -> bool {
        self.open == 0
    }

    pub(super) fn fill(&mut self, cell: usize, digit: Set) {
        (self.candidates[cell], self.filled[cell]) = (0, digit);
        self.open -= 1;
        self.rules.peers[cell].iter().for_each(|&peer| self.candidates[peer] &= !digit);
    }

    /// Returns whether any of those digits was a candidate in any of those cells.
    pub(super) fn remove(&mut self, cells: impl IntoIterator<Item = usize>, digits: Set) -> bool {
        let mut removed = 0;
        for cell in cells {
            removed |= self.candidates[cell] & digits;
            self.candidates[cell] &= !digits;
        }
        removed != 0
    }

    pub(super) fn candidates_in(&self, cells: &[usize]) -> Set {
        cells.iter().fold(0, |digits, &cell| digits | self.candidates[cell])
    }

    /// For each digit, the places in a unit where it may go.
    pub(super) fn places_by_digit(&self, unit: &[usize]) -> [Set; MAX_SIDE] {
        let mut places = [0; MAX_SIDE];
        for (place, &cell) in unit.iter().enumerate() {
            ones(self.candidates[cell]).for_each(|digit| places[digit] |= 1 << place);
        }
        places
    }

    /// Whether a cell has no candidate left, or a unit no place for some digit.
    pub(super) fn has_contradiction(&self) -> bool {
        let options = |cell: usize| self.candidates[cell] | self.filled[cell];
        let lacks_a_digit = |(_, unit): (usize, &[usize])| {
            let digits = unit.iter().fold(0, |digits, &cell| digits | options(cell));
            (digits.count_ones() as usize) < unit.len()
        };
        (0..self.filled.len()).any(|cell| options(cell) == 0)
            || self.rules.units().any(lacks_a_digit)
    }
}
