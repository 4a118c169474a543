//! How many times as fast one solver is as another, and whether the run can tell.

use super::clocks::{Overhead, Padding};
use super::{DatasetRecord, Pair, Run, Tally};
use crate::stats::{Interval, Moments};

/// Each end of a 95% interval.
const TAIL: f64 = 0.025;
/// Fewer puzzles say too little about others of their kind.
pub(crate) const FEWEST_PUZZLES: u64 = 5;

#[derive(Clone, Debug)]
pub(crate) struct SpeedUp {
    /// It has no range if there is a `doubt`.
    pub(crate) ratio: Interval,
    pub(crate) basis: Basis,
    pub(crate) doubt: Option<Doubt>,
}

/// What was compared.
#[derive(Clone, Debug)]
pub(crate) enum Basis {
    Puzzles(Box<Pair>),
    /// Throughputs, on enough blocks to show the effect of the choice of puzzles.
    Blocks,
    /// Throughputs, with only the repeats to show their spread.
    Repeats,
}

/// Why a measured ratio supports no claim.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Doubt {
    TooLittleData,
    /// The named solver's own clock is wrong.
    FalseClock(String),
    /// The named solver may be the slower only because of what its time includes.
    Overhead(String, Overhead),
}

impl Run {
    /// Puzzle by puzzle if both were timed so, and otherwise by throughput. `None` where there is
    /// nothing to compare, or either solver gave a wrong answer.
    pub(crate) fn speed_up(
        &self,
        dataset: &DatasetRecord,
        baseline: &str,
        solver: &str,
    ) -> Option<SpeedUp> {
        let Some(pair) = dataset.pair(baseline, solver) else {
            return self.speed_up_by_throughput(dataset, baseline, solver);
        };
        let both = right_answers(dataset, baseline, solver)?;
        let logs = pair.log_time_ratio;
        let margin = match &pair.blocks {
            None => logs.margin(TAIL),
            Some(_) if logs.count < FEWEST_PUZZLES => None,
            // Each covers the choice of puzzles. The blocks cover the noise too, and are the less exact.
            Some(blocks) => blocks.margin(TAIL).zip(logs.margin(TAIL)).map(|(a, b)| a.max(b)),
        };
        let ratio = (logs.count > 0).then(|| Interval::around(logs.mean, margin).exp())?;
        let padding = both.map(|tally| self.latency_padding(tally));
        Some(self.weigh(ratio, Basis::Puzzles(pair.into()), both, padding))
    }

    pub(crate) fn speed_up_by_throughput(
        &self,
        dataset: &DatasetRecord,
        baseline: &str,
        solver: &str,
    ) -> Option<SpeedUp> {
        let both = right_answers(dataset, baseline, solver)?;
        // A rate means little unless it is for solving every puzzle, once.
        let is_fair = |tally: &&Tally| {
            tally.outcomes.finished() == tally.outcomes.total()
                && tally.throughput.iter().all(|rate| !rate.has_retries)
        };
        if !both.iter().all(is_fair) {
            return None;
        }
        let [theirs, ours] = [both[0].throughput.last()?, both[1].throughput.last()?];
        let repeats = theirs.repeat_ns.iter().zip(&ours.repeat_ns);
        let logs: Moments = repeats.map(|(&a, &b)| super::log_ratio(a, b)).collect();
        let (basis, margin) = match theirs.blocks.as_ref().zip(ours.blocks.as_ref()) {
            None => (Basis::Repeats, logs.margin(TAIL)),
            Some((theirs, ours)) => {
                let by_repeats = logs.margin(TAIL).filter(|_| logs.count > 2);
                match theirs.over(ours).log_margin(TAIL) {
                    Some(by_blocks) => {
                        (Basis::Blocks, Some(by_blocks.max(by_repeats.unwrap_or(0.0))))
                    }
                    None => (Basis::Repeats, by_repeats),
                }
            }
        };
        let ratio = (logs.count > 0).then(|| Interval::around(logs.mean, margin).exp())?;
        let padding =
            [self.throughput_padding(both[0], theirs), self.throughput_padding(both[1], ours)];
        Some(self.weigh(ratio, basis, both, padding))
    }

    /// Withdraws an interval that the clocks cannot support.
    fn weigh(
        &self,
        ratio: Interval,
        basis: Basis,
        both: [&Tally; 2],
        padding: [Padding; 2],
    ) -> SpeedUp {
        let overhead = |range: (f64, f64)| {
            let slower = usize::from(ratio.estimate < 1.0);
            let is_clear = |(low, high)| low > 1.0 || high < 1.0;
            let is_reversible = is_clear(range) && !is_clear(Padding::widen(padding, range));
            let cause = padding[slower].cause.filter(|_| is_reversible)?;
            Some(Doubt::Overhead(both[slower].solver.clone(), cause))
        };
        let doubt = match both.iter().find(|tally| self.has_false_clock(tally)) {
            Some(tally) => Some(Doubt::FalseClock(tally.solver.clone())),
            None => match ratio.range {
                Some(range) => overhead(range),
                None => overhead((ratio.estimate, ratio.estimate)).or(Some(Doubt::TooLittleData)),
            },
        };
        let range = ratio.range.filter(|_| doubt.is_none());
        SpeedUp { ratio: Interval { range, ..ratio }, basis, doubt }
    }

    /// Whether it was timed in blocks, so that its intervals cover the machine's noise.
    pub(crate) fn has_blocks(&self) -> bool {
        self.settings.warm_up_ns.is_some()
    }
}

fn right_answers<'a>(dataset: &'a DatasetRecord, a: &str, b: &str) -> Option<[&'a Tally; 2]> {
    let both = [dataset.tally(a)?, dataset.tally(b)?];
    (a != b && both.iter().all(|tally| tally.outcomes.wrong == 0)).then_some(both)
}

impl SpeedUp {
    pub(crate) fn pair(&self) -> Option<&Pair> {
        match &self.basis {
            Basis::Puzzles(pair) => Some(pair),
            Basis::Blocks | Basis::Repeats => None,
        }
    }

    /// The factors of fewer calls and of cheaper calls, whose product is the speed-up.
    pub(crate) fn split(&self, run: &Run) -> Option<(f64, f64)> {
        let pair =
            self.pair().filter(|pair| run.calls_compare(&pair.solvers[0], &pair.solvers[1]))?;
        let fewer = pair.log_calls_ratio.mean.exp();
        Some((fewer, self.ratio.estimate / fewer))
    }
}
