//! What the blocks so far say about two solvers' times, and when the gate may check for a verdict.

use crate::run::{FALSE_ALARMS, OverheadShare, Slowdown, log_ratio};
use crate::solver::Timing;
use crate::stats::{Blocks, Interval, Moments};

/// Every check for a verdict is another chance of a false alarm. So there are at most this many,
/// with growing gaps between them, and they share that chance equally. The last is kept for the
/// end.
const MAX_CHECKS: usize = 20;
const GROWTH: f64 = 1.4;
const FIRST_CHECK: u64 = 8;

/// In every pair here, the baseline comes first.
pub(super) struct Evidence {
    timings: [Timing; 2],
    /// The chance that one end of one confidence interval is wrong.
    tail: f64,
    total: Blocks,
    typical: Blocks,
    /// The logarithms of each solver's times, for a puzzle or for a batch.
    log_ns: [Moments; 2],
    /// How much of one such time goes on talking through a pipe and on starting the program.
    overhead_ns: [f64; 2],
    pub(super) blocks: u64,
    checks: usize,
    next_check: u64,
}

impl Evidence {
    /// The gate's chance of a false alarm is shared among all its `datasets`.
    pub(super) fn new(timings: [Timing; 2], datasets: usize) -> Self {
        Self {
            timings,
            tail: FALSE_ALARMS / (MAX_CHECKS * 2 * datasets) as f64,
            total: Blocks::default(),
            typical: Blocks::default(),
            log_ns: Default::default(),
            overhead_ns: [0.0; 2],
            blocks: 0,
            checks: 0,
            next_check: FIRST_CHECK,
        }
    }

    /// Adds a block of puzzles that were timed one by one.
    pub(super) fn add_puzzles(&mut self, times: &[[u64; 2]], pipe_ns: f64) {
        let logs = times.iter().map(|&[old, new]| log_ratio(new, old));
        self.typical.push(logs.sum(), times.len() as f64);
        self.add(times, [pipe_ns; 2]);
    }

    /// Adds a block that was timed as a whole.
    pub(super) fn add_batch(&mut self, times: [u64; 2], overhead_ns: [f64; 2]) {
        self.add(&[times], overhead_ns);
    }

    fn add(&mut self, times: &[[u64; 2]], overhead_ns: [f64; 2]) {
        let sum = |side: usize| times.iter().map(|both| both[side] as f64).sum();
        self.total.push(sum(1), sum(0));
        for both in times {
            (0..2).for_each(|side| self.log_ns[side].add(log_ratio(both[side], 1)));
        }
        self.overhead_ns = overhead_ns;
        self.blocks += 1;
    }

    pub(super) fn is_empty(&self) -> bool {
        self.total.estimate().is_none()
    }

    /// The slowdown so far, if another check is due.
    pub(super) fn check(&mut self) -> Option<Slowdown> {
        if self.blocks < self.next_check || self.checks + 1 == MAX_CHECKS {
            return None;
        }
        self.checks += 1;
        self.next_check = (self.blocks as f64 * GROWTH).ceil() as u64;
        Some(self.slowdown())
    }

    pub(super) fn slowdown(&self) -> Slowdown {
        let total = |ratio: f64| Interval::around(ratio.ln(), self.total.log_margin(self.tail));
        let typical = |log: f64| Interval::around(log, self.typical.margin(self.tail));
        let overhead = |side: usize| {
            let ns = self.log_ns[side].mean.exp();
            OverheadShare::new(Some(self.timings[side]), self.overhead_ns[side], ns)
        };
        Slowdown::new(
            self.total.estimate().map(total).map(Interval::exp),
            self.typical.estimate().map(typical).map(Interval::exp),
            [overhead(1), overhead(0)],
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::random::Random;
    use crate::run::Verdict;

    /// The verdict of a gate that tolerates a 2% slowdown, on blocks with a few percent of noise
    /// each.
    fn verdict(slowdown: f64, random: &mut Random) -> Verdict {
        let mut evidence = Evidence::new([Timing::Hosted; 2], 1);
        for _ in 0..400 {
            let noise: f64 = (0..4).map(|_| random.below(601) as f64 / 1e4 - 0.03).sum();
            evidence
                .add_puzzles(&[[1_000_000, (1e6 * (1.0 + slowdown) * (1.0 + noise)) as u64]], 0.0);
            match evidence.check().map(|found| found.verdict(0.02)) {
                None | Some(Verdict::Inconclusive) => {}
                Some(clear) => return clear,
            }
        }
        evidence.slowdown().verdict(0.02)
    }

    #[test]
    fn repeated_checks_keep_false_alarms_under_one_in_a_hundred() {
        let mut random = Random::new(6, 0);
        let mut count = |slowdown, wanted, trials| {
            (0..trials).filter(|_| verdict(slowdown, &mut random) == wanted).count()
        };
        // Right at the threshold is the worst case for an alarm.
        let alarms = count(0.02, Verdict::Regressed, 3000);
        assert!(alarms <= 30, "{alarms}");
        assert_eq!(count(0.05, Verdict::Regressed, 50), 50);
        assert_eq!(count(0.0, Verdict::Passed, 50), 50);
    }
}
