//! Timing a solver's slowest puzzles again, to tell the hard ones from the interrupted ones.

use std::cmp::Reverse;
use std::time::Duration;

use super::nanoseconds;
use super::sample::Sample;
use super::workers::{Workers, gather_on_one_core};
use crate::grid::GridList;
use crate::run::{EXAMPLES, Outcome};
use crate::solver::Limits;
use crate::sys::pause;

/// A solve that lasts this long again is slow in its own right, and need not be seen to its end.
const LONG: Duration = Duration::from_millis(50);
/// Each further try guards against an interruption of the one before.
const TRIES: usize = 2;
/// Practice before each try, so that the branch predictor has not learnt the puzzles by heart.
const FORGETTING: Duration = Duration::from_millis(1);

/// A puzzle that was timed again.
#[derive(Clone, Copy)]
pub(super) struct Retimed {
    /// Its place in the portion.
    pub(super) index: usize,
    pub(super) recorded_ns: u64,
    pub(super) least_ns: u64,
}

/// Works down from the longest recorded time, until no other puzzle could be among the few
/// slowest or the slowest thousandth. It stops sooner at a tenth of what the portion itself cost.
pub(super) fn retime(
    workers: &Workers,
    solver: usize,
    puzzles: &GridList,
    samples: &[Sample],
) -> Vec<Retimed> {
    let candidate = |(index, sample): (usize, &Sample)| {
        let ns = sample.ns.filter(|_| has_own_time(sample))?;
        Some(Retimed { index, recorded_ns: ns, least_ns: ns })
    };
    let mut waiting: Vec<Retimed> = samples.iter().enumerate().filter_map(candidate).collect();
    waiting.sort_unstable_by_key(|puzzle| puzzle.recorded_ns);
    let wanted = EXAMPLES.max(waiting.len() / 1000 + 1);
    let budget = total_ns(&waiting) / 10.0;

    let pool = &workers.pools[solver];
    let _core = pool.kind.is_external().then(|| gather_on_one_core(&[pool]));
    let mut retimed: Vec<Retimed> = Vec::new();
    while TRIES as f64 * total_ns(&retimed) <= budget && !pool.limits.cancel.is_cancelled() {
        let bar = retimed.get(wanted - 1).map(|puzzle| puzzle.least_ns);
        let below_bar = waiting.partition_point(|puzzle| Some(puzzle.recorded_ns) <= bar);
        let most = wanted.max(3 * retimed.len());
        let first = below_bar.max(waiting.len().saturating_sub(most));
        if first == waiting.len() {
            break;
        }
        retimed.extend(try_again(workers, solver, puzzles, waiting.split_off(first)));
        retimed.sort_by_key(|puzzle| Reverse(puzzle.least_ns));
    }
    retimed
}

/// Leaves out a puzzle on which the solver now fails, since nothing confirms its time.
pub(super) fn try_again(
    workers: &Workers,
    solver: usize,
    puzzles: &GridList,
    mut group: Vec<Retimed>,
) -> Vec<Retimed> {
    let pool = &workers.pools[solver];
    // An outside solver can be cut short only by killing it.
    let timeout = if pool.kind.is_external() { pool.limits.timeout } else { Some(LONG) };
    let limits = Limits { timeout, ..pool.limits.clone() };
    let mut confirmed = Vec::new();
    for _ in 0..TRIES {
        workers.warm_up(solver, FORGETTING);
        let places: Vec<usize> = group.iter().map(|puzzle| puzzle.index).collect();
        let samples = pause::unbroken(|| workers.time_turn(solver, &limits, puzzles, &places));
        for (mut puzzle, sample) in std::mem::take(&mut group).into_iter().zip(samples) {
            if sample.outcome == Some(Outcome::Timeout) {
                confirmed.push(puzzle);
            } else if let Some(ns) = sample.ns.filter(|_| has_own_time(&sample)) {
                puzzle.least_ns = puzzle.least_ns.min(ns);
                if ns < nanoseconds(LONG) { group.push(puzzle) } else { confirmed.push(puzzle) }
            }
        }
    }
    confirmed.into_iter().chain(group).collect()
}

fn total_ns(puzzles: &[Retimed]) -> f64 {
    puzzles.iter().map(|puzzle| puzzle.least_ns as f64).sum()
}

/// A timeout's time is only the limit, and a fault's means nothing.
pub(super) fn has_own_time(sample: &Sample) -> bool {
    sample.is_finished() || sample.outcome == Some(Outcome::GaveUp)
}
