//! Small sets, stored as one bit for each member.

/// Clears the lowest bit that is set, and returns its position.
#[inline]
pub(crate) fn take_lowest(bits: &mut u32) -> Option<usize> {
    let lowest = (*bits != 0).then(|| bits.trailing_zeros() as usize)?;
    *bits &= *bits - 1;
    Some(lowest)
}

/// The positions of the bits that are set, in rising order.
#[inline]
pub(crate) fn ones(mut bits: u32) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || take_lowest(&mut bits))
}
