//! Puzzles from one file, with their solutions row by row from another.

use super::chunk::{Chunk, Records};
use super::layout::Layout;
use super::record::{Kind, Record};
use crate::base::error::{Error, Result};
use crate::base::text::counted;

pub(crate) struct Beside<'a> {
    puzzles: Box<dyn Records + 'a>,
    solutions: Box<dyn Records + 'a>,
    /// Of the puzzles' file and of the solutions'.
    names: [String; 2],
    /// The solutions that have been read, and the index of the next.
    held: (Chunk, usize),
    paired: u64,
}

impl<'a> Beside<'a> {
    pub(crate) fn new(
        puzzles: Box<dyn Records + 'a>,
        solutions: Box<dyn Records + 'a>,
        names: [String; 2],
    ) -> Self {
        Self { puzzles, solutions, names, held: Default::default(), paired: 0 }
    }

    fn next_solution(&mut self, layout: &Layout) -> Result<Option<&[u8]>> {
        loop {
            let (chunk, next) = &mut self.held;
            let Some(Record { line, span, kind, .. }) = chunk.records.get(*next).cloned() else {
                match self.solutions.next(layout, true)? {
                    Some(chunk) => self.held = (chunk, 0),
                    None => return Ok(None),
                }
                continue;
            };
            *next += 1;
            match kind {
                Kind::Row => return Ok(Some(&self.held.0.text[span])),
                // The rows after it could not be trusted to be in step.
                Kind::Flawed(flaw) => {
                    return Err(Error::content(&self.names[1], Some(line), flaw.cause()));
                }
                Kind::Refused | Kind::Skipped(_) | Kind::Outside => {}
            }
        }
    }

    fn unequal(&self, shorter: usize, layout: &Layout) -> Error {
        let flag = if layout.said.predictions { "--predictions" } else { "--solutions" };
        let (rows, longer) = (counted(self.paired, "row"), &self.names[1 - shorter]);
        let cause = format!("it has {rows}, and {longer} has more; {flag} needs as many in each");
        Error::content(&self.names[shorter], None, cause)
    }
}

impl Records for Beside<'_> {
    fn next(&mut self, layout: &Layout, _: bool) -> Result<Option<Chunk>> {
        let theirs = layout.beside.as_deref().unwrap_or(layout);
        let Some(mut chunk) = self.puzzles.next(layout, true)? else {
            while let Some(surplus) = self.next_solution(theirs)? {
                if !surplus.trim_ascii().is_empty() || !theirs.has_lines() || theirs.has_columns() {
                    return Err(self.unequal(0, layout));
                }
            }
            return Ok(None);
        };
        for record in chunk.records.iter_mut().filter(|record| record.is_row()) {
            let start = chunk.text.len();
            match self.next_solution(theirs)? {
                Some(solution) => chunk.text.extend_from_slice(solution),
                None => return Err(self.unequal(1, layout)),
            }
            record.follower = start..chunk.text.len();
            self.paired += 1;
        }
        Ok(Some(chunk))
    }
}
