//! What is wrong, in words.

use std::borrow::Cow;
use std::fmt;

use serde::Serialize;

use super::Checked;
use crate::base::options::{MAX_CALLS, TIMEOUT};
use crate::exec::{Page, Row};
use crate::grid::cell_name;
use crate::input::UnreadGrid;
use crate::output::{Field, Fields, Value};
use crate::solver::{Difference, Limits, Status, difference};

/// A row that is not good, or a grid that lies where no row is read.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Finding {
    /// The file or archive member.
    pub file: String,
    /// The physical line where the row starts, counted from 1.
    pub line: u64,
    /// The status of its puzzle. An unread grid is `malformed`.
    pub status: Status,
    /// Whether it supplies a wrong solution.
    pub wrong_solution: bool,
    /// All that is wrong with it, for people.
    pub cause: String,
    /// Which row it is, if others start on the same line, as in `record 63`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub place: Option<String>,
}

/// The kinds of finding. A row can be of two: its puzzle's status, and a wrong solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Defect {
    Status(Status),
    WrongSolution,
    UnreadGrid,
}

/// Writes `file:line: cause`, with any place before the cause.
impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let place = self.place.as_ref().map_or(String::new(), |place| format!("{place}: "));
        write!(f, "{}:{}: {place}{}", self.file, self.line, self.cause)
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
            place: self.place(),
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
            (Ok(puzzle), Status::Multiple) => {
                let limits = Limits::for_propagate(puzzle.shape(), None, None);
                let example = |Difference { cell, digits }| {
                    let [a, b] = digits.map(|digit| self.alphabet().word(digit));
                    format!(": {} can be {a} or {b}", cell_name(puzzle.shape(), cell))
                };
                let example = difference(puzzle, &limits).map(example).unwrap_or_default();
                format!("multiple solutions{example}").into()
            }
            (Ok(puzzle), Status::Unsolvable) => {
                let reason = puzzle.flaw_in_givens().map(|flaw| format!(": {flaw}"));
                format!("unsolvable{}", reason.unwrap_or_default()).into()
            }
            (_, Status::Undecided) => {
                format!("undecided: the budget ran out; raise {MAX_CALLS} or {TIMEOUT}").into()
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

fn unread_grids(page: &Page<Checked>) -> impl Iterator<Item = Finding> {
    page.parsed().unread.iter().map(|UnreadGrid { line, cause }| Finding {
        file: page.file().into(),
        line: *line,
        status: Status::Malformed,
        wrong_solution: false,
        cause: cause.clone(),
        place: None,
    })
}

/// The first findings of one kind in a page.
pub(super) fn of_kind(page: &Page<Checked>, defect: Defect, most: usize) -> Vec<Finding> {
    let has_it = |row: &Row<'_, Checked>| match defect {
        Defect::Status(status) => row.value().status == status,
        Defect::WrongSolution | Defect::UnreadGrid => row.value().has_wrong_solution(),
    };
    match defect {
        Defect::UnreadGrid => unread_grids(page).take(most).collect(),
        _ => page.rows().filter(has_it).take(most).filter_map(|row| row.finding()).collect(),
    }
}

/// The first findings of a page, in the order of their lines.
pub(super) fn findings(page: &Page<Checked>, most: usize) -> Vec<Finding> {
    let mut findings: Vec<Finding> =
        page.rows().filter_map(|row| row.finding()).take(most).collect();
    findings.extend(unread_grids(page).take(most));
    findings.sort_by_key(|finding| finding.line);
    findings.truncate(most);
    findings
}

pub(super) const COLUMNS: &[&str] = &["file", "line", "status", "wrong_solution", "cause", "place"];

impl Fields for Finding {
    fn fields(&self) -> impl AsRef<[Field<'_>]> {
        [
            ("file", Value::text(&self.file)),
            ("line", Value::Count(self.line)),
            ("status", Value::verbatim(self.status.name())),
            ("wrong_solution", Value::Flag(self.wrong_solution)),
            ("cause", Value::text(&self.cause)),
            ("place", Value::text(self.place.as_deref().unwrap_or_default())),
        ]
    }
}
