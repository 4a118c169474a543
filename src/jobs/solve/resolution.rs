//! What became of a row that was to be solved.

use crate::exec::{Page, Row};
use crate::grid::GridRef;
use crate::output::{Encoder, Field, Fields, Value, WithRules};
use crate::solver::Status;

/// Whether a row has a solution to show, and if not, why.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Resolution {
    /// [`Row::solution`] has it, checked against the rules and the givens.
    Solved,
    /// There is none to show, as its status says.
    Unsolved(Status),
    /// The solver's grid failed the check.
    Wrong,
}

impl Resolution {
    /// `grids` is the puzzle and what the solver left of it. A grid is verified before it is shown.
    #[inline]
    pub(super) fn of(status: Status, grids: Option<(GridRef<'_>, GridRef<'_>)>) -> Self {
        match (status, grids) {
            (Status::Unique, Some((puzzle, grid))) if grid.check_solves(&puzzle).is_ok() => {
                Self::Solved
            }
            (Status::Unique, _) => Self::Wrong,
            _ => Self::Unsolved(status),
        }
    }

    /// The word for it in files.
    pub fn name(self) -> &'static str {
        match self {
            Self::Solved => "solved",
            Self::Unsolved(status) => status.name(),
            Self::Wrong => "wrong",
        }
    }
}

impl<'a> Row<'a, Resolution> {
    /// The row's solution, if it was solved.
    #[inline]
    pub fn solution(&self) -> Option<GridRef<'a>> {
        self.solved().filter(|_| *self.value() == Resolution::Solved)
    }
}

pub(crate) const COLUMNS: &[&str] = &["puzzle", "solution", "status"];

pub(crate) fn encode(page: &Page<Resolution>, out: &mut Encoder<'_>) {
    match page.layout().rules.set {
        rules if rules.is_per_puzzle() => {
            page.rows().for_each(|row| {
                out.add(&WithRules { row: &row, rules, puzzle: row.puzzle().ok() })
            });
        }
        _ => page.rows().for_each(|row| out.add(&row)),
    }
}

impl Fields for Row<'_, Resolution> {
    #[inline]
    fn fields(&self) -> impl AsRef<[Field<'_>]> {
        [
            ("file", Value::text(self.file())),
            ("line", Value::Count(self.line())),
            ("puzzle", Value::puzzle(self.puzzle().ok(), self.alphabet())),
            ("solution", Value::grid(self.solution(), self.alphabet())),
            ("status", Value::verbatim(self.value().name())),
        ]
    }

    #[inline]
    fn headline(&self) -> Value<'_> {
        match self.solution() {
            Some(solution) => Value::Grid(solution, self.alphabet()),
            None => Value::verbatim(self.value().name()),
        }
    }
}
