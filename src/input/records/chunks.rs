//! Cutting a stream into chunks that start and end between records.
//!
//! This is the only serial step of reading, so it does as little as it can: where every record is
//! one line, it only counts line ends, and leaves even the splitting to the workers.

use std::io::Read;

use super::layout::Layout;
use super::lines::{Cursor, Record};
use crate::base::error::{Error, Result};
use crate::input::container::Reader;

/// The longest record. A 25x25 puzzle with its solution takes about 4 KB.
pub(crate) const MAX_RECORD: usize = 1 << 20;
/// The longest stretch of blank lines and comments, which bounds the time spent on a zip bomb.
const MAX_FILLER: usize = 16 << 20;

pub(crate) fn too_long() -> String {
    format!("the record is longer than the limit of {} MiB", MAX_RECORD >> 20)
}

/// Some whole records of a dataset, not yet parsed.
pub(crate) struct Chunk {
    pub(crate) text: Vec<u8>,
    pub(crate) first_line: u64,
    /// `None` until someone has had to find them.
    pub(crate) records: Option<Vec<Record>>,
}

pub(crate) struct Chunks<'a> {
    name: String,
    stream: Reader<'a>,
    read_size: usize,
    /// Text that has been read and belongs to the next chunk.
    carried: Vec<u8>,
    line: u64,
    filler: usize,
    is_exhausted: bool,
}

impl<'a> Chunks<'a> {
    pub(crate) fn new(name: String, stream: Reader<'a>, line: u64, read_size: usize) -> Self {
        Self { name, stream, read_size, carried: Vec::new(), line, filler: 0, is_exhausted: false }
    }

    /// The next chunk that holds a record. With `frame`, its records are always listed.
    pub(crate) fn next(&mut self, layout: &Layout, frame: bool) -> Result<Option<Chunk>> {
        while !self.is_exhausted {
            let mut text = self.read()?;
            let mut cursor = Cursor::new(&text, self.line, self.is_exhausted);
            let (records, has_rows) = if frame || !layout.is_line_by_line(&text) {
                let records: Vec<_> = layout.records(&mut cursor).collect();
                let has_rows = !records.is_empty();
                (Some(records), has_rows)
            } else {
                let has_rows = layout.next_record(&mut cursor, false).is_some();
                cursor.skip_lines();
                (None, has_rows)
            };
            let (end, first_line) = (cursor.offset, std::mem::replace(&mut self.line, cursor.line));
            self.carried.clear();
            self.carried.extend_from_slice(&text[end..]);
            text.truncate(end);
            if has_rows {
                self.filler = 0;
                return Ok(Some(Chunk { text, first_line, records }));
            }
            self.filler += end;
            if self.filler > MAX_FILLER {
                return Err(
                    self.refuse(format!("more than {} MiB without a row", MAX_FILLER >> 20))
                );
            }
        }
        Ok(None)
    }

    /// The carried text and some more. A long record doubles the read, so it is not scanned often.
    fn read(&mut self) -> Result<Vec<u8>> {
        let carried = self.carried.len();
        let wanted = self.read_size.max(carried).min(MAX_RECORD - carried);
        if wanted == 0 {
            return Err(self.refuse(too_long()));
        }
        let mut text = vec![0; carried + wanted];
        text[..carried].copy_from_slice(&self.carried);
        let mut filled = carried;
        while filled < text.len() && !self.is_exhausted {
            match self.stream.read(&mut text[filled..]) {
                Ok(count) => (filled, self.is_exhausted) = (filled + count, count == 0),
                Err(error) if error.kind() == std::io::ErrorKind::Interrupted => {}
                Err(error) => return Err(Error::io(&self.name, error)),
            }
        }
        text.truncate(filled);
        Ok(text)
    }

    fn refuse(&self, cause: String) -> Error {
        Error::content(&self.name, Some(self.line), cause)
    }
}
