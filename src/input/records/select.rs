//! Taking some of a dataset's rows: a limit, a sample, a shard.

use std::collections::BinaryHeap;

use super::chunks::{Chunk, Chunks};
use super::layout::Layout;
use super::lines::Record;
use crate::base::cancel::Cancel;
use crate::base::error::Result;
use crate::input::options::Selection;

const SAMPLE_CHUNK_ROWS: usize = 512;

pub(crate) struct Selector<'a> {
    chunks: Chunks<'a>,
    selection: Selection,
    cancel: Cancel,
    /// The rows that the limit has let through.
    read: u64,
    /// The rows that have been offered to the shard.
    offered: u64,
    sample: Option<std::vec::IntoIter<Drawn>>,
}

/// A row of the sample. The rows with the lowest lots are kept, so the draw depends only on the
/// seed and on the rows' positions.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Drawn {
    lot: u64,
    index: u64,
    line: u64,
    unclosed_quote: bool,
    text: Box<[u8]>,
}

impl<'a> Selector<'a> {
    pub(crate) fn new(chunks: Chunks<'a>, selection: Selection, cancel: Cancel) -> Self {
        Self { chunks, selection, cancel, read: 0, offered: 0, sample: None }
    }

    pub(crate) fn next(&mut self, layout: &Layout) -> Result<Option<Chunk>> {
        let mut chunk = match self.selection.sample {
            Some(size) => self.next_sampled(layout, size)?,
            None => self.next_limited(layout, self.selection.shard.is_some())?,
        };
        if let (Some(shard), Some(Chunk { records: Some(records), .. })) =
            (self.selection.shard, &mut chunk)
        {
            records.retain(|_| {
                self.offered += 1;
                shard.holds(self.offered - 1)
            });
        }
        Ok(chunk)
    }

    fn next_limited(&mut self, layout: &Layout, frame: bool) -> Result<Option<Chunk>> {
        let room = self.selection.limit.map_or(u64::MAX, |limit| limit - self.read);
        if room == 0 || self.cancel.is_cancelled() {
            return Ok(None);
        }
        let mut chunk = self.chunks.next(layout, frame || self.selection.limit.is_some())?;
        if let Some(Chunk { records: Some(records), .. }) = &mut chunk {
            records.truncate(room.try_into().unwrap_or(usize::MAX));
            self.read += records.len() as u64;
        }
        Ok(chunk)
    }

    fn next_sampled(&mut self, layout: &Layout, size: u64) -> Result<Option<Chunk>> {
        if self.sample.is_none() {
            self.sample = Some(self.draw(layout, size)?.into_iter());
        }
        let (mut text, mut records) = (Vec::new(), Vec::new());
        for drawn in self.sample.iter_mut().flatten().take(SAMPLE_CHUNK_ROWS) {
            let span = text.len()..text.len() + drawn.text.len();
            records.push(Record { line: drawn.line, span, unclosed_quote: drawn.unclosed_quote });
            text.extend_from_slice(&drawn.text);
        }
        Ok((!records.is_empty()).then_some(Chunk { text, first_line: 0, records: Some(records) }))
    }

    fn draw(&mut self, layout: &Layout, size: u64) -> Result<Vec<Drawn>> {
        let (mut kept, mut index) = (BinaryHeap::<Drawn>::new(), 0_u64);
        while let Some(Chunk { text, records, .. }) = self.next_limited(layout, true)? {
            for Record { line, span, unclosed_quote } in records.into_iter().flatten() {
                let lot =
                    xxhash_rust::xxh3::xxh3_64_with_seed(&index.to_le_bytes(), self.selection.seed);
                if (kept.len() as u64) < size || kept.peek().is_some_and(|worst| lot < worst.lot) {
                    kept.push(Drawn { lot, index, line, unclosed_quote, text: text[span].into() });
                }
                if kept.len() as u64 > size {
                    kept.pop();
                }
                index += 1;
            }
        }
        let mut kept = kept.into_vec();
        kept.sort_unstable_by_key(|drawn| drawn.index);
        Ok(kept)
    }
}
