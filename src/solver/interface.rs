//! What a solver is asked, and what it answers.

use std::time::Duration;

use crate::base::cancel::Cancel;
use crate::grid::GridMut;
use crate::sys::stopwatch::{OwnTime, Stopwatch};

/// A Sudoku solver. Each worker thread gets an instance of its own.
pub trait Solver: Send {
    /// Searches until it has found `limits.solutions` solutions or there are no more, and leaves
    /// the first one in `grid`.
    ///
    /// The grid carries any further rules that it is under: see [`Shape::rules`](crate::Shape::rules).
    ///
    /// The givens never conflict. Nothing can interrupt this call from outside, so a solver that
    /// may run long should watch the other [`Limits`] and return [`Answer::stopped`].
    fn solve(&mut self, grid: GridMut<'_>, limits: &Limits) -> Answer;
}

/// When a search ends. The default is the first solution, with no budget.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Limits {
    /// Stop at this many solutions: 1 to solve, 2 to prove uniqueness.
    pub solutions: u64,
    /// Give up rather than make more calls than this.
    pub max_calls: Option<u64>,
    /// Stop after this long on one puzzle.
    pub timeout: Option<Duration>,
    /// Stop when this is thrown.
    pub cancel: Cancel,
}

impl Limits {
    /// Stops at that many solutions, with no budget.
    pub fn up_to(solutions: u64) -> Self {
        Self { solutions, max_calls: None, timeout: None, cancel: Cancel::new() }
    }
}

impl Default for Limits {
    fn default() -> Self {
        Self::up_to(1)
    }
}

/// Why a search ended before it had its answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Stop {
    /// It reached [`Limits::max_calls`].
    GaveUp,
    /// It reached [`Limits::timeout`].
    Timeout,
    /// [`Limits::cancel`] was thrown.
    Cancelled,
    /// The solver died or panicked.
    Crashed,
    /// An outside solver wrote something that is no answer.
    Garbled,
}

/// The work that a search did. `None` means not counted, which reports show as a blank.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Counters {
    /// Entries into the recursive function: one, plus one for each digit placed by the search.
    pub calls: Option<u64>,
    /// Placements undone.
    pub backtracks: Option<u64>,
    /// The most placements in force at once.
    pub max_depth: Option<u64>,
    /// Validity scans.
    pub checks: Option<u64>,
}

impl Counters {
    pub(crate) fn named(self) -> [(&'static str, Option<u64>); 4] {
        let Self { calls, backtracks, max_depth, checks } = self;
        [("calls", calls), ("backtracks", backtracks), ("max_depth", max_depth), ("checks", checks)]
    }
}

/// The result of one search.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Answer {
    /// The solutions found. Zero proves that there are none, unless the search was stopped.
    pub solutions: u64,
    /// Set if the search ended early.
    pub stopped: Option<Stop>,
    /// The work done.
    pub counters: Counters,
    /// Whether the solver never fills in a grid, so that only its count can be checked.
    pub(crate) is_count_only: bool,
    pub(crate) doubts: Doubts,
    /// Set if the solver had only a part of its work timed.
    pub(crate) time: Option<OwnTime>,
}

/// What is amiss in the figures that an outside solver gave about itself.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Doubts {
    /// It reported more time than the whole round trip took.
    pub(crate) has_impossible_ns: bool,
    /// This answer has a time and its first had none, or the other way round.
    pub(crate) has_irregular_ns: bool,
    /// Its count of calls has wrapped around, and was left out.
    pub(crate) has_wrapped_calls: bool,
}

impl Answer {
    /// A finished search that found that many solutions.
    pub fn found(solutions: u64) -> Self {
        Self { solutions, ..Self::default() }
    }

    /// A search that ended early.
    pub fn stopped(reason: Stop) -> Self {
        Self { stopped: Some(reason), ..Self::default() }
    }

    /// Runs `search` under the benchmark's own clock, and returns an answer with no solutions, for the
    /// solver to fill in. The time of that puzzle is then the time of `search` alone.
    ///
    /// Use it where a solver must convert the grid, or hand it to another thread, and that should not
    /// count. A throughput still includes everything.
    pub fn timed(search: impl FnOnce()) -> Self {
        let mut stopwatch = Stopwatch::new();
        let ((), lap) = stopwatch.time(search);
        Self { time: Some(lap.own_time(stopwatch.has_slept())), ..Self::default() }
    }

    /// Adds the solver's count of its calls.
    pub fn with_calls(mut self, calls: u64) -> Self {
        self.counters.calls = Some(calls);
        self
    }
}
