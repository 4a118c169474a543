//! Where the grids lie in a JSON record.

use std::sync::Arc;

use super::members::{below, is_container, members, unescape, walk};
use super::plan::{KEY, Plan};
use crate::grid::damage::is_absent;
use crate::grid::{MIN_CELLS, Notation};
use crate::input::records::{GridField, Kind, Reason, Record, RowFields, TextCursor, is_comment};

/// The keys under which a solution is taken even if the first records have none.
pub(crate) const LATE_SOLUTION_KEYS: [&str; 2] = ["solution", "answer"];

#[derive(Clone)]
pub(crate) struct Json {
    pub(crate) framing: Framing,
    /// The path of the puzzle, or one path for each cell, or none if a record is a bare grid.
    pub(crate) puzzle: Vec<String>,
    /// The same for the solution. It is empty if there are no solutions.
    pub(crate) solution: Vec<String>,
    /// Whether to take a solution under one of the usual keys, if the first records had none.
    pub(crate) expects_solutions: bool,
}

#[derive(Clone)]
pub(crate) enum Framing {
    /// A record is a line, so a broken one cannot damage the next.
    Lines,
    Document(Arc<Plan>),
    /// A record is an element with this name.
    Xml(String),
}

impl Json {
    pub(crate) fn next_line(cursor: &mut TextCursor<'_>) -> Option<Record> {
        let all = *cursor;
        let has_text = |line: &Record| !all.text_of(line).trim_ascii().is_empty();
        let line = std::iter::from_fn(|| cursor.next_line()).find(has_text)?;
        let is_skipped = is_comment(all.text_of(&line));
        Some(if is_skipped { line.of_kind(Kind::Skipped(Reason::Comment)) } else { line })
    }

    pub(crate) fn cut<'a>(
        &self,
        notation: Notation<'_>,
        record: &'a [u8],
        may_lack_puzzle: bool,
    ) -> Result<RowFields<'a>, String> {
        if self.puzzle.is_empty() {
            return Ok(RowFields::of(GridField::Text(unescape(record.trim_ascii()))));
        }
        let (mut puzzle, mut others) = (vec![None; self.puzzle.len()], Vec::new());
        let mut solution = vec![None; self.solution.len().max(1)];
        walk(record, &mut String::new(), &mut |path, member| {
            let index_in = |paths: &[String]| paths.iter().position(|known| known == path);
            let in_solution =
                || index_in(&self.solution).or(self.is_late_solution(path, member).then_some(0));
            let is_inside =
                |known: &String| below(known, path).is_some_and(|rest| !rest.is_empty());
            // If a key comes twice, the first value is read, and the second is another column.
            if let Some(index) = index_in(&self.puzzle).filter(|&index| puzzle[index].is_none()) {
                puzzle[index] = Some(member);
            } else if let Some(index) = in_solution().filter(|&index| solution[index].is_none()) {
                solution[index] = Some(member);
            } else if is_container(member)
                && self.puzzle.iter().chain(&self.solution).any(is_inside)
            {
                return true;
            } else if member.len() >= notation.least_text() {
                others.push((path.into(), member.into()));
            }
            false
        })?;
        if let Some(missing) = puzzle.iter().position(Option::is_none).filter(|_| !may_lack_puzzle)
        {
            return Err(format!("no {:?} key", self.puzzle[missing]));
        }
        let has_solution = solution.iter().flatten().any(|value| !is_absent(&unescape(value)));
        let (puzzle, solution) = (field(&puzzle), has_solution.then(|| field(&solution)));
        Ok(RowFields { puzzle, solution, others })
    }

    /// Whether a record has columns besides its grid and the key that it lay under.
    pub(crate) fn has_more_than_grid(&self, record: &[u8]) -> bool {
        let mut has_more = false;
        let _ = members(record, |key, _| {
            has_more |= key != KEY && !self.puzzle.iter().any(|own| own == key)
        });
        has_more && !self.puzzle.is_empty()
    }

    fn is_late_solution(&self, path: &str, value: &[u8]) -> bool {
        self.expects_solutions && LATE_SOLUTION_KEYS.contains(&path) && value.len() >= MIN_CELLS
    }

    /// Describes the form in a phrase. `noun` is what its grids are called, such as `puzzle`.
    pub(crate) fn describe(&self, noun: &str) -> String {
        let format = match &self.framing {
            Framing::Lines => "JSON Lines",
            Framing::Document(plan) if self.puzzle.is_empty() && plan.list_depth > 0 => {
                "lists of cells"
            }
            Framing::Document(_) => "JSON",
            Framing::Xml(_) => "XML",
        };
        format.to_owned() + &describe_columns(noun, &self.puzzle, &self.solution)
    }
}

fn field<'a>(values: &[Option<&'a [u8]>]) -> GridField<'a> {
    let text = |value: &Option<&'a [u8]>| unescape(value.unwrap_or_default());
    match values {
        [only] => GridField::Text(text(only)),
        cells => GridField::Text(cells.iter().map(text).collect::<Vec<_>>().join(&b',').into()),
    }
}

/// Says where the grids are, in words that follow a format's name.
pub(crate) fn describe_columns(noun: &str, puzzle: &[String], solution: &[String]) -> String {
    let describe = |role: &str, names: &[String]| match names {
        [] => String::new(),
        [only] => format!(", {role} in {only:?}"),
        [first, .., last] => format!(", {role} in {first:?} to {last:?}"),
    };
    describe(noun, puzzle) + &describe("solution", solution)
}
