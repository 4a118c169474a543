//! Small sets of digits or of places, and the pigeonhole argument that subsets and fish share.

/// A bit for each member.
pub(super) type Set = u32;

/// The most members of a subset, and the most lines of a fish.
const LARGEST: u32 = 4;

pub(super) fn members(mut set: Set) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let member = (set != 0).then(|| set.trailing_zeros() as usize)?;
        set &= set - 1;
        Some(member)
    })
}

/// Finds each choice of two to four of `options` that together have only as many members, and so
/// need them all. `each` gets the indices of those chosen, and their members.
pub(super) fn for_each_tight_choice(options: &[Set], mut each: impl FnMut(Set, Set)) {
    extend(options, 0, (0, 0), &mut each);
}

fn extend(options: &[Set], from: usize, so_far: (Set, Set), each: &mut impl FnMut(Set, Set)) {
    for (index, &option) in options.iter().enumerate().skip(from).filter(|option| *option.1 != 0) {
        let (chosen, needed) = (so_far.0 | 1 << index, so_far.1 | option);
        if needed.count_ones() > LARGEST {
            continue;
        }
        if chosen.count_ones() < needed.count_ones() {
            extend(options, index + 1, (chosen, needed), each);
        } else if chosen.count_ones() > 1 {
            each(chosen, needed);
        }
    }
}
