//! A digit that a box has only on one line leaves the rest of that line (pointing). One that a line
//! has only in one box leaves the rest of that box (claiming).

use super::geometry::Crossing;
use super::marks::Marks;

pub(super) fn apply(marks: &mut Marks) -> bool {
    let mut has_changed = false;
    for Crossing { shared, rest_of_line, rest_of_box } in &marks.geometry.crossings {
        let digits = marks.candidates_in(shared);
        let pointing = digits & !marks.candidates_in(rest_of_box);
        let claimed = digits & !marks.candidates_in(rest_of_line);
        has_changed |= marks.remove(rest_of_line.iter().copied(), pointing);
        has_changed |= marks.remove(rest_of_box.iter().copied(), claimed);
    }
    has_changed
}
