//! `mrv-scan`, except that masks replace the scans. The search tree is the same.

use std::ops::ControlFlow::Continue;

use super::board::{Board, Geometry, Textbook, Watcher};
use super::masks::{Masks, tightest};
use crate::solver::search::Flow;

fn search(board: &mut Board<'_, impl Geometry, impl Watcher>, used: &mut Masks) -> Flow {
    let Some((cell, candidates)) =
        tightest(board, |board, cell| used.candidates(board.units(cell)))
    else {
        return board.solved();
    };
    let units = board.units(cell);
    for digit in candidates {
        board.choose(cell, digit)?;
        used.toggle(units, digit);
        search(board, used)?;
        used.toggle(units, digit);
        board.undo(cell);
    }
    Continue(())
}

pub(crate) struct Mrv;

impl Textbook for Mrv {
    const SCANS: bool = false;

    fn run(board: &mut Board<'_, impl Geometry, impl Watcher>) -> Flow {
        search(board, &mut Masks::of(board))
    }
}
