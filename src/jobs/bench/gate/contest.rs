//! The gate on one dataset: block after block, until the verdict is clear or the time is spent.

use std::sync::OnceLock;
use std::time::{Duration, Instant};

use super::evidence::Evidence;
use crate::base::error::Result;
use crate::base::random::Random;
use crate::jobs::bench::latency::{self, Round, Turn};
use crate::jobs::bench::measure::Measured;
use crate::jobs::bench::portion::Portion;
use crate::jobs::bench::race::Race;
use crate::jobs::bench::sample::Sample;
use crate::jobs::bench::{nanoseconds, throughput};
use crate::run::{Outcome, Slowdown, Verdict};
use crate::solver::{Timing, external};
use crate::sys::pause::Deadline;

/// The baseline, and then the gated solver.
const BOTH: [usize; 2] = [0, 1];
/// A block is a whole pass over the puzzles, so that its processes live as long as real ones would.
/// It is cut short only to leave time for this many.
const BLOCKS: u32 = 32;
const SHORTEST_BLOCK: Duration = Duration::from_millis(40);

pub(super) struct Contest<'r, 'a> {
    race: &'r mut Race<'a>,
    portion: &'r Portion,
    threshold: f64,
    block_time: Duration,
    /// The puzzles in the next block of throughput.
    batch_size: usize,
    /// The portion's puzzles in a random order, so that any stretch of them stands for the rest.
    order: Vec<usize>,
    /// How many have been raced, counting each pass over them.
    raced: usize,
    measured: Measured,
    evidence: Evidence,
    /// The puzzles that the baseline finishes and the gated solver does not.
    lost: u64,
}

/// What a contest has shown, apart from the answers.
pub(super) struct Findings {
    pub(super) slowdown: Slowdown,
    pub(super) blocks: u64,
    pub(super) lost: u64,
    /// The puzzles that it never came to.
    pub(super) unraced: u64,
}

impl<'r, 'a> Contest<'r, 'a> {
    pub(super) fn new(
        race: &'r mut Race<'a>,
        portion: &'r Portion,
        threshold: f64,
        time: Duration,
        datasets: usize,
    ) -> Self {
        let mut origins: Vec<usize> = (0..portion.origins.len()).collect();
        Random::new(0, 0).shuffle(&mut origins);
        Self {
            evidence: Evidence::new(BOTH.map(|side| race.workers.pools[side].timing), datasets),
            block_time: SHORTEST_BLOCK.max(time / BLOCKS),
            batch_size: race.workers.pipeline.threads(),
            race,
            portion,
            threshold,
            order: portion.puzzles_of_all(&origins),
            raced: 0,
            measured: Measured::empty(2, portion),
            lost: 0,
        }
    }

    /// Returns the samples of the first pass, with the faults of any pass, and the other findings.
    pub(super) fn run(mut self, deadline: &mut Deadline) -> Result<(Measured, Findings)> {
        while !self.order.is_empty() && !self.race.workers.pipeline.cancel.is_cancelled() {
            if self.race.timed.len() == 2 {
                self.race_puzzles()?;
            } else {
                self.race_batch()?;
            }
            if self.is_clear() || deadline.has_passed() {
                break;
            }
        }
        let (slowdown, blocks) = (self.evidence.slowdown(), self.evidence.blocks);
        let unraced = self.order.len().saturating_sub(self.raced) as u64;
        Ok((self.measured, Findings { slowdown, blocks, lost: self.lost, unraced }))
    }

    fn has_seen_all(&self) -> bool {
        self.raced >= self.order.len()
    }

    fn is_clear(&mut self) -> bool {
        if self.lost > 0
            || (self.evidence.blocks > 0 && self.has_seen_all() && self.evidence.is_empty())
        {
            return true;
        }
        let Some(slowdown) = self.evidence.look() else { return false };
        let is_wrong = |sample: &Sample| sample.outcome == Some(Outcome::Wrong);
        match slowdown.verdict(self.threshold) {
            _ if self.measured.samples[1].iter().any(is_wrong) => true,
            Verdict::Regressed => true,
            Verdict::Passed => self.has_seen_all(),
            Verdict::Inconclusive => false,
        }
    }

    /// So many of the puzzles that come next, without running from the first pass into the second.
    fn next_puzzles(&self, count: usize) -> Vec<usize> {
        let all = self.order.len();
        let most = if self.has_seen_all() { all } else { all - self.raced };
        self.order.iter().copied().cycle().skip(self.raced % all).take(count.min(most)).collect()
    }

    /// One block of puzzles that are timed one by one.
    fn race_puzzles(&mut self) -> Result<()> {
        let is_first_pass = !self.has_seen_all();
        let results = self.play(self.next_puzzles(usize::MAX))?;
        self.raced += results.len();

        let pipe = self.race.workers.pools.iter().any(|pool| pool.timing == Timing::RoundTrip);
        let pipe_ns = pipe.then(external::pipe_cost).flatten().map_or(0, nanoseconds);
        let times: Vec<[u64; 2]> =
            results.iter().filter_map(|(_, both)| comparable(both)).collect();
        self.evidence.add_puzzles(&times, pipe_ns as f64);
        if is_first_pass {
            let firsts = results.iter().filter(|(place, _)| place % self.portion.width == 0);
            self.measured
                .blocks
                .push(firsts.map(|(place, _)| place / self.portion.width).collect());
        }
        for (place, both) in results {
            BOTH.into_iter().for_each(|side| self.measured.samples[side][place].update(both[side]));
            if is_lost(&both) && (both[1].outcome != Some(Outcome::Timeout) || self.hangs(place)?) {
                self.lost += 1;
            }
        }
        Ok(())
    }

    /// Whether a timeout recurs, with the baseline well within the limit. Otherwise it may be noise,
    /// and counts only with its time. One such loss settles the verdict, so no more are waited for.
    fn hangs(&self, place: usize) -> Result<bool> {
        if self.lost > 0 {
            return Ok(false);
        }
        let is_clear_loss = |both: &[Sample; 2]| {
            is_lost(both) && comparable(both).is_none_or(|[old, new]| old < new - new / 3)
        };
        Ok(self.play(vec![place])?.iter().any(|(_, both)| is_clear_loss(both)))
    }

    /// Races as many of the puzzles as fit in one block, in new processes.
    fn play(&self, places: Vec<usize>) -> Result<Vec<(usize, [Sample; 2])>> {
        let (workers, mut places, mut results) =
            (&self.race.workers, places.into_iter(), Vec::new());
        let block = workers.next_block();
        // The block's time runs from its first answers, and so leaves out the restarts.
        let end: OnceLock<Instant> = OnceLock::new();
        let next_round = |size| {
            let has_time = end.get().is_none_or(|&end| Instant::now() < end);
            let puzzles: Vec<usize> =
                places.by_ref().take(if has_time { size } else { 0 }).collect();
            (!puzzles.is_empty()).then_some(Round { block, puzzles })
        };
        let block_time = self.block_time;
        let sink = |round: Round, turns: Vec<Turn>| {
            end.get_or_init(|| Instant::now() + block_time);
            let both = |index: usize| BOTH.map(|side| turns[side].samples[index]);
            let pairs =
                round.puzzles.into_iter().enumerate().map(|(index, place)| (place, both(index)));
            results.extend(pairs.filter(|(_, both)| both.iter().all(|one| one.outcome.is_some())));
        };
        latency::measure(workers, &BOTH, &self.portion.puzzles, 1, next_round, sink)?;
        Ok(results)
    }

    /// One block that is timed as a whole. A batch cannot be cut short, so the first ones are small,
    /// and are no evidence until they have grown to a block's time or to all the puzzles.
    fn race_batch(&mut self) -> Result<()> {
        let places = self.next_puzzles(self.batch_size);
        let (workers, samples) = (&self.race.workers, &mut self.measured.samples);
        let blocks = std::slice::from_ref(&places);
        let rates =
            throughput::measure(workers, &self.portion.puzzles, blocks, 1, samples, &mut |_| {})?;
        if workers.pipeline.cancel.is_cancelled() {
            return Ok(());
        }
        self.raced += places.len();
        let results: Vec<[Sample; 2]> =
            places.iter().map(|&place| BOTH.map(|side| samples[side][place])).collect();
        self.lost += results.iter().filter(|both| is_lost(both)).count() as u64;

        let ns = BOTH.map(|side| rates[side].repeat_ns[0]);
        let overhead = BOTH.map(|side| rates[side].overhead_ns.unwrap_or(0) as f64);
        let least =
            (self.block_time.as_nanos() as f64 / 2.0).max(5.0 * (overhead[0] + overhead[1]));
        if self.batch_size < self.order.len() && (ns[0] as f64 + ns[1] as f64) < least {
            self.batch_size *= 4;
            return Ok(());
        }
        self.evidence.add_batch(ns, overhead);
        for (tally, rate) in self.race.record.results.iter_mut().zip(&rates) {
            tally.add_throughput(rate);
        }
        Ok(())
    }
}

/// A wrong answer is counted as that, and not as a loss.
fn is_lost([old, new]: &[Sample; 2]) -> bool {
    let failures = [Outcome::GaveUp, Outcome::Timeout, Outcome::Crashed];
    old.is_finished() && new.outcome.is_some_and(|outcome| failures.contains(&outcome))
}

/// Both times, if the baseline finished. Leaving out a timeout would hide the worst of a slowdown.
fn comparable([old, new]: &[Sample; 2]) -> Option<[u64; 2]> {
    let has_time = new.is_finished() || new.outcome == Some(Outcome::Timeout);
    (old.is_finished() && has_time).then_some([old.ns?, new.ns?])
}
