//! Reading a dataset into workloads. This also hashes its puzzles, keeps the rows of this run's
//! shard, and sets aside the rows that cannot be solved.

use xxhash_rust::xxh3::Xxh3;

use super::workload::{SourceRow, Workload};
use crate::base::error::Result;
use crate::exec::{self, OpenDataset, Pipeline, Row, Task};
use crate::grid::{Conflict, GridList};
use crate::jobs::grouping::Grouping;
use crate::run::{Rejected, Settings};
use crate::stats::Key;

/// A row that is given to no solver, because it is malformed or its givens conflict.
pub(super) struct RejectedRow {
    pub(super) position: u64,
    pub(super) is_conflict: bool,
    pub(super) row: Rejected,
}

pub(super) struct Loader<'a> {
    dataset: OpenDataset<'a>,
    settings: &'a Settings,
    grouping: Option<&'a Grouping<'a>>,
    hasher: Xxh3,
    /// The number of rows read so far, counting those of other shards too.
    position: u64,
}

impl<'a> Loader<'a> {
    pub(super) fn new(
        dataset: OpenDataset<'a>,
        settings: &'a Settings,
        grouping: Option<&'a Grouping<'a>>,
    ) -> Self {
        let (rules, mut hasher) = (dataset.source().layout.rules.set, Xxh3::new());
        if !rules.is_classic() {
            hasher.update(rules.to_string().as_bytes());
        }
        Self { dataset, settings, grouping, hasher, position: 0 }
    }

    fn shards(&self) -> u64 {
        self.settings.selection.shard.map_or(1, |shard| shard.count)
    }

    /// About `size` more rows of the shard, or `None` at the end.
    pub(super) fn next(
        &mut self,
        pipeline: &Pipeline,
        size: usize,
    ) -> Result<Option<(Workload, Vec<RejectedRow>)>> {
        if !self.dataset.has_more(pipeline) {
            return Ok(None);
        }
        let puzzles = GridList::with_capacity(self.dataset.source().layout.puzzle_shape(), 0);
        let mut workload =
            Workload { puzzles, rows: Vec::new(), isomorphs_per_row: 1, keys: Vec::new() };
        let (mut rejected, wanted) = (Vec::new(), self.shards().saturating_mul(size as u64));
        let is_combined = self.dataset.source().is_combined;
        let grouping = self.grouping;
        let examine = |Task { row, .. }: Task<'_>| {
            let conflict = row.puzzle().ok().and_then(|puzzle| puzzle.conflict());
            (conflict, grouping.map(|grouping| grouping.key(row)))
        };
        let admit = |row: Row<'_, (Option<Conflict>, Option<Key>)>| {
            let (position, puzzle) = (self.position, row.puzzle());
            // The files of a combined dataset repeat line numbers, so its rows are counted instead.
            let line = if is_combined { position + 1 } else { row.line() };
            self.position += 1;
            self.hasher.update(puzzle.as_ref().map_or(b"?", |puzzle| puzzle.stored()));
            if self.settings.selection.shard.is_some_and(|shard| !shard.holds(position)) {
                return;
            }
            let mut reject = |is_conflict, cause| {
                rejected.push(RejectedRow { position, is_conflict, row: Rejected { line, cause } });
            };
            match (puzzle, row.value()) {
                (Err(cause), _) => reject(false, row.placed(cause)),
                (Ok(_), (Some(conflict), _)) => reject(true, row.placed(conflict)),
                (Ok(puzzle), (None, key)) => {
                    workload.keys.extend(key.clone());
                    workload.puzzles.push(puzzle);
                    workload.rows.push(SourceRow { line, position });
                }
            }
        };
        let required = grouping.map_or(&None, |grouping| &grouping.required);
        self.dataset.read(pipeline, &examine, &[required, &exec::each_row(admit)], wanted)?;
        Ok(Some((workload, rejected)))
    }

    /// An estimate of the total number of rows in this run's shard.
    pub(super) fn estimate_rows(&self) -> Option<u64> {
        Some(self.dataset.estimate_rows()?.div_ceil(self.shards()))
    }

    pub(super) fn hash(&self) -> String {
        format!("{:016x}", self.hasher.digest())
    }
}
