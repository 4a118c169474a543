//! A board that keeps each cell's candidates up to date as digits are placed and taken back.
//!
//! Nothing is worked out twice. Each candidate that is removed goes on a *trail*, and undoing a
//! placement puts back whatever the trail has gained since.

use std::borrow::Cow;

use crate::base::bits::ones;
use crate::grid::{GridRef, Rules};
use crate::solver::cage_bounds;

/// A set of cells is stored as words with a bit for each cell. One word holds a 9x9 board.
type Word = u128;
const WORD: usize = Word::BITS as usize;

pub(super) struct Candidates {
    rules: Cow<'static, Rules>,
    has_sums: bool,
    /// Each cell's digit, or 0 if it is empty.
    pub(super) cells: Vec<u8>,
    /// Each empty cell's candidates, with bit `d` for digit `d`.
    sets: Vec<u32>,
    /// The size of each of those sets.
    counts: Vec<u8>,
    /// The same candidates by digit, which tells at once whom a placement affects.
    regions: Vec<Region>,
    /// The removals that are in force, from the earliest.
    pub(super) trail: Vec<Removal>,
}

/// Sets of cells, within as much of the board as one word holds.
struct Region {
    empty: Word,
    /// For each digit, the cells that have it as a candidate, or had when they were filled.
    holders: [Word; 32],
    /// For each cell of the whole board, its peers.
    peers: Vec<Word>,
}

/// A candidate that a cell has lost.
#[derive(Clone, Copy)]
pub(super) struct Removal {
    pub(super) cell: u16,
    pub(super) digit: u8,
}

impl Region {
    fn rivals(&self, cell: usize, digit: u8) -> Word {
        self.holders[usize::from(digit) % 32] & self.empty & self.peers[cell]
    }
}

impl Candidates {
    pub(super) fn new(rules: Cow<'static, Rules>) -> Self {
        let shape = rules.shape;
        let region = |index: usize| {
            let as_word = |cells: &Vec<usize>| {
                cells
                    .iter()
                    .filter(|&cell| cell / WORD == index)
                    .map(|cell| 1 << (cell % WORD))
                    .sum()
            };
            Region { empty: 0, holders: [0; 32], peers: rules.peers.iter().map(as_word).collect() }
        };
        Self {
            has_sums: rules.groups.iter().any(|group| group.sum.is_some()),
            cells: vec![0; shape.cells()],
            sets: vec![0; shape.cells()],
            counts: vec![0; shape.cells()],
            regions: (0..shape.cells().div_ceil(WORD)).map(region).collect(),
            trail: Vec::new(),
            rules,
        }
    }

    /// Sets up a puzzle, and returns `false` if its givens alone break a rule.
    pub(super) fn load(&mut self, puzzle: GridRef<'_>) -> bool {
        if Rules::differ_by_puzzle(puzzle.shape()) {
            *self = Self::new(Rules::of(puzzle));
        }
        self.load_givens(puzzle.cells());
        if puzzle.shape().rules().is_per_puzzle() {
            for (cell, allowed) in puzzle.pencilmarks().enumerate() {
                ones(self.sets[cell] & !allowed).for_each(|digit| self.remove(cell, digit as u8));
            }
            (0..self.rules.groups.len()).for_each(|group| self.fit_to_sum(group));
            self.trail.clear();
        }
        !cage_bounds::is_hopeless(&self.rules, puzzle)
    }

    fn load_givens(&mut self, puzzle: &[u8]) {
        self.cells.copy_from_slice(puzzle);
        self.sets.fill(0);
        self.counts.fill(0);
        self.trail.clear();
        for (first, region) in (0..).step_by(WORD).zip(&mut self.regions) {
            let own = puzzle[first..].iter().take(WORD).rev();
            region.empty = own.fold(0, |empty, &digit| empty << 1 | Word::from(digit == 0));
            region.holders.fill(region.empty);
            for (&digit, peers) in puzzle.iter().zip(&region.peers) {
                region.holders[usize::from(digit)] &= !peers;
            }
            for digit in 1..=self.rules.shape.side() {
                for cell in cells_in(region.holders[digit], first) {
                    self.sets[cell] |= 1 << digit;
                    self.counts[cell] += 1;
                }
            }
        }
    }

    pub(super) fn peers(&self, cell: usize) -> &[usize] {
        &self.rules.peers[cell]
    }

    pub(super) fn empty_cells(&self) -> impl Iterator<Item = usize> + Clone {
        (0..self.cells.len()).filter(|&cell| self.cells[cell] == 0)
    }

    /// An empty cell's candidates, with bit `d` for digit `d`.
    pub(super) fn of(&self, cell: usize) -> u32 {
        self.sets[cell]
    }

    pub(super) fn count(&self, cell: usize) -> u8 {
        self.counts[cell]
    }

    /// How many empty peers of a cell have that digit as a candidate.
    pub(super) fn rivals(&self, cell: usize, digit: u8) -> u32 {
        self.regions.iter().map(|region| region.rivals(cell, digit).count_ones()).sum()
    }

    /// Returns the length of the trail before it, which [`undo`](Self::undo) needs.
    #[inline]
    pub(super) fn place(&mut self, cell: usize, digit: u8) -> usize {
        let mark = self.trail.len();
        self.remove_from_peers(cell, digit);
        self.cells[cell] = digit;
        self.regions[cell / WORD].empty ^= 1 << (cell % WORD);
        // A cell's cage comes last among its groups.
        if self.has_sums
            && let Some(cage) = self.rules.memberships[cell].last()
        {
            self.fit_to_sum(cage.group);
        }
        mark
    }

    /// Removes the candidates with which a group could not reach its sum, if it has one.
    #[cold]
    fn fit_to_sum(&mut self, index: usize) {
        let (group, side) = (&self.rules.groups[index], self.rules.shape.side());
        let placed = cage_bounds::placed_in(&group.cells, &self.cells);
        let is_unfit = |&digit: &usize| !cage_bounds::allows(group, side, placed, digit as u8);
        let unfit: u32 = (1..=side).filter(is_unfit).map(|digit| 1 << digit).sum();
        for place in 0..group.cells.len() {
            let cell = self.rules.groups[index].cells[place];
            if self.cells[cell] == 0 {
                ones(self.sets[cell] & unfit).for_each(|digit| self.remove(cell, digit as u8));
            }
        }
    }

    fn remove(&mut self, cell: usize, digit: u8) {
        self.sets[cell] ^= 1 << digit;
        self.counts[cell] -= 1;
        self.regions[cell / WORD].holders[usize::from(digit)] ^= 1 << (cell % WORD);
        self.trail.push(Removal { cell: cell as u16, digit });
    }

    #[inline]
    pub(super) fn undo(&mut self, cell: usize, mark: usize) {
        let (sets, counts, regions) =
            (&mut self.sets[..], &mut self.counts[..], &mut self.regions[..]);
        for &Removal { cell, digit } in &self.trail[mark..] {
            let cell = usize::from(cell);
            sets[cell] |= 1 << digit;
            counts[cell] += 1;
            regions[cell / WORD].holders[usize::from(digit) % 32] |= 1 << (cell % WORD);
        }
        self.trail.truncate(mark);
        self.cells[cell] = 0;
        regions[cell / WORD].empty ^= 1 << (cell % WORD);
    }

    #[inline]
    pub(super) fn remove_from_peers(&mut self, cell: usize, digit: u8) {
        let (sets, counts) = (&mut self.sets[..], &mut self.counts[..]);
        for (index, region) in self.regions.iter_mut().enumerate() {
            let losers = region.rivals(cell, digit);
            region.holders[usize::from(digit) % 32] ^= losers;
            for peer in cells_in(losers, index * WORD) {
                sets[peer] ^= 1 << digit;
                counts[peer] -= 1;
                self.trail.push(Removal { cell: peer as u16, digit });
            }
        }
    }
}

/// The cells in a word whose lowest bit stands for the cell `first`.
fn cells_in(mut word: Word, first: usize) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || {
        let lowest = (word != 0).then(|| word.trailing_zeros() as usize)?;
        word &= word - 1;
        Some(first + lowest)
    })
}
