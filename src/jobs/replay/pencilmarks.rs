//! Each cell's candidates, followed through a search so that a replay can show them.

use crate::grid::{GridRef, Rules};

/// One candidate of one cell.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Candidate {
    pub(crate) cell: u16,
    pub(crate) digit: u8,
}

/// For each cell, a set with bit `d` for digit `d`. A cell keeps its set while it is filled.
#[derive(Clone)]
pub(crate) struct Pencilmarks(pub(crate) Vec<u32>);

impl Pencilmarks {
    pub(super) fn of(puzzle: GridRef<'_>) -> Self {
        let (cells, all_digits) = (puzzle.cells(), (2 << puzzle.shape().side()) - 2);
        let set = |peers: &Vec<usize>| {
            peers.iter().fold(all_digits, |set, &peer| set & !(1 << cells[peer]))
        };
        Self(Rules::fixed(puzzle.shape()).peers.iter().map(set).collect())
    }

    pub(crate) fn has(&self, cell: usize, digit: u8) -> bool {
        self.0[cell] >> digit & 1 == 1
    }

    /// Strikes out those that are there, and puts back those that are not.
    pub(crate) fn toggle(&mut self, candidates: &[Candidate]) {
        candidates.iter().for_each(|one| self.0[usize::from(one.cell)] ^= 1 << one.digit);
    }

    /// The candidates that a placement takes from the empty peers of its cell.
    pub(super) fn ruled_out(&self, board: GridRef<'_>, cell: usize, digit: u8) -> Vec<Candidate> {
        let peers = Rules::fixed(board.shape()).peers[cell].iter();
        let losers = peers.filter(|&&peer| board.cells()[peer] == 0 && self.has(peer, digit));
        losers.map(|&peer| Candidate { cell: peer as u16, digit }).collect()
    }
}
