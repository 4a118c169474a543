//! Checking the claims that the rules alone cannot: no solution, and how many.

use rayon::prelude::*;

use super::intake::Slab;
use super::sample::Sample;
use crate::error::Result;
use crate::grid::{GridRef, Shape};
use crate::pipeline::{Crew, Pipeline};
use crate::record::{Mode, Outcome};
use crate::solver::{Entry, Limits};

/// A claim that takes the referee more calls than this is accepted, and counted as unchecked.
const BUDGET: u64 = 2_000_000;

pub(super) struct Judge {
    mode: Mode,
    /// `propagate` referees everyone else, and `dlx` referees `propagate`.
    referees: [(&'static str, Crew); 2],
}

impl Judge {
    pub(super) fn new(pipeline: &Pipeline, shape: Shape, mode: Mode) -> Result<Self> {
        let limits = Limits { max_calls: Some(BUDGET), ..Limits::up_to(mode.solutions()) };
        let start = |name| Ok((name, Crew::start(pipeline, &Entry::named(name)?, shape, &limits)?));
        Ok(Self { mode, referees: [start("propagate")?, start("dlx")?] })
    }

    /// Marks false claims as wrong. `samples` has a list for each of `entries`.
    pub(super) fn review(
        &self,
        pipeline: &Pipeline,
        entries: &[&Entry],
        slab: &Slab,
        samples: &mut [Vec<Sample>],
    ) {
        for (solver, entry) in entries.iter().enumerate() {
            let is_doubtful = |&index: &usize| {
                let sample = &samples[solver][index];
                // A built-in solver that says the same has already served as the referee.
                let confirms = |(other, theirs): (usize, &Vec<Sample>)| {
                    other != solver
                        && entries[other].is_built_in
                        && theirs[index].is_finished()
                        && theirs[index].claim() == sample.claim()
                };
                let is_disputed = || {
                    samples.iter().any(|theirs| {
                        theirs[index].is_finished() && theirs[index].claim() != sample.claim()
                    })
                };
                (sample.outcome == Some(Outcome::Unsolvable) || self.mode == Mode::Unique)
                    && sample.is_finished()
                    && (is_disputed() || !samples.iter().enumerate().any(confirms))
            };
            let doubtful: Vec<usize> = (0..slab.puzzles.len()).filter(is_doubtful).collect();
            let rule = |&index: &usize| {
                let claim = samples[solver][index].claim();
                if claim == 0
                    && samples.iter().any(|theirs| theirs[index].outcome == Some(Outcome::Solved))
                {
                    return Some(false);
                }
                self.opinion(entry, slab.puzzles.get(index))
                    .map(|count| count == claim || count == 0)
            };
            let rulings: Vec<Option<bool>> =
                pipeline.install(|| doubtful.par_iter().with_max_len(8).map(rule).collect());
            for (index, ruling) in doubtful.into_iter().zip(rulings) {
                match ruling {
                    Some(true) => {}
                    Some(false) => samples[solver][index].outcome = Some(Outcome::Wrong),
                    None => samples[solver][index].is_unchecked = true,
                }
            }
        }
    }

    /// The referee's count of solutions. Any grid that it offers is verified like the others.
    fn opinion(&self, judged: &Entry, puzzle: GridRef<'_>) -> Option<u64> {
        let (_, crew) = self.referees.iter().find(|(name, _)| *name != judged.name)?;
        if crew.limits.cancel.is_cancelled() {
            return None;
        }
        let mut grid = puzzle.to_grid();
        let answer = crew.engine().solve(grid.view_mut(), &crew.limits);
        let sample = Sample::of(&answer, puzzle, grid.view());
        sample.is_finished().then(|| sample.claim())
    }
}
