//! Small sets of digits or of places, and the pigeonhole argument that subsets and fish share.

use crate::base::bits::ones;

/// A bit for each member.
pub(super) type Set = u32;

/// The least and the most members of a subset, or lines of a fish.
#[derive(Clone, Copy)]
pub(super) struct Sizes(pub(super) u32, pub(super) u32);

impl Sizes {
    pub(super) const ALL: Self = Self(2, 4);

    pub(super) const fn only(size: u32) -> Self {
        Self(size, size)
    }

    /// A choice of more than half the `open` options leaves a smaller one the other way round, with the
    /// same effect: a naked subset a hidden one, and a fish of rows one of columns. So it need not
    /// be looked for.
    pub(super) fn within_half_of(self, open: u32) -> Self {
        Self(self.0, self.1.min(open / 2))
    }
}

/// Finds each choice of some `options` that together have only as many members, and so need them
/// all. `each` gets the indices of those chosen, and their members.
pub(super) fn for_each_tight_choice(options: &[Set], sizes: Sizes, mut each: impl FnMut(Set, Set)) {
    if sizes.0 <= sizes.1 {
        let is_small = |&index: &usize| (1..=sizes.1).contains(&options[index].count_ones());
        let small = (0..options.len()).filter(is_small).map(|index| 1 << index).sum();
        extend(options, small, sizes, (0, 0), &mut each);
    }
}

fn extend(
    options: &[Set],
    mut left: Set,
    sizes: Sizes,
    so_far: (Set, Set),
    each: &mut impl FnMut(Set, Set),
) {
    let size = so_far.0.count_ones() + 1;
    for index in ones(left) {
        left ^= 1 << index;
        let (chosen, needed) = (so_far.0 | 1 << index, so_far.1 | options[index]);
        match needed.count_ones() {
            count if count > sizes.1 => {}
            count if count > size => extend(options, left, sizes, (chosen, needed), each),
            _ if size >= sizes.0 => each(chosen, needed),
            _ => {}
        }
    }
}
