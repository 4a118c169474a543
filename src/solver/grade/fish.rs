//! Some rows that have a digit in only as many columns keep it from the rest of those columns, and
//! the other way round. Two make an X-wing, three a swordfish and four a jellyfish.

use super::marks::Marks;
use super::sets::for_each_tight_choice;
use crate::base::bits::ones;

pub(super) fn apply(marks: &mut Marks) -> bool {
    let (side, mut has_changed) = (marks.rules.shape.side(), false);
    // The first groups are the rows, and the next are the columns.
    for lines in marks.rules.groups.chunks(side).take(2) {
        let places: Vec<_> = lines.iter().map(|line| marks.places_by_digit(&line.cells)).collect();
        for digit in 0..side {
            let places_by_line: Vec<_> = places.iter().map(|places| places[digit]).collect();
            for_each_tight_choice(&places_by_line, |base, cover| {
                for other in ones(((1 << side) - 1) & !base) {
                    let covered = ones(cover).map(|place| lines[other].cells[place]);
                    has_changed |= marks.remove(covered, 1 << digit);
                }
            });
        }
    }
    has_changed
}
