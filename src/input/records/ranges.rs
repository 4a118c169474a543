//! Reading a regular file in parallel: each worker reads its own range of bytes.
//!
//! Only the previous range can tell a range its first line number, and whether it starts inside a
//! quote. So a worker first assumes that each line is a record, and counts its lines. Then it waits
//! to hear from the previous range. If the assumption held, it can tell the next range at once.

use std::sync::Arc;
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};

use super::cutter::Cutter;
use super::{Chunk, Layout, MAX_RECORD, Records, line_ends, too_long};
use crate::base::error::{Error, Problem, Result};
use crate::input::container::{End, Gauge};
use crate::sys::file_view::FileView;

/// A range also reads this many bytes before its start, where its first record most likely begins.
const OVERLAP: u64 = 1 << 11;

pub(crate) struct Ranges {
    name: Arc<str>,
    file: FileView,
    pub(crate) gauge: Gauge,
    size: u64,
    /// Where the next range starts, and the channel on which it will hear where the previous one
    /// ended.
    start: u64,
    before: Receiver<Boundary>,
}

/// Where one chunk has ended, and so where the next one starts.
struct Boundary {
    offset: u64,
    cutter: Cutter,
}

struct Range {
    name: Arc<str>,
    file: FileView,
    bytes: std::ops::Range<u64>,
    before: Receiver<Boundary>,
    after: SyncSender<Boundary>,
}

impl Ranges {
    /// `offset` is between two records, and at the start of `line`.
    pub(crate) fn new(name: &str, file: FileView, (offset, line): (u64, u64), size: usize) -> Self {
        let (first, before) = sync_channel(1);
        let _ = first.send(Boundary { offset, cutter: Cutter::at(line) });
        let gauge = Gauge::of_size(Some(file.size()));
        Self { name: name.into(), file, gauge, size: size as u64, start: offset, before }
    }
}

impl Records for Ranges {
    fn next(&mut self, layout: &Layout, must_list: bool) -> Result<Option<Chunk>> {
        let bytes = self.start..self.file.size().min(self.start + self.size);
        if bytes.is_empty() {
            return Ok(None);
        }
        self.start = bytes.end;
        self.gauge.advance(bytes.end - bytes.start);
        let (after, next) = sync_channel(1);
        let before = std::mem::replace(&mut self.before, next);
        let range =
            Range { name: self.name.clone(), file: self.file.clone(), bytes, before, after };
        if must_list {
            return range.read(layout, must_list).map(Some);
        }
        Ok(Some(Chunk::deferred(move |layout| range.read(layout, must_list))))
    }
}

impl Range {
    fn read(self, layout: &Layout, must_list: bool) -> Result<Chunk> {
        let end = if self.bytes.end == self.file.size() { End::Last } else { End::More };
        let mut start = self.bytes.start.saturating_sub(OVERLAP);
        let mut text = self.text_from(start)?;
        let mut own = Cutter::at(0);
        let are_lines = !must_list && layout.is_line_by_line(&text);
        let guess = are_lines.then(|| own.cut(layout, (&text, end), true));

        // If the range before has failed, its error ends the dataset.
        let Ok(Boundary { offset, mut cutter }) = self.before.recv() else {
            return Ok(Chunk::default());
        };
        let first = offset.checked_sub(start).map(|first| first as usize);
        let (chunk, length) = match guess.zip(first) {
            Some(((chunk, length), first))
                if length >= first + OVERLAP as usize && own.since_row == 0 =>
            {
                let line = cutter.line;
                cutter = Cutter::at(line + own.line - line_ends(&text[..first]));
                (Chunk { unlisted_from: Some((first, line)), ..chunk }, length)
            }
            _ => {
                match first {
                    Some(first) => drop(text.drain(..first)),
                    None => text = self.text_from(offset)?,
                }
                start = offset;
                cutter.cut(layout, (&text, end), false)
            }
        };
        if let Some(long) = chunk.records.iter().find(|record| record.span.len() >= MAX_RECORD) {
            return Err(Problem::OverLimit.at(&self.name, Some(long.line), too_long()));
        }
        cutter.check_limits(&self.name, text.len() - length)?;
        // Sending fails after the last range, which is harmless.
        let _ = self.after.send(Boundary { offset: start + length as u64, cutter });
        text.truncate(length);
        Ok(Chunk { text, ..chunk })
    }

    fn text_from(&self, start: u64) -> Result<Vec<u8>> {
        self.file.bytes(start..self.bytes.end).map_err(|error| Error::io(&self.name, error))
    }
}
