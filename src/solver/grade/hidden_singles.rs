//! A digit with one place in a unit goes there.

use std::ops::RangeBounds;

use super::pencil::{Pencil, Reason};
use crate::base::bits::ones;

/// It looks at the units with these indices.
pub(super) fn apply(pencil: &mut impl Pencil, units: impl RangeBounds<usize>) {
    for (unit, cells) in pencil.marks().rules.units().filter(|(unit, _)| units.contains(unit)) {
        for digit in ones(pencil.marks().once_in(cells.iter().copied())).map(|digit| 1 << digit) {
            // Under a false assumption, another digit may just have taken its place.
            if let Some(cell) = pencil.marks().place_of(digit, cells) {
                pencil.place(cell, digit, Reason::HiddenSingle { unit });
            }
        }
    }
}
