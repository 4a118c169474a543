//! Textbook backtracking: choose a digit, recurse, undo.
//!
//! Each `?` leaves the whole search at once, when it has its solution or its budget is spent.

use std::ops::ControlFlow::Continue;

use super::board::{Board, Geometry, Textbook, Watcher};
use crate::solver::search::Flow;

fn search(board: &mut Board<'_, impl Geometry, impl Watcher>) -> Flow {
    let Some(cell) = board.empty_cell_from(0) else {
        return board.solved();
    };
    for digit in board.digits() {
        if board.scan_allows(cell, digit) {
            board.choose(cell, digit)?;
            search(board)?;
            board.undo(cell);
        }
    }
    Continue(())
}

pub(crate) struct Naive;

impl Textbook for Naive {
    const SCANS: bool = true;

    fn run(board: &mut Board<'_, impl Geometry, impl Watcher>) -> Flow {
        search(board)
    }
}
