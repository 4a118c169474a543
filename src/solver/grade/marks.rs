//! A grid with its pencil marks.

use super::sets::Set;
use crate::base::bits::ones;
use crate::grid::{GridRef, MAX_SIDE, Rules};

/// A cell, and a digit as a set of one.
pub(super) type Mark = (usize, Set);

/// Cells and digits of which one has to be true.
#[derive(Clone, Copy)]
pub(super) enum Choice {
    /// The candidates of a cell.
    Cell(usize),
    /// The places of a digit in a unit.
    Places { unit: usize, digit: Set },
}

impl Choice {
    pub(super) fn options(self, marks: &Marks) -> Vec<Mark> {
        match self {
            Self::Cell(cell) => {
                ones(marks.candidates[cell]).map(|digit| (cell, 1 << digit)).collect()
            }
            Self::Places { unit, digit } => marks
                .places_of(digit, &marks.rules.groups[unit].cells)
                .map(|cell| (cell, digit))
                .collect(),
        }
    }
}

#[derive(Clone)]
pub(super) struct Marks {
    pub(super) rules: &'static Rules,
    /// Bit `d` stands for the digit `d + 1`. A filled cell has no candidates.
    pub(super) candidates: Vec<Set>,
    /// The digit in each cell, as a set of one, or none.
    pub(super) filled: Vec<Set>,
    open: usize,
    /// How often the marks have changed.
    changes: usize,
}

impl Marks {
    pub(super) fn of(puzzle: GridRef<'_>) -> Self {
        let shape = puzzle.shape();
        let mut marks = Self {
            rules: Rules::classic(shape),
            candidates: vec![(1 << shape.side()) - 1; shape.cells()],
            filled: vec![0; shape.cells()],
            open: shape.cells(),
            changes: 0,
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
        (self.open, self.changes) = (self.open - 1, self.changes + 1);
        self.rules.peers[cell].iter().for_each(|&peer| self.candidates[peer] &= !digit);
    }

    pub(super) fn remove(&mut self, cells: impl IntoIterator<Item = usize>, digits: Set) {
        let mut removed = 0;
        for cell in cells {
            removed |= self.candidates[cell] & digits;
            self.candidates[cell] &= !digits;
        }
        self.changes += usize::from(removed != 0);
    }

    pub(super) fn is_changed_by(&mut self, rule: impl FnOnce(&mut Self)) -> bool {
        let before = self.changes;
        rule(self);
        self.changes > before
    }

    /// The digits that are candidates in exactly one of these cells.
    pub(super) fn once_in(&self, cells: impl Iterator<Item = usize>) -> Set {
        let (mut once, mut twice) = (0, 0);
        for cell in cells {
            twice |= once & self.candidates[cell];
            once |= self.candidates[cell];
        }
        once & !twice
    }

    /// Those of the cells where a digit is a candidate.
    pub(super) fn places_of(&self, digit: Set, cells: &[usize]) -> impl Iterator<Item = usize> {
        cells.iter().copied().filter(move |&cell| self.candidates[cell] & digit != 0)
    }

    pub(super) fn place_of(&self, digit: Set, cells: &[usize]) -> Option<usize> {
        self.places_of(digit, cells).next()
    }

    pub(super) fn candidates_in(&self, cells: &[usize]) -> Set {
        cells.iter().fold(0, |digits, &cell| digits | self.candidates[cell])
    }

    /// For each of these digits, the places in a unit where it may go.
    pub(super) fn places_by_digit(&self, unit: &[usize], digits: Set) -> [Set; MAX_SIDE] {
        let mut places = [0; MAX_SIDE];
        for (place, &cell) in unit.iter().enumerate() {
            ones(self.candidates[cell] & digits).for_each(|digit| places[digit] |= 1 << place);
        }
        places
    }

    /// The choices that have no option left. Any of them is a contradiction.
    pub(super) fn emptied_choices(&self) -> impl Iterator<Item = Choice> {
        let options = |cell: usize| self.candidates[cell] | self.filled[cell];
        let lacking = move |(unit, cells): (usize, &[usize])| {
            let digits = cells.iter().fold(0, |digits, &cell| digits | options(cell));
            ones(((1 << cells.len()) - 1) & !digits)
                .map(move |digit| Choice::Places { unit, digit: 1 << digit })
        };
        let cells = (0..self.filled.len()).filter(move |&cell| options(cell) == 0);
        cells.map(Choice::Cell).chain(self.rules.units().flat_map(lacking))
    }
}
