//! One solver's turn: timing it on a few puzzles, one by one, so that each time is its own.
//!
//! Waiting for a core is taken out of every time. A short solve is also timed again, since an
//! interruption leaves it with cold caches, which may cost more than the solve itself.

use std::time::Duration;

use super::nanoseconds;
use super::sample::Sample;
use crate::grid::{GridList, GridMut, GridRef, MAX_CELLS};
use crate::run::Outcome;
use crate::solver::external::Clock;
use crate::solver::{Engine, Limits};
use crate::sys::stopwatch::{Lap, OwnTime, Stopwatch};

/// A longer solve would often be interrupted again, and cold caches are a small part of it.
const SHORT_SOLVE: Duration = Duration::from_millis(1);
/// How many more times a solve may be timed because it was interrupted.
const RETRIES: usize = 2;
/// A timeout stands if the solver itself had at least this share of the limit.
const FAIR_SHARE_OF_LIMIT: f64 = 0.9;

/// A solver that is ready for its turn.
pub(super) struct Runner<'a> {
    pub(super) engine: &'a mut Engine,
    pub(super) is_built_in: bool,
    pub(super) limits: &'a Limits,
    /// Practice puzzles that it solves first, unscored, to bring its code back into the caches.
    pub(super) lead_in: GridList,
}

impl Runner<'_> {
    /// Solves and times the puzzles at those places.
    pub(super) fn time_each(&mut self, puzzles: &GridList, places: &[usize]) -> Vec<Sample> {
        let mut samples = self.time_once(puzzles, places, self.limits);
        for (sample, &place) in samples.iter_mut().zip(places) {
            let mut is_interrupted = sample.waited_ns > 0;
            for _ in 0..RETRIES {
                let Some(limits) = is_interrupted.then(|| self.limits_for_retry(sample)).flatten()
                else {
                    break;
                };
                let retry = self.time_once(puzzles, &[place], &limits)[0];
                is_interrupted = retry.waited_ns > 0;
                sample.replace_by(retry);
            }
        }
        samples
    }

    /// The limits for another try at an interrupted solve, if it deserves one.
    fn limits_for_retry(&self, sample: &Sample) -> Option<Limits> {
        let own = Duration::from_nanos(sample.ns?);
        let mut limits = self.limits.clone();
        match (sample.outcome?, limits.timeout) {
            (Outcome::Wrong | Outcome::Crashed, _) => return None,
            // Timeouts go by the wall clock, so the limit is stretched to leave room for as much
            // waiting again, twice over. The answer must still come within the limit in own time.
            (Outcome::Timeout, Some(limit)) if own < limit.mul_f64(FAIR_SHARE_OF_LIMIT) => {
                let stretch =
                    2.0 * sample.waited_ns as f64 / nanoseconds(own.max(SHORT_SOLVE)) as f64;
                limits.timeout = Some(limit.mul_f64(1.0 + stretch.min(20.0)));
            }
            _ if own < SHORT_SOLVE => {}
            _ => return None,
        }
        Some(limits)
    }

    fn time_once(&mut self, puzzles: &GridList, places: &[usize], limits: &Limits) -> Vec<Sample> {
        let own_limit = self.limits.timeout;
        let timed = |sample: Sample, time: OwnTime| sample.with_time(time, own_limit);
        let all = || self.lead_in.iter().chain(places.iter().map(|&place| puzzles.get(place)));

        if let Engine::External(solver) = self.engine {
            let mut grids =
                GridList::with_capacity(puzzles.shape(), self.lead_in.len() + places.len());
            all().for_each(|puzzle| grids.push(puzzle));
            let answered = solver.solve(&mut grids, limits, Clock::EachPuzzle);
            let sample = |(index, puzzle): (usize, GridRef<'_>)| {
                timed(
                    Sample::of(&answered.answers[index], puzzle, grids.get(index)),
                    answered.times[index],
                )
            };
            return all().enumerate().skip(self.lead_in.len()).map(sample).collect();
        }

        let mut stopwatch =
            if self.is_built_in { Stopwatch::for_sleepless_work() } else { Stopwatch::new() };
        let laps: Vec<(Sample, Lap)> =
            all().map(|puzzle| time_one(self.engine, &mut stopwatch, limits, puzzle)).collect();
        // Other threads in this process cannot be told from a solver's helpers. A solver that has
        // any must sleep until they are done, so one that slept is taken to have them.
        let has_helpers = stopwatch.has_slept();
        let scored = laps[self.lead_in.len()..].iter();
        scored.map(|&(sample, lap)| timed(sample, lap.own_time(has_helpers))).collect()
    }
}

#[inline]
fn time_one(
    engine: &mut Engine,
    stopwatch: &mut Stopwatch,
    limits: &Limits,
    puzzle: GridRef<'_>,
) -> (Sample, Lap) {
    if limits.cancel.is_cancelled() {
        return Default::default();
    }
    let mut buffer = [0; MAX_CELLS];
    let mut grid = GridMut::copy_in(&mut buffer, puzzle);
    let (answer, lap) = stopwatch.time(|| engine.solve(grid.view_mut(), limits));
    (Sample::of(&answer, puzzle, grid.view()), lap)
}
