//! The lines that pass between ninebench and an outside solver.

use std::time::Duration;

use crate::grid::{Alphabet, GridMut, GridRef};
use crate::solver::Answer;

/// The environment variable that tells a program how many solutions to look for.
pub(super) const LIMIT_VARIABLE: &str = "NINEBENCH_LIMIT";
/// The environment variable that tells a program the size of a box, as in `3x3`.
pub(super) const BOX_VARIABLE: &str = "NINEBENCH_BOX";
/// The environment variable that names the rules, as in `classic` or `diagonal,killer`.
pub(super) const RULES_VARIABLE: &str = "NINEBENCH_RULES";

pub(super) fn write_puzzle(puzzle: GridRef<'_>, alphabet: &Alphabet, out: &mut Vec<u8>) {
    match puzzle.shape().rules().is_per_puzzle() {
        true => out.extend(puzzle.full_line().bytes()),
        false => alphabet.write(puzzle.cells(), out),
    }
    out.push(b'\n');
}

/// An answer line: a grid or `none`, then any `key=value` fields.
pub(super) struct Reply {
    pub(super) answer: Answer,
    /// The time of the solve by the program's own clock.
    pub(super) time: Option<Duration>,
    pub(super) counts_solutions: bool,
}

/// Reads an answer line, and any grid in it into `grid`. `None` means that it is no answer.
pub(super) fn read_reply(line: &[u8], alphabet: &Alphabet, mut grid: GridMut<'_>) -> Option<Reply> {
    let mut words = str::from_utf8(line).ok()?.split_ascii_whitespace();
    let has_grid = match words.next()? {
        "none" => false,
        cells => {
            let mut solution = grid.to_grid();
            alphabet.read_packed(cells.as_bytes(), solution.cells_mut()).then_some(())?;
            grid.cells_mut().copy_from_slice(solution.cells());
            true
        }
    };
    let mut reply =
        Reply { answer: Answer::found(has_grid.into()), time: None, counts_solutions: false };
    for word in words {
        match word.split_once('=')? {
            ("ns", value) => reply.time = Some(Duration::from_nanos(value.parse().ok()?)),
            ("calls", value) => set_calls(&mut reply.answer, value.parse().ok()?),
            ("solutions", value) => {
                reply.answer.solutions =
                    value.parse().ok().filter(|&count| (count > 0) == has_grid)?;
                reply.counts_solutions = true;
            }
            _ => {}
        }
    }
    Some(reply)
}

/// Takes a solver's own count of its work, unless that is a small negative number in disguise.
/// Some solvers subtract one from a count of zero, in 32 bits or in 64.
pub(super) fn set_calls(answer: &mut Answer, calls: u64) {
    let has_wrapped = calls >> 16 == 0xFFFF || calls >> 48 != 0;
    answer.counters.calls = (!has_wrapped).then_some(calls);
    answer.doubts.has_wrapped_calls = has_wrapped;
}
