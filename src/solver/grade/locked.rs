//! A digit that a box has only on one line leaves the rest of that line (pointing). One that a line
//! has only in one box leaves the rest of that box (claiming).

use super::marks::Marks;
use super::pencil::{Pencil, Reason};
use super::sets::Set;
use crate::base::bits::ones;
use crate::grid::Intersection;

/// The side of an intersection on which the digit is confined: its box, or its line.
pub(super) const POINTING: usize = 1;
pub(super) const CLAIMING: usize = 0;

/// The digits that the unit on one side confines to an intersection, and that the other has outside it.
#[inline]
fn locked(marks: &Marks, Intersection { shared, rests, .. }: &Intersection, side: usize) -> Set {
    match marks.candidates_in(shared) & !marks.candidates_in(&rests[side]) {
        0 => 0,
        confined => confined & marks.candidates_in(&rests[1 - side]),
    }
}

pub(super) fn apply(pencil: &mut impl Pencil, side: usize) {
    for (intersection, meeting) in pencil.marks().rules.intersections().iter().enumerate() {
        for digit in ones(locked(pencil.marks(), meeting, side)) {
            let reason = Reason::Locked { intersection, side, single: None };
            pencil.strike(meeting.rests[1 - side].iter().copied(), 1 << digit, reason);
        }
    }
}

/// Strikes nothing, but places the digit where that would leave it one place in a parallel unit.
pub(super) fn apply_directly(pencil: &mut impl Pencil, side: usize) {
    let all = pencil.marks().rules.intersections();
    for (intersection, meeting) in all.iter().enumerate() {
        let digits = locked(pencil.marks(), meeting, side);
        if digits == 0 {
            continue;
        }
        let is_beside = |other: &&Intersection| {
            other.units[1 - side] == meeting.units[1 - side]
                && !other.shared.iter().any(|cell| meeting.shared.contains(cell))
        };
        for Intersection { units, rests, .. } in all.iter().filter(is_beside) {
            for digit in ones(digits & pencil.marks().once_in(rests[side].iter().copied()))
                .map(|digit| 1 << digit)
            {
                if let Some(cell) = pencil.marks().place_of(digit, &rests[side]) {
                    let single = Some(units[side]);
                    pencil.place(cell, digit, Reason::Locked { intersection, side, single });
                }
            }
        }
    }
}
