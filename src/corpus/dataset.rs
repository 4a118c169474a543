//! One open dataset.

use std::io::{self, Read};

use super::blocks::{Blocks, MAX_RECORD};
use super::detect::{Reading, detect};
use super::layout::Layout;
use super::lines::Cursor;
use super::open::{Gauge, Stream};
use super::rows::Chunk;
use super::select::Selector;
use super::{Corpus, Selection};
use crate::error::{Error, Result};
use crate::runtime::{Event, Runtime};

/// Detection looks at this much text first, and at a record's worth if that leaves it unsure.
const FIRST_SAMPLE: usize = 1 << 15;

/// A file or an archive member, whose layout is known and whose rows are still to be read.
pub(crate) struct Dataset<'a> {
    pub(crate) source: Source,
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
    /// Returns `None` for a member of an archive that was never meant to hold puzzles.
    pub(super) fn open(
        stream: Stream<'a>,
        corpus: &Corpus,
        runtime: &Runtime,
    ) -> Result<Option<Self>> {
        let Stream { name, mut text, wrappings, gauge } = stream;
        let mut sample = Vec::new();
        let mut look = |size: usize| {
            let missing = (size - sample.len()) as u64;
            text.by_ref()
                .take(missing)
                .read_to_end(&mut sample)
                .map_err(|error| Error::io(&name, error))?;
            let is_whole = sample.len() < size;
            Ok((detect(Cursor::new(&sample, 1, is_whole), &corpus.format), is_whole))
        };
        let detected = match look(FIRST_SAMPLE)? {
            (sure @ Ok((_, true)), _) | (sure, true) => sure,
            _ => look(MAX_RECORD)?.0,
        };
        let Reading { layout, offset, line, titles } = match detected {
            Ok((reading, _)) => reading,
            Err(diagnosis) if diagnosis.is_damage || !wrappings.contains(&"zip") => {
                return Err(Error::content(name, diagnosis.line, diagnosis.cause));
            }
            Err(diagnosis) => {
                runtime.tell(Event::Warning(&format!("{name}: skipped: {}", diagnosis.cause)));
                return Ok(None);
            }
        };

        let mut description: String =
            wrappings.iter().map(|wrapping| format!("{wrapping}, ")).collect();
        description += &layout.to_string();
        match titles {
            0 => {}
            1 => description += ", after 1 title line",
            _ => description += &format!(", after {titles} title lines"),
        }
        runtime.tell(Event::Opened { name: &name, layout: &description });

        let rows = Box::new(io::Cursor::new(sample.split_off(offset)).chain(text));
        let blocks = Blocks::new(name.clone(), rows, line, corpus.read_size);
        let selection = corpus.selection;
        let chunks = Selector::new(blocks, selection, runtime.cancel.clone());
        Ok(Some(Self { source: Source { name, layout, description, gauge, selection }, chunks }))
    }

    /// Splits the dataset into what the workers share and what only one may do at a time.
    pub(crate) fn parts(&mut self) -> (&Source, impl FnMut() -> Result<Option<Chunk>> + Send) {
        (&self.source, || self.chunks.next(&self.source.layout))
    }
}

impl Source {
    /// Tells the audience how many rows are done.
    pub(crate) fn report_progress(&self, runtime: &Runtime, done: u64) {
        runtime.tell(Event::Progress { done, total: self.estimate_rows(done) });
    }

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
