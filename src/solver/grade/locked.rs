//! A digit that a box has only on one line leaves the rest of that line (pointing). One that a line
//! has only in one box leaves the rest of that box (claiming).

use super::marks::Marks;
use crate::grid::Intersection;

pub(super) fn apply(marks: &mut Marks) -> bool {
    let mut has_changed = false;
    for Intersection { shared, rests: [rest_of_line, rest_of_box], .. } in
        &marks.rules.intersections
    {
        let digits = marks.candidates_in(shared);
        let pointing = digits & !marks.candidates_in(rest_of_box);
        let claimed = digits & !marks.candidates_in(rest_of_line);
        has_changed |= marks.remove(rest_of_line.iter().copied(), pointing);
        has_changed |= marks.remove(rest_of_box.iter().copied(), claimed);
    }
    has_changed
}
