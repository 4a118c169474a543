//! The counts of an HDR histogram. Its array takes from 16 to 300 KB, so a few samples go without.

use std::sync::LazyLock;

type Hdr = hdrhistogram::Histogram<u64>;

/// Values up to 2,048 are stored exactly, and larger ones to within 1 part in 1,024.
const SIGNIFICANT_DIGITS: u8 = 3;
/// The most occupied buckets that are kept as a list.
const MOST_LISTED: usize = 1024;

static EMPTY: LazyLock<Hdr> =
    LazyLock::new(|| Hdr::new(SIGNIFICANT_DIGITS).expect("a valid precision"));

#[derive(Clone, Debug)]
pub(super) enum Buckets {
    /// The lowest value of each occupied bucket and its count, in rising order.
    List(Vec<(u64, u64)>),
    Array(Box<Hdr>),
}

/// The ends of a value's bucket.
pub(super) fn bounds(value: u64) -> (u64, u64) {
    (EMPTY.lowest_equivalent(value), EMPTY.highest_equivalent(value))
}

impl Buckets {
    #[inline]
    pub(super) fn add(&mut self, value: u64, count: u64) {
        match self {
            Self::Array(array) => array.record_n(value, count).expect("the histogram grows to fit"),
            Self::List(list) if list.len() == MOST_LISTED => {
                let list = std::mem::take(list);
                *self = Self::Array(Box::new(EMPTY.clone()));
                list.into_iter()
                    .chain([(value, count)])
                    .for_each(|(value, count)| self.add(value, count));
            }
            Self::List(list) => {
                let low = EMPTY.lowest_equivalent(value);
                match list.binary_search_by_key(&low, |bucket| bucket.0) {
                    Ok(index) => list[index].1 = list[index].1.saturating_add(count),
                    Err(index) => list.insert(index, (low, count)),
                }
            }
        }
    }

    /// A value of each occupied bucket and its count, in rising order.
    pub(super) fn iter(&self) -> Box<dyn Iterator<Item = (u64, u64)> + '_> {
        match self {
            Self::List(list) => Box::new(list.iter().copied().filter(|bucket| bucket.1 > 0)),
            Self::Array(array) => Box::new(
                array
                    .iter_recorded()
                    .map(|step| (bounds(step.value_iterated_to()).0, step.count_at_value())),
            ),
        }
    }
}

impl PartialEq for Buckets {
    fn eq(&self, other: &Self) -> bool {
        self.iter().eq(other.iter())
    }
}
