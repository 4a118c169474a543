//! A stream of lines, which is read and cut into chunks by one worker at a time.

use std::time::Duration;

use super::chunk::{Chunk, Records};
use super::cutter::{Cutter, MAX_FILLER, no_rows};
use super::layout::Layout;
use super::record::{MAX_RECORD, too_long};
use crate::base::error::{Error, Result};
use crate::input::container::{Bytes, End};

/// How long a pipe must be silent before the rows so far go on without waiting for more.
const PATIENCE: Duration = Duration::from_millis(5);

pub(super) struct TextChunks<'a> {
    name: String,
    bytes: Bytes<'a>,
    read_size: usize,
    /// Text that has been read and belongs to the next chunk.
    carried: Vec<u8>,
    cutter: Cutter,
    end: End,
}

impl<'a> TextChunks<'a> {
    pub(super) fn new(name: String, bytes: Bytes<'a>, line: u64, read_size: usize) -> Self {
        Self {
            name,
            bytes,
            read_size,
            carried: Vec::new(),
            cutter: Cutter::at(line),
            end: End::More,
        }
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

    fn refuse(&self, cause: String) -> Error {
        Error::content(&self.name, Some(self.cutter.line), cause)
    }
}

impl Records for TextChunks<'_> {
    fn next(&mut self, layout: &Layout, lists: bool) -> Result<Option<Chunk>> {
        while self.end != End::Last {
            let mut text = self.read()?;
            let is_skimmed = !lists && layout.is_line_by_line(&text);
            let (chunk, end) = self.cutter.cut(layout, (&text, self.end), is_skimmed);
            if self.cutter.filler > MAX_FILLER {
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
