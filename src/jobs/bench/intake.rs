//! Reading a dataset into portions: hashing, sharding and rejecting bad rows.

use xxhash_rust::xxh3::Xxh3;

use super::portion::{Origin, Portion};
use crate::base::error::Result;
use crate::exec::{self, OpenDataset, Pipeline, Row, Task};
use crate::grid::{Conflict, GridList};
use crate::jobs::grouping::Grouping;
use crate::run::{Rejected, Settings};
use crate::stats::Key;

/// A row that reaches no solver.
pub(super) struct Reject {
    pub(super) position: u64,
    pub(super) is_conflict: bool,
    pub(super) row: Rejected,
}

pub(super) struct Intake<'a> {
    dataset: OpenDataset<'a>,
    settings: &'a Settings,
    grouping: Option<&'a Grouping<'a>>,
    hasher: Xxh3,
    /// The rows read so far, of all shards.
    position: u64,
}

impl<'a> Intake<'a> {
    pub(super) fn new(dataset: OpenDataset<'a>, settings: &'a Settings) -> Self {
        Self { dataset, settings, grouping: None, hasher: Xxh3::new(), position: 0 }
    }

    pub(super) fn with_groups(self, grouping: Option<&'a Grouping<'a>>) -> Self {
        Self { grouping, ..self }
    }

    fn shards(&self) -> u64 {
        self.settings.selection.shard.map_or(1, |shard| shard.count)
    }

    /// About `size` more rows of the shard, or `None` at the end.
    pub(super) fn next(
        &mut self,
        pipeline: &Pipeline,
        size: usize,
    ) -> Result<Option<(Portion, Vec<Reject>)>> {
        if !self.dataset.has_more(pipeline) {
            return Ok(None);
        }
        let puzzles = GridList::with_capacity(self.dataset.source().layout.shape, 0);
        let mut portion = Portion { puzzles, origins: Vec::new(), width: 1, keys: Vec::new() };
        let (mut rejects, wanted) = (Vec::new(), self.shards().saturating_mul(size as u64));
        let is_combined = self.dataset.source().is_combined;
        let grouping = self.grouping;
        let examine = |Task { row, .. }: Task<'_>| {
            (
                row.puzzle().ok().and_then(|puzzle| puzzle.conflict()),
                grouping.map(|grouping| grouping.key(row)),
            )
        };
        let admit = |row: Row<'_, (Option<Conflict>, Option<Key>)>| {
            let (position, puzzle) = (self.position, row.puzzle());
            // A run names a puzzle by its dataset and one number.
            let line = if is_combined { position + 1 } else { row.line() };
            self.position += 1;
            self.hasher.update(puzzle.as_ref().map_or(b"?", |puzzle| puzzle.cells()));
            if self.settings.selection.shard.is_some_and(|shard| !shard.holds(position)) {
                return;
            }
            let mut reject = |is_conflict, cause| {
                rejects.push(Reject { position, is_conflict, row: Rejected { line, cause } });
            };
            match (puzzle, row.value()) {
                (Err(cause), _) => reject(false, cause.into()),
                (Ok(_), (Some(conflict), _)) => reject(true, conflict.to_string()),
                (Ok(puzzle), (None, key)) => {
                    portion.keys.extend(key.clone());
                    portion.puzzles.push(puzzle);
                    portion.origins.push(Origin { line, position });
                }
            }
        };
        let required = grouping.map_or(&None, |grouping| &grouping.required);
        self.dataset.read(pipeline, &examine, &[required, &exec::each_row(admit)], wanted)?;
        Ok(Some((portion, rejects)))
    }

    /// A guess at the shard's rows in all.
    pub(super) fn estimate_rows(&self) -> Option<u64> {
        Some(self.dataset.estimate_rows()?.div_ceil(self.shards()))
    }

    pub(super) fn hash(&self) -> String {
        format!("{:016x}", self.hasher.digest())
    }
}
