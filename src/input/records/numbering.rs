//! Numbering the rows of a JSON or XML document, whose lines may not tell them apart.

use std::num::NonZeroU32;

use super::Chunk;

#[derive(Default)]
pub(super) struct Numbering {
    rows: u64,
    /// The line of the latest row.
    line: u64,
}

impl Numbering {
    /// Gives its number to each row that starts on the same line as a neighbour.
    pub(super) fn apply(&mut self, mut chunk: Chunk) -> Chunk {
        let mut rows = chunk.records.iter_mut().filter(|record| record.is_row()).peekable();
        while let Some(row) = rows.next() {
            self.rows += 1;
            if row.line == self.line || rows.peek().is_some_and(|next| next.line == row.line) {
                row.number = self.rows.try_into().ok().and_then(NonZeroU32::new);
            }
            self.line = row.line;
        }
        chunk
    }
}
