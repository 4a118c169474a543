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
    /// The cell for each depth, if that does not depend on the digits above it.
    fixed: Option<Vec<usize>>,
}

impl CellOrder {
    pub(super) fn new(parts: Parts, board: &Candidates) -> Self {
        let (by_candidates, by_degree) = (parts.has(Part::Mrv), parts.has(Part::Degree));
        let mut order = Self { by_candidates, by_degree, degrees: Vec::new(), fixed: None };
        if by_degree {
            order.degrees.resize(board.cells.len(), 0);
            board.empty_cells().for_each(|cell| order.update(board, cell, 1));
        }
        order.fixed = match (by_candidates, by_degree) {
            (false, false) => Some(board.empty_cells().collect()),
            (false, true) if !parts.has(Part::Random) => Some(order.by_degree_alone(board)),
            _ => None,
        };
        order
    }

    /// A cell's degree depends only on which cells are filled, so the whole order is known at once.
    fn by_degree_alone(&mut self, board: &Candidates) -> Vec<usize> {
        let mut left: Vec<usize> = board.empty_cells().collect();
        let next = || {
            let cell = left.remove((0..left.len()).min_by_key(|&at| self.lack_of_peers(left[at]))?);
            self.update(board, cell, -1);
            Some(cell)
        };
        std::iter::from_fn(next).collect()
    }

    /// `None` if the board is full. A tie goes to the lowest index, unless there is a `random`.
    #[inline]
    pub(super) fn next(
        &self,
        board: &Candidates,
        depth: usize,
        random: Option<&mut Random>,
    ) -> Option<usize> {
        let candidates = |cell: usize| u16::from(board.count(cell));
        match (&self.fixed, self.by_candidates, self.by_degree) {
            (Some(cells), ..) => cells.get(depth).copied(),
            (None, true, false) => lowest(board, candidates, random),
            (None, true, true) => {
                lowest(board, |cell| candidates(cell) << 8 | self.lack_of_peers(cell), random)
            }
            (None, false, _) => lowest(board, |cell| self.lack_of_peers(cell), random),
        }
    }

    fn lack_of_peers(&self, cell: usize) -> u16 {
        (u8::MAX - self.degrees[cell]).into()
    }

    /// Notes that a cell was filled (`change` is -1) or emptied again (1).
    #[inline]
    pub(super) fn update(&mut self, board: &Candidates, cell: usize, change: i8) {
        if self.by_degree && self.fixed.is_none() {
            let degrees = &mut self.degrees[..];
            for &peer in board.peers(cell) {
                degrees[peer] = degrees[peer].wrapping_add_signed(change);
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
    // With `min_by_key`, the speed of this loop would depend on what the compiler happens to inline.
    let mut best = usize::MAX;
    for cell in board.empty_cells() {
        best = best.min(usize::from(rank(cell)) << 16 | cell);
    }
    let first = (best != usize::MAX).then_some(best & 0xFFFF)?;
    let Some(random) = random else { return Some(first) };
    let mut ties = board.empty_cells().filter(|&cell| rank(cell) == rank(first));
    let count = ties.clone().count();
    ties.nth(random.below(count))
}
