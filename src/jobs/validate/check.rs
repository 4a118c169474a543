//! What validation finds about one row.

use std::borrow::Cow;
use std::fmt;

use serde::Serialize;

use super::Options;
use crate::base::error::Result;
use crate::exec::{Row, RowJob, SolverChoice, Task};
use crate::grid::Shape;
use crate::output::{Field, Fields, Value};
use crate::solver::{Entry, Status, Want};

/// What is true of a row. [`Row::finding`] puts it into words.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Checked {
    /// The status of its puzzle.
    pub status: Status,
    /// Whether it supplies a solution, which was then checked.
    pub supplies_solution: bool,
    pub(super) clues: Option<u16>,
    /// What is wrong with that solution.
    flaw: Option<Box<str>>,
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

    fn solver(&self, shape: Shape) -> Result<Option<SolverChoice>> {
        let entry = Entry::best_for(shape, self.0.max_calls)?;
        let limits = entry.limits(shape, self.0.max_calls, self.0.timeout, 2);
        Ok(Some(SolverChoice { entry, limits, want: Want::Counts }))
    }

    #[inline]
    fn value(&self, task: Task<'_>) -> Checked {
        let status = task.status.unwrap_or(Status::Malformed);
        let Ok(puzzle) = task.row.puzzle() else {
            return Checked { status, supplies_solution: false, clues: None, flaw: None };
        };
        let supplied = task.supplied_solution();
        let supplies_solution = supplied.is_some();
        let flaw = match supplied {
            Some(Ok(grid)) => grid.check_solves(&puzzle).err().map(|flaw| flaw.to_string().into()),
            Some(Err(cause)) => Some(cause.into()),
            None => None,
        };
        Checked { status, supplies_solution, clues: Some(puzzle.clues() as u16), flaw }
    }
}

/// A row that is not good.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Finding {
    /// The dataset.
    pub file: String,
    /// The physical line where the row starts, counted from 1.
    pub line: u64,
    /// The status of its puzzle.
    pub status: Status,
    /// Whether it supplies a wrong solution.
    pub wrong_solution: bool,
    /// All that is wrong with it, for people.
    pub cause: String,
}

/// Writes `file:line: cause`.
impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}: {}", self.file, self.line, self.cause)
    }
}

impl Row<'_, Checked> {
    /// What is wrong with the row, unless it is good.
    pub fn finding(&self) -> Option<Finding> {
        let checked = self.value();
        (!checked.is_good()).then(|| Finding {
            file: self.file().into(),
            line: self.line(),
            status: checked.status,
            wrong_solution: checked.has_wrong_solution(),
            cause: self.cause().into(),
        })
    }

    fn cause(&self) -> Cow<'_, str> {
        let of_puzzle: Cow<'_, str> = match (self.puzzle(), self.value().status) {
            (Err(fault), _) => fault.into(),
            (Ok(puzzle), Status::Conflict) => puzzle
                .conflict()
                .map(|conflict| format!("conflict: {conflict}"))
                .unwrap_or_default()
                .into(),
            (_, Status::Multiple) => "multiple solutions".into(),
            (_, Status::Unsolvable) => "unsolvable".into(),
            (_, Status::Undecided) => {
                "undecided: the budget ran out; raise --max-calls or --timeout".into()
            }
            (_, Status::Unique | Status::Malformed) => "".into(),
        };
        match &self.value().flaw {
            None => of_puzzle,
            Some(flaw) if of_puzzle.is_empty() => format!("wrong solution: {flaw}").into(),
            Some(flaw) => format!("{of_puzzle}; wrong solution: {flaw}").into(),
        }
    }
}

pub(super) const COLUMNS: &[&str] = &["file", "line", "status", "wrong_solution", "cause"];

impl Fields for Row<'_, Checked> {
    fn fields(&self) -> impl AsRef<[Field<'_>]> {
        [
            ("file", Value::text(self.file())),
            ("line", Value::Count(self.line())),
            ("status", Value::verbatim(self.value().status.name())),
            ("wrong_solution", Value::Flag(self.value().has_wrong_solution())),
            ("cause", Value::Text(self.cause())),
        ]
    }
}
