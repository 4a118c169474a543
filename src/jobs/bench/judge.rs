//! Checking the answers that a grid cannot prove: that a puzzle has no solution, that it has
//! exactly one, or that it has one which the solver does not show. A built-in solver acts as the
//! *referee*.

use std::cell::OnceCell;

use rayon::prelude::*;

use super::sample::Sample;
use crate::base::error::Result;
use crate::exec::{Pipeline, SolverPool};
use crate::grid::{GridList, GridRef, Shape};
use crate::run::{Mode, Outcome};
use crate::solver::{Entry, Limits};

/// A claim that takes the referee more calls than this is accepted, and counted as unchecked.
const BUDGET: u64 = 2_000_000;
/// A solver is checked by the first of these that knows the rules and shares no search code with it.
const REFEREES: [&str; 3] = ["propagate", "dlx", "mrv+degree+arc"];

pub(super) struct Judge {
    mode: Mode,
    referees: Vec<(Entry, SolverPool)>,
}

/// The result for a claim that could not be confirmed.
enum Ruling {
    False,
    Unchecked,
}

impl Judge {
    pub(super) fn new(pipeline: &Pipeline, shape: Shape, mode: Mode) -> Result<Self> {
        let limits = Limits { max_calls: Some(BUDGET), ..Limits::up_to(mode.solutions()) };
        let mut entries = REFEREES.into_iter().map(Entry::named).collect::<Result<Vec<_>>>()?;
        entries.retain(|entry| entry.fits(shape));
        let start =
            |entry| SolverPool::start(pipeline, &entry, shape, &limits).map(|pool| (entry, pool));
        Ok(Self { mode, referees: entries.into_iter().map(start).collect::<Result<_>>()? })
    }

    /// Marks false claims as wrong. `samples` has a list for each of `entries`.
    pub(super) fn review(
        &self,
        pipeline: &Pipeline,
        entries: &[&Entry],
        puzzles: &GridList,
        samples: &mut [Vec<Sample>],
    ) {
        let has_claim = |&index: &usize| samples.iter().any(|own| self.is_a_claim(&own[index]));
        let with_claims: Vec<usize> = (0..puzzles.len()).filter(has_claim).collect();
        let rule = |&index: &usize| {
            let answers: Vec<&Sample> = samples.iter().map(|own| &own[index]).collect();
            let rulings = self.rule(entries, puzzles.get(index), &answers);
            rulings.into_iter().map(move |(solver, ruling)| (solver, index, ruling))
        };
        let rulings: Vec<(usize, usize, Ruling)> = pipeline
            .install(|| with_claims.par_iter().with_max_len(8).flat_map_iter(rule).collect());
        for (solver, index, ruling) in rulings {
            match ruling {
                Ruling::False => samples[solver][index].outcome = Some(Outcome::Wrong),
                Ruling::Unchecked => samples[solver][index].is_unchecked = true,
            }
        }
    }

    /// Whether an answer says more than its grid proves.
    fn is_a_claim(&self, answer: &Sample) -> bool {
        answer.is_finished() && (self.mode == Mode::Unique || !answer.has_verified_grid())
    }

    /// The solvers whose claims about one puzzle are false, or could not be checked.
    fn rule(
        &self,
        entries: &[&Entry],
        puzzle: GridRef<'_>,
        answers: &[&Sample],
    ) -> Vec<(usize, Ruling)> {
        let finished = || answers.iter().zip(entries).filter(|(answer, _)| answer.is_finished());
        let is_solvable = answers.iter().any(|answer| answer.has_verified_grid());
        let opinions: [OnceCell<Option<u64>>; REFEREES.len()] = Default::default();
        let ruling = |answer: &Sample, entry: &Entry| {
            let claim = answer.claim();
            if is_solvable && (claim == 0 || self.mode == Mode::First) {
                return (claim == 0).then_some(Ruling::False);
            }
            // No referee is needed if all agree, and one is built in and shares no code with this
            // one.
            if finished().all(|(other, _)| other.claim() == claim)
                && finished().any(|(_, other)| other.can_referee(entry))
            {
                return None;
            }
            let mut referees = self.referees.iter().zip(&opinions);
            let ((_, pool), count) =
                referees.find(|((referee, _), _)| referee.can_referee(entry))?;
            match *count.get_or_init(|| opinion(pool, puzzle)) {
                // A solution that has been verified counts for more than the referee's "none".
                Some(count) if count == claim || (count == 0 && is_solvable) => None,
                Some(_) => Some(Ruling::False),
                None => Some(Ruling::Unchecked),
            }
        };
        let claims = answers.iter().enumerate().filter(|(_, answer)| self.is_a_claim(answer));
        claims
            .filter_map(|(solver, answer)| Some((solver, ruling(answer, entries[solver])?)))
            .collect()
    }
}

/// A referee's count of solutions. Any grid that it offers is verified like the others.
fn opinion(referee: &SolverPool, puzzle: GridRef<'_>) -> Option<u64> {
    if referee.limits.cancel.is_cancelled() {
        return None;
    }
    let mut grid = puzzle.to_grid();
    let answer = referee.engine().solve(grid.view_mut(), &referee.limits);
    let sample = Sample::of(&answer, puzzle, grid.view());
    sample.is_finished().then(|| sample.claim())
}
