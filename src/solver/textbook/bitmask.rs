//! `cursor`, except that masks replace the scans. The search tree is the same, and a call cheaper.

use std::ops::ControlFlow::Continue;

use super::board::{Board, Geometry, Textbook, Watcher};
use super::masks::Masks;
use crate::solver::search::Flow;

fn search(
    board: &mut Board<'_, impl Geometry, impl Watcher>,
    used: &mut Masks,
    start: usize,
) -> Flow {
    let Some(cell) = board.empty_cell_from(start) else {
        return board.solved();
    };
    let units = board.units(cell);
    for digit in used.candidates(units) {
        board.choose(cell, digit)?;
        used.toggle(units, digit);
        search(board, used, cell + 1)?;
        used.toggle(units, digit);
        board.undo(cell);
    }
    Continue(())
}

pub(crate) struct Bitmask;

impl Textbook for Bitmask {
    const SCANS: bool = false;

    fn run(board: &mut Board<'_, impl Geometry, impl Watcher>) -> Flow {
        search(board, &mut Masks::of(board), 0)
    }
}
