//! The gate on one dataset: block after block, until the verdict is clear or the time is spent.

use std::sync::OnceLock;
use std::time::{Duration, Instant};

use super::evidence::Evidence;
use crate::bench::intake::Slab;
use crate::bench::latency::{self, Round, Turn};
use crate::bench::race::{Measured, Race};
use crate::bench::sample::Sample;
use crate::bench::{nanoseconds, throughput};
use crate::error::Result;
use crate::random::Random;
use crate::record::{Outcome, Slowdown, Verdict};
use crate::solver::{Timing, external};
use crate::sys::pause::Deadline;

/// The baseline, and then the gated solver.
const BOTH: [usize; 2] = [0, 1];
/// A block is kept short, for there to be many, but not so short that restarts take all the time.
const BLOCK_TIME: Duration = Duration::from_millis(40);

pub(super) struct Contest<'r, 'a> {
    race: &'r mut Race<'a>,
    slab: &'r Slab,
    threshold: f64,
    /// The slab's puzzles in a random order, so that any stretch of them stands for the rest.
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
        slab: &'r Slab,
        threshold: f64,
        datasets: usize,
    ) -> Self {
        let mut origins: Vec<usize> = (0..slab.origins.len()).collect();
        Random::new(0, 0).shuffle(&mut origins);
        Self {
            evidence: Evidence::new(BOTH.map(|side| race.stage.crews[side].timing), datasets),
            race,
            slab,
            threshold,
            order: slab.puzzles_of_all(&origins),
            raced: 0,
            measured: Measured::empty(2, slab),
            lost: 0,
        }
    }

    /// Returns the samples of the first pass, with the faults of any pass, and the other findings.
    pub(super) fn run(mut self, deadline: &mut Deadline) -> Result<(Measured, Findings)> {
        while !self.order.is_empty() && !self.race.stage.pipeline.cancel.is_cancelled() {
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
        if self.lost > 0 || (self.has_seen_all() && self.evidence.is_empty()) {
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

    /// One block of the next puzzles. The first pass is spread over a whole run's blocks.
    fn race_puzzles(&mut self) -> Result<()> {
        let (all, is_first_pass) = (self.order.len(), !self.has_seen_all());
        let share = (all / self.race.stage.blocks + 1).max(self.race.stage.pipeline.threads());
        let most = if is_first_pass { share.min(all - self.raced) } else { all };
        let next = self.order.iter().copied().cycle().skip(self.raced % all).take(most);
        let results = self.play(next)?;
        self.raced += results.len();

        let pipe = self.race.stage.crews.iter().any(|crew| crew.timing == Timing::RoundTrip);
        let pipe_ns = pipe.then(external::pipe_cost).flatten().map_or(0, nanoseconds);
        let times: Vec<[u64; 2]> =
            results.iter().filter_map(|(_, both)| comparable(both)).collect();
        self.evidence.add_puzzles(&times, pipe_ns as f64);
        if is_first_pass {
            let firsts = results.iter().filter(|(place, _)| place % self.slab.width == 0);
            self.measured.blocks.push(firsts.map(|(place, _)| place / self.slab.width).collect());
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
        Ok(self.play([place].into_iter())?.iter().any(|(_, both)| is_clear_loss(both)))
    }

    /// Races as many of the puzzles as fit in one block, in new processes.
    fn play(
        &self,
        mut places: impl Iterator<Item = usize> + Send,
    ) -> Result<Vec<(usize, [Sample; 2])>> {
        let (stage, mut results) = (&self.race.stage, Vec::new());
        let (block, began) = (stage.next_block(), Instant::now());
        // The block's time runs from its first answers, and is at least what it took to get them.
        let end: OnceLock<Instant> = OnceLock::new();
        let next_round = |size| {
            let has_time = end.get().is_none_or(|&end| Instant::now() < end);
            let puzzles: Vec<usize> =
                places.by_ref().take(if has_time { size } else { 0 }).collect();
            (!puzzles.is_empty()).then_some(Round { block, puzzles })
        };
        let sink = |round: Round, turns: Vec<Turn>| {
            end.get_or_init(|| {
                Instant::now() + BLOCK_TIME.max(began.elapsed().min(25 * BLOCK_TIME))
            });
            let both = |index: usize| BOTH.map(|side| turns[side].samples[index]);
            let pairs =
                round.puzzles.into_iter().enumerate().map(|(index, place)| (place, both(index)));
            results.extend(pairs.filter(|(_, both)| both.iter().all(|one| one.outcome.is_some())));
        };
        latency::measure(stage, &BOTH, &self.slab.puzzles, 1, next_round, sink)?;
        Ok(results)
    }

    /// One block of all the puzzles, for solvers that are compared by throughput.
    fn race_batch(&mut self) -> Result<()> {
        let (stage, samples) = (&self.race.stage, &mut self.measured.samples);
        let blocks = std::slice::from_ref(&self.order);
        let rates =
            throughput::measure(stage, &self.slab.puzzles, blocks, 1, samples, &mut |_| {})?;
        if stage.pipeline.cancel.is_cancelled() {
            return Ok(());
        }
        let pairs = samples[0].iter().zip(&samples[1]).map(|(&old, &new)| [old, new]);
        self.lost = pairs.filter(is_lost).count() as u64;
        // A rate means little unless it is for solving every puzzle, once.
        if samples.iter().flatten().all(Sample::is_finished)
            && !rates.iter().any(|rate| rate.has_retries)
        {
            let overhead = BOTH.map(|side| rates[side].overhead_ns.unwrap_or(0) as f64);
            self.evidence.add_batch(BOTH.map(|side| rates[side].repeat_ns[0]), overhead);
        }
        if !self.has_seen_all() {
            for (tally, rate) in self.race.record.results.iter_mut().zip(&rates) {
                tally.add_throughput(rate);
            }
        }
        self.raced += self.order.len();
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
