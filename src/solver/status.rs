//! What a search says about a row.

use serde::Serialize;

use super::{SolutionCount, Stop};
use crate::base::names::named;
use crate::grid::GridRef;

/// What is true of a row's puzzle. Every row has exactly one status.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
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

named!(Status, "statuses":
    Unique = "unique", Multiple = "multiple", Unsolvable = "unsolvable", Conflict = "conflict",
    Malformed = "malformed", Undecided = "undecided",
);

impl Status {
    /// What it means, in a sentence.
    pub(crate) fn meaning(self) -> &'static str {
        match self {
            Self::Unique => "It has exactly one solution.",
            Self::Multiple => "It has more than one solution.",
            Self::Unsolvable => "It has no solution, though no two clues clash.",
            Self::Conflict => "Two equal clues are in cells that must differ.",
            Self::Malformed => "The row could not be read as a puzzle.",
            Self::Undecided => "The search was stopped before it could tell.",
        }
    }

    /// The status after a search, or `None` if that was cancelled. A solver leaves a grid with no
    /// solution as it was, and only such a grid can hold a conflict, so only those are examined.
    #[inline]
    pub(crate) fn of<'a>(count: SolutionCount, grid: impl FnOnce() -> GridRef<'a>) -> Option<Self> {
        Some(match (count.stopped, count.solutions) {
            (Some(Stop::Cancelled), _) => return None,
            (Some(_), _) => Self::Undecided,
            (None, 0) if grid().conflict().is_some() => Self::Conflict,
            (None, 0) => Self::Unsolvable,
            (None, 1) => Self::Unique,
            (None, _) => Self::Multiple,
        })
    }
}
