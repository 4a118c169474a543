//! Reading a dataset into slabs: sharding, rejecting bad rows, and drawing isomorphs.

use std::ops::Range;
use std::sync::atomic::{AtomicBool, Ordering};

use xxhash_rust::xxh3::Xxh3;

use crate::corpus::{Chunk, Dataset};
use crate::error::Result;
use crate::grid::{Grid, GridList, Transform};
use crate::pipeline::Pipeline;
use crate::random::Random;
use crate::record::{Rejected, Settings};

/// Where a puzzle came from.
#[derive(Clone, Copy)]
pub(super) struct Origin {
    pub(super) line: u64,
    /// Its row's place among the selected rows of all shards.
    pub(super) position: u64,
}

/// Puzzles that are ready for the solvers. Each origin has `width` of them: itself or its isomorphs.
pub(super) struct Slab {
    pub(super) puzzles: GridList,
    pub(super) origins: Vec<Origin>,
    pub(super) width: usize,
}

/// A row that reaches no solver.
pub(super) struct Reject {
    pub(super) position: u64,
    pub(super) is_conflict: bool,
    pub(super) row: Rejected,
}

pub(super) struct Intake<'a> {
    dataset: Dataset<'a>,
    settings: &'a Settings,
    hasher: Xxh3,
    /// The rows read so far, of all shards.
    position: u64,
    is_exhausted: bool,
}

impl<'a> Intake<'a> {
    pub(super) fn new(dataset: Dataset<'a>, settings: &'a Settings) -> Self {
        Self { dataset, settings, hasher: Xxh3::new(), position: 0, is_exhausted: false }
    }

    /// About `size` more rows of the shard, or `None` at the end.
    pub(super) fn next(
        &mut self,
        pipeline: &Pipeline,
        size: usize,
    ) -> Result<Option<(Slab, Vec<Reject>)>> {
        if self.is_exhausted || pipeline.cancel.is_cancelled() {
            return Ok(None);
        }
        let (source, mut next_chunk) = self.dataset.parts();
        let puzzles = GridList::with_capacity(source.layout.shape, 0);
        let (mut slab, mut rejects) = (Slab { puzzles, origins: Vec::new(), width: 1 }, Vec::new());
        let is_full = AtomicBool::new(false);
        let read = || {
            if is_full.load(Ordering::Relaxed) {
                return Ok(None);
            }
            next_chunk().inspect(|chunk| self.is_exhausted = chunk.is_none())
        };
        let parse = |chunk: Chunk| {
            let (rows, puzzles) = chunk.parse(&source.layout);
            let conflicts: Vec<_> = puzzles.iter().map(|puzzle| puzzle.conflict()).collect();
            (rows, puzzles, conflicts)
        };
        pipeline.map(read, parse, |(rows, puzzles, conflicts)| {
            for row in rows.iter() {
                let (line, position) = (row.line(), self.position);
                self.position += 1;
                self.hasher.update(row.puzzle().map_or(b"?", |index| puzzles.cells_of(index)));
                if self.settings.selection.shard.is_some_and(|shard| !shard.holds(position)) {
                    continue;
                }
                let mut reject = |is_conflict, cause| {
                    rejects.push(Reject { position, is_conflict, row: Rejected { line, cause } })
                };
                match row.puzzle().map(|index| (index, conflicts[index])) {
                    Err(cause) => reject(false, cause.into()),
                    Ok((_, Some(conflict))) => reject(true, conflict.to_string()),
                    Ok((index, None)) => {
                        slab.puzzles.push(puzzles.get(index));
                        slab.origins.push(Origin { line, position });
                    }
                }
            }
            is_full.store(slab.origins.len() + rejects.len() >= size, Ordering::Relaxed);
            Ok(())
        })?;
        Ok(Some((slab, rejects)))
    }

    /// A guess at the shard's rows in all.
    pub(super) fn estimate_rows(&self) -> Option<u64> {
        let rows = if self.is_exhausted {
            self.position
        } else {
            self.dataset.source.estimate_rows(self.position)?
        };
        Some(rows.div_ceil(self.settings.selection.shard.map_or(1, |shard| shard.count)))
    }

    pub(super) fn hash(&self) -> String {
        format!("{:016x}", self.hasher.digest())
    }
}

impl Slab {
    /// The places of an origin's puzzles.
    pub(super) fn puzzles_of(&self, origin: usize) -> Range<usize> {
        origin * self.width..(origin + 1) * self.width
    }

    /// Deals the origins into blocks, one to each in turn, so that every block has its share of a
    /// sorted corpus. Each round starts at another block, for the sake of a periodic one.
    pub(super) fn deal(&self, blocks: usize) -> Vec<Vec<usize>> {
        let count = blocks.clamp(1, self.origins.len().max(1));
        let (mut dealt, mut random, mut first) = (vec![Vec::new(); count], Random::new(0, 0), 0);
        for origin in 0..self.origins.len() {
            if origin > 0 && origin.is_multiple_of(count) {
                first = random.below(count);
            }
            dealt[(first + origin) % count].push(origin);
        }
        dealt
    }

    /// The places of all those origins' puzzles.
    pub(super) fn puzzles_of_all(&self, origins: &[usize]) -> Vec<usize> {
        origins.iter().flat_map(|&origin| self.puzzles_of(origin)).collect()
    }

    /// Some of the origins, each replaced by its isomorphs if the run is shuffled. Those depend only
    /// on the seed and the row's position.
    pub(super) fn expand(&self, origins: Range<usize>, settings: &Settings) -> Self {
        let (shape, width) = (self.puzzles.shape(), settings.shuffle.unwrap_or(1) as usize);
        let puzzles = if settings.shuffle.is_none() {
            self.puzzles.slice(origins.clone())
        } else {
            let (mut puzzles, mut image) =
                (GridList::with_capacity(shape, origins.len() * width), Grid::empty(shape));
            for index in origins.clone() {
                let mut random = Random::new(settings.selection.seed, self.origins[index].position);
                for _ in 0..width {
                    Transform::random(shape, &mut random)
                        .apply_into(self.puzzles.get(index), image.view_mut());
                    puzzles.push(image.view());
                }
            }
            puzzles
        };
        Self { puzzles, origins: self.origins[origins].to_vec(), width }
    }
}
