//! One model's results, puzzle by puzzle.
//!
//! The *samples* of a puzzle are all of a model's answers to it, whether they are listed in one row
//! or lie in several rows. Every share counts each puzzle once, however many samples it has.

use std::cmp::Ordering;
use std::collections::BTreeMap;

use crate::stats::{pass_at_k, sign_flip_test, wilson};

/// `pass_at_k` is given for each k up to this. Past it, k is a power of two or the largest possible.
const EVERY_K_UP_TO: u32 = 100;

/// Some samples of one puzzle.
#[derive(Clone, Copy)]
pub(super) struct Samples {
    /// A hash of the puzzle's cells.
    pub(super) puzzle: u64,
    pub(super) count: u32,
    pub(super) correct: u32,
    /// The puzzle's blank cells, and how many of those the samples have right on average.
    pub(super) blanks: u32,
    pub(super) right_cells: f32,
}

impl Samples {
    fn share(&self) -> f64 {
        f64::from(self.correct) / f64::from(self.count)
    }

    /// Takes in other samples if they are of the same puzzle, and returns whether they were.
    fn absorb(&mut self, other: &Self) -> bool {
        if self.puzzle == other.puzzle {
            self.count = self.count.saturating_add(other.count);
            self.correct = self.correct.saturating_add(other.correct);
            self.right_cells +=
                (other.right_cells - self.right_cells) * other.count as f32 / self.count as f32;
        }
        self.puzzle == other.puzzle
    }
}

#[derive(Default)]
pub(super) struct Ledger(Vec<Samples>);

impl Ledger {
    pub(super) fn add(&mut self, samples: Samples) {
        if !self.0.last_mut().is_some_and(|last| last.absorb(&samples)) {
            self.0.push(samples);
        }
    }

    pub(super) fn append(&mut self, other: &Self) {
        self.0.extend_from_slice(&other.0);
    }

    /// Joins the samples of each puzzle. The methods below need that to have been done.
    pub(super) fn settle(&mut self) {
        self.0.sort_unstable_by_key(|samples| samples.puzzle);
        self.0.dedup_by(|later, first| first.absorb(later));
    }

    pub(super) fn puzzles(&self) -> u64 {
        self.0.len() as u64
    }

    /// The mean of the puzzles' shares of correct samples, and its 95% interval.
    pub(super) fn accuracy(&self) -> Option<(f64, [f64; 2])> {
        let solved: f64 = self.0.iter().map(Samples::share).sum();
        Some((solved / self.0.len() as f64, wilson(solved, self.puzzles())?))
    }

    pub(super) fn cell_accuracy(&self) -> Option<f64> {
        let blanks: f64 = self.0.iter().map(|samples| f64::from(samples.blanks)).sum();
        let right: f64 = self.0.iter().map(|samples| f64::from(samples.right_cells)).sum();
        (blanks > 0.0).then(|| right / blanks)
    }

    /// For values of k up to the fewest samples that any puzzle has.
    pub(super) fn pass_at_k(&self) -> BTreeMap<u64, f64> {
        let mut puzzles = BTreeMap::<(u32, u32), f64>::new();
        self.0.iter().for_each(|one| *puzzles.entry((one.count, one.correct)).or_default() += 1.0);
        let fewest = puzzles.keys().next().map_or(0, |&(count, _)| count);
        let mean = |k: u32| {
            let each =
                puzzles.iter().map(|(&(n, correct), times)| times * pass_at_k(n, correct, k));
            (k.into(), each.sum::<f64>() / self.0.len() as f64)
        };
        let is_given = |&k: &u32| k <= EVERY_K_UP_TO || k.is_power_of_two() || k == fewest;
        (1..=fewest).filter(is_given).map(mean).collect()
    }

    /// Against another model on the same puzzles: how many each does better on, and the p-value.
    pub(super) fn against(&self, other: &Self) -> ([u64; 2], f64) {
        let leads = self.0.iter().zip(&other.0).map(|(ours, theirs)| ours.share() - theirs.share());
        let count =
            |side| leads.clone().filter(|lead| lead.partial_cmp(&0.0) == Some(side)).count();
        ([Ordering::Greater, Ordering::Less].map(|side| count(side) as u64), sign_flip_test(leads))
    }
}
