//! One solver's result on one puzzle, over all its repeats.

use std::time::Duration;

use super::nanoseconds;
use crate::grid::GridRef;
use crate::run::Outcome;
use crate::solver::{Answer, Counters, Doubts, Stop};
use crate::sys::stopwatch::OwnTime;

#[derive(Clone, Copy, Default)]
pub(super) struct Sample {
    /// `None` until the solver has had the puzzle, and if it was cancelled.
    pub(super) outcome: Option<Outcome>,
    /// Whether it claimed more than one solution.
    pub(super) claims_several: bool,
    /// Whether a claim could not be checked.
    pub(super) is_unchecked: bool,
    /// Whether it gave a count of solutions and no grid.
    pub(super) is_count_only: bool,
    pub(super) doubts: Doubts,
    /// If the puzzle was timed alone, the mean over the repeats, or the time of one that was
    /// stopped.
    pub(super) ns: Option<u64>,
    /// How long it waited for a core, summed over all repeats and retries. This is not part of
    /// `ns`.
    pub(super) waited_ns: u64,
    /// Whether `ns` may include waiting for a core that could not be measured.
    pub(super) is_uncorrected: bool,
    pub(super) counters: Counters,
}

impl Sample {
    /// Checks an answer's grid against the rules. Answers with no grid to check are left to
    /// `judge`.
    #[inline]
    pub(super) fn of(answer: &Answer, puzzle: GridRef<'_>, grid: GridRef<'_>) -> Self {
        let outcome = match answer.stopped {
            Some(Stop::Cancelled) => None,
            Some(Stop::GaveUp) => Some(Outcome::GaveUp),
            Some(Stop::Timeout) => Some(Outcome::Timeout),
            Some(Stop::Crashed) => Some(Outcome::Crashed),
            Some(Stop::Garbled) => Some(Outcome::Wrong),
            None if answer.solutions == 0 => Some(Outcome::Unsolvable),
            None if answer.is_count_only || grid.check_solves(&puzzle).is_ok() => {
                Some(Outcome::Solved)
            }
            None => Some(Outcome::Wrong),
        };
        Self {
            outcome,
            claims_several: answer.solutions > 1,
            is_count_only: answer.is_count_only,
            doubts: answer.doubts,
            counters: answer.counters,
            ..Self::default()
        }
    }

    /// Adds the time. Solvers look at the clock only now and then, so an answer may come after the
    /// `timeout`. That counts as a timeout too, and keeps its real time.
    #[inline]
    pub(super) fn with_time(self, own: OwnTime, timeout: Option<Duration>) -> Self {
        let is_late = self.is_finished() && timeout.is_some_and(|timeout| own.time > timeout);
        // A solve that was stopped is only known to need more than the limit, so that is its time.
        let cap = timeout.filter(|_| self.outcome == Some(Outcome::Timeout));
        Self {
            outcome: if is_late { Some(Outcome::Timeout) } else { self.outcome },
            ns: Some(nanoseconds(cap.map_or(own.time, |cap| cap.min(own.time)))),
            waited_ns: nanoseconds(own.removed),
            is_uncorrected: own.is_uncorrected,
            ..self
        }
    }

    /// Takes a retry's time, or the whole retry if this try was unfinished. If the two gave
    /// different answers, the sample becomes wrong.
    pub(super) fn replace_by(&mut self, retry: Self) {
        let waited_ns = self.waited_ns.saturating_add(retry.waited_ns);
        if retry.outcome.is_none() {
            return;
        } else if self.is_finished() {
            self.update(retry);
            self.ns = retry.ns;
        } else {
            *self = retry;
        }
        self.waited_ns = waited_ns;
    }

    pub(super) fn is_finished(&self) -> bool {
        self.outcome.is_some_and(Outcome::is_finished)
    }

    pub(super) fn is_out_of_budget(&self) -> bool {
        matches!(self.outcome, Some(Outcome::GaveUp | Outcome::Timeout))
    }

    pub(super) fn is_fault(&self) -> bool {
        matches!(self.outcome, Some(Outcome::Wrong | Outcome::Crashed))
    }

    /// Whether it proves that the puzzle has a solution.
    pub(super) fn has_verified_grid(&self) -> bool {
        self.outcome == Some(Outcome::Solved) && !self.is_count_only
    }

    /// What a finished sample says about the number of solutions: 0, 1, or 2 for more.
    pub(super) fn claim(&self) -> u64 {
        u64::from(self.outcome == Some(Outcome::Solved)) + u64::from(self.claims_several)
    }

    /// Adds one more repeat. A puzzle counts as finished only if every repeat finished it. If two
    /// repeats give different answers, one of them was wrong, and so the sample is.
    #[inline]
    pub(super) fn update(&mut self, next: Self) {
        match self.outcome {
            None => *self = next,
            Some(_) if !self.is_finished() => {}
            Some(_) if !next.is_finished() => *self = Self { ns: next.ns.or(self.ns), ..next },
            Some(_) if next.claim() != self.claim() => self.outcome = Some(Outcome::Wrong),
            Some(_) => {
                self.waited_ns = self.waited_ns.saturating_add(next.waited_ns);
                self.is_uncorrected |= next.is_uncorrected;
                self.doubts.has_impossible_ns |= next.doubts.has_impossible_ns;
                self.doubts.has_irregular_ns |= next.doubts.has_irregular_ns;
            }
        }
    }
}
