//! Sets of digits as bits, for the textbook solvers.

use super::board::{Board, Geometry, Watcher};
pub(super) use super::used::Masks;
use super::used::Units;
use crate::base::bits::take_lowest;

/// A set of digits, with bit `d` for digit `d`. It iterates in ascending order.
#[derive(Clone, Copy)]
pub(super) struct Digits(u32);

impl Digits {
    /// Baseline x86-64 has no instruction that counts bits, and a table beats its substitute.
    fn size(self) -> u32 {
        static SIZES: [u8; 1024] = {
            let (mut sizes, mut set) = ([0; 1024], 0_usize);
            while set < sizes.len() {
                sizes[set] = set.count_ones() as u8;
                set += 1;
            }
            sizes
        };
        SIZES.get(self.0 as usize).map_or_else(|| self.0.count_ones(), |&size| size.into())
    }
}

impl Iterator for Digits {
    type Item = u8;

    fn next(&mut self) -> Option<u8> {
        take_lowest(&mut self.0).map(|digit| digit as u8)
    }
}

impl FromIterator<u8> for Digits {
    fn from_iter<I: IntoIterator<Item = u8>>(digits: I) -> Self {
        Self(digits.into_iter().fold(0, |set, digit| set | 1 << digit))
    }
}

impl Masks {
    pub(super) fn of(board: &Board<'_, impl Geometry, impl Watcher>) -> Self {
        let mut masks = board.geometry.masks();
        // A blank toggles bit 0, which is no digit's.
        for (cell, &digit) in board.cells().iter().enumerate() {
            masks.toggle(board.units(cell), digit);
        }
        masks
    }

    #[inline]
    pub(super) fn candidates(&self, units: impl Units) -> Digits {
        Digits(units.free_digits(self))
    }

    #[inline]
    pub(super) fn toggle(&mut self, units: impl Units, digit: u8) {
        units.toggle(self, digit);
    }
}

/// The empty cell with the fewest candidates, the lowest index on ties, or `None` on a full board.
#[inline]
pub(super) fn tightest<'a, G: Geometry, W: Watcher>(
    board: &mut Board<'a, G, W>,
    mut candidates: impl FnMut(&mut Board<'a, G, W>, usize) -> Digits,
) -> Option<(usize, Digits)> {
    let (mut best, mut fewest) = (None, u32::MAX);
    for cell in 0..board.shape().cells() {
        if board.cells()[cell] == 0 {
            let digits = candidates(board, cell);
            if digits.size() < fewest {
                (best, fewest) = (Some((cell, digits)), digits.size());
                if fewest == 0 {
                    break;
                }
            }
        }
    }
    best.inspect(|&(cell, _)| board.visit(cell))
}
