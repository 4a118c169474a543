//! What a cage's sum allows in one of its empty cells, as the backtracking solvers test it.

use crate::base::bits::ones;
use crate::grid::{CellGroup, GridRef, Rules};

/// Whether a cage that holds the digits in `placed` can take `digit` as well. It can if what is then
/// lacking lies between the least and the most that its other empty cells could add with unused
/// digits. Sets have bit `d` for digit `d`.
pub(super) fn allows(cage: &CellGroup, side: usize, placed: u32, digit: u8) -> bool {
    let Some(sum) = cage.sum else { return true };
    let placed = placed | 1 << digit;
    let empty = cage.cells.len().saturating_sub(placed.count_ones() as usize);
    let unused = || (1..=side).filter(|digit| placed >> digit & 1 == 0);
    let reached: usize = ones(placed).sum();
    let (least, most): (usize, usize) =
        (unused().take(empty).sum(), unused().rev().take(empty).sum());
    (reached + least..=reached + most).contains(&(sum as usize))
}

/// Whether the givens alone break a sum or the pencilmarks. No placement would ever test those.
pub(super) fn is_hopeless(rules: &Rules, puzzle: GridRef<'_>) -> bool {
    let is_struck = |(&given, allowed): (&u8, u32)| given != 0 && allowed == 0;
    puzzle.shape().rules().is_per_puzzle()
        && (has_wrong_sum(&rules.groups, puzzle.cells())
            || puzzle.cells().iter().zip(puzzle.pencilmarks()).any(is_struck))
}

/// Whether some cage is full, and does not have its sum.
pub(super) fn has_wrong_sum(groups: &[CellGroup], cells: &[u8]) -> bool {
    groups.iter().any(|CellGroup { cells: own, sum, .. }| {
        let digits = || own.iter().map(|&cell| u32::from(cells[cell]));
        sum.is_some_and(|sum| digits().all(|digit| digit != 0) && digits().sum::<u32>() != sum)
    })
}

/// The digits that some cells hold.
pub(super) fn placed_in(own: &[usize], cells: &[u8]) -> u32 {
    own.iter().fold(0, |placed, &cell| placed | 1 << cells[cell]) & !1
}
