//! Some whole records, which is what one worker takes at a time.

use std::sync::Arc;

use super::{CHUNK_SIZE, Kind, Layout, Record};
use crate::base::error::Result;
use crate::grid::MIN_CELLS;

/// A source of a dataset's records. It is the only serial step of reading.
pub(crate) trait Records: Send {
    /// The next chunk. With `must_list`, it is always loaded and its records are listed.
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
    /// Where in the text they start, and on which line, if a worker has yet to find the records.
    pub(crate) unlisted_from: Option<(usize, u64)>,
    /// What makes the real chunk, if even reading it is left to a worker.
    pub(crate) deferred: Option<Deferred>,
    /// The file that it is from, in a dataset that combines several.
    pub(crate) file: Option<Arc<SourceFile>>,
    /// Whether a pipe fell silent after it.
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

    /// Adds a record of another chunk, whose text that is.
    pub(crate) fn copy(&mut self, record: &Record, text: &[u8]) {
        self.push(record.line, record.kind, &text[record.span.clone()]);
        let start = self.text.len();
        self.text.extend_from_slice(&text[record.follower.clone()]);
        if let Some(copy) = self.records.last_mut() {
            copy.follower = start..self.text.len();
        }
    }

    pub(super) fn is_full(&self) -> bool {
        self.text.len() >= CHUNK_SIZE || self.records.len() >= CHUNK_SIZE / MIN_CELLS
    }

    pub(crate) fn unless_empty(self) -> Option<Self> {
        (!self.records.is_empty()).then_some(self)
    }
}
