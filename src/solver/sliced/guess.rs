//! Guessing, for all lanes at once.
//!
//! A guess splits a lane's search into two halves, which share no solution and miss none. It is
//! recorded in planes that are saved with the lane, so one saved row serves both halves. There are
//! two kinds, and [`tactic`](super::tactic) says which to make.
//!
//! | guess | first half | second half |
//! |---|---|---|
//! | [on a triad](super::choose_triads) | the digit is in this triad of the box | it is elsewhere in the box |
//! | [on a cell](super::choose_cells) | the cell holds its lowest candidate | it holds another |

use super::planes::{GUESS_PLANES, Planes};
use crate::solver::vector::Vector;

/// Where each lane's guess is, as sets of lanes.
#[derive(Clone, Copy)]
pub(super) struct Guess<V> {
    /// The digit of a guess on a triad. A guess on a cell has none.
    pub(super) digit: [V; 9],
    /// The band and the stack that the box is in.
    pub(super) band: [V; 3],
    pub(super) stack: [V; 3],
    /// The rows and the columns of that box which the triad or the cell covers.
    pub(super) rows: [V; 3],
    pub(super) columns: [V; 3],
}

impl<V: Vector> Guess<V> {
    #[inline(always)]
    pub(super) fn none() -> Self {
        let none = [V::zeroed(); 3];
        Self { digit: [V::zeroed(); 9], band: none, stack: none, rows: none, columns: none }
    }
}

impl<V: Vector> Planes<V> {
    #[inline(always)]
    pub(super) fn record(&mut self, guess: Guess<V>) {
        let (digit, rest) = self.digits[9][..GUESS_PLANES].split_at_mut(9);
        digit.copy_from_slice(&guess.digit);
        rest.as_chunks_mut().0.copy_from_slice(&[
            guess.band,
            guess.stack,
            guess.rows,
            guess.columns,
        ]);
    }

    #[inline(always)]
    fn recorded(&self) -> Guess<V> {
        let (planes, threes) = (&self.digits[9], self.digits[9][9..].as_chunks().0);
        let [band, stack, rows, columns] = [threes[0], threes[1], threes[2], threes[3]];
        Guess { digit: planes.as_chunks().0[0], band, stack, rows, columns }
    }
}

/// The recorded guesses, ready to be applied cell by cell.
pub(super) struct Halves<V> {
    digit: [V; 9],
    boxes: [V; 9],
    /// For each place of the box, the lanes that strike the digit from it.
    struck: [V; 9],
    /// For each place of the box, the lanes that guess at that cell.
    chosen: [V; 9],
    first: V,
    has_triads: bool,
    has_cells: bool,
}

impl<V: Vector> Halves<V> {
    /// The lanes `first` take the first half of their guess, and `second` the second.
    #[inline(always)]
    pub(super) fn of(planes: &Planes<V>, first: V, second: V) -> Self {
        let (guess, mut on_triad) = (planes.recorded(), V::zeroed());
        unroll!(for digit in 0..9 {
            on_triad = on_triad | guess.digit[digit];
        });
        let on_cell = (first | second) & !on_triad;
        let [mut boxes, mut struck, mut chosen] = [guess.digit; 3];
        unroll!(for index in 0..9 {
            let covered = guess.rows[index / 3] & guess.columns[index % 3];
            boxes[index] = guess.band[index / 3] & guess.stack[index % 3];
            (struck[index], chosen[index]) = (covered.select(second, first), covered & on_cell);
        });
        let (has_triads, has_cells) =
            (!((first | second) & on_triad).is_zero(), !on_cell.is_zero());
        Self { digit: guess.digit, boxes, struck, chosen, first, has_triads, has_cells }
    }

    /// Narrows the candidates of the cell at one place of a box.
    #[inline(always)]
    pub(super) fn apply(&self, in_box: usize, place: usize, digits: &mut [V; 9]) {
        if self.has_triads {
            let struck = self.boxes[in_box] & self.struck[place];
            unroll!(for digit in 0..9 {
                digits[digit] = digits[digit] & !(struck & self.digit[digit]);
            });
        }
        if self.has_cells {
            let here = self.boxes[in_box] & self.chosen[place];
            // The lanes that drop the next candidate: they change once the lowest has gone by.
            let (keeps_lowest, mut dropping) = (here & self.first, here & !self.first);
            for digit in digits {
                (*digit, dropping) = (*digit & !dropping, digit.select(keeps_lowest, dropping));
            }
        }
    }
}
