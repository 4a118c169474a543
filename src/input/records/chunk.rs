//! A *chunk* is the batch of whole records that one worker takes at a time.

use std::sync::Arc;

use super::{CHUNK_SIZE, Kind, Layout, Record};
use crate::base::error::{Error, Result};
use crate::grid::MIN_CELLS;

/// A source of a dataset's chunks. Fetching them is the only step of reading that is not parallel.
pub(crate) trait Records: Send {
    /// The next chunk. Unless `must_list` is set, loading it and listing its records may be left
    /// for later.
    fn next(&mut self, layout: &Layout, must_list: bool) -> Result<Option<Chunk>>;
}

impl<F: FnMut(&Layout, bool) -> Result<Option<Chunk>> + Send> Records for F {
    fn next(&mut self, layout: &Layout, must_list: bool) -> Result<Option<Chunk>> {
        self(layout, must_list)
    }
}

pub(crate) type BoxedRecords<'a> = Box<dyn Records + 'a>;

/// Some whole records of a dataset, not yet parsed.
#[derive(Default)]
pub(crate) struct Chunk {
    pub(crate) text: Vec<u8>,
    pub(crate) records: Vec<Record>,
    /// If the records have yet to be listed, the offset and the line where the first one starts.
    pub(crate) unlisted_from: Option<(usize, u64)>,
    /// A function that reads the real chunk, if even that is left to the worker.
    pub(crate) deferred: Option<Deferred>,
    /// The file that it is from, in a dataset that combines several.
    pub(crate) file: Option<Arc<SourceFile>>,
    /// Whether no more input is ready after it, so that its rows should be finished without
    /// waiting.
    pub(crate) is_before_pause: bool,
}

type Deferred = Box<dyn FnOnce(&Layout) -> Result<Chunk> + Send>;

/// One of the files of a combined dataset.
pub(crate) struct SourceFile {
    pub(crate) name: String,
    pub(crate) layout: Layout,
}

impl Chunk {
    pub(super) fn deferred(read: impl FnOnce(&Layout) -> Result<Self> + Send + 'static) -> Self {
        Self { deferred: Some(Box::new(read)), ..Self::default() }
    }

    /// A last chunk that fails to load, so that the error is reported after the rows before it.
    pub(crate) fn failed(error: Error) -> Self {
        Self { is_before_pause: true, ..Self::deferred(|_| Err(error)) }
    }

    /// Does any reading that was left. A later chunk may be waiting for this one, so a worker must
    /// call it before it takes another.
    pub(crate) fn load(mut self, layout: &Layout) -> Result<Self> {
        self.deferred.take().map_or(Ok(self), |read| read(layout))
    }

    pub(crate) fn text_of(&self, record: &Record) -> &[u8] {
        &self.text[record.span.clone()]
    }

    pub(crate) fn push(&mut self, line: u64, kind: Kind, record: &[u8]) {
        self.push_with(line, kind, |text| text.extend_from_slice(record));
    }

    pub(super) fn push_with(&mut self, line: u64, kind: Kind, write: impl FnOnce(&mut Vec<u8>)) {
        let start = self.text.len();
        write(&mut self.text);
        self.records.push(Record::new(line, start..self.text.len()).of_kind(kind));
    }

    /// Adds a copy of a record from another chunk. `text` is that chunk's text.
    pub(crate) fn copy(&mut self, record: &Record, text: &[u8]) {
        self.push(record.line, record.kind, &text[record.span.clone()]);
        let start = self.text.len();
        self.text.extend_from_slice(&text[record.follower.clone()]);
        if let Some(copy) = self.records.last_mut() {
            (copy.follower, copy.number) = (start..self.text.len(), record.number);
        }
    }

    pub(super) fn is_full(&self) -> bool {
        self.text.len() >= CHUNK_SIZE || self.records.len() >= CHUNK_SIZE / MIN_CELLS
    }

    pub(crate) fn unless_empty(self) -> Option<Self> {
        (!self.records.is_empty()).then_some(self)
    }
}
