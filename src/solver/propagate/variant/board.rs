//! Inference: which further candidates go when some have gone.
//!
//! There are four steps, and each is tried only when the cheaper ones find nothing.
//!
//! 1. A cell with one candidate takes it, so its peers lose that digit (a naked single).
//! 2. A digit with one place left in a unit takes it (a hidden single).
//! 3. A digit that must be somewhere in a unit cannot be in a cell that is a peer of all its places
//!    there (locked candidates).
//! 4. A sum rules out candidates, and may require a digit of its cells as a unit does.

use super::candidates::Candidates;
use super::cell_set::CellSet;
use super::sums::Sum;
use super::tables::Tables;
use crate::base::bits::ones;
use crate::grid::MAX_SIDE;

/// What has no way left to be satisfied.
#[derive(Clone, Copy)]
pub(super) enum DeadEnd {
    Cell,
    Digit {
        unit: usize,
        digit: usize,
    },
    /// The sum with that index.
    Sum(usize),
}

/// All that a guess changes.
#[derive(Clone, Copy)]
pub(super) struct Position<const WORDS: usize> {
    pub(super) candidates: Candidates<WORDS>,
    /// The cells that have no digit yet.
    pub(super) open: CellSet<WORDS>,
}

pub(super) struct Board<'a, const WORDS: usize> {
    tables: &'a Tables<WORDS>,
    pub(super) now: Position<WORDS>,
    /// The candidates as step 2 last saw them, so that it can skip the digits that have not changed.
    counted: Candidates<WORDS>,
    /// The same for step 3.
    compared: Candidates<WORDS>,
    /// For each digit, the units in which step 2 found so few places that step 3 is worth trying.
    narrow_units: [CellSet<WORDS>; MAX_SIDE + 1],
    /// The cells that have lost a candidate since step 4 saw them.
    changed_cells: CellSet<WORDS>,
}

impl<'a, const WORDS: usize> Board<'a, WORDS> {
    /// A board on which each cell has those digits, and nothing has been inferred yet.
    pub(super) fn new(tables: &'a Tables<WORDS>, allowed: impl Iterator<Item = u32>) -> Self {
        let candidates = Candidates::new(tables.side, allowed);
        let mut unseen = candidates;
        unseen.places[1..=tables.side].fill(tables.all_cells);
        Self {
            tables,
            now: Position { candidates, open: tables.all_cells },
            counted: unseen,
            compared: unseen,
            narrow_units: [CellSet::EMPTY; _],
            changed_cells: tables.all_cells,
        }
    }

    /// Goes back to an earlier position, from which nothing more could be inferred.
    pub(super) fn restore(&mut self, earlier: &Position<WORDS>) {
        (self.now, self.changed_cells) = (*earlier, CellSet::EMPTY);
        (self.counted, self.compared) = (earlier.candidates, earlier.candidates);
    }

    /// Applies the steps until none of them finds anything.
    pub(super) fn infer(&mut self) -> Result<(), DeadEnd> {
        loop {
            self.place_naked_singles()?;
            if !(self.place_hidden_singles()? || self.remove_locked() || self.apply_sums()?) {
                return Ok(());
            }
        }
    }

    #[inline]
    fn place(&mut self, cell: usize, digit: usize) {
        self.now.candidates.remove(digit, self.tables.peers[cell]);
        self.now.open -= CellSet::only(cell);
    }

    #[inline]
    fn place_naked_singles(&mut self) -> Result<(), DeadEnd> {
        loop {
            let [some, several] = self.now.candidates.cells_by_count();
            let singles = self.now.open - several;
            if !(self.tables.all_cells - some).is_empty() {
                return Err(DeadEnd::Cell);
            } else if singles.is_empty() {
                return Ok(());
            }
            for cell in singles {
                let digit = self.now.candidates.of(cell).checked_ilog2().ok_or(DeadEnd::Cell)?;
                self.place(cell, digit as usize);
            }
        }
    }

    /// Returns whether it placed any.
    #[inline]
    fn place_hidden_singles(&mut self) -> Result<bool, DeadEnd> {
        for digit in ones(self.now.candidates.differing_digits(&self.counted)) {
            let places = self.now.candidates.places[digit];
            self.counted.places[digit] = places;
            let units_of = |cell: usize| self.tables.units_of[cell];
            let [some, several, _, many] =
                CellSet::by_count((places & self.now.open).map(units_of));
            let [done] = CellSet::by_count((places - self.now.open).map(units_of));
            if let Some(unit) = (self.tables.all_units - some - done).next() {
                return Err(DeadEnd::Digit { unit, digit });
            }
            self.narrow_units[digit] = several - many;
            for unit in some - several {
                let left = self.now.candidates.places[digit] & self.tables.units[unit];
                let cell = { left }.next().ok_or(DeadEnd::Digit { unit, digit })?;
                self.now.candidates.keep_only(cell, digit);
                self.place(cell, digit);
            }
            if some != several {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Returns whether it removed any.
    #[inline]
    fn remove_locked(&mut self) -> bool {
        let mut has_removed = false;
        for digit in ones(self.now.candidates.differing_digits(&self.compared)) {
            let places = self.now.candidates.places[digit];
            let lost = std::mem::replace(&mut self.compared.places[digit], places) - places;
            self.changed_cells |= lost;
            let [changed_units] = CellSet::by_count(lost.map(|cell| self.tables.units_of[cell]));
            for unit in self.narrow_units[digit] & changed_units {
                let ruled_out = self.tables.peers_of_all(places & self.tables.units[unit]);
                self.now.candidates.remove(digit, ruled_out);
            }
            has_removed |= self.now.candidates.places[digit] != places;
        }
        has_removed
    }

    /// Returns whether it removed any.
    fn apply_sums(&mut self) -> Result<bool, DeadEnd> {
        let changed = std::mem::take(&mut self.changed_cells);
        for (index, sum) in self.tables.sums.iter().enumerate() {
            if !(sum.cells & changed).is_empty() && self.apply(sum).ok_or(DeadEnd::Sum(index))? {
                self.place_naked_singles()?;
            }
        }
        Ok(self.now.candidates.differing_digits(&self.compared) != 0)
    }

    /// Returns whether it removed any, or `None` if the sum cannot be reached. Every cell must have
    /// a candidate.
    #[inline]
    fn apply(&mut self, sum: &Sum<WORDS>) -> Option<bool> {
        let (candidates, mut before) = (&mut self.now.candidates, [0; MAX_SIDE]);
        before.iter_mut().zip(&sum.order).for_each(|(digits, &cell)| *digits = candidates.of(cell));
        let (mut after, mut has_removed) = (before, false);
        let required = sum.narrow(&mut after[..sum.order.len()])?;
        for ((&cell, &before), &after) in sum.order.iter().zip(&before).zip(&after) {
            if after == 0 {
                return None;
            }
            has_removed |= after != before;
            ones(before & !after).for_each(|digit| candidates.remove(digit, CellSet::only(cell)));
        }
        for digit in ones(required) {
            let places = candidates.places[digit] & sum.cells;
            if places.is_empty() {
                return None;
            }
            let ruled_out = candidates.places[digit] & self.tables.peers_of_all(places);
            has_removed |= !ruled_out.is_empty();
            candidates.remove(digit, ruled_out);
        }
        Some(has_removed)
    }
}
