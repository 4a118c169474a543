//! A cell with one candidate takes it.

use super::pencil::{Pencil, Reason};

pub(super) fn apply(pencil: &mut impl Pencil) {
    for cell in 0..pencil.marks().candidates.len() {
        let digits = pencil.marks().candidates[cell];
        if digits.is_power_of_two() {
            pencil.place(cell, digits, Reason::NakedSingle);
        }
    }
}

/// The plainest case: the cell is the only empty one of a unit.
pub(super) fn apply_to_last_cells(pencil: &mut impl Pencil) {
    for (unit, cells) in pencil.marks().rules.units() {
        let digit = pencil.marks().candidates_in(cells);
        if digit.is_power_of_two()
            && let Some(cell) = pencil.marks().place_of(digit, cells)
        {
            pencil.place(cell, digit, Reason::LastCell { unit });
        }
    }
}
