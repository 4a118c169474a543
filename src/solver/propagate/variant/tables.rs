//! A puzzle's rules, in the form that inference looks them up in.

use super::cell_set::CellSet;
use super::leftovers;
use super::sums::Sum;
use crate::grid::{CellGroup, Shape};

#[derive(Default)]
pub(super) struct Tables<const WORDS: usize> {
    pub(super) side: usize,
    pub(super) all_cells: CellSet<WORDS>,
    /// The indices of all units.
    pub(super) all_units: CellSet<WORDS>,
    /// For each cell, the other cells that must differ from it.
    pub(super) peers: Vec<CellSet<WORDS>>,
    /// The groups that hold every digit once.
    pub(super) units: Vec<CellSet<WORDS>>,
    /// For each cell, the indices of its units. There are fewer units than cells.
    pub(super) units_of: Vec<CellSet<WORDS>>,
    /// The sums of the cages, and those that follow from them.
    pub(super) sums: Vec<Sum<WORDS>>,
}

impl<const WORDS: usize> Tables<WORDS> {
    pub(super) fn new(shape: Shape, groups: &[CellGroup]) -> Self {
        let (side, nothing) = (shape.side(), vec![CellSet::EMPTY; shape.cells()]);
        let (mut peers, mut units_of) = (nothing.clone(), nothing);
        let (mut units, mut cages) = (Vec::new(), Vec::new());
        for CellGroup { cells, sum, .. } in groups {
            let set: CellSet<WORDS> = cells.iter().copied().collect();
            set.for_each(|cell| peers[cell] |= set - CellSet::only(cell));
            if cells.len() == side {
                set.for_each(|cell| units_of[cell] |= CellSet::only(units.len()));
                units.push(set);
            }
            cages.extend(sum.map(|sum| (set, sum as i32)));
        }
        let equations = leftovers::equations(side, &units, &cages);
        let sums = equations.into_iter().filter_map(|one| Sum::new(one, side, &peers)).collect();
        let (all_cells, all_units) = ((0..shape.cells()).collect(), (0..units.len()).collect());
        Self { side, all_cells, all_units, peers, units, units_of, sums }
    }

    /// The cells that must differ from every one of those.
    #[inline]
    pub(super) fn peers_of_all(&self, cells: CellSet<WORDS>) -> CellSet<WORDS> {
        cells.fold(self.all_cells, |common, cell| common & self.peers[cell])
    }
}
