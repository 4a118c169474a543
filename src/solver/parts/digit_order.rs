//! In which order to try a cell's candidates.
//!
//! `lcv` tries first the digit that takes a candidate from the fewest other cells, and so leaves the
//! most ways to go on. Otherwise, and among equals, the order is rising, or else `random`.

use super::candidates::Candidates;
use crate::base::random::Random;

/// Puts the `digits` of a cell, which come in rising order, into the order in which to try them.
#[inline]
pub(super) fn arrange(
    digits: &mut [u8],
    (board, cell): (&Candidates, usize),
    is_least_constraining: bool,
    random: Option<&mut Random>,
) {
    if let Some(random) = random {
        random.shuffle(digits);
    }
    if is_least_constraining && digits.len() > 1 {
        let mut rivals = [0_u8; 32];
        for &digit in &*digits {
            let peers = board.peers(cell).iter();
            rivals[usize::from(digit)] =
                peers.filter(|&&peer| board.has(peer, digit)).count() as u8;
        }
        digits.sort_by_key(|&digit| rivals[usize::from(digit)]);
    }
}
