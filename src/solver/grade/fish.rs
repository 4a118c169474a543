//! Some rows that have a digit in only as many columns keep it from the rest of those columns, and
//! the other way round. Two make an X-wing, three a swordfish and four a jellyfish.

use super::marks::Marks;
use super::sets::{for_each_tight_choice, members};

pub(super) fn apply(marks: &mut Marks) -> bool {
    let (geometry, mut has_changed) = (marks.geometry, false);
    let side = geometry.shape.side();
    for lines in [geometry.rows(), geometry.columns()] {
        let places: Vec<_> = lines.iter().map(|line| marks.places_by_digit(line)).collect();
        for digit in 0..side {
            let places_by_line: Vec<_> = places.iter().map(|places| places[digit]).collect();
            for_each_tight_choice(&places_by_line, |base, cover| {
                for other in members(((1 << side) - 1) & !base) {
                    let covered = members(cover).map(|place| lines[other][place]);
                    has_changed |= marks.remove(covered, 1 << digit);
                }
            });
        }
    }
    has_changed
}
