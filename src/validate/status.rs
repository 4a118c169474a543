//! The status of a row, and counts of statuses.

use std::collections::BTreeMap;

use serde::Serialize;

use crate::grid::GridRef;
use crate::solver::{Stop, Verdict};

/// What is true of a row's puzzle. Every row has exactly one status.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Status {
    /// It has exactly one solution.
    Unique,
    /// It has more than one solution.
    Multiple,
    /// It has no solution, although no two givens clash.
    Unsolvable,
    /// Two givens clash.
    Conflict,
    /// The row holds no puzzle that can be read.
    Malformed,
    /// The budget ran out before the search ended.
    Undecided,
}

impl Status {
    pub(crate) const ALL: [Self; 6] = [
        Self::Unique,
        Self::Multiple,
        Self::Unsolvable,
        Self::Conflict,
        Self::Malformed,
        Self::Undecided,
    ];

    /// The word for it in files and reports.
    pub fn name(self) -> &'static str {
        ["unique", "multiple", "unsolvable", "conflict", "malformed", "undecided"][self as usize]
    }

    /// The status after a search, or `None` if that was cancelled. A solver leaves a grid with no
    /// solution as it was, and only such a grid can hold a conflict, so only those are examined.
    #[inline]
    pub(crate) fn of<'a>(verdict: Verdict, grid: impl FnOnce() -> GridRef<'a>) -> Option<Self> {
        Some(match (verdict.stopped, verdict.solutions) {
            (Some(Stop::Cancelled), _) => return None,
            (Some(_), _) => Self::Undecided,
            (None, 0) if grid().conflict().is_some() => Self::Conflict,
            (None, 0) => Self::Unsolvable,
            (None, 1) => Self::Unique,
            (None, _) => Self::Multiple,
        })
    }
}

/// How many rows had each status. The six statuses add up to `rows`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Counts {
    /// All rows.
    pub rows: u64,
    /// Rows with [`Status::Unique`].
    pub unique: u64,
    /// Rows with [`Status::Multiple`].
    pub multiple: u64,
    /// Rows with [`Status::Unsolvable`].
    pub unsolvable: u64,
    /// Rows with [`Status::Conflict`].
    pub conflict: u64,
    /// Rows with [`Status::Malformed`].
    pub malformed: u64,
    /// Rows with [`Status::Undecided`].
    pub undecided: u64,
    /// Rows whose supplied solution breaks a rule or a given, or is no full grid.
    pub wrong_solution: u64,
    /// Rows whose supplied solution was checked.
    pub supplied_solutions: u64,
    /// Rows that are unique and have no wrong solution.
    pub good: u64,
    /// For each number of clues, the puzzles that have so many.
    pub clues: BTreeMap<usize, u64>,
}

impl Counts {
    /// The counts of the statuses, in the order of [`Status::ALL`].
    pub(crate) fn statuses(&self) -> [u64; 6] {
        [self.unique, self.multiple, self.unsolvable, self.conflict, self.malformed, self.undecided]
    }

    pub(super) fn add_statuses(&mut self, counts: [u64; 6]) {
        let Self { unique, multiple, unsolvable, conflict, malformed, undecided, .. } = self;
        for (total, count) in
            [unique, multiple, unsolvable, conflict, malformed, undecided].into_iter().zip(counts)
        {
            *total += count;
            self.rows += count;
        }
    }

    pub(super) fn add(&mut self, other: &Self) {
        self.add_statuses(other.statuses());
        self.wrong_solution += other.wrong_solution;
        self.supplied_solutions += other.supplied_solutions;
        self.good += other.good;
        other
            .clues
            .iter()
            .for_each(|(&clues, count)| *self.clues.entry(clues).or_default() += count);
    }
}
