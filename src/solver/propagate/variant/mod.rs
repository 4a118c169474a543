//! The search for puzzles under further rules, at any size. It knows no rule by name, only groups of
//! cells that must differ, some with a sum.
//!
//! | file | holds |
//! |---|---|
//! | `tables` | the groups, as sets that are quick to intersect |
//! | `candidates` | the cells that can still hold each digit |
//! | `board` | what follows when candidates are removed |
//! | `sums` | which candidates a sum rules out |
//! | `leftovers` | further sums, which the cages imply |
//! | `explore` | where to guess |

mod board;
mod candidates;
mod cell_set;
mod explore;
mod leftovers;
mod sums;
mod tables;

use self::explore::Explorer;
use crate::grid::{GridMut, MAX_CELLS};
use crate::solver::search::Search;

/// Sets of cells take two words up to 10x10, and more above.
#[derive(Default)]
pub(super) struct VariantSearch {
    small: Option<Box<Explorer<2>>>,
    large: Option<Box<Explorer<{ MAX_CELLS.div_ceil(64) }>>>,
}

impl VariantSearch {
    pub(super) fn solve(&mut self, grid: GridMut<'_>, search: &mut Search<'_>) {
        match grid.shape().cells() {
            ..=128 => self.small.get_or_insert_default().solve(grid, search),
            _ => self.large.get_or_insert_default().solve(grid, search),
        }
    }
}
