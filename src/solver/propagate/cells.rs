//! Sets of the cells of a 9x9 grid, one in each segment of a vector.
//!
//! A set has one 32-bit word for each *band* of three rows. A row takes ten bits: nine cells and a
//! clear guard bit, which lets one addition test all three rows at once.
//!
//! A *triad* is the three cells where a box meets a line. A digit must use the nine triads of a
//! band or a stack as a permutation: one in each line and one in each box. Keeping only the triads
//! that lie on some possible permutation covers both kinds of locked candidate.

use crate::solver::vector::{Segment, Vector};

/// One set. The fourth word is always empty.
pub(super) type CellMasks = Segment;

const fn in_every_band(word: u32) -> CellMasks {
    [word, word, word, 0]
}

pub(super) const fn in_every_row(row: u32) -> CellMasks {
    in_every_band(row | row << 10 | row << 20)
}

pub(super) const ALL: CellMasks = in_every_row(0o777);
pub(super) const GUARDS: CellMasks = in_every_row(0o1000);

/// The bit of each cell within its band's word.
pub(super) const fn bit_of(cell: usize) -> u32 {
    (cell % 27 + cell % 27 / 9) as u32
}

/// The cells that share a row, a column or a box with each cell, indexed by its bit among all 128.
pub(super) static PEERS: [u128; 128] = {
    let (mut peers, mut pair) = ([0; 128], 0);
    while pair < 81 * 81 {
        let (a, b) = (pair / 81, pair % 81);
        if a / 9 == b / 9 || a % 9 == b % 9 || (a / 27 == b / 27 && a % 9 / 3 == b % 9 / 3) {
            peers[a / 27 * 32 + bit_of(a) as usize] |= 1 << (b / 27 * 32 + bit_of(b) as usize);
        }
        pair += 1;
    }
    peers
};

/// The set of each one cell, indexed likewise.
pub(super) static ONLY: [CellMasks; 128] = {
    let (mut sets, mut bit) = ([[0; 4]; 128], 0);
    while bit < 128 {
        sets[bit][bit / 32] = 1 << (bit % 32);
        bit += 1;
    }
    sets
};

/// The first set of a vector.
#[inline(always)]
pub(super) fn to_bits<V: Vector>(sets: V) -> u128 {
    let words: &[u32] = bytemuck::cast_slice(std::slice::from_ref(&sets));
    u128::from(words[0]) | u128::from(words[1]) << 32 | u128::from(words[2]) << 64
}

/// Every cell of each row that holds one of `cells`.
#[inline(always)]
pub(super) fn whole_rows<V: Vector>(cells: V) -> V {
    let carried = cells.add_words(V::repeat(ALL)) & V::repeat(GUARDS);
    carried.subtract_words(carried.words_down(9))
}

/// Moves bits one step round a cycle of three places `step` bits apart, the first of which is
/// `first`. It leaves stray bits outside the cycles.
#[inline(always)]
fn rotate<V: Vector>(bits: V, step: i32, first: CellMasks) -> V {
    V::repeat(first).select(bits.words_down(2 * step), bits.words_up(step))
}

/// The places of a digit that lie on a permutation of each band's triads.
#[inline(always)]
pub(super) fn fit_bands<V: Vector>(places: V) -> V {
    const FIRST_BOX: CellMasks = in_every_row(0o007);
    let starts = V::repeat(in_every_row(0o111));
    let triads = V::any_of(places, places.words_down(1), places.words_down(2)) & starts;
    let above = triads.words_up(10) | triads.words_down(20);
    let below = triads.words_down(10) | triads.words_up(20);
    let pairs = above & rotate(below, 3, FIRST_BOX) | below & rotate(above, 3, FIRST_BOX);
    let rest_fits = rotate(pairs, 3, FIRST_BOX) & starts;
    places & rest_fits.words_up(3).subtract_words(rest_fits)
}

/// The places of a digit that lie on a permutation of each stack's triads.
#[inline(always)]
pub(super) fn fit_stacks<V: Vector>(places: V) -> V {
    const FIRST_COLUMNS: CellMasks = in_every_row(0o111);
    let triads = V::any_of(places, places.words_down(10), places.words_down(20));
    let next = rotate(triads, 1, FIRST_COLUMNS);
    let pairs = triads & next.turn_words() | next & triads.turn_words();
    let rest_fits = rotate(pairs.turn_words(), 1, FIRST_COLUMNS) & V::repeat(in_every_band(0o777));
    places & V::any_of(rest_fits, rest_fits.words_up(10), rest_fits.words_up(20))
}
