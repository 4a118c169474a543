//! Timing a solver's outliers again. A report shows its slowest puzzles and its worst losses to
//! other solvers, and each of those must be a hard puzzle, and not a solve that was disturbed.

use std::cmp::Reverse;
use std::time::Duration;

use super::nanoseconds;
use super::sample::Sample;
use super::workers::Workers;
use crate::grid::GridList;
use crate::run::{EXAMPLES, Outcome};
use crate::solver::Limits;
use crate::sys::pause;

/// A solve that again lasts this long is really slow, so it is stopped and not tried any more.
const LONG: Duration = Duration::from_millis(50);
/// A longer loss is not timed again for its own sake. If it was disturbed, it is among the slowest.
const LONGEST_RETIMED_LOSS_NS: u64 = 20_000_000;
/// A puzzle is tried this many more times, since any one try may itself be disturbed.
const TRIES: usize = 2;
/// A warm-up on other puzzles comes before each try, so that the branch predictor forgets these.
const WARM_UP: Duration = Duration::from_millis(1);

/// A puzzle of the workload, with its time as first recorded and the least of all its times.
#[derive(Clone, Copy)]
pub(super) struct Retimed {
    pub(super) index: usize,
    pub(super) recorded_ns: u64,
    pub(super) least_ns: u64,
}

pub(super) struct Retiming {
    pub(super) slowest: Vec<Retimed>,
    pub(super) losses: Vec<Retimed>,
}

/// Times one solver's slowest puzzles again, and then the puzzles at the indices in `losses`.
pub(super) fn slowest_and(
    mut losses: Vec<usize>,
    workers: &Workers,
    solver: usize,
    puzzles: &GridList,
    samples: &[Sample],
) -> Retiming {
    let recorded =
        |index: usize| samples[index].ns.map(|ns| Retimed { index, recorded_ns: ns, least_ns: ns });
    let can_be_retimed = |puzzle: &Retimed| has_own_time(&samples[puzzle.index]);
    let _core = workers.gather_on_one_core(&[solver]);
    let try_again = |group| try_again(workers, solver, puzzles, group);
    let all = (0..samples.len()).filter_map(recorded).filter(can_be_retimed);
    let slowest = find_slowest(all.collect(), &try_again);

    losses.sort_unstable();
    losses.dedup();
    let (mut confirmed, mut unconfirmed) = (Vec::new(), Vec::new());
    for loss in losses.into_iter().filter_map(recorded) {
        let is_short = loss.recorded_ns < LONGEST_RETIMED_LOSS_NS;
        match slowest.iter().find(|slow| slow.index == loss.index) {
            None if is_short && can_be_retimed(&loss) => unconfirmed.push(loss),
            known => confirmed.push(*known.unwrap_or(&loss)),
        }
    }
    confirmed.extend(try_again(unconfirmed));
    Retiming { slowest, losses: confirmed }
}

/// Works down from the longest recorded time, until no other puzzle could be among the few slowest
/// or the slowest thousandth. It stops sooner once it has cost a tenth of the workload's own time.
fn find_slowest(
    mut left: Vec<Retimed>,
    try_again: &dyn Fn(Vec<Retimed>) -> Vec<Retimed>,
) -> Vec<Retimed> {
    let total_ns = |all: &[Retimed]| all.iter().map(|one| one.least_ns as f64).sum::<f64>();
    left.sort_unstable_by_key(|puzzle| puzzle.recorded_ns);
    let (wanted, budget) = (EXAMPLES.max(left.len() / 1000 + 1), total_ns(&left) / 10.0);
    let mut slowest: Vec<Retimed> = Vec::new();
    while TRIES as f64 * total_ns(&slowest) <= budget {
        let time_to_beat = slowest.get(wanted - 1).map(|puzzle| puzzle.least_ns);
        let too_quick = left.partition_point(|puzzle| Some(puzzle.recorded_ns) <= time_to_beat);
        let first = too_quick.max(left.len().saturating_sub(wanted.max(3 * slowest.len())));
        if first == left.len() {
            break;
        }
        slowest.extend(try_again(left.split_off(first)));
        slowest.sort_by_key(|puzzle| Reverse(puzzle.least_ns));
    }
    slowest
}

/// A puzzle on which the solver now fails is left out, since nothing confirms its time.
fn try_again(
    workers: &Workers,
    solver: usize,
    puzzles: &GridList,
    mut group: Vec<Retimed>,
) -> Vec<Retimed> {
    let pool = &workers.pools[solver];
    // An external solver could be stopped early only by killing its process.
    let timeout = if pool.kind.is_external() { pool.limits.timeout } else { Some(LONG) };
    let (limits, mut confirmed) = (Limits { timeout, ..pool.limits.clone() }, Vec::new());
    for _ in 0..TRIES {
        if group.is_empty() || limits.cancel.is_cancelled() {
            return confirmed;
        }
        workers.warm_up(solver, WARM_UP);
        let indices: Vec<usize> = group.iter().map(|puzzle| puzzle.index).collect();
        let samples = pause::unbroken(|| workers.time_turn(solver, &limits, puzzles, &indices));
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

/// A timeout usually has only the limit as its time, and the time of a fault means nothing.
fn has_own_time(sample: &Sample) -> bool {
    sample.is_finished() || sample.outcome == Some(Outcome::GaveUp)
}
