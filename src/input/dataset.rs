//! One open dataset: the reader's stages, joined up.

use std::io::{self, Read};
use std::sync::Arc;

use super::container::{Gauge, Stream};
use super::detect::{Guess, detect};
use super::options::{Format, Selection};
use super::records::{Chunk, Chunks, Cursor, Layout, MAX_RECORD, Selector};
use crate::base::cancel::Cancel;
use crate::base::error::{Error, Result};

/// Detection looks at this much text first, and at a record's worth if that leaves it unsure.
const FIRST_SAMPLE: usize = 1 << 15;

/// What a stream turned out to be.
pub(crate) enum Found<'a> {
    Dataset(Dataset<'a>),
    /// A member of an archive that was never meant to hold puzzles.
    Skipped {
        name: String,
        cause: String,
    },
}

/// A file or an archive member, whose layout is known and whose rows are still to be read.
pub(crate) struct Dataset<'a> {
    pub(crate) source: Arc<Source>,
    chunks: Selector<'a>,
}

/// What is known about a dataset, for the workers to share.
#[derive(Clone)]
pub(crate) struct Source {
    pub(crate) name: String,
    pub(crate) layout: Layout,
    /// The layout and its wrappings, in a line.
    pub(crate) description: String,
    gauge: Gauge,
    selection: Selection,
}

impl<'a> Dataset<'a> {
    pub(super) fn open(
        stream: Stream<'a>,
        format: &Format,
        selection: Selection,
        read_size: usize,
        cancel: &Cancel,
    ) -> Result<Found<'a>> {
        let Stream { name, mut text, wrappings, gauge } = stream;
        let mut sample = Vec::new();
        let mut look = |size: usize| {
            let missing = (size - sample.len()) as u64;
            text.by_ref()
                .take(missing)
                .read_to_end(&mut sample)
                .map_err(|error| Error::io(&name, error))?;
            let is_whole = sample.len() < size;
            Ok((detect(Cursor::new(&sample, 1, is_whole), format), is_whole))
        };
        let detected = match look(FIRST_SAMPLE)? {
            (sure @ Ok((_, true)), _) | (sure, true) => sure,
            _ => look(MAX_RECORD)?.0,
        };
        let Guess { layout, offset, line, titles } = match detected {
            Ok((guess, _)) => guess,
            Err(diagnosis) if diagnosis.is_damage || !wrappings.contains(&"zip") => {
                return Err(Error::content(name, diagnosis.line, diagnosis.cause));
            }
            Err(diagnosis) => return Ok(Found::Skipped { name, cause: diagnosis.cause }),
        };

        let mut description: String =
            wrappings.iter().map(|wrapping| format!("{wrapping}, ")).collect();
        description += &layout.to_string();
        match titles {
            0 => {}
            1 => description += ", after 1 title line",
            _ => description += &format!(", after {titles} title lines"),
        }

        let rows = Box::new(io::Cursor::new(sample.split_off(offset)).chain(text));
        let chunks = Chunks::new(name.clone(), rows, line, read_size);
        let chunks = Selector::new(chunks, selection, cancel.clone());
        let source = Arc::new(Source { name, layout, description, gauge, selection });
        Ok(Found::Dataset(Self { source, chunks }))
    }

    /// The next of the selected records, not yet parsed.
    pub(crate) fn next_chunk(&mut self) -> Result<Option<Chunk>> {
        self.chunks.next(&self.source.layout)
    }
}

impl Source {
    /// A guess at the rows in all, given how many have been read.
    pub(crate) fn estimate_rows(&self, read: u64) -> Option<u64> {
        let Selection { limit, sample, shard, .. } = self.selection;
        let most = limit.into_iter().chain(sample).min();
        let most = most.map(|most| most.div_ceil(shard.map_or(1, |shard| shard.count)));
        let by_size = self
            .gauge
            .fraction()
            .filter(|_| sample.is_none())
            .map(|fraction| (read as f64 / fraction) as u64);
        most.into_iter().chain(by_size).min()
    }
}
