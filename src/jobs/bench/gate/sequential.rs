//! The gate on one dataset. This is a sequential test: it times one block after another, until the
//! verdict is clear or its time is spent.

use std::sync::OnceLock;
use std::time::{Duration, Instant};

use super::evidence::Evidence;
use crate::base::error::Result;
use crate::base::random::Random;
use crate::jobs::bench::latency::{self, Round, RoundResult};
use crate::jobs::bench::race::Race;
use crate::jobs::bench::sample::Sample;
use crate::jobs::bench::testbed::Samples;
use crate::jobs::bench::workload::Workload;
use crate::jobs::bench::{nanoseconds, throughput};
use crate::run::{Outcome, Slowdown, Verdict};
use crate::solver::{Timing, external};
use crate::sys::pause::Deadline;

/// The indices of the two solvers. In every pair in this file, the baseline comes first.
const BOTH: [usize; 2] = [0, 1];
/// A block is normally a whole pass over the puzzles, so that a solver's process lives as long as
/// it would in real use. It is cut short if the time would otherwise not allow this many blocks.
const BLOCKS: u32 = 32;
const SHORTEST_BLOCK: Duration = Duration::from_millis(40);

pub(super) struct SequentialTest<'r, 'a> {
    race: &'r mut Race<'a>,
    workload: &'r Workload,
    threshold: f64,
    block_time: Duration,
    /// How many puzzles the next block takes, if blocks are timed as whole batches.
    batch_size: usize,
    /// The workload's puzzles in a random order, so that any stretch of them is a fair sample.
    order: Vec<usize>,
    /// How many puzzles have been timed. A puzzle counts again in each pass.
    timed: usize,
    samples: Samples,
    evidence: Evidence,
    /// The number of *lost* puzzles: those that the baseline finishes and the gated solver does
    /// not.
    lost: u64,
}

/// What the test has shown, apart from whether the answers were right.
pub(super) struct TestResult {
    pub(super) slowdown: Slowdown,
    pub(super) blocks: u64,
    pub(super) lost: u64,
    /// The number of puzzles that were not reached before the time was spent.
    pub(super) untimed: u64,
}

impl<'r, 'a> SequentialTest<'r, 'a> {
    pub(super) fn new(
        race: &'r mut Race<'a>,
        workload: &'r Workload,
        threshold: f64,
        time: Duration,
        datasets: usize,
    ) -> Self {
        let mut rows: Vec<usize> = (0..workload.rows.len()).collect();
        Random::new(0, 0).shuffle(&mut rows);
        Self {
            evidence: Evidence::new(
                BOTH.map(|side| race.testbed.workers.pools[side].timing),
                datasets,
            ),
            block_time: SHORTEST_BLOCK.max(time / BLOCKS),
            batch_size: race.testbed.workers.pipeline.threads(),
            race,
            workload,
            threshold,
            order: workload.puzzles_of_all(&rows),
            timed: 0,
            samples: Samples::empty(2, workload),
            lost: 0,
        }
    }

    /// Returns the samples of the first pass, updated with any failure in a later pass.
    pub(super) fn run(mut self, deadline: &mut Deadline) -> Result<(Samples, TestResult)> {
        while !self.order.is_empty() && !self.race.testbed.workers.pipeline.cancel.is_cancelled() {
            if self.race.testbed.timed_singly.len() == 2 {
                self.time_puzzles()?;
            } else {
                self.time_batch()?;
            }
            if self.is_decided() || deadline.has_passed() {
                break;
            }
        }
        let (slowdown, blocks) = (self.evidence.slowdown(), self.evidence.blocks);
        let untimed = self.order.len().saturating_sub(self.timed) as u64;
        Ok((self.samples, TestResult { slowdown, blocks, lost: self.lost, untimed }))
    }

    fn has_seen_all(&self) -> bool {
        self.timed >= self.order.len()
    }

    fn is_decided(&mut self) -> bool {
        let has_no_times = self.evidence.blocks > 0 && self.evidence.is_empty();
        if self.lost > 0 || (has_no_times && self.has_seen_all()) {
            return true;
        }
        let Some(slowdown) = self.evidence.check() else { return false };
        let is_wrong = |sample: &Sample| sample.outcome == Some(Outcome::Wrong);
        match slowdown.verdict(self.threshold) {
            _ if self.samples.by_solver[1].iter().any(is_wrong) => true,
            Verdict::Regressed => true,
            Verdict::Passed => self.has_seen_all(),
            Verdict::Inconclusive => false,
        }
    }

    /// Up to `count` of the next puzzles. A block never runs from the first pass into the second.
    fn next_puzzles(&self, count: usize) -> Vec<usize> {
        let all = self.order.len();
        let most = if self.has_seen_all() { all } else { all - self.timed };
        self.order.iter().copied().cycle().skip(self.timed % all).take(count.min(most)).collect()
    }

    /// One block of puzzles that are timed one by one.
    fn time_puzzles(&mut self) -> Result<()> {
        let is_first_pass = !self.has_seen_all();
        let results = self.time_block(self.next_puzzles(usize::MAX))?;
        self.timed += results.len();

        let pipe =
            self.race.testbed.workers.pools.iter().any(|pool| pool.timing == Timing::RoundTrip);
        let pipe_ns = pipe.then(external::pipe_cost).flatten().map_or(0, nanoseconds);
        let times: Vec<[u64; 2]> =
            results.iter().filter_map(|(_, both)| comparable(both)).collect();
        self.evidence.add_puzzles(&times, pipe_ns as f64);
        if is_first_pass {
            let copies = self.workload.isomorphs_per_row;
            let firsts = results.iter().filter(|(index, _)| index % copies == 0);
            self.samples.blocks.push(firsts.map(|(index, _)| index / copies).collect());
        }
        for (index, both) in results {
            BOTH.into_iter()
                .for_each(|side| self.samples.by_solver[side][index].update(both[side]));
            if is_lost(&both)
                && (both[1].outcome != Some(Outcome::Timeout) || self.times_out_again(index)?)
            {
                self.lost += 1;
            }
        }
        Ok(())
    }

    /// Whether the gated solver times out again, while the baseline takes under two thirds as long.
    /// If not, the timeout may have been noise. One lost puzzle decides the test, so no more are
    /// tried.
    fn times_out_again(&self, index: usize) -> Result<bool> {
        if self.lost > 0 {
            return Ok(false);
        }
        let is_clear_loss = |both: &[Sample; 2]| {
            is_lost(both) && comparable(both).is_none_or(|[old, new]| old < new - new / 3)
        };
        Ok(self.time_block(vec![index])?.iter().any(|(_, both)| is_clear_loss(both)))
    }

    /// Times both solvers, in new processes, on as many of the puzzles as fit in one block.
    fn time_block(&self, indices: Vec<usize>) -> Result<Vec<(usize, [Sample; 2])>> {
        let (workers, mut indices) = (&self.race.testbed.workers, indices.into_iter());
        let (block, mut results) = (workers.next_block(), Vec::new());
        // The block's time starts at its first answers, so that restarting does not use it up.
        let end: OnceLock<Instant> = OnceLock::new();
        let next_round = |size| {
            let has_time = end.get().is_none_or(|&end| Instant::now() < end);
            let puzzles: Vec<usize> =
                indices.by_ref().take(if has_time { size } else { 0 }).collect();
            (!puzzles.is_empty()).then_some(Round { block, puzzles })
        };
        let block_time = self.block_time;
        let sink = |round: Round, turns: Vec<RoundResult>| {
            end.get_or_init(|| Instant::now() + block_time);
            let both = |index: usize| BOTH.map(|side| turns[side].samples[index]);
            let pairs = round.puzzles.into_iter().zip((0..).map(both));
            results.extend(pairs.filter(|(_, both)| both.iter().all(|one| one.outcome.is_some())));
        };
        latency::measure(workers, &BOTH, &self.workload.puzzles, 1, next_round, sink)?;
        Ok(results)
    }

    /// One block that is timed as a whole batch. A batch cannot be stopped halfway, so batches
    /// start small. They count as evidence once they have grown to a block's time, or to all the
    /// puzzles.
    fn time_batch(&mut self) -> Result<()> {
        let indices = self.next_puzzles(self.batch_size);
        let (workers, samples) = (&self.race.testbed.workers, &mut self.samples.by_solver);
        let blocks = std::slice::from_ref(&indices);
        let rates =
            throughput::measure(workers, &self.workload.puzzles, blocks, 1, samples, &mut |_| {})?;
        if workers.pipeline.cancel.is_cancelled() {
            return Ok(());
        }
        self.timed += indices.len();
        let results: Vec<[Sample; 2]> =
            indices.iter().map(|&index| BOTH.map(|side| samples[side][index])).collect();
        self.lost += results.iter().filter(|both| is_lost(both)).count() as u64;

        let ns = BOTH.map(|side| rates[side].repeat_ns[0]);
        let overhead = BOTH.map(|side| rates[side].overhead_ns.unwrap_or(0) as f64);
        let half_block = self.block_time.as_nanos() as f64 / 2.0;
        // Start-up must also be at most a fifth of the time, or it would hide a slowdown.
        let least = half_block.max(5.0 * (overhead[0] + overhead[1]));
        if self.batch_size < self.order.len() && (ns[0] as f64 + ns[1] as f64) < least {
            self.batch_size *= 4;
            return Ok(());
        }
        self.evidence.add_batch(ns, overhead);
        self.race.record.add_throughputs(&rates);
        Ok(())
    }
}

/// A wrong answer is not a lost puzzle, because it is counted separately.
fn is_lost([old, new]: &[Sample; 2]) -> bool {
    let failures = [Outcome::GaveUp, Outcome::Timeout, Outcome::Crashed];
    old.is_finished() && new.outcome.is_some_and(|outcome| failures.contains(&outcome))
}

/// Both times, if the baseline finished. Leaving out a timeout would hide the worst of a slowdown.
fn comparable([old, new]: &[Sample; 2]) -> Option<[u64; 2]> {
    let has_time = new.is_finished() || new.outcome == Some(Outcome::Timeout);
    (old.is_finished() && has_time).then_some([old.ns?, new.ns?])
}
