//! Some rows that have a digit in only as many columns keep it from the rest of those columns, and
//! the other way round. Two make an X-wing, three a swordfish and four a jellyfish.

use super::marks::Marks;
use super::sets::{for_each_tight_choice, members};

pub(super) fn apply(marks: &mut Marks) -> bool {
    let (geometry, mut has_changed) = (marks.geometry, false);
    let side = geometry.shape.side();
    for digit in (0..side).map(|digit| 1 << digit) {
        for lines in [geometry.rows(), geometry.columns()] {
            let places_by_line = marks.each(|line| marks.places(&lines[line], digit));
            for_each_tight_choice(&places_by_line, |base, cover| {
                for other in members(((1 << side) - 1) & !base) {
                    let covered = members(cover).map(|place| lines[other][place]);
                    has_changed |= marks.remove(covered, digit);
                }
            });
        }
    }
    has_changed
}
