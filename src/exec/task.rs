//! What a job has to supply: a value for each row.

use super::page::Row;
use crate::base::error::Result;
use crate::grid::{Grid, GridRef, Shape};
use crate::solver::{Entry, Limits, Status, Want};

/// Any function of a [`Task`] is one, if it needs no solver.
pub(crate) trait RowJob: Sync {
    type Output: Send + Sync + 'static;

    /// The solver that a dataset's puzzles go through first, if any.
    fn solver(&self, _: Shape) -> Result<Option<SolverChoice>> {
        Ok(None)
    }

    /// Runs on any worker, and on rows in any order.
    fn value(&self, task: Task<'_>) -> Self::Output;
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
    pub(super) scratch: &'a mut Grid,
}

impl<'a> Task<'a> {
    /// The solution that the row supplies, if any, or why that cannot be read.
    #[inline]
    pub(crate) fn supplied_solution(self) -> Option<Result<GridRef<'a>, String>> {
        let layout = &self.row.content.source.layout;
        let read = self.row.parsed.read_solution(layout, self.scratch.view_mut())?;
        Some(read.map(|()| Grid::view(self.scratch)))
    }
}
