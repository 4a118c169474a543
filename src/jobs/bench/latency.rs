//! Measuring latency: the time of each single puzzle.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};

use super::sample::Sample;
use super::workers::{FULL_TURN, Workers, turn_order};
use crate::base::error::Result;
use crate::grid::GridList;
use crate::stats::add_each;
use crate::sys::pause;

/// In a round, each solver has a turn at the same puzzles. A round is short enough that noise
/// affects all solvers equally.
const ROUND_TIME: Duration = Duration::from_millis(20);

/// Some puzzles of one block.
pub(super) struct Round {
    pub(super) block: usize,
    /// The indices of the puzzles in the workload.
    pub(super) puzzles: Vec<usize>,
}

/// One solver's results in a round, over all its repeats.
pub(super) struct RoundResult {
    pub(super) samples: Vec<Sample>,
    /// The time of each repeat, over the puzzles that were finished in all of them.
    pub(super) repeat_ns: Vec<u64>,
}

/// Times the rounds that `next_round` supplies, and passes each to `sink` with one turn for each of
/// the `solvers`. `next_round` is told the most puzzles that fit in a round at the present speed.
pub(super) fn measure(
    workers: &Workers,
    solvers: &[usize],
    puzzles: &GridList,
    repeats: usize,
    mut next_round: impl FnMut(usize) -> Option<Round> + Send,
    mut sink: impl FnMut(Round, Vec<RoundResult>) + Send,
) -> Result<()> {
    let size = AtomicUsize::new(1);
    workers.pipeline.run(
        || Ok(next_round(size.load(Ordering::Relaxed))),
        |worker| {
            let (mut block, mut _core, mut round_number) = (None, None, 0);
            while let Some(round) = worker.take() {
                if block.replace(round.block) != Some(round.block) {
                    _core = None;
                    _core = workers.begin_block(solvers, round.block);
                    round_number = round.block;
                }
                let (started, count) = (Instant::now(), round.puzzles.len());
                let picked = puzzles.pick(&round.puzzles);
                let turns = pause::unbroken(|| {
                    time_round(workers, solvers, &picked, repeats, round_number)
                });
                let fitting = ROUND_TIME.div_duration_f64(started.elapsed()) * count as f64;
                let most = FULL_TURN.min(2 * size.load(Ordering::Relaxed));
                size.store((fitting as usize).clamp(1, most), Ordering::Relaxed);
                round_number += 1;
                worker.give((round, turns));
            }
        },
        |(round, turns)| {
            sink(round, turns);
            Ok(())
        },
    )
}

/// Gives each solver its turn, once for each repeat. The round's number decides who goes first.
fn time_round(
    workers: &Workers,
    solvers: &[usize],
    puzzles: &GridList,
    repeats: usize,
    round_number: usize,
) -> Vec<RoundResult> {
    let mut repeated: Vec<Repeats> =
        solvers.iter().map(|_| Repeats::new(puzzles.len(), repeats)).collect();
    for repeat in 0..repeats {
        for turn in turn_order(round_number + repeat, solvers.len()) {
            let (solver, repeated) = (solvers[turn], &mut repeated[turn]);
            let is_wanted = |&index: &usize| repeat == 0 || repeated.samples[index].is_finished();
            let wanted: Vec<usize> = (0..puzzles.len()).filter(is_wanted).collect();
            let samples =
                workers.time_turn(solver, &workers.pools[solver].limits, puzzles, &wanted);
            for (index, sample) in wanted.into_iter().zip(samples) {
                repeated.ns[index * repeats + repeat] = sample.ns.unwrap_or(0);
                repeated.samples[index].update(sample);
            }
        }
    }
    repeated.into_iter().map(|repeated| repeated.averaged(repeats)).collect()
}

/// One solver's repeats of a round.
struct Repeats {
    samples: Vec<Sample>,
    /// The times of the first puzzle, then those of the second, and so on.
    ns: Vec<u64>,
}

impl Repeats {
    fn new(puzzles: usize, repeats: usize) -> Self {
        Self { samples: vec![Sample::default(); puzzles], ns: vec![0; puzzles * repeats] }
    }

    fn averaged(mut self, repeats: usize) -> RoundResult {
        let mut repeat_ns = vec![0; repeats];
        for (sample, times) in self.samples.iter_mut().zip(self.ns.chunks(repeats)) {
            if sample.is_finished() {
                let sum = times.iter().fold(0_u64, |sum, &ns| sum.saturating_add(ns));
                sample.ns = Some(sum / repeats as u64);
                add_each(&mut repeat_ns, times);
            }
        }
        RoundResult { samples: self.samples, repeat_ns }
    }
}
