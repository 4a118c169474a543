//! Which of a cell's candidates to try next.
//!
//! `lcv` takes the digit that is a candidate of the fewest empty peers, and so leaves the most ways
//! to go on. Otherwise, and among equals, it is the lowest digit, or else a `random` one.

use super::candidates::Candidates;
use crate::base::bits::ones;
use crate::base::random::Random;

/// Picks one of the `untried` digits, which is a set with bit `d` for digit `d` and is not empty.
#[inline]
pub(super) fn pick(
    mut untried: u32,
    (board, cell): (&Candidates, usize),
    is_least_constraining: bool,
    random: Option<&mut Random>,
) -> u8 {
    if is_least_constraining && !untried.is_power_of_two() {
        untried = least_constraining(untried, board, cell);
    }
    let among_ties =
        |random: &mut Random| ones(untried).nth(random.below(untried.count_ones() as usize));
    let drawn = random.filter(|_| !untried.is_power_of_two()).and_then(among_ties);
    drawn.unwrap_or(untried.trailing_zeros() as usize) as u8
}

/// The set of those digits that tie for the fewest peers.
fn least_constraining(digits: u32, board: &Candidates, cell: usize) -> u32 {
    let (mut best, mut fewest) = (0, u32::MAX);
    for digit in ones(digits) {
        let rivals = board.rivals(cell, digit as u8);
        if rivals < fewest {
            (best, fewest) = (0, rivals);
        }
        best |= u32::from(rivals == fewest) << digit;
    }
    best
}
