//! What a job has to supply: a value for each row.

use super::page::Row;
use crate::base::error::Result;
use crate::grid::{GridRef, Shape};
use crate::solver::{Entry, Limits, Status, Want};

/// Any function of a [`Task`] is one, if it needs no solver.
pub(crate) trait RowJob: Sync {
    type Output: Send + Sync + 'static;

    /// Whether its result lists the grids that lie outside the rows. If not, they get a warning.
    const LISTS_UNREAD: bool = false;

    /// The solver that a dataset's puzzles go through first, if any.
    fn solver(&self, _: Shape) -> Result<Option<SolverChoice>> {
        Ok(None)
    }

    /// Runs on any worker, and on rows in any order.
    fn value(&self, task: Task<'_>) -> Self::Output;

    /// Fills in what is quicker to work out for a whole page at once, given each row's puzzle.
    /// If it is cancelled, it cuts the values off before the first that is unfinished.
    #[inline]
    fn complete<'a>(
        &self,
        _: &mut Vec<Self::Output>,
        _: impl Iterator<Item = Option<GridRef<'a>>>,
    ) {
    }

    /// For a job whose values take long: whether it was cancelled, so that the last may be unfinished.
    #[inline]
    fn is_cancelled(&self) -> bool {
        false
    }
}

impl<T: Send + Sync + 'static, F: Fn(Task<'_>) -> T + Sync> RowJob for F {
    type Output = T;

    fn value(&self, task: Task<'_>) -> T {
        self(task)
    }
}

pub(crate) struct SolverChoice {
    pub(crate) entry: Entry,
    pub(crate) limits: Limits,
    pub(crate) want: Want,
}

/// A row that has no value yet.
pub(crate) struct Task<'a> {
    pub(crate) row: Row<'a, ()>,
    /// What the job's solver found, if the job has one and the row has a puzzle.
    pub(crate) status: Option<Status>,
}
