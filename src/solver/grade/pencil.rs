//! How a rule reports what it has deduced. Grading applies every deduction at once, and an
//! explanation keeps the first, so one set of rules serves both.

use super::marks::{Mark, Marks};
use super::sets::Set;
use crate::base::bits::ones;

/// Whatever a rule writes its deductions with.
pub(super) trait Pencil {
    fn marks(&self) -> &Marks;

    /// The digit, as a set of one, goes in the cell.
    fn place(&mut self, cell: usize, digit: Set, reason: Reason);

    /// None of these digits can go in any of these cells. They may have been ruled out already.
    fn strike(&mut self, cells: impl Iterator<Item = usize>, digits: Set, reason: Reason);
}

/// The pattern behind a deduction. A unit is named by its index among the rules' groups.
#[derive(Clone, Copy)]
pub(super) enum Reason {
    LastCell {
        unit: usize,
    },
    HiddenSingle {
        unit: usize,
    },
    NakedSingle,
    /// Of the two units that meet there, the one on that `side` has the digit only where they meet.
    /// With `single`, that leaves the digit one place in a third unit.
    Locked {
        intersection: usize,
        side: usize,
        single: Option<usize>,
    },
    NakedSubset {
        unit: usize,
        places: Set,
        digits: Set,
    },
    HiddenSubset {
        unit: usize,
        places: Set,
        digits: Set,
    },
    /// The lines `base` are counted from the unit `first`, and have the digit only at the places `cover`.
    Fish {
        first: usize,
        base: Set,
        cover: Set,
    },
    Wing {
        pivot: usize,
        pincers: [usize; 2],
    },
}

impl Pencil for Marks {
    #[inline]
    fn marks(&self) -> &Marks {
        self
    }

    #[inline]
    fn place(&mut self, cell: usize, digit: Set, _: Reason) {
        self.fill(cell, digit);
    }

    #[inline]
    fn strike(&mut self, cells: impl Iterator<Item = usize>, digits: Set, _: Reason) {
        self.remove(cells, digits);
    }
}

pub(super) struct Deduction {
    pub(super) reason: Reason,
    pub(super) placed: Option<Mark>,
    pub(super) struck: Vec<Mark>,
}

/// Keeps the first deduction that would change the marks, and leaves them as they are.
pub(super) struct FirstOnly<'a> {
    pub(super) marks: &'a Marks,
    pub(super) found: Option<Deduction>,
}

impl Pencil for FirstOnly<'_> {
    fn marks(&self) -> &Marks {
        self.marks
    }

    fn place(&mut self, cell: usize, digit: Set, reason: Reason) {
        let placed = Some((cell, digit));
        self.found.get_or_insert(Deduction { reason, placed, struck: Vec::new() });
    }

    fn strike(&mut self, cells: impl Iterator<Item = usize>, digits: Set, reason: Reason) {
        if self.found.is_none() {
            let in_cell = |cell: usize| {
                ones(self.marks.candidates[cell] & digits).map(move |digit| (cell, 1 << digit))
            };
            let struck: Vec<Mark> = cells.flat_map(in_cell).collect();
            self.found = (!struck.is_empty()).then_some(Deduction { reason, placed: None, struck });
        }
    }
}
