//! Inference: a round is one pass over the digits, then one over the cells.
//!
//! A *triad* is the three cells where a box meets a line. A digit must use the nine triads of a
//! band or a stack as a permutation: one in each line and one in each box. Keeping only the triads
//! on some possible permutation covers both kinds of locked candidate. It also clears the row and
//! the column of a placed digit once its box is clear, and turns every hidden single of a line
//! into a hidden single of a box. So the other rules need only look at boxes.
//!
//! The passes leave each other one note for each box and digit. The cell pass notes where the digit
//! is *placed*: some cell of the box has no other candidate. The digit pass replaces that with
//! where the digit is *spread*: it has several places in the box. Where it is not, it *claims* its
//! cell, which the later digits of the same pass then give up.

use super::planes::{Planes, box_of, cell_in, triads_of};
use crate::solver::vector::Vector;

/// What a cell pass saw, as sets of lanes.
#[derive(Clone, Copy)]
pub(super) struct Census<V> {
    /// No solution is left.
    pub(super) dead: V,
    /// Some cell has several candidates.
    pub(super) open: V,
    /// More than one cell has just come down to one candidate.
    pub(super) closed_several: V,
}

/// The lanes in which at least one of nine planes is set, and those with at least two.
#[inline(always)]
pub(super) fn count<V: Vector>(p: &[V; 9]) -> (V, V) {
    let some = triads_of(p);
    let within = V::any_of(
        V::two_of(p[0], p[1], p[2]),
        V::two_of(p[3], p[4], p[5]),
        V::two_of(p[6], p[7], p[8]),
    );
    (V::any_of(some[0], some[1], some[2]), within | V::two_of(some[0], some[1], some[2]))
}

/// For each of 3 by 3 triads, the lanes where the other two lines and boxes can be paired up.
#[inline(always)]
fn rest_fits<V: Vector>(triads: &[[V; 3]; 3]) -> [[V; 3]; 3] {
    let mut fits = *triads;
    unroll!(for i in 0..3 {
        let (a, b) = (&triads[(i + 1) % 3], &triads[(i + 2) % 3]);
        unroll!(for j in 0..3 {
            let (left, right) = ((j + 1) % 3, (j + 2) % 3);
            fits[i][j] = a[left] & b[right] | a[right] & b[left];
        });
    });
    fits
}

#[inline(always)]
const fn cell_at(band: usize, row: usize, stack: usize, column: usize) -> usize {
    27 * band + 9 * row + 3 * stack + column
}

impl<V: Vector> Planes<V> {
    /// Narrows every digit's places, and returns the lanes found dead.
    #[inline(always)]
    pub(super) fn digit_pass(&mut self) -> V {
        let mut dead = V::zeroed();
        // Indexed by stack, band and column.
        let mut upright = [[[V::zeroed(); 3]; 3]; 3];
        for digit in 0..9 {
            for band in 0..3 {
                self.fit_band(digit, band, &mut upright);
            }
            for stack in 0..3 {
                dead = dead | self.fit_stack(digit, stack, &upright[stack]);
            }
        }
        dead
    }

    /// Clears claimed cells and the boxes where the digit is placed, fits the band's triads to a
    /// permutation, and records the upright triads that remain.
    #[inline(always)]
    fn fit_band(&mut self, digit: usize, band: usize, upright: &mut [[[V; 3]; 3]; 3]) {
        let mut places = [[[V::zeroed(); 3]; 3]; 3];
        let mut triads = [[V::zeroed(); 3]; 3];
        unroll!(for stack in 0..3 {
            let placed = self.notes[3 * band + stack][digit];
            unroll!(for row in 0..3 {
                let p = &mut places[stack][row];
                unroll!(for column in 0..3 {
                    let cell = cell_at(band, row, stack, column);
                    let barred = self.open[cell] & placed | self.claimed[cell];
                    p[column] = self.digits[digit][cell] & !barred;
                });
                triads[stack][row] = V::any_of(p[0], p[1], p[2]);
            });
        });
        let fits = rest_fits(&triads);
        unroll!(for stack in 0..3 {
            unroll!(for column in 0..3 {
                let mut kept = [V::zeroed(); 3];
                unroll!(for row in 0..3 {
                    kept[row] = places[stack][row][column] & fits[stack][row];
                    self.digits[digit][cell_at(band, row, stack, column)] = kept[row];
                });
                upright[stack][band][column] = V::any_of(kept[0], kept[1], kept[2]);
            });
        });
    }

    /// Fits the stack's triads to a permutation, notes where the digit is spread, and returns the
    /// lanes where it has no place in a box or is placed twice in one.
    #[inline(always)]
    fn fit_stack(&mut self, digit: usize, stack: usize, triads: &[[V; 3]; 3]) -> V {
        let (fits, mut dead) = (rest_fits(triads), V::zeroed());
        unroll!(for band in 0..3 {
            let mut places = [V::zeroed(); 9];
            unroll!(for place in 0..9 {
                let cell = cell_at(band, place / 3, stack, place % 3);
                places[place] = self.digits[digit][cell] & fits[band][place % 3];
                self.digits[digit][cell] = places[place];
            });
            let (some, spread) = count(&places);
            unroll!(for place in 0..9 {
                let cell = cell_at(band, place / 3, stack, place % 3);
                self.claimed[cell] = self.claimed[cell] | places[place] & !spread;
            });
            let placed = std::mem::replace(&mut self.notes[3 * band + stack][digit], spread);
            dead = dead | placed & spread;
            // A stack with no permutation empties all three boxes, so one of them is enough.
            if band == 0 {
                dead = dead | !some;
            }
        });
        dead
    }

    /// Has each claimed cell drop its earlier digits too, and counts each cell's candidates.
    #[inline(always)]
    pub(super) fn cell_pass(&mut self) -> Census<V> {
        let none = V::zeroed();
        let mut census = Census { dead: none, open: none, closed_several: none };
        let mut closed_some = none;
        for in_box in 0..9 {
            for place in 0..9 {
                let cell = cell_in(in_box, place);
                let mut left = self.cell(cell);
                let claimed = std::mem::replace(&mut self.claimed[cell], none);
                unroll!(for digit in 0..9 {
                    left[digit] = left[digit] & !(claimed & self.notes[in_box][digit]);
                });
                self.set_cell(cell, left);
                let (some, open) = count(&left);
                let has_closed = std::mem::replace(&mut self.open[cell], open) & !open;
                census.dead = census.dead | !some;
                census.open = census.open | open;
                census.closed_several = census.closed_several | closed_some & has_closed;
                closed_some = closed_some | has_closed;
            }
            self.note_placed(in_box);
        }
        census
    }

    /// Notes where each digit is placed in a box, once the box's open cells are known.
    #[inline(always)]
    pub(super) fn note_placed(&mut self, in_box: usize) {
        let open = box_of(&self.open, in_box);
        for digit in 0..9 {
            let (places, mut placed) = (box_of(&self.digits[digit], in_box), V::zeroed());
            unroll!(for place in 0..9 {
                placed = placed | places[place] & !open[place];
            });
            self.notes[in_box][digit] = placed;
        }
    }
}
