//! The candidates that are left: for each digit, the set of cells that can hold it.
//!
//! In this form a digit is removed from any number of cells at once, and all cells are counted at
//! once. Where a set of digits is needed, it has bit `d` for digit `d`.

use super::cell_set::CellSet;
use crate::base::bits::ones;
use crate::grid::MAX_SIDE;

#[derive(Clone, Copy)]
pub(super) struct Candidates<const WORDS: usize> {
    /// Indexed by the digit, so the first is empty.
    pub(super) places: [CellSet<WORDS>; MAX_SIDE + 1],
}

impl<const WORDS: usize> Candidates<WORDS> {
    /// The highest digit of any grid that fits in the sets. Loops up to a constant are unrolled.
    pub(super) const HIGHEST: usize = (64 * WORDS).isqrt();

    /// Each cell in turn has those digits.
    pub(super) fn new(side: usize, allowed: impl Iterator<Item = u32>) -> Self {
        let (mut places, mut free) = ([CellSet::EMPTY; _], CellSet::EMPTY);
        for (cell, digits) in allowed.enumerate() {
            match digits == (2 << side) - 2 {
                true => free |= CellSet::only(cell),
                false => ones(digits).for_each(|digit| places[digit] |= CellSet::only(cell)),
            }
        }
        places[1..=side].iter_mut().for_each(|places| *places |= free);
        Self { places }
    }

    /// The digits that a cell can hold.
    #[inline]
    pub(super) fn of(&self, cell: usize) -> u32 {
        (1..Self::HIGHEST + 1).map(|digit| u32::from(self.places[digit].has(cell)) << digit).sum()
    }

    /// Removes a digit from those of the cells that have it.
    #[inline]
    pub(super) fn remove(&mut self, digit: usize, cells: CellSet<WORDS>) {
        self.places[digit] -= cells;
    }

    /// Removes every candidate of a cell but that digit.
    #[inline]
    pub(super) fn keep_only(&mut self, cell: usize, digit: usize) {
        let kept = self.places[digit];
        self.places[1..=Self::HIGHEST].iter_mut().for_each(|places| *places -= CellSet::only(cell));
        self.places[digit] = kept;
    }

    /// The cells with more than 0 candidates, those with more than 1, and so on.
    #[inline]
    pub(super) fn cells_by_count<const LEVELS: usize>(&self) -> [CellSet<WORDS>; LEVELS] {
        CellSet::by_count(self.places[1..=Self::HIGHEST].iter().copied())
    }

    /// The digits whose places differ between the two.
    #[inline]
    pub(super) fn differing_digits(&self, other: &Self) -> u32 {
        let differs = |digit: usize| !(other.places[digit] - self.places[digit]).is_empty();
        (1..Self::HIGHEST + 1).map(|digit| u32::from(differs(digit)) << digit).sum()
    }
}
