//! A digit with one place in a unit goes there.

use super::marks::Marks;
use crate::base::bits::ones;

pub(super) fn apply(marks: &mut Marks) -> bool {
    let mut has_changed = false;
    for (_, unit) in marks.rules.units() {
        let (mut once, mut twice) = (0, 0);
        for &cell in unit {
            twice |= once & marks.candidates[cell];
            once |= marks.candidates[cell];
        }
        for digit in ones(once & !twice).map(|digit| 1 << digit) {
            // Under a false assumption, another digit may just have taken its place.
            if let Some(&cell) = unit.iter().find(|&&cell| marks.candidates[cell] & digit != 0) {
                marks.fill(cell, digit);
                has_changed = true;
            }
        }
    }
    has_changed
}
