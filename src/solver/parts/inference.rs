//! Finding out early that a board cannot be finished.
//!
//! Forward checking looks for an empty cell that has lost its last candidate. Arc consistency goes
//! further: a cell with one candidate must take it, so its peers cannot, and they may be left with
//! one in their turn. For the rule "these two cells differ", that is all that AC-3 does.

use super::candidates::Candidates;
use super::{Part, Parts};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Inference {
    Nothing,
    ForwardChecking,
    ArcConsistency,
}

/// An empty cell that has no candidate.
pub(super) struct WipeOut(pub(super) usize);

impl Inference {
    pub(super) fn of(parts: Parts) -> Self {
        match (parts.has(Part::Arc), parts.has(Part::Forward)) {
            (true, _) => Self::ArcConsistency,
            (false, true) => Self::ForwardChecking,
            (false, false) => Self::Nothing,
        }
    }

    /// Looks at every empty cell of the puzzle.
    pub(super) fn at_start(self, board: &mut Candidates) -> Result<(), WipeOut> {
        for cell in 0..board.cells.len() {
            if board.cells[cell] == 0 {
                self.examine(board, cell)?;
            }
        }
        self.since(board, 0)
    }

    /// Looks only at the cells that have lost a candidate since the trail was `mark` long. The trail
    /// serves as the queue, since it grows with each further removal.
    #[inline]
    pub(super) fn since(self, board: &mut Candidates, mut mark: usize) -> Result<(), WipeOut> {
        while self != Self::Nothing
            && let Some(&removal) = board.trail.get(mark)
        {
            self.examine(board, removal.cell.into())?;
            mark += 1;
        }
        Ok(())
    }

    #[inline]
    fn examine(self, board: &mut Candidates, cell: usize) -> Result<(), WipeOut> {
        match (self, board.count(cell)) {
            (Self::ForwardChecking | Self::ArcConsistency, 0) => return Err(WipeOut(cell)),
            (Self::ArcConsistency, 1) => {
                board.remove_from_peers(cell, board.of(cell).trailing_zeros() as u8)
            }
            _ => {}
        }
        Ok(())
    }
}
