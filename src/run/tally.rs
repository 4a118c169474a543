//! The record of one solver on one dataset. Its size does not grow with the corpus, and the tallies
//! of several shards can be merged.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{EXAMPLES, ExternalFacts, Throughput, Waits};
use crate::base::names::named;
use crate::stats::{Censored, Histogram, Moments, grow_and_add};

/// How many unfinished puzzles a tally lists.
pub(crate) const LISTED_UNFINISHED: usize = 1000;

/// How one solver's attempt at one puzzle ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Outcome {
    /// It gave a solution that keeps the rules and the givens.
    Solved,
    /// It said that there is no solution, and no other solver found one.
    Unsolvable,
    /// It reached the call budget.
    GaveUp,
    /// It reached the time limit.
    Timeout,
    /// Its grid, its count of solutions or its claim that there is none was false.
    Wrong,
    /// It died or panicked.
    Crashed,
}

named!(Outcome, "outcomes":
    Solved = "solved", Unsolvable = "unsolvable", GaveUp = "gave_up", Timeout = "timeout",
    Wrong = "wrong", Crashed = "crashed",
);

impl Outcome {
    /// Whether the solver reached a right answer.
    pub(crate) fn is_finished(self) -> bool {
        matches!(self, Self::Solved | Self::Unsolvable)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Outcomes {
    pub(crate) solved: u64,
    pub(crate) unsolvable: u64,
    pub(crate) gave_up: u64,
    pub(crate) timeout: u64,
    pub(crate) wrong: u64,
    pub(crate) crashed: u64,
}

impl Outcomes {
    pub(crate) fn slot(&mut self, outcome: Outcome) -> &mut u64 {
        match outcome {
            Outcome::Solved => &mut self.solved,
            Outcome::Unsolvable => &mut self.unsolvable,
            Outcome::GaveUp => &mut self.gave_up,
            Outcome::Timeout => &mut self.timeout,
            Outcome::Wrong => &mut self.wrong,
            Outcome::Crashed => &mut self.crashed,
        }
    }

    pub(crate) fn of(mut self, outcome: Outcome) -> u64 {
        *self.slot(outcome)
    }

    pub(crate) fn total(self) -> u64 {
        Outcome::ALL.into_iter().map(|outcome| self.of(outcome)).sum()
    }

    pub(crate) fn finished(self) -> u64 {
        self.solved + self.unsolvable
    }

    /// The puzzles that ran out of calls or of time. Their true cost is unknown, or *censored*.
    pub(crate) fn censored(self) -> u64 {
        self.gave_up + self.timeout
    }
}

/// Wrong answers and crashes are counted in `outcomes`, but are left out of all times and counters.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Tally {
    pub(crate) solver: String,
    pub(crate) outcomes: Outcomes,
    /// Claims of no solution or of uniqueness that the referee could not settle within its budget.
    pub(crate) unchecked: u64,
    /// A sum of hashes of the finished puzzles' positions, which tells whether two runs finished
    /// the same ones.
    pub(crate) finished_hash: u32,
    /// The positions of the first puzzles that were not finished, in rising order.
    pub(crate) unfinished: Vec<u64>,
    pub(crate) time_ns: Censored,
    pub(crate) calls: Censored,
    pub(crate) total_backtracks: Option<u64>,
    pub(crate) total_checks: Option<u64>,
    pub(crate) max_depth: Option<u64>,
    /// The logarithms of the finished puzzles' times.
    pub(crate) log_ns: Moments,
    /// The total time of each repeat, over the puzzles that were answered in every repeat. This is
    /// taken before answers are checked against each other, and only shows how much repeats vary.
    pub(crate) repeat_ns: Vec<u64>,
    pub(crate) by_clues: BTreeMap<u16, Cost>,
    /// Puzzles grouped by their calls. The key is the number of binary digits in the count.
    pub(crate) by_calls: BTreeMap<u16, Cost>,
    pub(crate) slowest: Vec<Case>,
    /// The times of solves that were probably interrupted: they took under half as long when
    /// retimed.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) interrupted_ns: Option<Histogram>,
    /// The waiting for a core during the puzzles that were timed one by one.
    #[serde(default, skip_serializing_if = "Waits::is_empty")]
    pub(crate) waits: Waits,
    /// The first wrong answers and crashes.
    pub(crate) faults: Vec<Case>,
    /// One for each thread count measured, in rising order.
    pub(crate) throughput: Vec<Throughput>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) outside: Option<ExternalFacts>,
}

/// Sums over a group of timed puzzles.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Cost {
    pub(crate) puzzles: u64,
    pub(crate) ns: u64,
    pub(crate) calls: u64,
}

impl Cost {
    pub(crate) fn add(&mut self, other: Self) {
        self.puzzles += other.puzzles;
        self.ns = self.ns.saturating_add(other.ns);
        self.calls = self.calls.saturating_add(other.calls);
    }
}

/// A puzzle that a report shows as an example: a slow one, a wrong answer or a crash.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Case {
    pub(crate) line: u64,
    /// The puzzle as the solver got it. In a shuffled run, that is an isomorph of the row's.
    pub(crate) puzzle: String,
    pub(crate) outcome: Outcome,
    pub(crate) ns: Option<u64>,
    pub(crate) calls: Option<u64>,
    /// The least of `ns` and of what the puzzle took when it was timed again.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) confirmed_ns: Option<u64>,
}

impl Case {
    /// The time that ranks it among the slowest.
    pub(crate) fn own_ns(&self) -> Option<u64> {
        self.confirmed_ns.or(self.ns)
    }
}

impl Tally {
    /// Adds the optional counters of one puzzle, or the totals of many.
    pub(crate) fn add_counters(
        &mut self,
        backtracks: Option<u64>,
        checks: Option<u64>,
        depth: Option<u64>,
    ) {
        for (total, more) in
            [(&mut self.total_backtracks, backtracks), (&mut self.total_checks, checks)]
        {
            *total = more.map(|more| total.unwrap_or(0).saturating_add(more)).or(*total);
        }
        self.max_depth = self.max_depth.max(depth);
    }

    pub(crate) fn add_repeats(&mut self, ns: &[u64]) {
        grow_and_add(&mut self.repeat_ns, ns);
    }

    pub(crate) fn add_throughput(&mut self, more: &Throughput) {
        match self.throughput.iter_mut().find(|known| known.threads == more.threads) {
            Some(known) => known.merge(more),
            None => self.throughput.push(more.clone()),
        }
    }

    /// Whether the solver gave counts of solutions and no grids.
    pub(crate) fn only_counts(&self) -> bool {
        self.outside.as_ref().is_some_and(|outside| outside.counts_only > 0)
    }

    /// Whether some of its counts of calls were left out, so that their sum means nothing.
    pub(crate) fn lacks_some_calls(&self) -> bool {
        self.outside.as_ref().is_some_and(|outside| outside.wrapped_calls > 0)
    }

    pub(crate) fn gave_grids(&self) -> bool {
        self.outcomes.solved > 0 && !self.only_counts()
    }

    pub(crate) fn peak_memory(&self) -> Option<u64> {
        self.outside.as_ref()?.peak_memory_bytes
    }

    /// Whether the record proves that the puzzle at a position was finished.
    fn surely_finished(&self, position: u64) -> bool {
        let is_listed_whole = self.unfinished.len() < LISTED_UNFINISHED;
        self.unfinished
            .binary_search(&position)
            .is_err_and(|at| is_listed_whole || at < self.unfinished.len())
    }

    /// At least how many puzzles every one of `ours` finished and none of `theirs` did.
    pub(crate) fn finished_alone(ours: &[&Self], theirs: &[&Self]) -> u64 {
        let finished = |tally: &&Self| tally.outcomes.finished();
        let (Some(least), Some(most)) =
            (ours.iter().map(finished).min(), theirs.iter().map(finished).max())
        else {
            return 0;
        };
        let is_ours_alone = |&&position: &&u64| {
            ours.iter().all(|tally| tally.surely_finished(position))
                && theirs.iter().all(|tally| tally.unfinished.binary_search(&position).is_ok())
        };
        // The lists of unfinished puzzles are capped, and past them only the counts can tell.
        let listed = theirs[0].unfinished.iter().filter(is_ours_alone).count() as u64;
        listed.max(least.saturating_sub(most))
    }

    pub(crate) fn finished_the_same_as(&self, other: &Self) -> bool {
        self.finished_hash == other.finished_hash
    }

    pub(crate) fn add_slow(&mut self, case: Case) {
        let place = self.slowest.partition_point(|slower| slower.own_ns() >= case.own_ns());
        self.slowest.insert(place, case);
        self.slowest.truncate(EXAMPLES);
    }

    /// Whether most solves at or above the quantile `q` were probably interrupted, and not really
    /// slow.
    pub(crate) fn is_mostly_interruption(&self, q: f64) -> bool {
        let (all, Some(interrupted)) = (self.time_ns.all(), &self.interrupted_ns) else {
            return false;
        };
        let from = |histogram: &Histogram, ns| histogram.count_between(ns, u64::MAX);
        all.quantile(q).is_some_and(|ns| 2 * from(interrupted, ns) > from(&all, ns))
    }

    pub(super) fn merge(&mut self, other: &Self) {
        Outcome::ALL
            .into_iter()
            .for_each(|outcome| *self.outcomes.slot(outcome) += other.outcomes.of(outcome));
        self.unchecked += other.unchecked;
        self.finished_hash = self.finished_hash.wrapping_add(other.finished_hash);
        self.unfinished.extend_from_slice(&other.unfinished);
        self.unfinished.sort_unstable();
        self.unfinished.truncate(LISTED_UNFINISHED);
        self.time_ns.merge(&other.time_ns);
        self.calls.merge(&other.calls);
        self.add_counters(other.total_backtracks, other.total_checks, other.max_depth);
        self.log_ns.merge(&other.log_ns);
        self.add_repeats(&other.repeat_ns);
        self.waits.merge(&other.waits);
        for (ours, theirs) in
            [(&mut self.by_clues, &other.by_clues), (&mut self.by_calls, &other.by_calls)]
        {
            theirs.iter().for_each(|(&key, &cost)| ours.entry(key).or_default().add(cost));
        }
        other.slowest.iter().for_each(|case| self.add_slow(case.clone()));
        self.faults.extend_from_slice(&other.faults);
        self.faults.sort_by_key(|case| case.line);
        self.faults.truncate(EXAMPLES);
        other.throughput.iter().for_each(|more| self.add_throughput(more));
        if let Some(interrupted) = &other.interrupted_ns {
            self.interrupted_ns.get_or_insert_default().merge(interrupted);
        }
        if let Some(outside) = &other.outside {
            self.outside.get_or_insert_default().merge(outside);
        }
    }

    /// Whether it gave a wrong answer or crashed.
    pub(crate) fn has_faults(&self) -> bool {
        self.outcomes.wrong + self.outcomes.crashed > 0
    }

    /// The PAR-2 score of solver contests: the mean time, with twice the limit for each unfinished
    /// puzzle.
    pub(crate) fn par2(&self, timeout_ns: Option<u64>) -> Option<f64> {
        let unfinished = (self.outcomes.total() - self.outcomes.finished()) as f64;
        let charged = self.time_ns.finished.sum() as f64 + 2.0 * timeout_ns? as f64 * unfinished;
        (self.time_ns.count() > 0).then(|| charged / self.outcomes.total() as f64)
    }
}
