//! The guess that ends a long search soonest: which way a digit runs through a band or a stack.
//!
//! A digit uses the three rows of a band in one of six *orders*. Where just two are left, a guess
//! on one triad settles the digit's row in every box of the band. Stacks and columns work alike, so
//! this file calls either a *chute*, and a row or column along it a *line*.
//!
//! The idea of guessing between two orders is from the fork of tdoku at
//! github.com/TonyCongqianWang/tdoku.

use super::guess::Guess;
use super::numbers::{Number, add_bits, assign, beats, total};
use super::planes::{Planes, box_of, cell_in, triads_of, turned};
use crate::solver::vector::Vector;

/// One digit in one box, as a chute through that box sees it.
#[derive(Clone, Copy)]
struct Crossing<V> {
    has_first_line: V,
    /// The digit has a place in several of the chute's lines, so there is something to guess.
    is_split: V,
    has_all_lines: V,
    /// If it is split: how many of the lines across the chute one half of the guess would lose.
    lost_lines: Number<V, 2>,
    /// It is split, and one half of the guess would leave some cell with a single candidate.
    closes_cell: V,
}

impl<V: Vector> Crossing<V> {
    /// `places` go line by line. `has_pair` says that one of them has just one other candidate.
    #[inline(always)]
    fn of(places: &[V; 9], has_pair: V) -> Self {
        let ([first, second, third], p) = (triads_of(places), places);
        let is_split = V::two_of(first, second, third);
        let [ones, twos] = add_bits(
            V::odd_of(p[0], p[3], p[6]),
            V::odd_of(p[1], p[4], p[7]),
            V::odd_of(p[2], p[5], p[8]),
        );
        Self {
            has_first_line: first,
            is_split,
            has_all_lines: first & second & third,
            lost_lines: [ones & is_split, twos & is_split],
            closes_cell: has_pair & is_split,
        }
    }
}

/// One digit in the three boxes of a chute.
#[derive(Clone, Copy)]
struct Chute<V>([Crossing<V>; 3]);

impl<V: Vector> Chute<V> {
    #[inline(always)]
    fn is_split(&self) -> V {
        V::any_of(self.0[0].is_split, self.0[1].is_split, self.0[2].is_split)
    }

    /// A third order is possible only if some box still has all three lines.
    #[inline(always)]
    fn has_two_orders(&self) -> V {
        let [a, b, c] = &self.0;
        self.is_split() & !V::any_of(a.has_all_lines, b.has_all_lines, c.has_all_lines)
    }

    /// Two orders come before more. After that, each box in which the digit is split earns a point
    /// for each lost line, one if it closes a cell, and one if the chute across it has two orders.
    /// All three make it likely that more will follow from the guess.
    #[inline(always)]
    fn score(&self, has_two_orders: V, across: [V; 3]) -> Number<V, 5> {
        let [a, b, c] = &self.0;
        let lines = add_bits(a.lost_lines[0], b.lost_lines[0], c.lost_lines[0]);
        let cells = add_bits(a.closes_cell, b.closes_cell, c.closes_cell);
        let chutes =
            add_bits(a.is_split & across[0], b.is_split & across[1], c.is_split & across[2]);
        let [one, carry] = add_bits(lines[0], cells[0], chutes[0]);
        let twos = add_bits(lines[1], cells[1], chutes[1]);
        let line_twos = add_bits(a.lost_lines[1], b.lost_lines[1], c.lost_lines[1]);
        let [two, carry] = add_bits(twos[0], line_twos[0], carry);
        let [four, eight] = add_bits(twos[1], line_twos[1], carry);
        [one, two, four, eight, has_two_orders]
    }

    /// The first box in which the digit is split, and whether it has the first line there.
    #[inline(always)]
    fn first_split(&self) -> ([V; 3], V) {
        let [a, b, c] = &self.0;
        let boxes = [a.is_split, b.is_split & !a.is_split, !(a.is_split | b.is_split)];
        let later = b.is_split.select(b.has_first_line, c.has_first_line);
        (boxes, a.is_split.select(a.has_first_line, later))
    }
}

impl<V: Vector> Planes<V> {
    /// Records a guess on a triad in every lane that has one to make, and returns those lanes.
    #[inline(always)]
    pub(super) fn choose_triads(&mut self) -> V {
        let none = V::zeroed();
        self.note_pairs();
        let (mut guess, mut best) = (Guess::none(), [none; 5]);
        // Whether the triad is in a column, and whether it is in the first line of its box.
        let mut line = [none; 2];
        // The three bands, and then the three stacks.
        let mut chutes = [Chute([Crossing::of(&[none; 9], none); 3]); 6];
        for digit in 0..9 {
            unroll!(for in_box in 0..9 {
                let (places, mut has_pair) = (box_of(&self.digits[digit], in_box), none);
                unroll!(for place in 0..9 {
                    has_pair = has_pair | places[place] & self.notes[in_box][place];
                });
                chutes[in_box / 3].0[in_box % 3] = Crossing::of(&places, has_pair);
                chutes[3 + in_box % 3].0[in_box / 3] = Crossing::of(&turned(&places), has_pair);
            });
            let mut two_orders = [[none; 3]; 2];
            unroll!(for index in 0..6 {
                two_orders[index / 3][index % 3] = chutes[index].has_two_orders();
            });
            unroll!(for index in 0..6 {
                let (chute, way) = (&chutes[index], index / 3);
                let score = chute.score(two_orders[way][index % 3], two_orders[1 - way]);
                // A chute that is not split scores 0, and so must not win a tie.
                let leads = beats(score, best, chute.is_split());
                assign(leads, &mut best, score);
                let ((boxes, has_first_line), mut this) = (chute.first_split(), [none; 3]);
                this[index % 3] = !none;
                assign(leads, &mut guess.band, [this, boxes][way]);
                assign(leads, &mut guess.stack, [boxes, this][way]);
                assign(leads, &mut line, [[none, !none][way], has_first_line]);
                guess.digit[digit] = guess.digit[digit] | leads;
            });
        }

        // The last digit to take the lead is the winner.
        let mut decided = none;
        for digit in guess.digit.iter_mut().rev() {
            (*digit, decided) = (*digit & !decided, decided | *digit);
        }
        // The first of several lines is never the third.
        let [is_upright, is_first] = line;
        guess.rows = [is_upright | is_first, is_upright | !is_first, is_upright];
        guess.columns = [!is_upright | is_first, !is_upright | !is_first, !is_upright];
        self.record(guess);
        decided
    }

    /// Notes, for each box and place, the lanes where that cell has exactly two candidates. The
    /// notes are free for this: they are written afresh before the next round.
    #[inline(always)]
    fn note_pairs(&mut self) {
        for in_box in 0..9 {
            for place in 0..9 {
                let [ones, twos, fours, _] = total(&self.cell(cell_in(in_box, place)));
                self.notes[in_box][place] = twos & !(ones | fours);
            }
        }
    }
}
