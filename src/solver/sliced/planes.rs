//! The state of all lanes, and its two forms.
//!
//! While searching, a lane has nine planes a cell: one for each candidate. A puzzle arrives, and a
//! solution leaves, as 81 plain bytes, which transposition turns into eight planes a cell. The
//! conversion between the two is done here for all lanes at once, so scalar code only copies bytes.

use super::transpose::{BLOCK, transpose};
use super::vector::Vector;

/// The blocks of planes that a lane saves when it guesses.
pub(super) const BLOCKS: usize = 6;
/// After the 729 candidates come nine planes for the row of a lane's guess, then nine for its column.
pub(super) const GUESS_ROWS: usize = 729;
pub(super) const GUESS_COLUMNS: usize = GUESS_ROWS + 9;

/// The plane for "this digit can go in this cell", with digits counted from 0.
#[inline(always)]
pub(super) const fn candidate(cell: usize, digit: usize) -> usize {
    9 * cell + digit
}

pub(super) struct Planes<V> {
    pub(super) saved: [V; BLOCKS * BLOCK],
    /// For each cell, the lanes where it has several candidates.
    pub(super) open: [V; 81],
    /// For each box and digit, a note from one pass of inference to the other. See `infer`.
    pub(super) notes: [[V; 9]; 9],
}

impl<V: Vector> Planes<V> {
    pub(super) fn new() -> Box<Self> {
        let none = V::zeroed();
        Box::new(Self { saved: [none; _], open: [none; _], notes: [[none; _]; _] })
    }

    /// Turns the saved planes into rows, or the rows back into planes.
    #[inline(always)]
    pub(super) fn transpose(&mut self) {
        for block in self.saved.as_chunks_mut().0 {
            transpose(block);
        }
    }

    /// In `lanes`, turns the bytes of a puzzle into candidates.
    #[inline(always)]
    pub(super) fn unpack_puzzles(&mut self, lanes: V) {
        // The candidates spread over more planes than the bytes, so the last cell goes first.
        for cell in (0..81).rev() {
            let bit = &self.saved[8 * cell..][..4];
            let (one, two, four, eight) = (bit[0], bit[1], bit[2], bit[3]);
            let low = [!one & !two, one & !two, !one & two, one & two];
            let high = [!four & !eight, four, eight];
            let blank = low[0] & high[0];
            unroll!(for digit in 0..9 {
                let value = digit + 1;
                let plane = &mut self.saved[candidate(cell, digit)];
                *plane = lanes.select(low[value % 4] & high[value / 4] | blank, *plane);
            });
        }
    }

    /// In `lanes`, which are solved, turns the candidates into the bytes of the solution.
    #[inline(always)]
    pub(super) fn pack_solutions(&mut self, lanes: V) {
        for cell in 0..81 {
            let mut bits = [V::zeroed(); 8];
            unroll!(for digit in 0..9 {
                for bit in 0..4 {
                    if (digit + 1) >> bit & 1 == 1 {
                        bits[bit] = bits[bit] | self.saved[candidate(cell, digit)];
                    }
                }
            });
            unroll!(for bit in 0..8 {
                let plane = &mut self.saved[8 * cell + bit];
                *plane = lanes.select(bits[bit], *plane);
            });
        }
    }
}
