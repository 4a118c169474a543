//! A run's figures as typed values, for other programs.

use std::time::Duration;

use super::{Bound, DatasetRecord, Doubt, Outcome, Rate, Run, SpeedUp, Tally};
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

    /// A quantile of the time of a puzzle: 0.5 for the median, and 1 for the maximum. Check
    /// [`rate_doubt`](Self::rate_doubt) before quoting this or the total time.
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

    /// The sum of the puzzles' calls, counted in the same way as the total time.
    pub fn total_calls(&self) -> Option<u64> {
        (self.tally.calls.count() > 0).then(|| self.tally.calls.sum())
    }

    /// The throughput on the most threads if that was measured, or else the rate of one thread. It
    /// is given whatever the outcomes, so check [`rate_doubt`](Self::rate_doubt) before quoting it.
    pub fn puzzles_per_second(&self) -> Option<f64> {
        self.rate().measured
    }

    /// Why its rate cannot be taken at face value, if it cannot.
    pub fn rate_doubt(&self) -> Option<Doubt> {
        self.rate().doubt
    }

    /// How many times as fast it is as the run's baseline. See [`speed_up_over`](Self::speed_up_over).
    pub fn speed_up(&self) -> Option<Interval> {
        self.speed_up_over(&self.run.settings.baseline)
    }

    /// How many times as fast it is as another solver: the geometric mean of the ratios, over the
    /// puzzles that both finished. It has a 95% interval unless there is a
    /// [doubt](Self::doubt_over), and is `None` if there is nothing to compare, as after a wrong
    /// answer.
    pub fn speed_up_over(&self, other: &str) -> Option<Interval> {
        self.compared_with(other)?.measured
    }

    /// Why its speed-up over the run's baseline cannot be taken at face value, if it cannot. For
    /// the baseline itself, this is any doubt about its own times.
    pub fn doubt(&self) -> Option<Doubt> {
        self.run.doubt(self.dataset, self.tally)
    }

    /// Why its speed-up over another solver cannot be taken at face value, if it cannot.
    pub fn doubt_over(&self, other: &str) -> Option<Doubt> {
        self.compared_with(other)?.doubt()
    }

    /// At least how many times as fast it is as a solver that ran out of budget on puzzles that it
    /// finished. `None` unless the run shows, with 95% confidence, that this is more than 1.
    pub fn speed_up_at_least(&self, other: &str) -> Option<f64> {
        self.compared_with(other)?.bound(Bound::AtLeast)
    }

    /// Whether it won on this dataset, as the reports mark with a star: it is clearly faster than
    /// every other solver that had no crash or wrong answer, or is the only one to finish.
    pub fn is_fastest(&self) -> bool {
        self.run.winner(self.dataset) == Some(self.solver())
    }

    fn rate(&self) -> Rate {
        self.run.times_for_rate(self.tally).rate()
    }

    fn compared_with(&self, other: &str) -> Option<SpeedUp<'a>> {
        self.run.speed_up(self.dataset, other, self.solver())
    }
}
