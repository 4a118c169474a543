//! A candidate goes if assuming it leads, by singles alone, to a contradiction.

use super::marks::Marks;
use super::sets::members;
use super::{hidden_singles, naked_singles};

pub(super) fn apply(marks: &mut Marks) -> bool {
    let mut has_changed = false;
    for cell in 0..marks.candidates.len() {
        for digit in members(marks.candidates[cell]).map(|digit| 1 << digit) {
            if marks.candidates[cell] & digit == 0 {
                continue;
            }
            let mut assumed = marks.clone();
            assumed.fill(cell, digit);
            follow_singles(&mut assumed);
            if assumed.has_contradiction() {
                has_changed |= marks.remove([cell], digit);
                follow_singles(marks);
            }
        }
    }
    has_changed
}

/// A contradiction never heals, so it can be looked for at the end.
fn follow_singles(marks: &mut Marks) {
    while naked_singles::apply(marks) || hidden_singles::apply(marks) {}
}
