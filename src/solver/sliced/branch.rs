//! Guessing, for all lanes at once.
//!
//! A guess splits a cell's candidates into the lowest and the rest. Only the cell is recorded, in
//! planes that are saved with the lane, so one saved row serves both halves of the split.

use super::planes::{GUESS_COLUMNS, GUESS_ROWS, Planes};
use super::transpose::fold;
use crate::solver::vector::Vector;

/// A small number in each lane, lowest bit first.
type Number<V, const BITS: usize> = [V; BITS];

#[inline(always)]
fn add_bits<V: Vector>(a: V, b: V, c: V) -> (V, V) {
    (V::odd_of(a, b, c), V::two_of(a, b, c))
}

/// How many of nine planes are set.
#[inline(always)]
fn total<V: Vector>(p: &[V; 9]) -> Number<V, 4> {
    let (a, b, c) =
        (add_bits(p[0], p[1], p[2]), add_bits(p[3], p[4], p[5]), add_bits(p[6], p[7], p[8]));
    let ((one, two_a), (two_b, four)) = (add_bits(a.0, b.0, c.0), add_bits(a.1, b.1, c.1));
    let carry = two_a & two_b;
    [one, two_a ^ two_b, four ^ carry, four & carry]
}

/// The sum of two numbers, which must fit in `SUM` bits.
#[inline(always)]
fn add<V: Vector, const A: usize, const B: usize, const SUM: usize>(
    a: Number<V, A>,
    b: Number<V, B>,
) -> Number<V, SUM> {
    let (mut sum, mut carry) = ([V::zeroed(); SUM], V::zeroed());
    for bit in 0..SUM {
        let a = if bit < A { a[bit] } else { V::zeroed() };
        (sum[bit], carry) =
            if bit < B { add_bits(a, b[bit], carry) } else { (a ^ carry, a & carry) };
    }
    sum
}

/// For each triad of a line, how many cells are open in the other two.
#[inline(always)]
fn open_elsewhere<V: Vector>(open: &[V; 81], first: usize, step: usize) -> [Number<V, 3>; 3] {
    let mut triads = [[V::zeroed(); 2]; 3];
    unroll!(for triad in 0..3 {
        let cell = first + 3 * step * triad;
        triads[triad] = add_bits(open[cell], open[cell + step], open[cell + 2 * step]).into();
    });
    [add(triads[1], triads[2]), add(triads[0], triads[2]), add(triads[0], triads[1])]
}

impl<V: Vector> Planes<V> {
    /// Records a cell to guess at in every lane that has an open one: the cell with the fewest
    /// candidates, up to three, and then the most open peers.
    ///
    /// Counting each peer once, rather than adding up the row, the column and the box, saves a
    /// fifth of the guesses on the hardest puzzles.
    #[inline(always)]
    pub(super) fn choose_guesses_and_fold(&mut self) {
        let none = V::zeroed();
        // The notes are free here: the cell pass that follows every guess writes them afresh.
        let leads = self.notes.as_flattened_mut();
        let mut best: Number<V, 7> = [none; 7];
        for stack in 0..3 {
            let mut in_columns = [[[none; 3]; 3]; 3];
            unroll!(for column in 0..3 {
                in_columns[column] = open_elsewhere(&self.open, 3 * stack + column, 9);
            });
            for band in 0..3 {
                let (corner, mut members) = (27 * band + 3 * stack, [none; 9]);
                unroll!(for place in 0..9 {
                    members[place] = self.open[corner + place / 3 * 9 + place % 3];
                });
                let in_box = total(&members);
                for row in 0..3 {
                    let in_row = open_elsewhere(&self.open, 27 * band + 9 * row, 1)[stack];
                    let around: Number<V, 4> = add(in_box, in_row);
                    unroll!(for column in 0..3 {
                        let cell = corner + 9 * row + column;
                        let mut digits = self.cells[cell];
                        let [ones, _, fours, eights] = total(&digits);
                        fold(&mut digits);
                        self.cells[cell][..8].copy_from_slice(&digits[..8]);
                        let [a, b, c, d, e] = add(around, in_columns[column][band]);
                        let many = fours | eights;
                        let score = [a, b, c, d, e, !(many | ones), !many];
                        let mut better = none;
                        for bit in 0..7 {
                            better = V::two_of(score[bit], !best[bit], better);
                        }
                        leads[cell] = better & self.open[cell];
                        for bit in 0..7 {
                            best[bit] = leads[cell].select(score[bit], best[bit]);
                        }
                    });
                }
            }
        }

        // The last cell to take the lead is the winner.
        let (mut decided, mut rows) = (none, [none; 9]);
        for stack in (0..3).rev() {
            let mut columns = [none; 3];
            unroll!(for back in 0..9 {
                let (row, before) = (8 - back, decided);
                for column in (0..3).rev() {
                    let lead = leads[9 * row + 3 * stack + column];
                    columns[column] = columns[column] | lead & !decided;
                    decided = decided | lead;
                }
                rows[row] = rows[row] | decided & !before;
            });
            unroll!(for column in 0..3 {
                self.cells[GUESS_COLUMNS + 3 * stack + column][8] = columns[column];
            });
        }
        unroll!(for row in 0..9 {
            self.cells[GUESS_ROWS + row][8] = rows[row];
        });
    }
}

/// Keeps only a cell's lowest candidate in the lanes `lowest`, and only the others in `rest`.
#[inline(always)]
pub(super) fn apply_guess<V: Vector>(digits: &mut [V; 9], lowest: V, rest: V) {
    // The lanes that drop the next candidate: it changes once the lowest has gone by.
    let mut dropping = rest;
    for digit in digits {
        (*digit, dropping) = (*digit & !dropping, digit.select(lowest, dropping));
    }
}
