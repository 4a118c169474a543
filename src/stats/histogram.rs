//! HDR histograms with exact extremes, and quantiles over censored samples.

use serde::{Deserialize, Serialize};

use super::buckets::{Buckets, bounds};

/// Larger values are clamped. As nanoseconds this is 146 years.
const LARGEST: u64 = u64::MAX / 4;

/// A distribution of counts or nanoseconds. HDR buckets round, so the minimum, the maximum and the
/// sum are kept exactly beside them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Stored", into = "Stored")]
pub(crate) struct Histogram {
    buckets: Buckets,
    count: u64,
    min: u64,
    max: u64,
    sum: u64,
}

/// The values `low..=high`, and how many samples fell among them.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Bucket {
    pub(crate) low: u64,
    pub(crate) high: u64,
    pub(crate) count: u64,
}

impl Default for Histogram {
    fn default() -> Self {
        Self { buckets: Buckets::List(Vec::new()), count: 0, min: u64::MAX, max: 0, sum: 0 }
    }
}

impl Histogram {
    #[inline]
    pub(crate) fn record(&mut self, value: u64) {
        let value = value.min(LARGEST);
        self.count_in(value, 1);
        self.min = self.min.min(value);
        self.max = self.max.max(value);
        self.sum = self.sum.saturating_add(value);
    }

    #[inline]
    fn count_in(&mut self, value: u64, count: u64) {
        self.buckets.add(value.min(LARGEST), count);
        self.count = self.count.saturating_add(count);
    }

    pub(crate) fn merge(&mut self, other: &Self) {
        other.buckets().for_each(|bucket| self.count_in(bucket.low, bucket.count));
        self.min = self.min.min(other.min);
        self.max = self.max.max(other.max);
        self.sum = self.sum.saturating_add(other.sum);
    }

    pub(crate) fn count(&self) -> u64 {
        self.count
    }

    pub(crate) fn sum(&self) -> u64 {
        self.sum
    }

    pub(crate) fn min(&self) -> Option<u64> {
        (self.count() > 0).then_some(self.min)
    }

    pub(crate) fn max(&self) -> Option<u64> {
        (self.count() > 0).then_some(self.max)
    }

    /// The buckets that hold samples, in rising order, cut to the exact extremes.
    pub(crate) fn buckets(&self) -> impl Iterator<Item = Bucket> {
        self.buckets.iter().map(|(value, count)| {
            let (low, high) = bounds(value);
            Bucket { low: low.max(self.min), high: high.min(self.max), count }
        })
    }

    /// The samples in the bucket of `value` and above.
    pub(crate) fn count_from(&self, value: u64) -> u64 {
        let lowest = bounds(value).0;
        self.buckets().filter(|bucket| bucket.high >= lowest).map(|bucket| bucket.count).sum()
    }

    /// The sample of rank `ceil(q * count)`, rounded up within its bucket.
    pub(crate) fn quantile(&self, q: f64) -> Option<u64> {
        // The nudge keeps a product such as 0.07 * 100 from rounding up to the next rank.
        let rank = (q * self.count() as f64 * (1.0 - 1e-14)).ceil() as u64;
        if rank <= 1 {
            return self.min();
        }
        let mut seen = 0;
        let reaches = |bucket: &Bucket| {
            seen += bucket.count;
            seen >= rank
        };
        self.buckets().find(reaches).map(|bucket| bucket.high)
    }
}

#[derive(Serialize, Deserialize)]
struct Stored {
    count: u64,
    min: Option<u64>,
    max: Option<u64>,
    sum: u64,
    /// The lowest value of each occupied bucket, and its count.
    buckets: Vec<(u64, u64)>,
}

impl From<Histogram> for Stored {
    fn from(histogram: Histogram) -> Self {
        Self {
            count: histogram.count(),
            min: histogram.min(),
            max: histogram.max(),
            sum: histogram.sum,
            buckets: histogram.buckets().map(|bucket| (bucket.low, bucket.count)).collect(),
        }
    }
}

impl TryFrom<Stored> for Histogram {
    type Error = &'static str;

    fn try_from(stored: Stored) -> Result<Self, Self::Error> {
        let (min, max) = (stored.min.unwrap_or(u64::MAX), stored.max.unwrap_or(0));
        let total = stored.buckets.iter().try_fold(0_u64, |sum, bucket| sum.checked_add(bucket.1));
        let in_range = stored.buckets.iter().all(|bucket| (min..=max).contains(&bucket.0));
        if total != Some(stored.count) || !in_range || max.max(stored.count) > LARGEST {
            return Err("a histogram's buckets disagree with its totals");
        }
        let mut histogram = Self { min, max, sum: stored.sum, ..Self::default() };
        stored.buckets.into_iter().for_each(|(value, count)| histogram.count_in(value, count));
        Ok(histogram)
    }
}

/// A measurement over puzzles of which some were stopped early. The value of a stopped puzzle is
/// only a lower bound on its true cost.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Censored {
    pub(crate) finished: Histogram,
    pub(crate) censored: Histogram,
}

/// A quantile that may be known only from below.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Quantile<T = u64> {
    /// Within a thousandth, and exact at the ends.
    pub value: T,
    /// Whether it lies among puzzles that ran out of budget, whose true cost is higher.
    pub is_lower_bound: bool,
}

impl Censored {
    pub(crate) fn merge(&mut self, other: &Self) {
        self.finished.merge(&other.finished);
        self.censored.merge(&other.censored);
    }

    pub(crate) fn count(&self) -> u64 {
        self.finished.count() + self.censored.count()
    }

    pub(crate) fn sum(&self) -> u64 {
        self.finished.sum().saturating_add(self.censored.sum())
    }

    /// Every sample, with the stopped ones at the value that they had reached.
    pub(crate) fn all(&self) -> Histogram {
        let mut all = self.finished.clone();
        all.merge(&self.censored);
        all
    }

    /// Letting the stopped puzzles run on could only raise a quantile, and only one that has
    /// reached the least of them.
    pub(crate) fn quantile(&self, q: f64) -> Option<Quantile> {
        let value = self.all().quantile(q)?;
        Some(match self.censored.min() {
            Some(least) if value >= least => {
                let low = bounds(value).0.max(least);
                let exact_top = self.censored.max().filter(|&max| q >= 1.0 && max <= value);
                Quantile { value: exact_top.map_or(low, |_| value), is_lower_bound: true }
            }
            _ => Quantile { value, is_lower_bound: false },
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::random::Random;

    fn of(values: impl IntoIterator<Item = u64>) -> Histogram {
        let mut histogram = Histogram::default();
        values.into_iter().for_each(|value| histogram.record(value));
        histogram
    }

    #[test]
    fn one_large_sample_is_reported_exactly() {
        let histogram = of([1_000_000]);
        assert_eq!([0.0, 0.5, 1.0].map(|q| histogram.quantile(q)), [Some(1_000_000); 3]);
    }

    #[test]
    fn an_empty_histogram_has_no_quantiles() {
        assert_eq!((of([]).quantile(0.5), of([]).min(), of([]).max()), (None, None, None));
    }

    #[test]
    fn quantiles_are_within_a_thousandth_of_a_sorted_list() {
        let mut random = Random::new(2, 0);
        let mut values: Vec<u64> = (0..1000).map(|n| random.below(1 << (n % 40)) as u64).collect();
        let histogram = of(values.iter().copied());
        values.sort_unstable();
        for percent in 1..=100 {
            let exact = values[percent * 10 - 1];
            let found = histogram.quantile(percent as f64 / 100.0).unwrap();
            assert!((exact..=exact + exact / 1000).contains(&found), "{percent}: {found} {exact}");
        }
    }

    #[test]
    fn saving_and_merging_lose_nothing() {
        let mut merged = of([0, 7, 5_000_001]);
        merged.merge(&serde_json::from_value(serde_json::json!(of([3, 70_001]))).unwrap());
        assert_eq!(merged, of([0, 3, 7, 70_001, 5_000_001]));
    }

    #[test]
    fn a_quantile_among_stopped_puzzles_is_a_lower_bound() {
        let calls = Censored { finished: of([10, 20]), censored: of([10_000_000; 2]) };
        assert_eq!(calls.quantile(0.5), Some(Quantile { value: 20, is_lower_bound: false }));
        assert_eq!(calls.quantile(0.6), Some(Quantile { value: 10_000_000, is_lower_bound: true }));
    }
}
