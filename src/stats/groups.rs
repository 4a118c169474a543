//! Results for each value of a column, in bounded memory. Numbers with many values are put into
//! bins of a round width, which depends on the values alone and not on their order.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

/// The most values that are no numbers.
pub(crate) const MOST_TEXTS: usize = 100;
/// Up to so many numbers are each a group, and more go into at most [`MOST_BINS`] bins.
const MOST_NUMBERS: usize = 50;
const MOST_BINS: usize = 20;
/// Bins are kept five times finer while rows come, so that any final width is a multiple of theirs.
const MOST_HELD: usize = 5 * MOST_BINS;
/// Numbers are held as whole billionths, so that 0.3 lies in the bin that starts at 0.3.
const UNIT: i128 = 1_000_000_000;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Key {
    Number(i128),
    /// Empty for a row that has no value.
    Text(String),
}

impl Key {
    /// A code such as `007` is text.
    pub(crate) fn of(text: &str) -> Self {
        let is_code = matches!(text.as_bytes(), [b'0', b'0'..=b'9', ..]);
        match text.parse::<f64>() {
            Ok(number) if number.abs() < 1e15 && !is_code => Self::number(number),
            _ => Self::Text(text.into()),
        }
    }

    pub(crate) fn number(number: f64) -> Self {
        Self::Number(billionths(number))
    }
}

fn billionths(number: f64) -> i128 {
    number.trunc() as i128 * UNIT + (number.fract() * UNIT as f64).round() as i128
}

fn as_float(billionths: i128) -> f64 {
    format!("{billionths}e-9").parse().expect("a number with an exponent")
}

/// Results that can take in those of other rows.
pub(crate) trait Merge: Default {
    fn merge(&mut self, other: &Self);
}

/// The results of the rows that have one value, or a number in one bin.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Group<T> {
    /// The value, or a bin such as `[10, 20)`. It is empty for the rows that have none.
    pub value: String,
    /// The least number of a bin, and the first one past it.
    pub range: Option<[f64; 2]>,
    /// The results.
    #[serde(flatten)]
    pub results: T,
}

impl<T> Group<T> {
    pub(crate) fn map<U>(self, change: impl FnOnce(T) -> U) -> Group<U> {
        Group { value: self.value, range: self.range, results: change(self.results) }
    }
}

#[derive(Default)]
pub(crate) struct Groups<T> {
    /// Of the bins, once there are any.
    width: Option<i128>,
    numbers: BTreeMap<i128, T>,
    /// In the order of their first rows.
    texts: Vec<(String, T)>,
}

impl<T: Merge> Groups<T> {
    pub(crate) fn entry(&mut self, key: &Key) -> &mut T {
        match key {
            Key::Number(number) => {
                while self.numbers.len() > MOST_HELD {
                    self.widen(self.width.map_or(10, |width| 10 * width));
                }
                self.numbers.entry(floor(*number, self.width.unwrap_or(1))).or_default()
            }
            Key::Text(text) => {
                let known = self.texts.iter().position(|(known, _)| known == text);
                let index = known.unwrap_or(self.texts.len());
                self.texts.extend(known.is_none().then(|| (text.clone(), T::default())));
                &mut self.texts[index].1
            }
        }
    }

    pub(crate) fn has_room_for(&self, key: &Key) -> bool {
        let Key::Text(text) = key else { return true };
        self.texts.len() < MOST_TEXTS || self.texts.iter().any(|(known, _)| known == text)
    }

    fn widen(&mut self, width: i128) {
        for (start, results) in std::mem::take(&mut self.numbers) {
            self.numbers.entry(floor(start, width)).or_default().merge(&results);
        }
        self.width = Some(width);
    }

    /// Numbers come first, in rising order.
    pub(crate) fn finish(mut self) -> Vec<Group<T>> {
        if self.width.is_some() || self.numbers.len() > MOST_NUMBERS {
            let bins =
                |width| BTreeSet::from_iter(self.numbers.keys().map(|&n| floor(n, width))).len();
            let fits =
                |&width: &i128| width % self.width.unwrap_or(1) == 0 && bins(width) <= MOST_BINS;
            let width = round_widths().find(fits);
            self.widen(width.expect("the widest takes all numbers in two bins"));
        }
        let of_number = |(start, results)| {
            let range = self.width.map(|width| [start, start + width].map(as_float));
            let value =
                range.map_or(as_float(start).to_string(), |[from, to]| format!("[{from}, {to})"));
            Group { value, range, results }
        };
        let of_text = |(value, results)| Group { value, range: None, results };
        self.numbers.into_iter().map(of_number).chain(self.texts.into_iter().map(of_text)).collect()
    }

    /// The groups of all those rows, in bins that each of theirs fits into.
    pub(crate) fn join(lists: [&[Group<T>]; 2]) -> Vec<Group<T>> {
        let all = || lists.into_iter().flatten();
        let ends = || {
            all().filter_map(|group| {
                Some(group.range?.map(|end| billionths(end.clamp(-1e17, 1e17))))
            })
        };
        let holds_each =
            |&width: &i128| ends().all(|[from, to]| to > from && width % (to - from) == 0);
        let width = ends().next().and_then(|_| round_widths().find(holds_each));
        let mut joined = Self { width, ..Self::default() };
        for Group { value, range, results } in all() {
            let key = range
                .map_or_else(|| Key::of(value), |[from, _]| Key::number(from.clamp(-1e17, 1e17)));
            joined.entry(&key).merge(results);
        }
        joined.finish()
    }
}

fn round_widths() -> impl Iterator<Item = i128> {
    (0..30).flat_map(|power| [1, 2, 5].map(|multiple| multiple * 10_i128.pow(power)))
}

fn floor(number: i128, width: i128) -> i128 {
    if width == 1 { number } else { number - number.rem_euclid(width) }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::random::Random;

    impl Merge for u64 {
        fn merge(&mut self, other: &Self) {
            *self += other;
        }
    }

    fn counted(values: impl IntoIterator<Item = impl ToString>) -> Vec<Group<u64>> {
        let mut groups = Groups::<u64>::default();
        values.into_iter().for_each(|value| *groups.entry(&Key::of(&value.to_string())) += 1);
        groups.finish()
    }

    fn spelled(groups: Vec<Group<u64>>) -> Vec<String> {
        groups.iter().map(|group| format!("{}: {}", group.value, group.results)).collect()
    }

    #[test]
    fn few_values_are_each_a_group() {
        let groups = counted(["easy", "10", "2.50", "007", "", "2.5", "-1", "nan", "easy"]);
        assert_eq!(
            spelled(groups),
            ["-1: 1", "2.5: 2", "10: 1", "easy: 2", "007: 1", ": 1", "nan: 1"]
        );
    }

    #[test]
    fn many_numbers_get_the_same_round_bins_in_any_order() {
        let mut values: Vec<f64> = (0..2000).map(|n| f64::from(n) / 1000.0).collect();
        let rising = counted(&values);
        assert_eq!((rising.len(), &*rising[3].value), (20, "[0.3, 0.4)"));
        assert!(rising.iter().all(|group| group.results == 100));
        Random::new(1, 0).shuffle(&mut values);
        assert_eq!(counted(&values), rising);
    }

    #[test]
    fn lists_with_unlike_bins_join_with_no_row_misplaced() {
        let halves = (0..80).map(|n| f64::from(n) / 2.0);
        let joined = Groups::join([&counted(halves), &counted(0..100)]);
        assert_eq!(spelled(joined)[3..5], ["[30, 40): 30", "[40, 50): 10"]);
    }
}
