//! The guess that reaches a solution soonest: a digit in the cell with the most open peers.

use super::guess::Guess;
use super::numbers::{Number, add, add_bits, assign, beats, total};
use super::planes::{Planes, box_of, cell_in};
use crate::solver::vector::Vector;

/// For each triad of a line, how many cells are open in the other two.
#[inline(always)]
fn open_elsewhere<V: Vector>(open: &[V; 81], first: usize, step: usize) -> [Number<V, 3>; 3] {
    let mut triads = [[V::zeroed(); 2]; 3];
    unroll!(for triad in 0..3 {
        let cell = first + 3 * step * triad;
        triads[triad] = add_bits(open[cell], open[cell + step], open[cell + 2 * step]);
    });
    [add(triads[1], triads[2]), add(triads[0], triads[2]), add(triads[0], triads[1])]
}

impl<V: Vector> Planes<V> {
    /// Records a guess on a cell in every lane that has an open one, and returns those lanes.
    #[inline(always)]
    pub(super) fn choose_cells(&mut self) -> V {
        let none = V::zeroed();
        // The notes are free here: they are written afresh before the next round.
        let leads = self.notes.as_flattened_mut();
        let mut best: Number<V, 5> = [none; 5];
        for stack in 0..3 {
            let mut in_columns = [[[none; 3]; 3]; 3];
            unroll!(for column in 0..3 {
                in_columns[column] = open_elsewhere(&self.open, 3 * stack + column, 9);
            });
            for band in 0..3 {
                let in_box = total(&box_of(&self.open, 3 * band + stack));
                unroll!(for row in 0..3 {
                    let in_row = open_elsewhere(&self.open, 27 * band + 9 * row, 1)[stack];
                    let around: Number<V, 4> = add(in_box, in_row);
                    unroll!(for column in 0..3 {
                        let cell = cell_in(3 * band + stack, 3 * row + column);
                        let score = add(around, in_columns[column][band]);
                        leads[cell] = beats(score, best, none) & self.open[cell];
                        assign(leads[cell], &mut best, score);
                    });
                });
            }
        }

        // The last cell to take the lead is the winner.
        let (mut guess, mut decided) = (Guess::none(), none);
        for stack in (0..3).rev() {
            for band in (0..3).rev() {
                let before = decided;
                unroll!(for back in 0..9 {
                    let place = 8 - back;
                    let wins = leads[cell_in(3 * band + stack, place)] & !decided;
                    guess.rows[place / 3] = guess.rows[place / 3] | wins;
                    guess.columns[place % 3] = guess.columns[place % 3] | wins;
                    decided = decided | wins;
                });
                guess.band[band] = guess.band[band] | decided & !before;
                guess.stack[stack] = guess.stack[stack] | decided & !before;
            }
        }
        self.record(guess);
        decided
    }
}
