//! `naive`, except that it remembers how far it has got. The search tree is the same.

use std::ops::ControlFlow::Continue;

use super::board::{Board, Geometry, Textbook, Watcher};
use crate::solver::search::Flow;

fn search(board: &mut Board<'_, impl Geometry, impl Watcher>, start: usize) -> Flow {
    let Some(cell) = board.empty_cell_from(start) else {
        return board.solved();
    };
    for digit in board.digits() {
        if board.scan_allows(cell, digit) {
            board.choose(cell, digit)?;
            search(board, cell + 1)?;
            board.undo(cell);
        }
    }
    Continue(())
}

pub(crate) struct Cursor;

impl Textbook for Cursor {
    const SCANS: bool = true;

    fn run(board: &mut Board<'_, impl Geometry, impl Watcher>) -> Flow {
        search(board, 0)
    }
}
