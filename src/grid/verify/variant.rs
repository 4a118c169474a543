//! The checks for a puzzle under further rules. Each looks at some `digits`, in which 0 is a blank.

use super::{Conflict, Flaw};
use crate::grid::{CellGroup, GridRef, Rules};

/// The first two cells of a group that hold the same digit.
pub(super) fn conflict(digits: &[u8], puzzle: GridRef<'_>) -> Option<Conflict> {
    Rules::groups_of(puzzle).iter().find_map(|CellGroup { cells, rule, .. }| {
        let mut seen = 0_u32;
        let is_repeat = |&&cell: &&usize| {
            let before = seen;
            seen |= 1 << digits[cell];
            digits[cell] != 0 && seen == before
        };
        let second = *cells.iter().find(is_repeat)?;
        let digit = digits[second];
        let first = *cells.iter().find(|&&cell| digits[cell] == digit)?;
        Some(Conflict { cells: [first, second], digit, rule: *rule, shape: puzzle.shape() })
    })
}

/// A digit that the pencilmarks leave out, or a full cage with a wrong sum.
pub(super) fn other_flaw(digits: &[u8], puzzle: GridRef<'_>) -> Option<Flaw> {
    let shape = Some(puzzle.shape()).filter(|shape| shape.rules().is_per_puzzle())?;
    let mut marks = digits.iter().zip(puzzle.pencilmarks()).enumerate();
    if let Some((cell, (&digit, _))) =
        marks.find(|&(_, (&digit, allowed))| digit != 0 && allowed >> digit & 1 == 0)
    {
        return Some(Flaw::Pencilmark { cell, digit, shape });
    }
    puzzle.cages().into_iter().find_map(|cage| {
        let own = || cage.cells.iter().map(|&cell| u32::from(digits[cell]));
        let (found, expected) = (own().sum(), cage.sum?);
        let is_wrong = found != expected && own().all(|digit| digit != 0);
        is_wrong.then(|| Flaw::Sum { cell: cage.cells[0], found, expected, shape })
    })
}
