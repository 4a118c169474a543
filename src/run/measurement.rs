//! A run's figures as typed values, for other programs.

use std::time::Duration;

use super::{DatasetRecord, Outcome, Run, Tally};
use crate::stats::{Interval, Quantile};

/// One solver on one dataset of a [`Run`]. What was not measured is `None`.
#[derive(Clone, Copy, Debug)]
pub struct Measurement<'a> {
    run: &'a Run,
    dataset: &'a DatasetRecord,
    tally: &'a Tally,
}

impl Run {
    /// Each solver on the first dataset, then each on the second, and so on.
    pub fn measurements(&self) -> impl Iterator<Item = Measurement<'_>> {
        self.datasets.iter().flat_map(move |dataset| {
            dataset.results.iter().map(move |tally| Measurement { run: self, dataset, tally })
        })
    }
}

impl<'a> Measurement<'a> {
    /// The dataset's name.
    pub fn dataset(&self) -> &'a str {
        &self.dataset.name
    }

    /// The solver's name.
    pub fn solver(&self) -> &'a str {
        &self.tally.solver
    }

    /// How many puzzles ended in that outcome.
    pub fn count(&self, outcome: Outcome) -> u64 {
        self.tally.outcomes.of(outcome)
    }

    /// A quantile of the time of a puzzle: 0.5 for the median, and 1 for the maximum.
    pub fn time(&self, q: f64) -> Option<Quantile<Duration>> {
        let Quantile { value, is_lower_bound } = self.tally.time_ns.quantile(q)?;
        Some(Quantile { value: Duration::from_nanos(value), is_lower_bound })
    }

    /// A quantile of the calls of a puzzle.
    pub fn calls(&self, q: f64) -> Option<Quantile<u64>> {
        self.tally.calls.quantile(q)
    }

    /// The sum of the puzzles' times. One that ran out of budget counts with what it had cost.
    pub fn total_time(&self) -> Option<Duration> {
        (self.tally.time_ns.count() > 0).then(|| Duration::from_nanos(self.tally.time_ns.sum()))
    }

    /// Likewise for calls.
    pub fn total_calls(&self) -> Option<u64> {
        (self.tally.calls.count() > 0).then(|| self.tally.calls.sum())
    }

    /// The throughput on the most threads if that was measured, or else the rate of one thread.
    pub fn puzzles_per_second(&self) -> Option<f64> {
        self.tally.per_second()
    }

    /// How many times as fast it is as the run's baseline. See [`speed_up_over`](Self::speed_up_over).
    pub fn speed_up(&self) -> Option<Interval> {
        self.speed_up_over(&self.run.settings.baseline)
    }

    /// How many times as fast it is as another solver, with a 95% interval unless the run supports
    /// no claim. `None` if the two cannot be compared, as after a wrong answer.
    pub fn speed_up_over(&self, other: &str) -> Option<Interval> {
        self.run.speed_up(self.dataset, other, self.solver()).map(|found| found.ratio)
    }

    /// Whether the run shows it to be faster than every other solver on this dataset.
    pub fn is_fastest(&self) -> bool {
        let lead = self.run.lead(self.dataset);
        lead.is_some_and(|lead| lead.solver == self.solver() && lead.is_clear())
    }
}
