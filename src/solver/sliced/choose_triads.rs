//! The guess that ends a long search soonest: which way a digit runs through a band or a stack.
//!
//! A digit uses the three rows of a band in one of six *orders*. Where just two are left, a guess
//! on one triad settles the digit's row in every box of the band. Stacks and columns work alike, so
//! this file calls either a *chute*, and a row or column along it a *line*.
//!
//! The idea of guessing between two orders is from the fork of tdoku at
//! github.com/TonyCongqianWang/tdoku.

use super::guess::Guess;
use super::numbers::{Number, add, add_bits, assign, beats, total};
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
        // With two lines left, a line across them is lost if it has a place in just one: an odd count.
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
struct Chute<V> {
    is_split: [V; 3],
    /// The first box in which the digit is split has a place for it in the first line.
    has_first_line: V,
    has_two_orders: V,
    /// The lost lines and the boxes that close a cell, added up.
    points: Number<V, 4>,
}

impl<V: Vector> Chute<V> {
    #[inline(always)]
    fn of([a, b, c]: [Crossing<V>; 3]) -> Self {
        let later = b.is_split.select(b.has_first_line, c.has_first_line);
        let lines: Number<V, 4> = add(add::<V, 2, 2, 3>(a.lost_lines, b.lost_lines), c.lost_lines);
        Self {
            is_split: [a.is_split, b.is_split, c.is_split],
            has_first_line: a.is_split.select(a.has_first_line, later),
            // A third order is possible only if some box still has all three lines.
            has_two_orders: V::any_of(a.is_split, b.is_split, c.is_split)
                & !V::any_of(a.has_all_lines, b.has_all_lines, c.has_all_lines),
            points: add(lines, add_bits(a.closes_cell, b.closes_cell, c.closes_cell)),
        }
    }

    /// Two orders come before more. After that, each box in which the digit is split earns a point
    /// for each lost line, one if it closes a cell, and one if the chute across it has two orders.
    /// All three make it likely that more will follow from the guess.
    #[inline(always)]
    fn score(&self, across: &[Self; 3]) -> Number<V, 5> {
        let mut is_linked = self.is_split;
        unroll!(for index in 0..3 {
            is_linked[index] = is_linked[index] & across[index].has_two_orders;
        });
        let [one, two, four, eight] =
            add(self.points, add_bits(is_linked[0], is_linked[1], is_linked[2]));
        [one, two, four, eight, self.has_two_orders]
    }
}

impl<V: Vector> Planes<V> {
    /// Records a guess on a triad in every lane that has one to make, and returns those lanes.
    #[inline(always)]
    pub(super) fn choose_triads(&mut self) -> V {
        let none = V::zeroed();
        self.note_pairs();
        // The bands and then the stacks.
        let mut chutes = [[Chute::of([Crossing::of(&[none; 9], none); 3]); 3]; 2];
        let (mut best, mut leads) = ([none; 5], [[none; 6]; 9]);
        // Of the best chute so far: whether its first box is split, and its second, and `has_first_line`.
        let mut leader = [none; 3];
        for digit in 0..9 {
            self.survey(digit, &mut chutes);
            for index in 0..6 {
                let chute = &chutes[index / 3][index % 3];
                let (score, [a, b, c]) = (chute.score(&chutes[1 - index / 3]), chute.is_split);
                // A chute that is not split scores 0, and must not win the tie.
                leads[digit][index] = beats(score, best, V::any_of(a, b, c));
                assign(leads[digit][index], &mut best, score);
                assign(leads[digit][index], &mut leader, [a, b, chute.has_first_line]);
            }
        }

        // The last chute to take the lead is the winner.
        let (mut guess, mut won, mut decided) = (Guess::none(), [none; 6], none);
        for digit in (0..9).rev() {
            let before = decided;
            for index in (0..6).rev() {
                won[index] = won[index] | leads[digit][index] & !decided;
                decided = decided | leads[digit][index];
            }
            guess.digit[digit] = decided & !before;
        }
        // The guess is on the first line that has the digit, in the first box where it is split.
        let ([a, b, is_first], in_stack) = (leader, V::any_of(won[3], won[4], won[5]));
        let (boxes, lines) = ([a, b & !a, !(a | b)], [is_first, !is_first, none]);
        unroll!(for index in 0..3 {
            guess.band[index] = in_stack.select(boxes[index], won[index]);
            guess.stack[index] = in_stack.select(won[3 + index], boxes[index]);
            guess.rows[index] = lines[index] | in_stack;
            guess.columns[index] = lines[index] | !in_stack;
        });
        self.record(guess);
        decided
    }

    /// Describes one digit in each band and each stack.
    #[inline(always)]
    fn survey(&self, digit: usize, [bands, stacks]: &mut [[Chute<V>; 3]; 2]) {
        let (planes, mut has_pair) = (&self.digits[digit], [V::zeroed(); 9]);
        let mut crossings = [Crossing::of(&has_pair, V::zeroed()); 3];
        for band in 0..3 {
            unroll!(for stack in 0..3 {
                let in_box = 3 * band + stack;
                let places = box_of(planes, in_box);
                unroll!(for place in 0..9 {
                    has_pair[in_box] = has_pair[in_box] | places[place] & self.notes[in_box][place];
                });
                crossings[stack] = Crossing::of(&places, has_pair[in_box]);
            });
            bands[band] = Chute::of(crossings);
        }
        for stack in 0..3 {
            unroll!(for band in 0..3 {
                let in_box = 3 * band + stack;
                crossings[band] = Crossing::of(&turned(&box_of(planes, in_box)), has_pair[in_box]);
            });
            stacks[stack] = Chute::of(crossings);
        }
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
