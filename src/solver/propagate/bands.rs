//! Singles and locked candidates on 9x9 bitboards, for as many digits at once as a vector holds.
//!
//! Seeded `generate` output depends on this search's guesses, so they may not change.

// The kernels must not call closures that the compiler could leave outside their instruction set.
#![allow(clippy::needless_range_loop)]

use bytemuck::{Zeroable, cast_slice, cast_slice_mut};

use super::cells::{
    ALL, CellMasks, GUARDS, ONLY, PEERS, bit_of, fit_bands, fit_stacks, in_every_row, to_bits,
    whole_rows,
};
use super::{Patience, SearchAttempt};
use crate::solver::search::Search;
use crate::solver::vector::{ForVectors, Vector};

/// The hardest known puzzles rarely need a quarter of this.
const PATIENCE: u64 = 2048;

/// A set for each digit, and empty ones to fill the last vector.
type ByDigit = [CellMasks; 12];

/// For each digit, all cells of the other digits.
static OTHER_DIGITS: [ByDigit; 9] = {
    let (mut others, mut digit) = ([[ALL; 12]; 9], 0);
    while digit < 9 {
        others[digit][digit] = [0; 4];
        digit += 1;
    }
    others
};

const GUARDS_OF_DIGITS: ByDigit = {
    let mut guards = [GUARDS; 12];
    (guards[9], guards[10], guards[11]) = ([0; 4], [0; 4], [0; 4]);
    guards
};

#[inline(always)]
fn load<V: Vector>(sets: &ByDigit) -> V::Nine {
    bytemuck::pod_read_unaligned(&bytemuck::bytes_of(sets)[..size_of::<V::Nine>()])
}

/// Where each digit can still go.
#[derive(Clone, Copy)]
struct Places<V: Vector>(V::Nine);

enum Settled<V> {
    Dead,
    Solved,
    /// Inference can do no more, and these cells have several candidates.
    Open(V),
}

/// Adds up two counts, each given as the cells that have at least one, at least two, and so on.
#[inline(always)]
fn add<V: Vector, const MOST: usize>(a: [V; MOST], b: [V; MOST]) -> [V; MOST] {
    let mut sum = a;
    for level in 0..MOST {
        sum[level] = a[level] | b[level];
        for part in 0..level {
            sum[level] = sum[level] | a[part] & b[level - 1 - part];
        }
    }
    sum
}

/// The cells that are in at least one of the sets, in at least two, and so on; in every segment.
#[inline(always)]
fn count<V: Vector, const MOST: usize>(sets: &V::Nine) -> [V; MOST] {
    let mut counts = [V::zeroed(); MOST];
    for &vector in sets.as_ref() {
        let mut one = [V::zeroed(); MOST];
        one[0] = vector;
        counts = add(counts, one);
    }
    for distance in 1..=V::SEGMENTS / 2 {
        let mut others = counts;
        for level in 0..MOST {
            others[level] = counts[level].swap_segments(distance);
        }
        counts = add(counts, others);
    }
    counts
}

impl<V: Vector> Places<V> {
    #[inline(always)]
    fn of(cells: &[u8]) -> Self {
        let mut by_value = [[0_u32; 4]; 16];
        for (place, _) in cells[..27].iter().enumerate() {
            unroll!(for band in 0..3 {
                by_value[usize::from(cells[..81][27 * band + place]) % 16][band] |=
                    1 << bit_of(place);
            });
        }
        let mut places = Self(V::Nine::zeroed());
        for (digit, set) in
            cast_slice_mut::<V, CellMasks>(places.0.as_mut())[..9].iter_mut().enumerate()
        {
            unroll!(for band in 0..3 {
                set[band] = by_value[digit + 1][band] | by_value[0][band];
            });
        }
        places
    }

    #[inline(always)]
    fn of_digit(&self, digit: usize) -> &CellMasks {
        &cast_slice(self.0.as_ref())[digit]
    }

    #[inline(always)]
    fn settle(&mut self, mut open: V) -> Settled<V> {
        let guards = load::<V>(&GUARDS_OF_DIGITS);
        loop {
            let (mut own, mut clashes) = (self.0, V::zeroed());
            for index in 0..own.as_ref().len() {
                let places = &mut self.0.as_mut()[index];
                // A cell with one candidate clears its row; the permutations do the rest.
                let singles = *places & !open;
                *places = fit_stacks(fit_bands(*places & !whole_rows(singles) | singles));
                // A row with no place borrows from its guard, and shows up as a clash.
                let all_but_first =
                    (*places | V::repeat(GUARDS)).subtract_words(V::repeat(in_every_row(1)));
                let crowded = whole_rows(*places & all_but_first);
                own.as_mut()[index] = *places & !crowded;
                clashes = clashes | singles & crowded | guards.as_ref()[index] & !all_but_first;
            }
            let [claimed] = count::<V, 1>(&own);
            for (places, &own) in self.0.as_mut().iter_mut().zip(own.as_ref()) {
                *places = *places & !claimed | own;
            }
            let [some, several] = count::<V, 2>(&self.0);
            if !(clashes | claimed & several | V::repeat(ALL) & !some).is_zero() {
                return Settled::Dead;
            }
            if (several ^ open).is_zero() {
                return if open.is_zero() { Settled::Solved } else { Settled::Open(open) };
            }
            open = several;
        }
    }

    /// The bit of the cell with the fewest candidates, up to three, and then the most open peers.
    #[inline(always)]
    fn best_branch(&self, open: V) -> usize {
        let mut fewest = open & !count::<V, 3>(&self.0)[2];
        if fewest.is_zero() {
            let triples = open & !count::<V, 4>(&self.0)[3];
            fewest = if triples.is_zero() { open } else { triples };
        }
        let (open, fewest, mut best) = (to_bits(open), to_bits(fewest), 0);
        for (start, mut half) in [(0, fewest as u64), (64, (fewest >> 64) as u64)] {
            while half != 0 {
                let bit = start + half.trailing_zeros();
                best = best.max((PEERS[bit as usize % 128] & open).count_ones() << 8 | bit);
                half &= half - 1;
            }
        }
        best as usize % 128
    }

    fn write(&self, cells: &mut [u8]) {
        for digit in 0..9 {
            for row in 0..9 {
                let column = (self.of_digit(digit)[row / 3] >> (row % 3 * 10)).trailing_zeros();
                cells[9 * row + column as usize] = digit as u8 + 1;
            }
        }
    }
}

/// Searches for the solutions of some cells, and writes the first over them.
pub(super) struct SolveOnVectors<'a, 's>(pub(super) &'a mut [u8], pub(super) &'a mut Search<'s>);

impl ForVectors for SolveOnVectors<'_, '_> {
    type Output = SearchAttempt;

    fn run<V: Vector>(self) -> SearchAttempt {
        let Self(cells, search) = self;
        let mut explorer = Explorer { patience: Patience::new(search, PATIENCE), search, cells };
        kernel!({
            let places = Places::<V>::of(explorer.cells);
            explorer.explore(places, count::<V, 2>(&places.0)[1])
        })
    }
}

struct Explorer<'a, 's> {
    search: &'a mut Search<'s>,
    patience: Patience,
    cells: &'a mut [u8],
}

impl Explorer<'_, '_> {
    /// Goes on from `places` with one digit in one cell.
    #[inline(never)]
    fn guess<V: Vector>(
        &mut self,
        places: &Places<V>,
        open: &V,
        bit: usize,
        digit: usize,
    ) -> SearchAttempt {
        kernel!({
            let (cell, others, mut places) =
                (V::repeat(ONLY[bit]), load::<V>(&OTHER_DIGITS[digit]), *places);
            for (places, &others) in places.0.as_mut().iter_mut().zip(others.as_ref()) {
                *places = *places & !(cell & others);
            }
            self.explore(places, *open & !cell)
        })
    }

    #[inline(always)]
    fn explore<V: Vector>(&mut self, mut places: Places<V>, open: V) -> SearchAttempt {
        let (settled, places) = (places.settle(open), places);
        let open = match settled {
            Settled::Dead => return SearchAttempt::Continue(()),
            Settled::Solved => {
                return self.patience.found(self.search, || places.write(self.cells));
            }
            Settled::Open(open) => open,
        };
        let (bit, mut candidates) = (places.best_branch(open), 0_u32);
        for digit in 0..9 {
            candidates |= (places.of_digit(digit)[bit / 32] >> (bit % 32) & 1) << digit;
        }
        while candidates != 0 {
            self.patience.descend(self.search)?;
            self.guess(&places, &open, bit, candidates.trailing_zeros() as usize)?;
            self.search.ascend();
            candidates &= candidates - 1;
        }
        SearchAttempt::Continue(())
    }
}
