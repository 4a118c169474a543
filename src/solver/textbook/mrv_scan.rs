//! Minimum remaining values: always fill the cell with the fewest candidates, found by scanning.
//! The search tree is far smaller than `naive`'s, and a call far dearer.

use std::ops::ControlFlow::Continue;

use super::board::{Board, Geometry, Textbook, Watcher};
use super::masks::{Digits, tightest};
use crate::solver::search::Flow;

fn search(board: &mut Board<'_, impl Geometry, impl Watcher>) -> Flow {
    let scan = |board: &mut Board<'_, _, _>, cell| -> Digits {
        board.digits().filter(|&digit| board.scan_allows(cell, digit)).collect()
    };
    let Some((cell, candidates)) = tightest(board, scan) else {
        return board.solved();
    };
    for digit in candidates {
        board.choose(cell, digit)?;
        search(board)?;
        board.undo(cell);
    }
    Continue(())
}

pub(crate) struct MrvScan;

impl Textbook for MrvScan {
    const SCANS: bool = true;

    fn run(board: &mut Board<'_, impl Geometry, impl Watcher>) -> Flow {
        search(board)
    }
}
