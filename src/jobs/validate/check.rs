//! What validation finds about one row.

use super::Options;
use crate::base::error::Result;
use crate::exec::{RowJob, SolverChoice, Task};
use crate::grid::Shape;
use crate::solver::{Entry, Status, Want};

/// What is true of a row. [`Row::finding`](crate::Row::finding) puts it into words.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Checked {
    /// The status of its puzzle.
    pub status: Status,
    /// Whether it supplies a solution, which was then checked.
    pub supplies_solution: bool,
    pub(super) clues: Option<u16>,
    /// Whether its puzzle has no blank.
    pub(super) is_full: bool,
    /// What is wrong with that solution.
    pub(super) flaw: Option<Box<str>>,
}

impl Checked {
    /// Whether its supplied solution breaks a rule or a given, or is no full grid.
    pub fn has_wrong_solution(&self) -> bool {
        self.flaw.is_some()
    }

    /// Whether it is unique, and has no wrong solution.
    pub fn is_good(&self) -> bool {
        self.status == Status::Unique && !self.has_wrong_solution()
    }
}

pub(super) struct Check<'a>(pub(super) &'a Options);

impl RowJob for Check<'_> {
    type Output = Checked;

    const LISTS_UNREAD: bool = true;

    fn solver(&self, shape: Shape) -> Result<Option<SolverChoice>> {
        let entry = Entry::best_for(shape, self.0.max_calls)?;
        let limits = entry.limits(shape, self.0.max_calls, self.0.timeout, 2);
        Ok(Some(SolverChoice { entry, limits, want: Want::Counts }))
    }

    #[inline]
    fn value(&self, task: Task<'_>) -> Checked {
        let status = task.status.unwrap_or(Status::Malformed);
        let Ok(puzzle) = task.row.puzzle() else {
            return Checked {
                status,
                supplies_solution: false,
                clues: None,
                is_full: false,
                flaw: None,
            };
        };
        let (supplies_solution, flaw) = match task.row.supplied_solutions() {
            Ok(mut grids) => {
                let supplies_solution = grids.len() > 0;
                let flaw = grids.find_map(|grid| grid.check_solves(&puzzle).err());
                (supplies_solution, flaw.map(|flaw| flaw.to_string().into()))
            }
            Err(cause) => (true, Some(cause.into())),
        };
        let clues = puzzle.clues();
        let is_full = clues == puzzle.cells().len();
        Checked { status, supplies_solution, clues: Some(clues as u16), is_full, flaw }
    }
}
