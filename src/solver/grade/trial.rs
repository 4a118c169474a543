//! A candidate goes if assuming it leads, by singles alone, to a contradiction.

use super::marks::Marks;
use super::sets::Set;
use super::{hidden_singles, naked_singles};
use crate::base::bits::ones;

pub(super) fn apply(marks: &mut Marks) {
    for cell in 0..marks.candidates.len() {
        for digit in ones(marks.candidates[cell]).map(|digit| 1 << digit) {
            if marks.candidates[cell] & digit != 0 && fails(marks, cell, digit) {
                marks.remove([cell], digit);
                follow_singles(marks);
            }
        }
    }
}

/// Every cell and digit that fails on these very marks.
pub(super) fn failures(marks: &Marks) -> Vec<(usize, Set)> {
    let in_cell = |cell| ones(marks.candidates[cell]).map(move |digit| (cell, 1 << digit));
    let candidates = (0..marks.candidates.len()).flat_map(in_cell);
    candidates.filter(|&(cell, digit)| fails(marks, cell, digit)).collect()
}

fn fails(marks: &Marks, cell: usize, digit: Set) -> bool {
    let mut assumed = marks.clone();
    assumed.fill(cell, digit);
    follow_singles(&mut assumed);
    assumed.emptied_choices().next().is_some()
}

/// A contradiction never heals, so it can be looked for at the end.
fn follow_singles(marks: &mut Marks) {
    while marks.is_changed_by(naked_singles::apply)
        || marks.is_changed_by(|marks| hidden_singles::apply(marks, ..))
    {}
}
