//! The state of all lanes, and its two forms.
//!
//! While searching, a lane has nine planes a cell: one for each candidate. A puzzle arrives, and a
//! solution leaves, as 81 plain bytes, which transposition turns into the first eight planes of each
//! cell. The conversion is done here for all lanes at once, so scalar code only copies bytes.

use crate::solver::vector::Vector;

/// After the 81 cells come some of which only the ninth plane is used: nine for the row of a lane's
/// guess, nine for its column, and the rest to make a multiple of eight.
pub(super) const CELLS: usize = 104;
pub(super) const GUESS_ROWS: usize = 81;
pub(super) const GUESS_COLUMNS: usize = GUESS_ROWS + 9;

pub(super) struct Planes<V> {
    /// For each cell and digit, the lanes where the digit can go there. Digits count from 0.
    pub(super) cells: [[V; 9]; CELLS],
    /// For each cell, the lanes where it has several candidates.
    pub(super) open: [V; 81],
    /// For each cell, the lanes where it is some digit's only place in its box. Empty between rounds.
    pub(super) claimed: [V; 81],
    /// For each box and digit, a note from one pass of inference to the other. See `infer`.
    pub(super) notes: [[V; 9]; 9],
}

impl<V: Vector> Planes<V> {
    pub(super) fn new() -> Box<Self> {
        let none = V::zeroed();
        Box::new(Self {
            cells: [[none; _]; _],
            open: [none; _],
            claimed: [none; _],
            notes: [[none; _]; _],
        })
    }
}

/// In `lanes`, turns the byte of a puzzle's cell into candidates.
#[inline(always)]
pub(super) fn unpack<V: Vector>(cell: &mut [V; 9], lanes: V) {
    let [one, two, four, eight, ..] = *cell;
    let low = [!one & !two, one & !two, !one & two, one & two];
    let high = [!four & !eight, four, eight];
    let blank = low[0] & high[0];
    unroll!(for digit in 0..9 {
        let value = digit + 1;
        cell[digit] = lanes.select(low[value % 4] & high[value / 4] | blank, cell[digit]);
    });
}

/// In `lanes`, which are solved, turns a cell's candidate into the byte of its digit.
#[inline(always)]
pub(super) fn pack<V: Vector>(cell: &mut [V; 9], lanes: V) {
    let mut bits = [V::zeroed(); 8];
    unroll!(for digit in 0..9 {
        for bit in 0..4 {
            if (digit + 1) >> bit & 1 == 1 {
                bits[bit] = bits[bit] | cell[digit];
            }
        }
    });
    unroll!(for bit in 0..8 {
        cell[bit] = lanes.select(bits[bit], cell[bit]);
    });
}
