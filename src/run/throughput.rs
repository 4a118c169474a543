//! The record of a throughput: the time of whole batches of puzzles.

use serde::{Deserialize, Serialize};

use super::Waits;
use crate::stats::{Blocks, grow_and_add};

/// One solver's time over whole batches, on some number of threads.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Throughput {
    pub(crate) threads: usize,
    /// The puzzles in one repeat, whatever their outcome.
    pub(crate) puzzles: u64,
    pub(crate) repeat_ns: Vec<u64>,
    /// Whether a batch failed and was run again to find the puzzle at fault. The times include
    /// that.
    pub(crate) has_retries: bool,
    /// Each block's time over all repeats, weighted by its puzzles. Every solver has the same blocks.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) blocks: Option<Blocks>,
    /// An estimate of the part of all the repeats' time that went on pipes and start-up.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) overhead_ns: Option<u64>,
    /// The waiting for a core. Here a sample is one block in one repeat.
    #[serde(default, skip_serializing_if = "Waits::is_empty")]
    pub(crate) waits: Waits,
}

impl Throughput {
    pub(crate) fn total_ns(&self) -> f64 {
        self.repeat_ns.iter().map(|&ns| ns as f64).sum()
    }

    /// Adds the times of more puzzles, repeat by repeat.
    pub(crate) fn merge(&mut self, more: &Self) {
        self.puzzles += more.puzzles;
        self.has_retries |= more.has_retries;
        self.waits.merge(&more.waits);
        grow_and_add(&mut self.repeat_ns, &more.repeat_ns);
        if let Some(blocks) = &more.blocks {
            self.blocks.get_or_insert_default().merge(blocks);
        }
        if let Some(ns) = more.overhead_ns {
            self.overhead_ns = Some(ns.saturating_add(self.overhead_ns.unwrap_or(0)));
        }
    }
}
