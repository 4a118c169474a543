//! The test on times, in which each run is one sample.

use super::Subject;
use crate::run::{FALSE_ALARMS, Padding, Run, Slowdown, Tally};
use crate::stats::{Interval, Moments};

/// The logarithm of some kind of time for one puzzle.
type LogTime = fn(&Tally) -> Option<f64>;

fn mean_time(tally: &Tally) -> Option<f64> {
    let ns = match tally.time_ns.count() {
        0 => 1e9 / tally.per_second()?,
        count => tally.time_ns.sum().max(1) as f64 / count as f64,
    };
    Some(ns.ln())
}

fn typical_time(tally: &Tally) -> Option<f64> {
    (tally.log_ns.count > 0).then_some(tally.log_ns.mean)
}

fn padding(&(run, tally): &(&Run, &Tally)) -> Padding {
    match tally.throughput.last() {
        Some(rate) if tally.time_ns.count() == 0 => run.throughput_padding(tally, rate),
        _ => run.latency_padding(tally),
    }
}

impl Subject<'_> {
    fn sides(&self, time: LogTime) -> [Moments; 2] {
        [self.base().filter_map(time).collect(), self.new_side().filter_map(time).collect()]
    }

    pub(super) fn mean_ns(&self) -> [Option<f64>; 2] {
        self.sides(mean_time).map(|side| (side.count > 0).then(|| side.mean.exp()))
    }

    /// `tail` is each test's share of the false alarms, if times are gated.
    pub(super) fn slowdown(&self, tail: Option<f64>) -> Slowdown {
        let ratio = |time| self.ratio(time, tail.unwrap_or(FALSE_ALARMS));
        let typical = ratio(typical_time).filter(|_| self.finishes_the_same_puzzles());
        let padding =
            [&self.new, &self.base].map(|side| side.first().map(padding).unwrap_or_default());
        let slowdown = Slowdown::new(ratio(mean_time), typical, padding);
        if tail.is_some() && !self.has_false_clock() { slowdown } else { slowdown.untested() }
    }

    pub(super) fn has_false_clock(&self) -> bool {
        self.base.iter().chain(&self.new).any(|(run, tally)| run.has_false_clock(tally))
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
        let pairs = self.base().zip(self.new_side());
        let differences: Moments =
            pairs.filter_map(|(base, new)| Some(time(new)? - time(base)?)).collect();
        Some(differences.bounds(tail).exp())
    }
}
