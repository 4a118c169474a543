//! As many of a dataset's puzzles as are held at once.

use std::ops::Range;

use crate::base::random::Random;
use crate::grid::{Grid, GridList, Transform};
use crate::run::Settings;
use crate::stats::Key;

/// Where a puzzle came from.
#[derive(Clone, Copy)]
pub(super) struct Origin {
    pub(super) line: u64,
    /// Its row's place among the selected rows of all shards.
    pub(super) position: u64,
}

/// Puzzles that are ready for the solvers. Each origin has `width` of them: itself or its isomorphs.
pub(super) struct Portion {
    pub(super) puzzles: GridList,
    pub(super) origins: Vec<Origin>,
    pub(super) width: usize,
    /// The group of each origin, if the run has groups.
    pub(super) keys: Vec<Key>,
}

impl Portion {
    /// The places of an origin's puzzles.
    pub(super) fn puzzles_of(&self, origin: usize) -> Range<usize> {
        origin * self.width..(origin + 1) * self.width
    }

    /// Deals the origins into blocks, some to each in turn, so that every block has its share of a
    /// sorted corpus. Each deal starts at another block, for the sake of a periodic one. Where there
    /// are plenty, neighbours go together, which keeps their samples together in the cache.
    pub(super) fn deal(&self, blocks: usize) -> Vec<Vec<usize>> {
        let count = blocks.clamp(1, self.origins.len().max(1));
        let together = (self.origins.len() / (128 * count)).clamp(1, 64);
        let (mut dealt, mut random, mut first) = (vec![Vec::new(); count], Random::new(0, 0), 0);
        for (hand, start) in (0..self.origins.len()).step_by(together).enumerate() {
            if hand > 0 && hand.is_multiple_of(count) {
                first = random.below(count);
            }
            dealt[(first + hand) % count].extend(start..self.origins.len().min(start + together));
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
        let keys = self.keys.get(origins.clone()).unwrap_or_default().to_vec();
        Self { puzzles, origins: self.origins[origins].to_vec(), width, keys }
    }
}
