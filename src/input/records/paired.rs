//! Puzzles from one file, with their solutions row by row from another.

use super::{BoxedRecords, Chunk, Kind, Layout, Record, Records};
use crate::base::error::{Error, Problem, Result};
use crate::base::options::{PREDICTIONS, SOLUTIONS};
use crate::base::text::counted;
use crate::input::FileKind;

pub(crate) struct Paired<'a> {
    puzzles: BoxedRecords<'a>,
    solutions: BoxedRecords<'a>,
    /// The names of the puzzles' file and of the solutions' file.
    names: [String; 2],
    /// The solutions that have been read, and the index of the next.
    held: (Chunk, usize),
    paired: u64,
}

impl<'a> Paired<'a> {
    pub(crate) fn new([puzzles, solutions]: [BoxedRecords<'a>; 2], names: [String; 2]) -> Self {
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
                // After a broken record, solutions could be paired with the wrong puzzles.
                Kind::Malformed(fault) => {
                    return Err(Problem::Damaged.at(&self.names[1], Some(line), fault));
                }
                Kind::UnreadableFile | Kind::Skipped(_) | Kind::Outside => {}
            }
        }
    }

    fn unequal(&self, shorter: usize, layout: &Layout) -> Error {
        let option =
            if matches!(layout.kind, FileKind::ToScore(_)) { PREDICTIONS } else { SOLUTIONS };
        let (rows, longer) = (counted(self.paired, "row"), &self.names[1 - shorter]);
        let cause = format!("it has {rows}, and {longer} has more; {option} needs as many in each");
        Problem::Mismatch.at(&self.names[shorter], None, cause)
    }
}

impl Records for Paired<'_> {
    fn next(&mut self, layout: &Layout, _: bool) -> Result<Option<Chunk>> {
        let theirs = layout.second_file.as_deref().unwrap_or(layout);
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
