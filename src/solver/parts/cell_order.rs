//! Which empty cell to fill next.
//!
//! `mrv` takes the cell with the fewest candidates, which is the likeliest to fail at once. `degree`
//! takes the one with the most empty peers, which constrains the most other cells. With neither,
//! the cells are filled in reading order.

use super::candidates::Candidates;
use super::{Part, Parts};
use crate::base::random::Random;

pub(super) struct CellOrder {
    by_candidates: bool,
    by_degree: bool,
    /// For each cell, how many of its peers are empty. It is kept only for `degree`.
    degrees: Vec<u8>,
}

impl CellOrder {
    pub(super) fn new(parts: Parts, board: &Candidates) -> Self {
        let (by_candidates, by_degree) = (parts.has(Part::Mrv), parts.has(Part::Degree));
        let degree =
            |cell| board.peers(cell).iter().filter(|&&peer| board.cells[peer] == 0).count() as u8;
        let cells = if by_degree { board.cells.len() } else { 0 };
        Self { by_candidates, by_degree, degrees: (0..cells).map(degree).collect() }
    }

    /// `None` if the board is full. `after` is the cell after the one that was filled last. A tie
    /// goes to the lowest index, unless there is a `random`.
    #[inline]
    pub(super) fn next(
        &self,
        board: &Candidates,
        after: usize,
        random: Option<&mut Random>,
    ) -> Option<usize> {
        let candidates = |cell: usize| u16::from(board.count(cell));
        let lack_of_peers = |cell: usize| u16::from(u8::MAX - self.degrees[cell]);
        match (self.by_candidates, self.by_degree) {
            (false, false) => (after..board.cells.len()).find(|&cell| board.cells[cell] == 0),
            (true, false) => lowest(board, candidates, random),
            (false, true) => lowest(board, lack_of_peers, random),
            (true, true) => {
                lowest(board, |cell| candidates(cell) << 8 | lack_of_peers(cell), random)
            }
        }
    }

    /// Notes that a cell was filled (`change` is -1) or emptied again (1).
    #[inline]
    pub(super) fn update(&mut self, board: &Candidates, cell: usize, change: i8) {
        if self.by_degree {
            for &peer in board.peers(cell) {
                self.degrees[peer] = self.degrees[peer].wrapping_add_signed(change);
            }
        }
    }
}

/// The empty cell with the lowest rank.
#[inline]
fn lowest(
    board: &Candidates,
    rank: impl Fn(usize) -> u16,
    random: Option<&mut Random>,
) -> Option<usize> {
    let first = board.empty_cells().min_by_key(|&cell| rank(cell))?;
    let Some(random) = random else { return Some(first) };
    let mut ties = board.empty_cells().filter(|&cell| rank(cell) == rank(first));
    let count = ties.clone().count();
    ties.nth(random.below(count))
}
