//! A board that keeps each cell's candidates up to date as digits are placed and taken back.
//!
//! Nothing is worked out twice. Each candidate that is removed goes on a *trail*, and undoing a
//! placement puts back whatever the trail has gained since.

use crate::base::bits::ones;
use crate::grid::{Rules, Shape};

pub(super) struct Candidates {
    /// For each cell, the cells that must differ from it.
    peers: &'static [Vec<usize>],
    /// Each cell's digit, or 0 if it is empty.
    pub(super) cells: Vec<u8>,
    /// Each cell's candidates, with bit `d` for digit `d`. A filled cell has none.
    sets: Vec<u32>,
    /// The size of each of those sets.
    counts: Vec<u8>,
    /// The trail is the first `removals` of these. The rest is room for it to grow.
    trail: Vec<Removal>,
    removals: usize,
}

/// A candidate that a cell has lost.
#[derive(Clone, Copy, Default)]
pub(super) struct Removal {
    pub(super) cell: u16,
    pub(super) digit: u8,
}

/// What it takes to undo a placement.
pub(super) struct Placement {
    cell: usize,
    set: u32,
    /// The length of the trail before it.
    pub(super) mark: usize,
}

impl Candidates {
    pub(super) fn new(shape: Shape) -> Self {
        Self {
            peers: &Rules::classic(shape).peers,
            cells: vec![0; shape.cells()],
            sets: vec![0; shape.cells()],
            counts: vec![0; shape.cells()],
            trail: vec![Removal::default(); shape.cells() * shape.side() + 1],
            removals: 0,
        }
    }

    pub(super) fn load(&mut self, puzzle: &[u8]) {
        let all_digits = (2 << puzzle.len().isqrt()) - 2;
        self.cells.copy_from_slice(puzzle);
        for (cell, &digit) in puzzle.iter().enumerate() {
            let taken =
                || self.peers[cell].iter().fold(0, |taken, &peer| taken | 1 << puzzle[peer]);
            self.sets[cell] = if digit == 0 { all_digits & !taken() } else { 0 };
            self.counts[cell] = self.sets[cell].count_ones() as u8;
        }
        self.removals = 0;
    }

    pub(super) fn peers(&self, cell: usize) -> &'static [usize] {
        &self.peers[cell]
    }

    pub(super) fn empty_cells(&self) -> impl Iterator<Item = usize> + Clone {
        (0..self.cells.len()).filter(|&cell| self.cells[cell] == 0)
    }

    /// A cell's candidates, in rising order.
    pub(super) fn of(&self, cell: usize) -> impl Iterator<Item = u8> + use<> {
        ones(self.sets[cell]).map(|digit| digit as u8)
    }

    pub(super) fn count(&self, cell: usize) -> u8 {
        self.counts[cell]
    }

    pub(super) fn has(&self, cell: usize, digit: u8) -> bool {
        self.sets[cell] >> digit & 1 == 1
    }

    /// The removals that are in force, from the earliest.
    pub(super) fn trail(&self) -> &[Removal] {
        &self.trail[..self.removals]
    }

    #[inline]
    pub(super) fn place(&mut self, cell: usize, digit: u8) -> Placement {
        let placement =
            Placement { cell, set: std::mem::take(&mut self.sets[cell]), mark: self.removals };
        self.cells[cell] = digit;
        self.remove_from_peers(cell, digit);
        placement
    }

    #[inline]
    pub(super) fn undo(&mut self, Placement { cell, set, mark }: Placement) {
        for &Removal { cell, digit } in &self.trail[mark..self.removals] {
            self.sets[usize::from(cell)] |= 1 << digit;
            self.counts[usize::from(cell)] += 1;
        }
        (self.cells[cell], self.sets[cell], self.removals) = (0, set, mark);
    }

    #[inline]
    pub(super) fn remove_from_peers(&mut self, cell: usize, digit: u8) {
        // The processor cannot predict which peers have the digit, so there is no `if` here. Every
        // peer is written past the end of the trail, which grows only for those that have it.
        let (sets, trail, mut end) = (&mut self.sets[..], &mut self.trail[..], self.removals);
        for &peer in &self.peers[cell] {
            trail[end].cell = peer as u16;
            end += (sets[peer] >> digit & 1) as usize;
        }
        for removal in &mut trail[self.removals..end] {
            removal.digit = digit;
            sets[usize::from(removal.cell)] &= !(1 << digit);
            self.counts[usize::from(removal.cell)] -= 1;
        }
        self.removals = end;
    }
}
