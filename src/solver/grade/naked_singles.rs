//! A cell with one candidate takes it.

use super::marks::Marks;

pub(super) fn apply(marks: &mut Marks) -> bool {
    let mut has_changed = false;
    for cell in 0..marks.candidates.len() {
        let digits = marks.candidates[cell];
        if digits.is_power_of_two() {
            marks.fill(cell, digits);
            has_changed = true;
        }
    }
    has_changed
}
