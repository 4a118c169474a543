//! Counts by name, as bars of characters and as a chart.

use std::collections::BTreeMap;

use super::chart::{Axis, Chart, Mark, Scale, Series};
use crate::base::text::grouped;

/// A line for each name, under those two headings.
pub(super) fn bars([what, counted]: [&str; 2], counts: &[(String, u64)]) -> Vec<String> {
    let tallest = counts.iter().map(|entry| entry.1).fold(1, u64::max);
    let names = counts.iter().map(|entry| entry.0.len()).fold(what.len().max(7), usize::max);
    let width = grouped(tallest).len().max(counted.len());
    let line = |(name, count): &(String, u64)| {
        let bar = "█".repeat((20 * count).div_ceil(tallest) as usize);
        format!("{name:<names$} {:>width$} {bar}", grouped(*count)).trim_end().into()
    };
    let header = (!counts.is_empty()).then(|| format!("{what:<names$} {counted:>width$}"));
    header.into_iter().chain(counts.iter().map(line)).collect()
}

/// At most twelve ranges of clues, with the puzzles in each.
pub(super) fn clue_ranges(clues: &BTreeMap<usize, u64>) -> Vec<(String, u64)> {
    let Some((&least, &most)) = clues.keys().next().zip(clues.keys().last()) else {
        return Vec::new();
    };
    let step = (most - least + 1).div_ceil(12);
    let range = |first: usize| {
        let last = most.min(first + step - 1);
        let label = if first == last { first.to_string() } else { format!("{first}-{last}") };
        (label, clues.range(first..=last).map(|entry| entry.1).sum())
    };
    (least..=most).step_by(step).map(range).collect()
}

pub(super) fn clue_chart(clues: &BTreeMap<usize, u64>) -> Chart {
    let points = clues.iter().map(|(&clues, &count)| (clues as f64, count as f64)).collect();
    Chart::new(
        "clues",
        "Puzzles by number of clues",
        "This counts every puzzle that could be read, whether or not it has a problem.",
        (Axis::new("clues", Scale::Whole), Axis::new("puzzles", Scale::Amount)),
        vec![Series { name: String::new(), style: 3, mark: Mark::Bars, points }],
    )
}

/// A bar for each name, from the top.
pub(super) fn chart(what: &str, counts: &[(String, u64)]) -> Chart {
    let upwards = counts.iter().rev();
    let points =
        upwards.clone().zip(0..).map(|(entry, row)| (entry.1 as f64, f64::from(row))).collect();
    let labels = upwards.clone().map(|entry| grouped(entry.1)).collect();
    let names = Scale::Names(upwards.map(|entry| entry.0.clone()).collect());
    let series = Series { name: String::new(), style: 3, mark: Mark::Rows(labels), points };
    let axes = (Axis::new("puzzles", Scale::Amount), Axis::new("", names));
    Chart::new(what, format!("Puzzles by {what}"), "", axes, vec![series])
}
