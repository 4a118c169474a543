//! Small sets of digits or of places, and the pigeonhole argument that subsets and fish share.

use crate::base::bits::ones;

/// A bit for each member.
pub(super) type Set = u32;

/// The most members of a subset, and the most lines of a fish.
const LARGEST: u32 = 4;

/// Finds each choice of two to four of `options` that together have only as many members, and so
/// need them all. `each` gets the indices of those chosen, and their members.
///
/// A choice of more than half leaves a smaller one the other way round, with the same effect: a
/// naked subset a hidden one, and a fish of rows one of columns. So it is not looked for.
pub(super) fn for_each_tight_choice(options: &[Set], mut each: impl FnMut(Set, Set)) {
    let largest = LARGEST.min(options.iter().filter(|&&option| option != 0).count() as u32 / 2);
    if largest >= 2 {
        let is_small = |&index: &usize| (1..=largest).contains(&options[index].count_ones());
        let small = (0..options.len()).filter(is_small).map(|index| 1 << index).sum();
        extend(options, small, largest, (0, 0), &mut each);
    }
}

fn extend(
    options: &[Set],
    mut left: Set,
    largest: u32,
    so_far: (Set, Set),
    each: &mut impl FnMut(Set, Set),
) {
    let size = so_far.0.count_ones() + 1;
    for index in ones(left) {
        left ^= 1 << index;
        let (chosen, needed) = (so_far.0 | 1 << index, so_far.1 | options[index]);
        match needed.count_ones() {
            count if count > largest => {}
            count if count > size => extend(options, left, largest, (chosen, needed), each),
            _ if size > 1 => each(chosen, needed),
            _ => {}
        }
    }
}
