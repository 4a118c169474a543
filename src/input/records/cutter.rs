//! Finding the last place in some text where a chunk can end.
//!
//! Where every record is one line, it only counts line ends, and leaves the splitting for later.

use super::sequence::MAX_GAP;
use super::{
    CHUNK_SIZE, Chunk, Layout, MAX_RECORD, Pairing, Record, TextCursor, line_ends, too_long,
};
use crate::base::error::{Problem, Result};
use crate::input::container::End;

/// The most bytes of blank lines and comments in a row. This bounds the time spent on a zip bomb.
pub(super) const MAX_NON_ROWS: usize = 16 << 20;

pub(super) fn no_rows() -> String {
    format!("more than {} MiB without a row", MAX_NON_ROWS >> 20)
}

/// The state that is carried from one chunk to the next.
#[derive(Clone, Copy)]
pub(super) struct Cutter {
    pub(super) line: u64,
    /// The bytes since the last chunk that had a row.
    pub(super) since_row: usize,
}

impl Cutter {
    pub(super) fn at(line: u64) -> Self {
        Self { line, since_row: 0 }
    }

    /// Fails if the text since the last row, or the `unfinished` record after it, is too long.
    pub(super) fn check_limits(&self, name: &str, unfinished: usize) -> Result<()> {
        let too_long = (unfinished >= MAX_RECORD).then(too_long);
        let cause = too_long.or_else(|| (self.since_row > MAX_NON_ROWS).then(no_rows));
        cause.map_or(Ok(()), |cause| Err(Problem::OverLimit.at(name, Some(self.line), cause)))
    }

    /// Returns a chunk without its text, and how many bytes of `text` belong to it.
    pub(super) fn cut(
        &mut self,
        layout: &Layout,
        (text, end): (&[u8], End),
        is_skimmed: bool,
    ) -> (Chunk, usize) {
        let mut cursor = TextCursor::new(text, self.line, end == End::Last);
        let mut chunk = Chunk { is_before_pause: end == End::Pause, ..Chunk::default() };
        let has_rows = if is_skimmed {
            chunk.unlisted_from = Some((0, self.line));
            skim(layout, &mut cursor, end)
        } else {
            chunk.records = layout.records(&mut cursor);
            let has_rows = chunk.records.iter().any(Record::is_row);
            hold_back(layout, &mut chunk.records, &mut cursor, end);
            has_rows
        };
        self.line = cursor.line;
        self.since_row = if has_rows { 0 } else { self.since_row + cursor.offset };
        (chunk, cursor.offset)
    }
}

/// Leaves for the next chunk any last record that could continue, such as a puzzle before its
/// solution.
fn hold_back(layout: &Layout, records: &mut Vec<Record>, cursor: &mut TextCursor<'_>, end: End) {
    let may_go_on = match end {
        End::More => true,
        End::Pause => layout.pairing == Pairing::Always,
        End::Last => false,
    };
    let is_short = cursor.text.len() - cursor.offset < CHUNK_SIZE;
    if may_go_on
        && is_short
        && let Some(index) = layout.unfinished(records, &cursor.text[..cursor.offset])
    {
        let start = records[index].span.start;
        cursor.line -= line_ends(&cursor.text[start..cursor.offset]);
        cursor.offset = start;
        records.truncate(index);
    }
}

/// Steps over all whole lines, and parses only the last few. Returns whether any line is a row.
fn skim(layout: &Layout, cursor: &mut TextCursor<'_>, end: End) -> bool {
    cursor.skip_lines();
    let lines = &cursor.text[..cursor.offset];
    let before_tail = &lines[..lines.len().saturating_sub(MAX_GAP + 1)];
    let tail = memchr::memrchr2(b'\n', b'\r', before_tail).map_or(0, |at| at + 1);
    let list =
        |offset| layout.records(&mut TextCursor { offset, ..TextCursor::new(lines, 1, true) });
    let mut records = list(tail);
    let has_rows = records.iter().any(Record::is_row) || list(0).iter().any(Record::is_row);
    hold_back(layout, &mut records, cursor, end);
    has_rows
}
