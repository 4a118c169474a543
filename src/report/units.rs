//! Numbers for people: three significant figures and a unit.

use std::path::Path;

use crate::base::text::{grouped, listed};
use crate::run::{Bound, Claim};
use crate::stats::{Interval, Quantile};

/// Three significant figures, or a whole number from 100 up.
pub(super) fn figures(value: f64) -> String {
    match value.abs() {
        99.95.. => grouped(value.round() as u64),
        9.995.. => format!("{value:.1}"),
        0.9995.. | 0.0 => format!("{value:.2}"),
        small => format!("{value:.*}", (2.0 - small.log10().floor()).min(9.0) as usize),
    }
}

/// Drops the zeros that a round number does not need: `1.00 ms` becomes `1 ms`.
pub(super) fn trimmed(text: &str) -> String {
    let (number, unit) =
        text.split_at(text.find(|c: char| !c.is_ascii_digit() && c != '.').unwrap_or(text.len()));
    let number = if number.contains('.') {
        number.trim_end_matches('0').trim_end_matches('.')
    } else {
        number
    };
    format!("{number}{unit}")
}

fn scaled(mut value: f64, units: [&str; 4]) -> String {
    let mut step = 0;
    while value >= 999.5 && step < 3 {
        (value, step) = (value / 1000.0, step + 1);
    }
    format!("{}{}", figures(value), units[step])
}

/// The space is a no-break one, so a number never parts from its unit.
pub(super) fn time(ns: f64) -> String {
    scaled(ns, ["\u{a0}ns", "\u{a0}µs", "\u{a0}ms", "\u{a0}s"])
}

/// A count that may be large: `4,209`, `69.2M`.
pub(super) fn count(value: f64) -> String {
    if value < 99_999.5 && value.fract() == 0.0 { grouped(value as u64) } else { short(value) }
}

pub(super) fn short(value: f64) -> String {
    scaled(value, ["", "k", "M", "G"])
}

pub(super) fn ratio(value: f64) -> String {
    figures(value) + "×"
}

/// The words for a ratio above 1, and for one below it.
pub(super) type Words = [&'static str; 2];
pub(super) const FASTER: Words = ["faster", "slower"];
pub(super) const FEWER: Words = ["fewer", "more"];

/// A ratio in the direction that makes it at least 1: `25.0× slower`, and never `0.0400×`.
pub(super) fn factor(value: f64, words: Words) -> String {
    match value {
        1.0 => "the same".into(),
        ..1.0 => format!("{} {}", ratio(1.0 / value), words[1]),
        _ => format!("{} {}", ratio(value), words[0]),
    }
}

/// As [`factor`], with the marks of [`claimed`]. A bound on a ratio always points away from 1.
pub(super) fn claimed_factor(claim: Option<Claim>, words: Words) -> String {
    let outwards = |claim: Claim| Claim { bound: claim.bound.and(Some(Bound::AtLeast)), ..claim };
    claimed(claim.map(outwards), |value| factor(value, words))
}

/// The interval around a ratio, in the direction in which [`factor`] writes that ratio.
pub(super) fn factor_range(value: f64, (low, high): (f64, f64)) -> String {
    range(if value < 1.0 { (1.0 / high, 1.0 / low) } else { (low, high) })
}

/// From the least to the greatest of some ratios: `2.00× to 5.00× faster`.
pub(super) fn factors(values: impl IntoIterator<Item = f64>, words: Words) -> String {
    let (low, high) = values
        .into_iter()
        .fold((f64::MAX, 0.0_f64), |(low, high), one| (low.min(one), high.max(one)));
    let [from, to] = [low, high].map(|value| factor(value, words));
    match (low, high) {
        _ if from == to => from,
        (1.0.., _) => format!("{} to {to}", ratio(low)),
        (_, ..=1.0) => format!("{} to {from}", ratio(1.0 / high)),
        _ => format!("from {from} to {to}"),
    }
}

/// A ratio of times as a change: `+4.2%`.
pub(super) fn change(ratio: f64) -> String {
    format!("{:+.1}%", 100.0 * (ratio - 1.0))
}

pub(super) fn change_range(ratio: Interval) -> Option<String> {
    let (low, high) = ratio.range?;
    Some(if high > 1e4 && low < 1e-4 {
        "unbounded".into()
    } else if high > 1e4 {
        format!("{} or more", change(low))
    } else if low < 1e-4 {
        format!("{} or less", change(high))
    } else {
        format!("{} to {}", change(low), change(high))
    })
}

/// A fraction as a percentage, with no needless zeros: `2.5%`.
pub(super) fn share(fraction: f64) -> String {
    trimmed(&format!("{}%", figures(100.0 * fraction)))
}

pub(super) fn bytes(count: u64) -> String {
    scaled(count as f64, ["\u{a0}B", "\u{a0}kB", "\u{a0}MB", "\u{a0}GB"])
}

pub(super) fn percent(part: u64, whole: u64) -> String {
    let share = 100.0 * part as f64 / whole.max(1) as f64;
    // Rounding must not make a few bad rows look like none.
    match share {
        99.95.. if part < whole => ">99.9%".into(),
        ..0.05 if part > 0 => "<0.1%".into(),
        _ => format!("{share:.1}%"),
    }
}

/// The ends of an interval, with the digits that it takes to tell them from each other and from 1.
pub(super) fn range((low, high): (f64, f64)) -> String {
    let ends = [low, high].map(figures);
    let is_blurred = high < 100.0 && (ends[0] == ends[1] || ends.iter().any(|end| end == "1.00"));
    if is_blurred { format!("{low:.3}–{high:.3}") } else { ends.join("–") }
}

/// A figure with the marks that qualify it: `≥` or `≤` before a bound, and `?` after a doubtful one.
pub(super) fn claimed(claim: Option<Claim>, unit: impl Fn(f64) -> String) -> String {
    let Some(Claim { value, bound, is_doubtful }) = claim else { return String::new() };
    let before = bound.map_or("", |bound| if bound == Bound::AtLeast { "≥" } else { "≤" });
    format!("{before}{}{}", unit(value), if is_doubtful { "?" } else { "" })
}

/// For a count. A time is [`claimed`].
pub(super) fn bounded(quantile: Option<Quantile>, unit: fn(f64) -> String) -> String {
    quantile.map_or(String::new(), |quantile| {
        format!("{}{}", if quantile.is_lower_bound { "≥" } else { "" }, unit(quantile.value as f64))
    })
}

/// A count, or nothing for zero, so that a table can leave out a column of zeros.
pub(super) fn unless_zero(count: u64) -> String {
    if count == 0 { String::new() } else { grouped(count) }
}

pub(super) fn group_name(value: &str) -> String {
    match value.chars().count() {
        0 => "(none)".into(),
        1..=40 => value.into(),
        _ => format!("{value:.39}…"),
    }
}

/// Enough for a program, without the noise of the last digits.
pub(super) fn six_figures(value: f64) -> Option<f64> {
    format!("{value:.5e}").parse().ok().filter(|value: &f64| value.is_finite())
}

/// The folders that all the paths start with.
pub(super) fn common_folder<'a>(paths: impl Iterator<Item = &'a str> + Clone) -> &'a str {
    let first = paths.clone().next().unwrap_or_default();
    let mut folders = first.rmatch_indices('/').map(|(at, _)| &first[..=at]);
    folders.find(|folder| paths.clone().all(|path| path.starts_with(folder))).unwrap_or_default()
}

pub(super) fn without_common_folder<'a>(
    paths: impl Iterator<Item = &'a str> + Clone,
) -> Vec<&'a str> {
    let common = common_folder(paths.clone()).len();
    paths.map(|path| &path[common..]).collect()
}

/// Names some files, or the first of many.
pub(super) fn some_of<'a>(mut names: impl ExactSizeIterator<Item = &'a str>) -> String {
    match names.len() {
        ..=3 => listed(names),
        all => format!(
            "{} and {} other files",
            names.next().unwrap_or_default(),
            grouped(all as u64 - 1)
        ),
    }
}

/// Each path with as few of its folders as tell it from the others. Equal ones are numbered.
pub(super) fn told_apart(paths: &[String]) -> Vec<String> {
    let shortest = |(index, path): (usize, &String)| {
        let is_own = |end: &&str| {
            let has_it = |other: &&String| Path::new(other).ends_with(end);
            !end.is_empty() && paths.iter().filter(has_it).all(|other| other == path)
        };
        let end = path
            .rmatch_indices(std::path::is_separator)
            .map(|(at, _)| &path[at + 1..])
            .find(is_own);
        match paths[..index].iter().filter(|&earlier| earlier == path).count() {
            0 => end.unwrap_or(path).into(),
            earlier => format!("{} ({})", end.unwrap_or(path), earlier + 1),
        }
    };
    paths.iter().enumerate().map(shortest).collect()
}

/// A name that is safe in a file name on any system.
pub(super) fn slug(name: &str) -> String {
    let words = name.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    let slug = words.collect::<Vec<_>>().join("-").to_lowercase();
    slug[slug.len().saturating_sub(40)..].trim_start_matches('-').into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rounding_carries_into_the_next_unit() {
        let times = [0.0, 87.0, 999.4, 999.6, 1_234_567.0, 7.2e12]
            .map(|ns| time(ns).replace('\u{a0}', " "));
        assert_eq!(times, ["0.00 ns", "87.0 ns", "999 ns", "1.00 µs", "1.23 ms", "7,200 s"]);
        assert_eq!([0.004_567, 0.5, 12.34].map(ratio), ["0.00457×", "0.500×", "12.3×"]);
    }

    #[test]
    fn a_ratio_below_one_is_turned_round() {
        let spelled = [&[0.04][..], &[5.0, 2.0], &[0.5, 0.1], &[0.5, 3.0], &[1.0, 1.0]]
            .map(|values| factors(values.iter().copied(), FASTER));
        let expected = [
            "25.0× slower",
            "2.00× to 5.00× faster",
            "2.00× to 10.0× slower",
            "from 2.00× slower to 3.00× faster",
            "the same",
        ];
        assert_eq!(spelled, expected);
        assert_eq!(factor_range(0.04, (0.02, 0.05)), "20.0–50.0");
    }

    #[test]
    fn paths_keep_the_folders_that_tell_them_apart() {
        let paths = ["x/a/p.txt", "x/b/p.txt", "x/b/q.txt", "x/b/q.txt"].map(String::from);
        assert_eq!(told_apart(&paths), ["a/p.txt", "b/p.txt", "q.txt", "q.txt (2)"]);
    }

    #[test]
    fn one_bad_row_in_a_million_is_not_rounded_away() {
        assert_eq!(
            [1, 999_999, 1_000_000].map(|part| percent(part, 1_000_000)),
            ["<0.1%", ">99.9%", "100.0%"]
        );
    }
}
