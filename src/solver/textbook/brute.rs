//! Generate and test: fill every blank, and only then look at the rules. With `n` blanks that is
//! up to `9^n` boards, which shows what pruning is worth.

use std::ops::ControlFlow::Continue;

use super::board::{Board, Geometry, Textbook, Watcher};
use crate::solver::search::Flow;

fn search(board: &mut Board<'_, impl Geometry, impl Watcher>, start: usize) -> Flow {
    let Some(cell) = board.empty_cell_from(start) else {
        return if board.scan_whole() { board.solved() } else { Continue(()) };
    };
    for digit in board.digits() {
        board.choose(cell, digit)?;
        search(board, cell + 1)?;
        board.undo(cell);
    }
    Continue(())
}

pub(crate) struct Brute;

impl Textbook for Brute {
    const IS_HOPELESS: bool = true;
    const SCANS: bool = true;

    fn run(board: &mut Board<'_, impl Geometry, impl Watcher>) -> Flow {
        search(board, 0)
    }
}
