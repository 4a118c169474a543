//! The state of all lanes.
//!
//! While searching, a lane has nine planes a cell: one for each candidate. A solution leaves as 81
//! plain bytes, which transposition makes from the first eight planes of each cell. It is packed
//! here for all lanes at once, so that scalar code only copies bytes.

use crate::solver::vector::Vector;

/// How many planes record a lane's latest guess.
pub(super) const GUESS_PLANES: usize = 21;

pub(super) struct Planes<V> {
    /// For each digit and cell, the lanes where the digit can go there. Digits count from 0. The
    /// latest guess is kept at the start of a tenth digit, so that it is saved with the others.
    pub(super) digits: [[V; 81]; 10],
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
            digits: [[none; _]; _],
            open: [none; _],
            claimed: [none; _],
            notes: [[none; _]; _],
        })
    }

    /// The candidates of one cell.
    #[inline(always)]
    pub(super) fn cell(&self, cell: usize) -> [V; 9] {
        let mut digits = [V::zeroed(); 9];
        unroll!(for digit in 0..9 {
            digits[digit] = self.digits[digit][cell];
        });
        digits
    }

    #[inline(always)]
    pub(super) fn set_cell(&mut self, cell: usize, digits: [V; 9]) {
        unroll!(for digit in 0..9 {
            self.digits[digit][cell] = digits[digit];
        });
    }

    /// In the lanes `solved`, turns each cell's one candidate into the byte of its digit.
    #[inline(always)]
    pub(super) fn pack_solutions(&mut self, solved: V) {
        for cell in 0..81 {
            let (digits, mut bits) = (self.cell(cell), [V::zeroed(); 8]);
            unroll!(for digit in 0..9 {
                for bit in 0..4 {
                    if (digit + 1) >> bit & 1 == 1 {
                        bits[bit] = bits[bit] | digits[digit];
                    }
                }
            });
            unroll!(for bit in 0..8 {
                self.digits[bit][cell] = solved.select(bits[bit], digits[bit]);
            });
        }
    }
}

/// The cell at a place of a box. Both are counted in reading order.
#[inline(always)]
pub(super) const fn cell_in(in_box: usize, place: usize) -> usize {
    27 * (in_box / 3) + 3 * (in_box % 3) + 9 * (place / 3) + place % 3
}

/// What a set of 81 planes has in one box.
#[inline(always)]
pub(super) fn box_of<V: Vector>(planes: &[V; 81], in_box: usize) -> [V; 9] {
    let mut places = [V::zeroed(); 9];
    unroll!(for place in 0..9 {
        places[place] = planes[cell_in(in_box, place)];
    });
    places
}

/// The same nine places, column by column.
#[inline(always)]
pub(super) fn turned<V: Vector>(p: &[V; 9]) -> [V; 9] {
    [p[0], p[3], p[6], p[1], p[4], p[7], p[2], p[5], p[8]]
}

/// For each row of a box, the lanes where it has one of these places.
#[inline(always)]
pub(super) fn triads_of<V: Vector>(p: &[V; 9]) -> [V; 3] {
    [V::any_of(p[0], p[1], p[2]), V::any_of(p[3], p[4], p[5]), V::any_of(p[6], p[7], p[8])]
}
