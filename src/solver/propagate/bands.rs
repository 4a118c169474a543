//! Singles and locked candidates on 9x9 bitboards.
//!
//! A set of cells is a vector with one 32-bit word for each *band* of three rows. A row takes ten
//! bits: nine cells and a clear guard bit, which lets one addition test all three rows at once.
//!
//! A *triad* is the three cells where a box meets a line. A digit must use the nine triads of a
//! band or a stack as a permutation: one in each line and one in each box. Keeping only the triads
//! that lie on some possible permutation covers both kinds of locked candidate.

use std::array::from_fn;

use wide::u32x4;

use super::{Attempt, Patience};
use crate::solver::search::Search;

/// The hardest known puzzles rarely need a quarter of this.
const PATIENCE: u64 = 2048;

/// A set of cells. The fourth word is always empty.
type Cells = u32x4;

const fn in_every_band(word: u32) -> Cells {
    Cells::new([word, word, word, 0])
}

const fn in_every_row(row: u32) -> Cells {
    in_every_band(row | row << 10 | row << 20)
}

const NONE: Cells = in_every_row(0);
const ALL: Cells = in_every_row(0o777);
const GUARDS: Cells = in_every_row(0o1000);
const ROW_STARTS: Cells = in_every_row(0o001);
const TRIAD_STARTS: Cells = in_every_row(0o111);

/// The bit of each cell within its band's word.
const fn bit_of(cell: usize) -> u32 {
    (cell % 27 + cell % 27 / 9) as u32
}

/// The cells that share a row, a column or a box with each cell, indexed by its bit among all 128.
static PEERS: [u128; 96] = {
    let (mut peers, mut pair) = ([0; 96], 0);
    while pair < 81 * 81 {
        let (a, b) = (pair / 81, pair % 81);
        if a / 9 == b / 9 || a % 9 == b % 9 || (a / 27 == b / 27 && a % 9 / 3 == b % 9 / 3) {
            peers[a / 27 * 32 + bit_of(a) as usize] |= 1 << (b / 27 * 32 + bit_of(b) as usize);
        }
        pair += 1;
    }
    peers
};

fn to_bits(cells: Cells) -> u128 {
    cells.to_array().into_iter().rev().fold(0, |bits, word| bits << 32 | u128::from(word))
}

fn from_bits(bits: u128) -> Cells {
    Cells::new(from_fn(|band| (bits >> (32 * band)) as u32))
}

fn is_empty(cells: Cells) -> bool {
    cells == NONE
}

/// Every cell of each row that holds one of `cells`.
#[inline(always)]
fn whole_rows(cells: Cells) -> Cells {
    let carried = (cells + ALL) & GUARDS;
    carried - (carried >> 9)
}

/// Moves bits one step round a cycle of three places `STEP` bits apart, the last of which is `last`.
#[inline(always)]
fn rotate<const STEP: u32>(bits: Cells, last: Cells) -> Cells {
    (bits & !last) << STEP | (bits & last) >> (2 * STEP)
}

/// The places of a digit that lie on a permutation of each band's triads.
#[inline(always)]
fn fit_bands(places: Cells) -> Cells {
    let next_box = |triads| rotate::<3>(triads, in_every_row(0o700));
    let triads = (places | places >> 1 | places >> 2) & TRIAD_STARTS;
    // Rotating rows leaves stray bits above the 30th, which the last AND removes.
    let (above, below) = (triads << 10 | triads >> 20, triads >> 10 | triads << 20);
    let rest_fits = next_box(above & next_box(below) | below & next_box(above)) & TRIAD_STARTS;
    places & ((rest_fits << 3) - rest_fits)
}

/// The places of a digit that lie on a permutation of each stack's triads.
#[inline(always)]
fn fit_stacks(places: Cells) -> Cells {
    let next_column = |triads| rotate::<1>(triads, in_every_row(0o444));
    let other_bands = |triads: Cells| {
        let [a, b, c, empty] = triads.to_array();
        (Cells::new([b, c, a, empty]), Cells::new([c, a, b, empty]))
    };
    let triads = (places | places >> 10 | places >> 20) & in_every_band(0o777);
    let ((above, below), (above_next, below_next)) =
        (other_bands(triads), other_bands(next_column(triads)));
    let rest_fits = next_column(above & below_next | below & above_next);
    places & (rest_fits | rest_fits << 10 | rest_fits << 20)
}

/// Where each digit can still go.
#[derive(Clone, Copy)]
struct Places([Cells; 9]);

enum Settled {
    Dead,
    Solved,
    /// Inference can do no more, and these cells have several candidates.
    Open(Cells),
}

impl Places {
    fn of(cells: &[u8]) -> Self {
        let mut by_value = [[0_u32; 4]; 16];
        for (cell, &value) in cells[..81].iter().enumerate() {
            by_value[usize::from(value) % 16][cell / 27] |= 1 << bit_of(cell);
        }
        Self(from_fn(|digit| Cells::new(by_value[digit + 1]) | Cells::new(by_value[0])))
    }

    /// The cells with at least one candidate, and those with at least two.
    #[inline(always)]
    fn count(&self) -> (Cells, Cells) {
        self.0.iter().fold((NONE, NONE), |(one, two), &places| (one | places, two | one & places))
    }

    fn settle(&mut self) -> Settled {
        let mut open = self.count().1;
        loop {
            let (mut claimed, mut clashes) = (NONE, NONE);
            let mut own = [NONE; 9];
            for (places, own) in self.0.iter_mut().zip(&mut own) {
                // A cell with one candidate clears its row; the permutations do the rest.
                let singles = *places & !open;
                let kept = *places & !whole_rows(singles) | singles;
                *places = fit_stacks(fit_bands(kept));
                // A row with no place borrows from its guard, and shows up as a clash.
                let all_but_first = (*places | GUARDS) - ROW_STARTS;
                let crowded = whole_rows(*places & all_but_first);
                *own = *places & !crowded;
                clashes |= singles & crowded | claimed & *own | GUARDS & !all_but_first;
                claimed |= *own;
            }
            for (places, own) in self.0.iter_mut().zip(own) {
                *places = *places & !claimed | own;
            }
            let (some, several) = self.count();
            if !is_empty(clashes | ALL & !some) {
                return Settled::Dead;
            }
            if several == open {
                return if is_empty(open) { Settled::Solved } else { Settled::Open(open) };
            }
            open = several;
        }
    }

    /// The cell with the fewest candidates, up to three, and then the most open peers.
    fn best_branch(&self, open: Cells) -> Cells {
        let (mut one, mut two, mut three, mut four) = (NONE, NONE, NONE, NONE);
        for places in self.0 {
            (one, two, three, four) =
                (one | places, two | one & places, three | two & places, four | three & places);
        }
        let fewest = [open & !three, open & !four].into_iter().find(|&cells| !is_empty(cells));
        let (open_bits, mut best) = (to_bits(open), 0);
        for (band, mut word) in fewest.unwrap_or(open).to_array().into_iter().enumerate() {
            while word != 0 {
                let bit = 32 * band as u32 + word.trailing_zeros();
                best = best.max((PEERS[bit as usize] & open_bits).count_ones() << 8 | bit);
                word &= word - 1;
            }
        }
        from_bits(1 << (best & 127))
    }

    fn write(&self, cells: &mut [u8]) {
        for (digit, places) in (1..).zip(self.0) {
            let words = places.to_array();
            for row in 0..9 {
                let column = (words[row / 3] >> (row % 3 * 10)).trailing_zeros();
                cells[9 * row + column as usize] = digit;
            }
        }
    }
}

pub(super) fn solve(cells: &mut [u8], search: &mut Search<'_>) -> Attempt {
    explore(Places::of(cells), search, &mut Patience::new(search, PATIENCE), cells)
}

fn explore(
    mut places: Places,
    search: &mut Search<'_>,
    patience: &mut Patience,
    solution: &mut [u8],
) -> Attempt {
    let cell = match places.settle() {
        Settled::Dead => return Attempt::Continue(()),
        Settled::Solved => return patience.found(search, || places.write(solution)),
        Settled::Open(open) => places.best_branch(open),
    };
    let holds = |digit: usize| u32::from(!is_empty(places.0[digit] & cell)) << digit;
    let mut candidates = (0..9).map(holds).sum::<u32>();
    while candidates != 0 {
        let mut guess = Places(places.0.map(|places| places & !cell));
        guess.0[candidates.trailing_zeros() as usize] |= cell;
        patience.descend(search)?;
        explore(guess, search, patience, solution)?;
        search.ascend();
        candidates &= candidates - 1;
    }
    Attempt::Continue(())
}
