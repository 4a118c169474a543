//! Taking only some of a dataset's rows: the first so many, a random sample, or one shard.

use std::collections::BTreeMap;
use std::iter::Peekable;
use std::sync::Arc;

use super::{BoxedRecords, Chunk, Layout, Record, SourceFile};
use crate::base::cancel::Cancel;
use crate::base::error::Result;
use crate::input::Selection;

pub(crate) struct Selector<'a> {
    records: BoxedRecords<'a>,
    selection: Selection,
    cancel: Cancel,
    /// The rows that the limit has let through.
    read: u64,
    /// The rows that have been offered to the shard.
    offered: u64,
    sample: Option<Peekable<std::vec::IntoIter<SampledRow>>>,
}

/// A row of the sample.
struct SampledRow {
    index: u64,
    record: Record,
    text: Box<[u8]>,
    file: Option<Arc<SourceFile>>,
}

impl<'a> Selector<'a> {
    pub(crate) fn new(records: BoxedRecords<'a>, selection: Selection, cancel: Cancel) -> Self {
        Self { records, selection, cancel, read: 0, offered: 0, sample: None }
    }

    pub(crate) fn next(&mut self, layout: &Layout) -> Result<Option<Chunk>> {
        let mut chunk = match self.selection.sample {
            Some(size) => self.next_sampled(layout, size)?,
            None => self.next_limited(layout, self.selection.shard.is_some())?,
        };
        if let (Some(shard), Some(chunk)) = (self.selection.shard, &mut chunk) {
            // Skipped lines all go to the first shard, so that the shards' counts add up.
            chunk.records.retain(|record| {
                let index = if record.is_row() { self.offered } else { 0 };
                self.offered += u64::from(record.is_row());
                shard.holds(index)
            });
        }
        Ok(chunk)
    }

    fn next_limited(&mut self, layout: &Layout, must_list: bool) -> Result<Option<Chunk>> {
        let limit = self.selection.limit;
        if limit == Some(self.read) || self.cancel.is_cancelled() {
            return Ok(None);
        }
        let mut chunk = self.records.next(layout, must_list || limit.is_some())?;
        if let (Some(limit), Some(chunk)) = (limit, &mut chunk) {
            chunk.records.retain(|record| {
                let has_room = self.read < limit;
                self.read += u64::from(has_room && record.is_row());
                has_room
            });
        }
        Ok(chunk)
    }

    fn next_sampled(&mut self, layout: &Layout, size: u64) -> Result<Option<Chunk>> {
        if self.sample.is_none() {
            self.sample = Some(self.draw(layout, size)?.into_iter().peekable());
        }
        let Some(sample) = &mut self.sample else { return Ok(None) };
        let file = sample.peek().and_then(|first| first.file.clone());
        let address = |file: &Option<Arc<SourceFile>>| file.as_ref().map(Arc::as_ptr);
        let mut chunk = Chunk::default();
        while !chunk.is_full()
            && let Some(drawn) = sample.next_if(|next| address(&next.file) == address(&file))
        {
            chunk.copy(&drawn.record, &drawn.text);
        }
        Ok(Chunk { file, ..chunk }.unless_empty())
    }

    /// Ranks each row by a hash of its position and the seed, and keeps the rows that rank lowest.
    fn draw(&mut self, layout: &Layout, size: u64) -> Result<Vec<SampledRow>> {
        let (mut kept, mut index) = (BTreeMap::<(u64, u64), SampledRow>::new(), 0_u64);
        while let Some(Chunk { text, records, file, .. }) = self.next_limited(layout, true)? {
            for record in records.into_iter().filter(Record::is_row) {
                let rank =
                    xxhash_rust::xxh3::xxh3_64_with_seed(&index.to_le_bytes(), self.selection.seed);
                let is_lower = |(worst, _): (&(u64, u64), _)| rank < worst.0;
                if (kept.len() as u64) < size || kept.last_key_value().is_some_and(is_lower) {
                    let length = record.span.len();
                    let text =
                        [&text[record.span], &text[record.follower]].concat().into_boxed_slice();
                    let record = Record { span: 0..length, follower: length..text.len(), ..record };
                    let row = SampledRow { index, record, text, file: file.clone() };
                    kept.insert((rank, index), row);
                }
                if kept.len() as u64 > size {
                    kept.pop_last();
                }
                index += 1;
            }
        }
        let mut kept: Vec<SampledRow> = kept.into_values().collect();
        kept.sort_unstable_by_key(|drawn| drawn.index);
        Ok(kept)
    }
}
