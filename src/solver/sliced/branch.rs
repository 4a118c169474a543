//! Guessing, for all lanes at once.
//!
//! A guess splits a cell's candidates into the lowest and the rest. Only the cell is recorded, in
//! planes that are saved with the lane, so one saved row serves both halves of the split.

use super::planes::{GUESS_COLUMNS, GUESS_ROWS, Planes, candidate};
use super::vector::Vector;

/// A small number in each lane, lowest bit first.
type Number<V, const BITS: usize> = [V; BITS];

#[inline(always)]
fn add_bits<V: Vector>(a: V, b: V, c: V) -> (V, V) {
    (V::odd_of(a, b, c), V::two_of(a, b, c))
}

/// How many of nine planes are set.
#[inline(always)]
fn total<V: Vector>(p: &[V; 9]) -> Number<V, 5> {
    let (a, b, c) =
        (add_bits(p[0], p[1], p[2]), add_bits(p[3], p[4], p[5]), add_bits(p[6], p[7], p[8]));
    let ((one, two_a), (two_b, four)) = (add_bits(a.0, b.0, c.0), add_bits(a.1, b.1, c.1));
    let carry = two_a & two_b;
    [one, two_a ^ two_b, four ^ carry, four & carry, V::zeroed()]
}

#[inline(always)]
fn add<V: Vector>(a: &Number<V, 5>, b: &Number<V, 5>) -> Number<V, 5> {
    let (mut sum, mut carry) = (*a, V::zeroed());
    for bit in 0..5 {
        (sum[bit], carry) = add_bits(a[bit], b[bit], carry);
    }
    sum
}

impl<V: Vector> Planes<V> {
    /// Records a cell to guess at in every lane that has an open one. A cell with two candidates
    /// is preferred, and then the one with the most open cells in its row, column and box.
    #[inline(always)]
    pub(super) fn choose_guesses(&mut self) {
        let none = V::zeroed();
        let mut open_in = [[[none; 5]; 9]; 3];
        for unit in 0..9 {
            let mut members = [[none; 9]; 3];
            for place in 0..9 {
                members[0][place] = self.open[9 * unit + place];
                members[1][place] = self.open[9 * place + unit];
                members[2][place] =
                    self.open[unit / 3 * 27 + unit % 3 * 3 + place / 3 * 9 + place % 3];
            }
            for kind in 0..3 {
                open_in[kind][unit] = total(&members[kind]);
            }
        }

        // The notes are free here: the cell pass that follows every guess writes them afresh.
        let leads = self.notes.as_flattened_mut();
        let mut best: Number<V, 6> = [none; 6];
        for triad in 0..27 {
            let (row, stack) = (triad / 3, triad % 3);
            let around = add(&open_in[0][row], &open_in[2][row - row % 3 + stack]);
            for column in 3 * stack..3 * stack + 3 {
                let cell = 9 * row + column;
                let [ones, _, fours, eights, _] = total(&self.saved.as_chunks::<9>().0[cell]);
                let [a, b, c, d, e] = add(&around, &open_in[1][column]);
                let score = [a, b, c, d, e, !V::any_of(ones, fours, eights)];
                let mut better = none;
                for bit in 0..6 {
                    better = V::two_of(score[bit], !best[bit], better);
                }
                leads[cell] = better & self.open[cell];
                for bit in 0..6 {
                    best[bit] = leads[cell].select(score[bit], best[bit]);
                }
            }
        }

        // The last cell to take the lead is the winner.
        let (mut decided, mut columns) = (none, [none; 9]);
        for row in (0..9).rev() {
            let before = decided;
            for column in (0..9).rev() {
                columns[column] = columns[column] | leads[9 * row + column] & !decided;
                decided = decided | leads[9 * row + column];
            }
            self.saved[GUESS_ROWS + row] = decided & !before;
        }
        self.saved[GUESS_COLUMNS..][..9].copy_from_slice(&columns);
    }

    /// At each lane's recorded cell, keeps only the lowest candidate in the lanes `lowest`, and
    /// only the others in the lanes `rest`.
    #[inline(always)]
    pub(super) fn apply_guesses(&mut self, lowest: V, rest: V) {
        for row in 0..9 {
            let in_row = self.saved[GUESS_ROWS + row];
            for column in 0..9 {
                let here = in_row & self.saved[GUESS_COLUMNS + column];
                // The lanes that drop the next candidate: it changes once the lowest has gone by.
                let (mut dropping, later) = (here & rest, here & lowest);
                for digit in 0..9 {
                    let plane = &mut self.saved[candidate(9 * row + column, digit)];
                    (*plane, dropping) = (*plane & !dropping, plane.select(later, dropping));
                }
            }
        }
    }
}
