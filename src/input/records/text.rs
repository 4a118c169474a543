//! Cutting lines of text into chunks that start and end between records.
//!
//! This is serial, so it does as little as it can: where every record is one line, it only counts
//! line ends, and leaves even the splitting to the workers.

use std::time::Duration;

use super::chunk::{Chunk, Records};
use super::layout::Layout;
use super::lines::{Cursor, line_ends};
use super::record::{MAX_RECORD, Record, too_long};
use super::sequence::{MAX_GAP, Pairing};
use crate::base::error::{Error, Result};
use crate::input::container::{Bytes, End};

/// The longest stretch of blank lines and comments, which bounds the time spent on a zip bomb.
pub(super) const MAX_FILLER: usize = 16 << 20;
/// How long a pipe must be silent before the rows so far go on without waiting for more.
const PATIENCE: Duration = Duration::from_millis(5);

pub(super) struct TextChunks<'a> {
    name: String,
    bytes: Bytes<'a>,
    read_size: usize,
    /// Text that has been read and belongs to the next chunk.
    carried: Vec<u8>,
    line: u64,
    filler: usize,
    end: End,
}

impl<'a> TextChunks<'a> {
    pub(super) fn new(name: String, bytes: Bytes<'a>, line: u64, read_size: usize) -> Self {
        Self { name, bytes, read_size, carried: Vec::new(), line, filler: 0, end: End::More }
    }

    /// The carried text and some more. A long record doubles the read, so it is not scanned often.
    fn read(&mut self) -> Result<Vec<u8>> {
        let carried = self.carried.len();
        let size = (carried + self.read_size.max(carried)).min(MAX_RECORD);
        if size == carried {
            return Err(self.refuse(too_long()));
        }
        let mut text = Vec::with_capacity(size);
        text.append(&mut self.carried);
        let filled = self.bytes.fill(&mut text, size, PATIENCE);
        self.end = filled.map_err(|error| Error::io(&self.name, error))?;
        Ok(text)
    }

    /// Moves the cursor back to a last row that the next text may add to, and takes it off the list.
    fn hold_back(&self, layout: &Layout, records: &mut Vec<Record>, cursor: &mut Cursor<'_>) {
        let may_go_on = match self.end {
            End::More => true,
            End::Pause => layout.pairing == Pairing::Always,
            End::Last => false,
        };
        let is_short = cursor.text.len() - cursor.offset < Chunk::SIZE;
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

    /// Steps over all whole lines, and looks only at the last few. Returns whether any is a row.
    fn skim(&self, layout: &Layout, cursor: &mut Cursor<'_>) -> bool {
        cursor.skip_lines();
        let lines = &cursor.text[..cursor.offset];
        let before_tail = &lines[..lines.len().saturating_sub(MAX_GAP + 1)];
        let tail = memchr::memrchr2(b'\n', b'\r', before_tail).map_or(0, |at| at + 1);
        let list = |offset| layout.records(&mut Cursor { offset, ..Cursor::new(lines, 1, true) });
        let mut records = list(tail);
        let has_rows = records.iter().any(Record::is_row) || list(0).iter().any(Record::is_row);
        self.hold_back(layout, &mut records, cursor);
        has_rows
    }

    fn refuse(&self, cause: String) -> Error {
        Error::content(&self.name, Some(self.line), cause)
    }
}

impl Records for TextChunks<'_> {
    fn next(&mut self, layout: &Layout, lists: bool) -> Result<Option<Chunk>> {
        while self.end != End::Last {
            let mut text = self.read()?;
            let mut cursor = Cursor::new(&text, self.line, self.end == End::Last);
            let mut chunk = Chunk { is_before_pause: self.end == End::Pause, ..Chunk::default() };
            let has_rows = if lists || !layout.is_line_by_line(&text) {
                chunk.records = layout.records(&mut cursor);
                let has_rows = chunk.records.iter().any(Record::is_row);
                self.hold_back(layout, &mut chunk.records, &mut cursor);
                has_rows
            } else {
                chunk.unlisted_from = Some(self.line);
                self.skim(layout, &mut cursor)
            };
            let end = cursor.offset;
            self.line = cursor.line;
            self.filler = if has_rows { 0 } else { self.filler + end };
            if self.filler > MAX_FILLER {
                return Err(self.refuse(no_rows()));
            }
            self.carried.extend_from_slice(&text[end..]);
            text.truncate(end);
            if end > 0 || chunk.is_before_pause {
                return Ok(Some(Chunk { text, ..chunk }));
            }
        }
        Ok(None)
    }
}

pub(super) fn no_rows() -> String {
    format!("more than {} MiB without a row", MAX_FILLER >> 20)
}
