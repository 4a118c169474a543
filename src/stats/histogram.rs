//! HDR histograms with exact extremes, and quantiles over censored samples.

use std::borrow::Cow;
use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

type Hdr = hdrhistogram::Histogram<u64>;

/// Values up to 2,048 are stored exactly, and larger ones to within 1 part in 1,024.
const SIGNIFICANT_DIGITS: u8 = 3;
/// Larger values are clamped. As nanoseconds this is 146 years.
const LARGEST: u64 = u64::MAX / 4;

static EMPTY: LazyLock<Hdr> =
    LazyLock::new(|| Hdr::new(SIGNIFICANT_DIGITS).expect("a valid precision"));

/// A distribution of counts or nanoseconds. HDR buckets round, so the minimum, the maximum and the
/// sum are kept exactly beside them.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(try_from = "SavedHistogram", into = "SavedHistogram")]
pub(crate) struct Histogram {
    storage: Storage,
    count: u64,
    min: u64,
    max: u64,
    sum: u64,
}

#[derive(Clone, Debug)]
enum Storage {
    /// While samples come. Its array takes from 16 to 300 KB.
    Live(Box<Hdr>),
    /// For a finished dataset, of which a run may hold thousands: a value in each occupied bucket
    /// and its count, in rising order.
    Sparse(Vec<(u64, u64)>),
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
        Self { storage: Storage::Sparse(Vec::new()), count: 0, min: u64::MAX, max: 0, sum: 0 }
    }
}

impl Histogram {
    #[inline]
    pub(crate) fn record(&mut self, value: u64) {
        let value = value.min(LARGEST);
        self.hdr_mut().record(value).expect("the histogram grows to fit");
        self.add_totals(1, [value; 2], value);
    }

    pub(crate) fn merge(&mut self, other: &Self) {
        if other.count > 0 {
            self.hdr_mut().add(&*other.hdr()).expect("the histogram grows to fit");
            self.add_totals(other.count, [other.min, other.max], other.sum);
        }
    }

    #[inline]
    fn add_totals(&mut self, count: u64, [min, max]: [u64; 2], sum: u64) {
        (self.min, self.max) = (self.min.min(min), self.max.max(max));
        (self.count, self.sum) = (self.count.saturating_add(count), self.sum.saturating_add(sum));
    }

    /// Frees the array, once no more samples are expected.
    pub(crate) fn shrink(&mut self) {
        self.storage = Storage::Sparse(self.buckets().map(|one| (one.low, one.count)).collect());
    }

    fn hdr(&self) -> Cow<'_, Hdr> {
        match &self.storage {
            Storage::Live(hdr) => Cow::Borrowed(hdr),
            Storage::Sparse(buckets) => {
                let mut hdr = EMPTY.clone();
                // With the largest first, the array grows only once.
                for &(value, count) in buckets.iter().rev() {
                    hdr.record_n(value, count).expect("the histogram grows to fit");
                }
                Cow::Owned(hdr)
            }
        }
    }

    #[inline]
    fn hdr_mut(&mut self) -> &mut Hdr {
        if let Storage::Sparse(_) = self.storage {
            self.storage = Storage::Live(self.hdr().into_owned().into());
        }
        let Storage::Live(hdr) = &mut self.storage else { unreachable!("it was just made live") };
        hdr
    }

    pub(crate) fn count(&self) -> u64 {
        self.count
    }

    pub(crate) fn sum(&self) -> u64 {
        self.sum
    }

    pub(crate) fn min(&self) -> Option<u64> {
        (self.count > 0).then_some(self.min)
    }

    pub(crate) fn max(&self) -> Option<u64> {
        (self.count > 0).then_some(self.max)
    }

    /// The buckets that hold samples, in rising order, cut to the exact extremes.
    pub(crate) fn buckets(&self) -> impl Iterator<Item = Bucket> {
        let counts: Box<dyn Iterator<Item = (u64, u64)>> = match &self.storage {
            Storage::Sparse(buckets) => Box::new(buckets.iter().copied()),
            Storage::Live(hdr) => Box::new(
                hdr.iter_recorded().map(|step| (step.value_iterated_to(), step.count_at_value())),
            ),
        };
        counts.map(|(value, count)| Bucket {
            low: EMPTY.lowest_equivalent(value).max(self.min),
            high: EMPTY.highest_equivalent(value).min(self.max),
            count,
        })
    }

    /// The samples in the buckets from that of `low` to that of `high`.
    pub(crate) fn count_between(&self, low: u64, high: u64) -> u64 {
        self.hdr().count_between(low, high)
    }

    /// The sample of rank `ceil(q * count)`, rounded up within its bucket.
    pub(crate) fn quantile(&self, q: f64) -> Option<u64> {
        // The nudge keeps a product such as 0.07 * 100 from rounding up to the next rank.
        match q * (1.0 - 1e-14) {
            q if q * self.count as f64 > 1.0 => Some(self.hdr().value_at_quantile(q).min(self.max)),
            _ => self.min(),
        }
    }
}

#[derive(Serialize, Deserialize)]
struct SavedHistogram {
    count: u64,
    min: Option<u64>,
    max: Option<u64>,
    sum: u64,
    /// The lowest value of each occupied bucket, and its count.
    buckets: Vec<(u64, u64)>,
}

impl From<Histogram> for SavedHistogram {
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

impl TryFrom<SavedHistogram> for Histogram {
    type Error = &'static str;

    fn try_from(saved: SavedHistogram) -> Result<Self, Self::Error> {
        let (min, max) = (saved.min.unwrap_or(u64::MAX), saved.max.unwrap_or(0));
        let total = saved.buckets.iter().try_fold(0_u64, |sum, bucket| sum.checked_add(bucket.1));
        let in_range = saved.buckets.iter().all(|bucket| (min..=max).contains(&bucket.0));
        if total != Some(saved.count) || !in_range || max.max(saved.count) > LARGEST {
            return Err("a histogram's buckets disagree with its totals");
        }
        let SavedHistogram { count, sum, mut buckets, .. } = saved;
        buckets.retain(|bucket| bucket.1 > 0);
        buckets.sort_unstable();
        Ok(Self { storage: Storage::Sparse(buckets), count, min, max, sum })
    }
}

/// A measurement over puzzles of which some were stopped early. The value of a stopped puzzle is
/// only a lower bound on its true cost.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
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

    pub(crate) fn shrink(&mut self) {
        self.finished.shrink();
        self.censored.shrink();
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
        all.hdr_mut();
        all.merge(&self.censored);
        all
    }

    /// Letting the stopped puzzles run on could only raise a quantile, and only one that has
    /// reached the least of them.
    pub(crate) fn quantile(&self, q: f64) -> Option<Quantile> {
        let value = self.all().quantile(q)?;
        Some(match self.censored.min() {
            Some(least) if value >= least => {
                let low = EMPTY.lowest_equivalent(value).max(least);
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
    fn shrinking_saving_and_merging_lose_nothing() {
        let mut merged = of([0, 7]);
        merged.shrink();
        merged.record(5_000_001);
        merged.merge(&serde_json::from_value(serde_json::json!(of([3, 70_001]))).unwrap());
        let buckets = [[0, 1], [3, 1], [7, 1], [69_952, 1], [4_997_120, 1]];
        let expected = serde_json::json!({
            "count": 5, "min": 0, "max": 5_000_001, "sum": 5_070_012, "buckets": buckets,
        });
        assert_eq!(serde_json::json!(merged), expected);
    }

    #[test]
    fn a_quantile_among_stopped_puzzles_is_a_lower_bound() {
        let calls = Censored { finished: of([10, 20]), censored: of([10_000_000; 2]) };
        assert_eq!(calls.quantile(0.5), Some(Quantile { value: 20, is_lower_bound: false }));
        assert_eq!(calls.quantile(0.6), Some(Quantile { value: 10_000_000, is_lower_bound: true }));
    }
}
