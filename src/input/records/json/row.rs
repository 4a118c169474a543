//! Where the grids lie in a JSON record.

use std::fmt;
use std::sync::Arc;

use super::members::{below, is_container, members, unescape};
use super::plan::{KEY, Plan};
use crate::input::records::cut::{Cut, Field};
use crate::input::records::damage::is_absent;
use crate::input::records::lines::{Cursor, is_comment};
use crate::input::records::notation::Notation;
use crate::input::records::record::{Kind, Reason, Record};

#[derive(Clone, Debug)]
pub(crate) struct Json {
    pub(crate) framing: Framing,
    /// The path of the puzzle, or one path for each cell, or none if a record is a bare grid.
    pub(crate) puzzle: Vec<String>,
    /// Likewise, or none if there are no solutions.
    pub(crate) solution: Vec<String>,
    /// Whether to take a solution under one of the usual keys, if the first records had none.
    pub(crate) expects_solutions: bool,
}

#[derive(Clone, Debug)]
pub(crate) enum Framing {
    /// A record is a line, so a broken one cannot damage the next.
    Lines,
    Document(Arc<Plan>),
    /// A record is an element with this name.
    Xml(String),
}

/// The values that a record has at the paths of the puzzle and of the solution, and elsewhere.
struct Found<'a> {
    puzzle: Vec<Option<&'a [u8]>>,
    solution: Vec<Option<&'a [u8]>>,
    others: Vec<(String, &'a [u8])>,
}

impl Json {
    pub(crate) fn next_line(cursor: &mut Cursor<'_>) -> Option<Record> {
        loop {
            let line = cursor.next_line()?;
            match cursor.text_of(&line).trim_ascii() {
                [] => {}
                text if is_comment(text) => {
                    return Some(line.of_kind(Kind::Skipped(Reason::Comment)));
                }
                _ => return Some(line),
            }
        }
    }

    pub(crate) fn cut<'a>(
        &self,
        notation: Notation<'_>,
        record: &'a [u8],
    ) -> Result<Cut<'a>, String> {
        if self.puzzle.is_empty() {
            return Ok(Cut::of(Field::Text(unescape(record.trim_ascii()))));
        }
        let mut found = Found {
            puzzle: vec![None; self.puzzle.len()],
            solution: vec![None; self.solution.len().max(1)],
            others: Vec::new(),
        };
        self.visit(record, &mut String::new(), notation.least_text(), &mut found)?;
        if let Some(missing) = found.puzzle.iter().position(Option::is_none) {
            return Err(format!("no {:?} key", self.puzzle[missing]));
        }
        let has_solution =
            found.solution.iter().flatten().any(|value| !is_absent(&unescape(value)));
        Ok(Cut {
            puzzle: field(&found.puzzle),
            solution: has_solution.then(|| field(&found.solution)),
            others: found.others.into_iter().map(|(path, value)| (path, value.into())).collect(),
        })
    }

    /// Whether a record has columns besides its grid and the key that it lay under.
    pub(crate) fn has_more_than_grid(&self, record: &[u8]) -> bool {
        let mut has_more = false;
        let _ = members(record, |key, _| {
            has_more |= key != KEY && !self.puzzle.iter().any(|own| own == key)
        });
        has_more && !self.puzzle.is_empty()
    }

    /// `path` is that of `value`, with its last dot.
    fn visit<'a>(
        &self,
        value: &'a [u8],
        path: &mut String,
        least_text: usize,
        found: &mut Found<'a>,
    ) -> Result<(), String> {
        let length = path.len();
        members(value, |key, span| {
            path.truncate(length);
            path.push_str(key);
            let member = &value[span];
            let index_in = |paths: &[String]| paths.iter().position(|known| known == path);
            let mut paths = self.puzzle.iter().chain(&self.solution);
            // Of a key that comes twice, the second is one that nobody reads.
            if let Some(index) =
                index_in(&self.puzzle).filter(|&index| found.puzzle[index].is_none())
            {
                found.puzzle[index] = Some(member);
            } else if let Some(index) = index_in(&self.solution)
                .or_else(|| self.is_late_solution(path, member).then_some(0))
                .filter(|&index| found.solution[index].is_none())
            {
                found.solution[index] = Some(member);
            } else if is_container(member)
                && paths.any(|known| below(known, path).is_some_and(|rest| !rest.is_empty()))
            {
                path.push('.');
                // The member has been checked as a part of its parent.
                let _ = self.visit(member, path, least_text, found);
            } else if member.len() >= least_text {
                found.others.push((path.clone(), member));
            }
        })
    }

    fn is_late_solution(&self, path: &str, value: &[u8]) -> bool {
        self.expects_solutions && matches!(path, "solution" | "answer") && value.len() >= 16
    }
}

fn field<'a>(values: &[Option<&'a [u8]>]) -> Field<'a> {
    let text = |value: &Option<&'a [u8]>| unescape(value.unwrap_or_default());
    match values {
        [only] => Field::Text(text(only)),
        cells => Field::Text(cells.iter().map(text).collect::<Vec<_>>().join(&b',').into()),
    }
}

impl fmt::Display for Json {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match &self.framing {
            Framing::Lines => "JSON Lines",
            Framing::Document(plan) if self.puzzle.is_empty() && plan.opening > 0 => {
                "lists of cells"
            }
            Framing::Document(_) => "JSON",
            Framing::Xml(_) => "XML",
        })?;
        f.write_str(&describe_columns(&self.puzzle, &self.solution))
    }
}

/// Says where the grids are, in words that follow a format's name.
pub(crate) fn describe_columns(puzzle: &[String], solution: &[String]) -> String {
    let describe = |role: &str, names: &[String]| match names {
        [] => String::new(),
        [only] => format!(", {role} in {only:?}"),
        [first, .., last] => format!(", {role} in {first:?} to {last:?}"),
    };
    describe("puzzle", puzzle) + &describe("solution", solution)
}
