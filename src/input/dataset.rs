//! One open dataset, and the rows that are selected from it.

use std::sync::Arc;

use super::container::{Gauge, Label};
use super::corpus::Corpus;
use super::open::Opened;
use super::options::Selection;
use super::records::{Chunk, Form, Layout, Selector};
use crate::base::cancel::Cancel;
use crate::base::error::{Problem, Result};

/// A file, a member or a combination of them, whose layout is known and whose rows are still to
/// be read.
pub(crate) struct Dataset<'a> {
    pub(crate) source: Arc<Source>,
    chunks: Selector<'a>,
}

/// What is known about a dataset, for the workers to share.
#[derive(Clone)]
pub(crate) struct Source {
    pub(crate) name: String,
    /// In a dataset that combines several files, this is the layout of the first.
    pub(crate) layout: Layout,
    /// One line for people, which names any compression and the layout.
    pub(crate) description: String,
    pub(crate) is_combined: bool,
    gauge: Gauge,
    selection: Selection,
}

impl<'a> Dataset<'a> {
    pub(super) fn new(opened: Opened<'a>, corpus: &Corpus, cancel: &Cancel) -> Self {
        let Opened { label: Label { name, gauge, .. }, layout, description, records } = opened;
        let (is_combined, selection) = (corpus.combine.is_some(), corpus.selection);
        let source = Arc::new(Source { name, layout, description, is_combined, gauge, selection });
        Self { source, chunks: Selector::new(records, selection, cancel.clone()) }
    }

    /// The next of the selected records, not yet parsed.
    pub(crate) fn next_chunk(&mut self) -> Result<Option<Chunk>> {
        self.chunks.next(&self.source.layout)
    }
}

impl Source {
    /// An estimate of the total number of rows, given how many have been read.
    pub(crate) fn estimate_rows(&self, read: u64) -> Option<u64> {
        let Selection { limit, sample, shard, .. } = self.selection;
        let most = limit.into_iter().chain(sample).min();
        let most = most.map(|most| most.div_ceil(shard.map_or(1, |shard| shard.count)));
        let fraction = self.gauge.fraction().filter(|_| sample.is_none());
        most.into_iter().chain(fraction.map(|fraction| (read as f64 / fraction) as u64)).min()
    }

    /// Refuses puzzles under further rules. `why` says what needs the classic ones.
    pub(crate) fn require_classic(&self, why: &str) -> Result<()> {
        let rules = self.layout.rules.set;
        let cause = || format!("{why}, and these puzzles are under {}", rules.phrase());
        if rules.is_classic() {
            Ok(())
        } else {
            Err(Problem::Unsupported.at(&self.name, None, cause()))
        }
    }

    /// Whether its chunks hold many thousands of rows, as those of Parquet do.
    pub(crate) fn has_large_chunks(&self) -> bool {
        matches!(&self.layout.form, Form::Packed(packed) if packed.has_text)
    }

    /// A column that the user named and the sample lacked. If all rows are read, one must have it.
    pub(crate) fn awaited_column(&self) -> Option<&str> {
        let Selection { limit, sample, shard, .. } = self.selection;
        let reads_all = limit.or(sample).is_none() && shard.is_none();
        self.layout.user.awaited.as_deref().filter(|_| reads_all)
    }
}
