//! As many of a dataset's puzzles as are held at once.

use std::ops::Range;

use crate::base::random::Random;
use crate::grid::{Grid, GridList, Transform};
use crate::run::Settings;
use crate::stats::Key;

/// The row of the dataset that a puzzle came from.
#[derive(Clone, Copy)]
pub(super) struct SourceRow {
    pub(super) line: u64,
    /// Its index among the dataset's selected rows, counting those of other shards too.
    pub(super) position: u64,
}

/// Puzzles that are ready for the solvers: for each row, either its own puzzle or its isomorphs.
pub(super) struct Workload {
    pub(super) puzzles: GridList,
    pub(super) rows: Vec<SourceRow>,
    pub(super) isomorphs_per_row: usize,
    /// The group of each row, if the run is grouped by a column.
    pub(super) keys: Vec<Key>,
}

impl Workload {
    /// The indices of one row's puzzles.
    pub(super) fn puzzles_of(&self, row: usize) -> Range<usize> {
        row * self.isomorphs_per_row..(row + 1) * self.isomorphs_per_row
    }

    pub(super) fn row_of(&self, puzzle: usize) -> SourceRow {
        self.rows[puzzle / self.isomorphs_per_row]
    }

    /// Deals the rows out like cards, so that each block is a fair sample even of a sorted file.
    /// Each pass starts at a random block, in case the file has a repeating pattern. In a large
    /// workload, a few neighbouring rows go together, which keeps their samples close in the cache.
    pub(super) fn split_into_blocks(&self, wanted: usize) -> Vec<Vec<usize>> {
        let count = wanted.clamp(1, self.rows.len().max(1));
        let run_length = (self.rows.len() / (128 * count)).clamp(1, 64);
        let (mut blocks, mut random, mut first) = (vec![Vec::new(); count], Random::new(0, 0), 0);
        for (step, start) in (0..self.rows.len()).step_by(run_length).enumerate() {
            if step > 0 && step.is_multiple_of(count) {
                first = random.below(count);
            }
            blocks[(first + step) % count].extend(start..self.rows.len().min(start + run_length));
        }
        blocks
    }

    /// The indices of the puzzles of all those rows.
    pub(super) fn puzzles_of_all(&self, rows: &[usize]) -> Vec<usize> {
        rows.iter().flat_map(|&row| self.puzzles_of(row)).collect()
    }

    /// A workload of some of the rows. In a shuffled run each puzzle is replaced by its isomorphs,
    /// which depend only on the seed and on the row's position.
    pub(super) fn expand(&self, rows: Range<usize>, settings: &Settings) -> Self {
        let (shape, isomorphs_per_row) = (self.puzzles.shape(), settings.isomorphs_per_row());
        let puzzles = if settings.shuffle.is_none() {
            self.puzzles.slice(rows.clone())
        } else {
            let mut puzzles = GridList::with_capacity(shape, rows.len() * isomorphs_per_row);
            let mut image = Grid::empty(shape);
            for index in rows.clone() {
                let mut random = Random::new(settings.selection.seed, self.rows[index].position);
                for _ in 0..isomorphs_per_row {
                    Transform::random(shape, &mut random)
                        .apply_into(self.puzzles.get(index), image.view_mut());
                    puzzles.push(image.view());
                }
            }
            puzzles
        };
        let keys = self.keys.get(rows.clone()).unwrap_or_default().to_vec();
        Self { puzzles, rows: self.rows[rows].to_vec(), isomorphs_per_row, keys }
    }
}
