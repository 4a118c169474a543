//! A stream of lines, which is read and cut into chunks by one worker at a time.

use std::time::Duration;

use super::cutter::Cutter;
use super::json::row::Framing;
use super::json::{JsonRecords, XmlRecords};
use super::{BoxedRecords, Chunk, Form, Layout, MAX_RECORD, Records};
use crate::base::error::{Error, Result};
use crate::input::container::{Bytes, End};

/// How long a pipe must be silent before the rows so far go on without waiting for more.
const SILENCE: Duration = Duration::from_millis(5);

/// The records of a text that starts at `line`, between two records.
pub(crate) fn records_in<'a>(
    name: &str,
    bytes: Bytes<'a>,
    layout: &Layout,
    line: u64,
    read_size: usize,
) -> BoxedRecords<'a> {
    match if let Form::Json(json) = &layout.form { &json.framing } else { &Framing::Lines } {
        Framing::Lines => {
            let (name, carried, cutter) = (name.into(), Vec::new(), Cutter::at(line));
            Box::new(TextChunks { name, bytes, read_size, carried, cutter, end: End::More })
        }
        Framing::Document(plan) => Box::new(JsonRecords::new(name, bytes.reader, plan.clone())),
        Framing::Xml(element) => {
            Box::new(XmlRecords::new(name, bytes.reader, Some(element.clone())))
        }
    }
}

struct TextChunks<'a> {
    name: String,
    bytes: Bytes<'a>,
    read_size: usize,
    /// Text that has been read and belongs to the next chunk.
    carried: Vec<u8>,
    cutter: Cutter,
    end: End,
}

impl TextChunks<'_> {
    /// The carried text and some more. The read doubles for a long record, so that it is rescanned
    /// rarely.
    fn read(&mut self) -> Result<Vec<u8>> {
        let carried = self.carried.len();
        let size = (carried + self.read_size.max(carried)).min(MAX_RECORD);
        let mut text = Vec::with_capacity(size);
        text.append(&mut self.carried);
        let filled = self.bytes.fill(&mut text, size, SILENCE);
        self.end = filled.map_err(|error| Error::io(&self.name, error))?;
        Ok(text)
    }
}

impl Records for TextChunks<'_> {
    fn next(&mut self, layout: &Layout, must_list: bool) -> Result<Option<Chunk>> {
        while self.end != End::Last {
            let mut text = self.read()?;
            let is_skimmed = !must_list && layout.is_line_by_line(&text);
            let (chunk, end) = self.cutter.cut(layout, (&text, self.end), is_skimmed);
            self.cutter.check_limits(&self.name, text.len() - end)?;
            self.carried.extend_from_slice(&text[end..]);
            text.truncate(end);
            if end > 0 || chunk.is_before_pause {
                return Ok(Some(Chunk { text, ..chunk }));
            }
        }
        Ok(None)
    }
}
