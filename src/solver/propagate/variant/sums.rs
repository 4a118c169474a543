//! Which candidates a sum rules out. A set of digits has bit `d` for digit `d`.

use super::cell_set::CellSet;
use super::leftovers::Equation;
use crate::base::bits::ones;
use crate::grid::MAX_SIDE;

/// Above this side, a cage can have too many combinations of digits to list.
const MOST_LISTED_SIDE: usize = 12;

/// A sum over more cells than this, which need not all differ, rules out too little to be worth its time.
const MOST_MIXED_CELLS: usize = 6;

pub(super) struct Sum<const WORDS: usize> {
    pub(super) cells: CellSet<WORDS>,
    /// The same cells, in the order in which [`narrow`](Self::narrow) takes their candidates.
    pub(super) order: Vec<usize>,
    method: Method,
}

enum Method {
    /// The cells all differ, and hold one of these sets of digits.
    Combinations(Vec<u32>),
    /// The cells fall into terms, which add up to `total`.
    Range { terms: Vec<Term>, total: i32 },
}

/// So many cells that all differ. Their digits are added, or else subtracted.
struct Term {
    size: usize,
    is_added: bool,
}

impl<const WORDS: usize> Sum<WORDS> {
    /// `None` if the equation says too little to be worth its time.
    pub(super) fn new(
        equation: Equation<WORDS>,
        side: usize,
        peers: &[CellSet<WORDS>],
    ) -> Option<Self> {
        let Equation { added, subtracted, total } = equation;
        let (mut order, mut terms) = (Vec::new(), Vec::new());
        for (mut left, is_added) in [(added, true), (subtracted, false)] {
            while !left.is_empty() {
                let (mut fitting, start) = (left, order.len());
                while let Some(cell) = fitting.next() {
                    (fitting, left) = (fitting & peers[cell], left - CellSet::only(cell));
                    order.push(cell);
                }
                terms.push(Term { size: order.len() - start, is_added });
            }
        }
        let method = match terms[..] {
            [] if total == 0 => return None,
            [Term { size, is_added: true }] if side <= MOST_LISTED_SIDE => {
                Method::Combinations(combinations(side as i32, size as i32, total))
            }
            [_, _, ..] if order.len() > MOST_MIXED_CELLS => return None,
            _ => Method::Range { terms, total },
        };
        Some(Self { cells: added | subtracted, order, method })
    }

    /// Whether it has no cells, and so can never reach its total. Cages imply such a sum when their
    /// own sums contradict each other.
    pub(super) fn is_impossible(&self) -> bool {
        self.order.is_empty()
    }

    /// Removes from each cell's candidates those with which the sum cannot be reached. Returns the
    /// digits that some undecided cell must hold, or `None` if the sum cannot be reached at all.
    #[inline]
    pub(super) fn narrow(&self, candidates: &mut [u32]) -> Option<u32> {
        match &self.method {
            Method::Combinations(all) => by_combinations(all, candidates),
            Method::Range { terms, total } => by_range(terms, *total, candidates).map(|()| 0),
        }
    }
}

/// Every set of `size` digits up to `most` that has that sum.
fn combinations(most: i32, size: i32, sum: i32) -> Vec<u32> {
    fn add(most: i32, size: i32, sum: i32, chosen: u32, all: &mut Vec<u32>) {
        let spread = size * (size - 1) / 2;
        match size {
            _ if size > most || sum < size + spread || sum > size * most - spread => {}
            0 => all.push(chosen),
            _ => (size..=most)
                .for_each(|top| add(top - 1, size - 1, sum - top, chosen | 1 << top, all)),
        }
    }
    let mut all = Vec::new();
    add(most, size, sum, 0, &mut all);
    all
}

#[inline]
fn is_single(digits: u32) -> bool {
    digits & digits.wrapping_sub(1) == 0
}

/// A candidate stays if it has a place in some combination that the cells can still take.
#[inline]
fn by_combinations(all: &[u32], candidates: &mut [u32]) -> Option<u32> {
    let (mut decided, mut possible) = (0, 0);
    for &digits in &*candidates {
        possible |= digits;
        decided |= if is_single(digits) { digits } else { 0 };
    }
    let (mut kept, mut required) = ([0; MOST_LISTED_SIDE], u32::MAX);
    for &combination in all {
        if (combination & !possible) | (decided & !combination) != 0 {
            continue;
        }
        // Within this combination, more cells may be left with one digit, which no other can take.
        let (mut taken, mut is_impossible, mut once, mut twice) = (0, false, 0, 0);
        for digits in candidates.iter().map(|digits| digits & combination) {
            let single = if is_single(digits) { digits } else { 0 };
            is_impossible |= (digits == 0) | (taken & single != 0);
            (taken, twice, once) = (taken | single, twice | once & digits, once | digits);
        }
        if is_impossible {
            continue;
        }
        required &= combination;
        for (kept, digits) in kept.iter_mut().zip(candidates.iter().map(|one| one & combination)) {
            let own = digits & !twice;
            *kept |= if own != 0 {
                own
            } else if is_single(digits) {
                digits
            } else {
                digits & !taken
            };
        }
    }
    candidates.iter_mut().zip(kept).for_each(|(digits, kept)| *digits = kept);
    (required != u32::MAX).then_some(required & !decided)
}

/// A candidate stays if the least and the most that the other cells can add leave room for it.
#[inline]
fn by_range(terms: &[Term], total: i32, candidates: &mut [u32]) -> Option<()> {
    let (mut least, mut most, mut rest) = (0, 0, &*candidates);
    let mut extremes = [(0, 0); MAX_SIDE];
    for (term, extremes) in terms.iter().zip(&mut extremes) {
        let own = rest.split_off(..term.size)?;
        let (low, high) = (lowest_digits(own.iter().copied()), highest_digits(own)?);
        let [low_sum, high_sum] = [low, high].map(|digits| ones(digits).sum::<usize>() as i32);
        least += if term.is_added { low_sum } else { -high_sum };
        most += if term.is_added { high_sum } else { -low_sum };
        *extremes = (low, high);
    }
    let (above, below) = (u32::try_from(total - least).ok()?, u32::try_from(most - total).ok()?);
    let mut rest = &mut *candidates;
    for (term, (low, high)) in terms.iter().zip(extremes) {
        let (rise, fall) = if term.is_added { (above, below) } else { (below, above) };
        // A digit can rise only so far above the run of lowest digits that it is in, and likewise fall.
        for digits in rest.split_off_mut(..term.size)? {
            let (first, last) = (digits.trailing_zeros(), digits.ilog2());
            let top = first + (low >> first).trailing_ones() - 1 + rise;
            let bottom = (last + 1 - (high << (31 - last)).leading_ones()).saturating_sub(fall);
            *digits &= u32::MAX >> 31_u32.saturating_sub(top) & u32::MAX << bottom;
        }
    }
    Some(())
}

/// The set with the least sum that cells which all differ could hold, if each could take any digit
/// from its lowest candidate up.
#[inline]
fn lowest_digits(candidates: impl Iterator<Item = u32>) -> u32 {
    candidates.fold(0, |taken, digits| {
        // The carry of the addition runs up to the first digit that is still free.
        taken | taken.wrapping_add(digits & digits.wrapping_neg())
    })
}

/// Likewise the set with the greatest sum. It is `None` if that would need a digit under 1.
#[inline]
fn highest_digits(candidates: &[u32]) -> Option<u32> {
    candidates.iter().try_fold(0, |taken, digits| {
        let free = (u32::MAX >> digits.leading_zeros()) & !taken & !1;
        Some(taken | 1 << free.checked_ilog2()?)
    })
}
