//! Charts with a row for each solver, for a run that has too many to lay over each other.

use super::charts::{estimate, estimates, hollow_legend, stopped_note};
use crate::report::chart::{Axis, Chart, Scale};
use crate::report::units;
use crate::run::{Bound, Claim, DatasetRecord, Run, Tally, Times};
use crate::stats::Censored;

/// A row for each solver, with its median and its spread.
pub(super) fn rows(run: &Run, dataset: &DatasetRecord, tag: &str) -> [Chart; 2] {
    let draw = |what: &str,
                scale: Scale,
                unit: fn(f64) -> String,
                median: &dyn Fn(&Tally) -> Option<Claim>,
                measure: fn(&Tally) -> &Censored| {
        let (y, series) = estimates(run, &[dataset], |_, tally| {
            let end = |q| measure(tally).quantile(q).map(|found| found.value as f64);
            Some(estimate(median(tally)?, end(0.1).zip(end(0.9)), unit))
        });
        let caption = format!(
            "Each marker is a median, and the line through it covers the middle 80% of the puzzles.{}{}",
            stopped_note(&dataset.results),
            hollow_legend(&series)
        );
        let axes = (Axis::new(format!("{what} for one puzzle"), scale), y);
        Chart::new(
            format!("{tag}-solvers-{what}"),
            format!("Every solver: {what}"),
            caption,
            axes,
            series,
        )
    };
    let time = |tally: &Tally| Times::quantile(run.puzzle_times(tally), 0.5);
    let calls = |tally: &Tally| {
        let median = tally.calls.quantile(0.5)?;
        Some(Claim {
            value: median.value as f64,
            bound: median.is_lower_bound.then_some(Bound::AtLeast),
            is_doubtful: false,
        })
    };
    [
        draw("calls", Scale::Count, units::count, &calls, |tally| &tally.calls),
        draw("time", Scale::Time, units::time, &time, |tally| &tally.time_ns),
    ]
}
