//! The test on times, in which each run is one sample.

use super::Subject;
use crate::run::{FALSE_ALARMS, Objection, Slowdown, Times};
use crate::stats::{Interval, Moments};

/// The logarithm of some kind of time for one puzzle.
type LogTime = fn(Times<'_>) -> Option<f64>;

fn mean_time(times: Times<'_>) -> Option<f64> {
    let ns = match times.tally.time_ns.count() {
        0 => 1e9 / times.rate().measured?,
        count => times.total_ns().max(1.0) / count as f64,
    };
    Some(ns.ln())
}

fn typical_time(Times { tally, .. }: Times<'_>) -> Option<f64> {
    (tally.log_ns.count > 0).then_some(tally.log_ns.mean)
}

impl<'a> Subject<'a> {
    /// The base's times in each of its runs, and the new side's.
    pub(super) fn times(&self) -> [Vec<Times<'a>>; 2] {
        [&self.base, &self.new]
            .map(|side| side.iter().map(|(run, tally)| run.finest_times(tally)).collect())
    }

    fn sides(&self, time: LogTime) -> [Moments; 2] {
        self.times().map(|side| side.into_iter().filter_map(time).collect())
    }

    pub(super) fn mean_ns(&self) -> [Option<f64>; 2] {
        self.sides(mean_time).map(|side| (side.count > 0).then(|| side.mean.exp()))
    }

    /// `tail` is each test's share of the false alarms, if times are gated.
    pub(super) fn slowdown(&self, tail: Option<f64>) -> (Slowdown, Option<Objection<'a>>) {
        let ratio = |time| self.ratio(time, tail.unwrap_or(FALSE_ALARMS));
        let typical = ratio(typical_time).filter(|_| self.finishes_the_same_puzzles());
        let [base, new] = self.times();
        let overhead = [&new, &base]
            .map(|side| side.first().map(|times| times.overhead()).unwrap_or_default());
        let slowdown = Slowdown::new(ratio(mean_time), typical, overhead);
        if tail.is_some() { slowdown } else { slowdown.untested() }.weighed(&base, &new)
    }

    /// The new time over the base's.
    fn ratio(&self, time: LogTime, tail: f64) -> Option<Interval> {
        let [before, after] = self.sides(time);
        if before.count == 0 || after.count == 0 {
            return None;
        }
        if self.base.len() != self.new.len() {
            return Some(after.above(&before, tail).exp());
        }
        // Runs that were taken in turns share their slow spells, and pairing them cancels those.
        let [base, new] = self.times();
        let pairs = base.into_iter().zip(new);
        let differences: Moments =
            pairs.filter_map(|(base, new)| Some(time(new)? - time(base)?)).collect();
        Some(differences.bounds(tail).exp())
    }
}
