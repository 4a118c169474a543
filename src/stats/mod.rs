//! Statistics that take constant memory and merge exactly.

mod blocks;
mod groups;
mod histogram;
mod moments;
mod proportion;

pub(crate) use blocks::Blocks;
pub use groups::Group;
pub(crate) use groups::{Groups, Key, MOST_TEXTS, Merge};
pub use histogram::Quantile;
pub(crate) use histogram::{Bucket, Censored, Histogram};
pub use moments::Interval;
pub(crate) use moments::Moments;
pub(crate) use proportion::{pass_at_k, sign_flip_test, wilson};

/// Adds each of `more` to the total in the same place.
pub(crate) fn add_each(totals: &mut [u64], more: &[u64]) {
    totals.iter_mut().zip(more).for_each(|(total, &more)| *total = total.saturating_add(more));
}

/// As [`add_each`], starting any totals that are missing.
pub(crate) fn grow_and_add(totals: &mut Vec<u64>, more: &[u64]) {
    totals.resize(totals.len().max(more.len()), 0);
    add_each(totals, more);
}
