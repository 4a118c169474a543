//! Statistics that take constant memory and merge exactly.

mod histogram;
mod moments;

pub(crate) use histogram::{Censored, Histogram, Quantile};
pub(crate) use moments::{Interval, Moments};
