//! One solver's turn: timing it on a few puzzles, one by one. This is where the clock is read.
//!
//! Waiting for a core is taken out of every time. A short solve is also timed again, since an
//! interruption leaves it with cold caches, which may cost more than the solve itself.

use std::time::Duration;

use super::sample::Sample;
use crate::grid::{GridList, GridMut, GridRef};
use crate::run::Outcome;
use crate::solver::external::Clock;
use crate::solver::{Engine, Limits};
use crate::sys::stopwatch::{Lap, OwnTime, Stopwatch};

/// Longer solves are not retried: they would often be interrupted again, and caches matter less.
const SHORT_SOLVE_NS: u64 = 1_000_000;
/// How many more times a solve may be timed because it was interrupted.
const RETRIES: usize = 2;
/// A timeout is doubted if the solver was running for less than this share of the limit.
const FAIR_SHARE_OF_LIMIT: f64 = 0.9;
/// The most that cold caches are taken to cost a solve.
const COLD_START_NS: u64 = 100_000;

/// A solver that is ready for its turn.
pub(super) struct TurnTimer<'a> {
    pub(super) engine: &'a mut Engine,
    pub(super) is_built_in: bool,
    pub(super) limits: &'a Limits,
    /// Warm-up puzzles that it solves first, unscored, to bring its code back into the caches.
    pub(super) lead_in: GridList,
}

impl TurnTimer<'_> {
    /// Solves and times the puzzles at those indices.
    pub(super) fn time_each(&mut self, puzzles: &GridList, indices: &[usize]) -> Vec<Sample> {
        let mut samples = self.time_once(puzzles, indices);
        // A solver that remembers its answers would gain by being interrupted. So a retry does not
        // count if it is far quicker than every first try. If some first try was itself very quick,
        // remembering cannot be told from warm caches, and the retry is believed.
        let quickest = samples.iter().filter_map(|sample| sample.ns).min().unwrap_or(0);
        let least_credible = (quickest / 4).min(quickest.saturating_sub(COLD_START_NS));
        for (sample, &index) in samples.iter_mut().zip(indices) {
            let mut is_interrupted = sample.waited_ns > 0;
            for _ in 0..RETRIES {
                if !is_interrupted || sample.is_fault() || sample.ns >= Some(SHORT_SOLVE_NS) {
                    break;
                }
                let retry = self.time_once(puzzles, &[index])[0];
                let is_remembered = retry.is_finished() && retry.ns < Some(least_credible);
                is_interrupted = retry.waited_ns > 0 && !is_remembered;
                let ns = if is_remembered { sample.ns } else { retry.ns };
                sample.replace_by(Sample { ns, ..retry });
            }
        }
        samples
    }

    fn time_once(&mut self, puzzles: &GridList, indices: &[usize]) -> Vec<Sample> {
        let limits = self.limits;
        let timed = |sample: Sample, time: OwnTime| {
            // A solver given through the library checks its own limit, probably by the wall clock.
            let is_short = |limit: Duration| time.time < limit.mul_f64(FAIR_SHARE_OF_LIMIT);
            let is_cut_short = sample.outcome == Some(Outcome::Timeout)
                && !time.removed.is_zero()
                && limits.timeout.is_some_and(is_short);
            let is_uncorrected = time.is_uncorrected || is_cut_short;
            sample.with_time(OwnTime { is_uncorrected, ..time }, limits.timeout)
        };
        let all = || self.lead_in.iter().chain(indices.iter().map(|&index| puzzles.get(index)));

        if let Some(solver) = self.engine.process() {
            let mut grids =
                GridList::with_capacity(puzzles.shape(), self.lead_in.len() + indices.len());
            all().for_each(|puzzle| grids.push(puzzle));
            let answered = solver.solve(&mut grids, limits, Clock::EachPuzzle);
            let sample = |(index, puzzle): (usize, GridRef<'_>)| {
                let sample = Sample::of(&answered.answers[index], puzzle, grids.get(index));
                timed(sample, answered.times[index])
            };
            return all().enumerate().skip(self.lead_in.len()).map(sample).collect();
        }

        let mut stopwatch =
            if self.is_built_in { Stopwatch::for_sleepless_work() } else { Stopwatch::new() };
        let mut buffer = vec![0; puzzles.shape().stored_bytes()];
        let time = |puzzle| time_one(self.engine, &mut stopwatch, limits, puzzle, &mut buffer);
        let laps: Vec<(Sample, Lap, Option<OwnTime>)> = all().map(time).collect();
        // A solver may hand work to helper threads, whose waiting cannot be seen from here. Such a
        // solver sleeps until its helpers are done, so any solver that slept is assumed to have
        // them.
        let has_helpers = stopwatch.has_slept();
        let scored = laps[self.lead_in.len()..].iter();
        scored
            .map(|&(sample, lap, part)| timed(sample, part.unwrap_or(lap.own_time(has_helpers))))
            .collect()
    }
}

/// Also returns the time of a part of the solve, if the solver asked for only that to count.
#[inline]
fn time_one(
    engine: &mut Engine,
    stopwatch: &mut Stopwatch,
    limits: &Limits,
    puzzle: GridRef<'_>,
    buffer: &mut [u8],
) -> (Sample, Lap, Option<OwnTime>) {
    if limits.cancel.is_cancelled() {
        return Default::default();
    }
    let mut grid = GridMut::copy_in(buffer, puzzle);
    let (answer, lap) = stopwatch.time(|| engine.solve(grid.view_mut(), limits));
    (Sample::of(&answer, puzzle, grid.view()), lap, answer.time)
}
