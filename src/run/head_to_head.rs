//! Two solvers' times on the same puzzles, for a scatter plot. Its size does not grow with the
//! corpus.

use serde::{Deserialize, Serialize};

/// How many of its worst losses are kept for each of the two solvers.
pub(crate) const WORST_LOSSES: usize = 3;
/// Times are sorted into bins on a logarithmic scale, with this many bins for each doubling.
const STEPS: f64 = 3.0;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct HeadToHead {
    /// For each pair of bins, how many puzzles both solvers finished in those times. It is sorted.
    pub(crate) density: Vec<([u8; 2], u64)>,
    /// The puzzles on which each solver was slower by the largest factors, the worst first.
    pub(crate) losses: [Vec<Loss>; 2],
}

/// A puzzle on which a solver was the slower, even when it was timed again.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Loss {
    pub(crate) line: u64,
    pub(crate) puzzle: String,
    pub(crate) ns: u64,
    pub(crate) winner_ns: u64,
    /// Whether it ran out of budget, so that its time is a lower bound.
    pub(crate) is_unfinished: bool,
}

impl Loss {
    pub(crate) fn factor(&self) -> f64 {
        self.ns as f64 / self.winner_ns.max(1) as f64
    }
}

impl HeadToHead {
    pub(crate) fn bin(ns: u64) -> u8 {
        (STEPS * (ns.max(1) as f64).log2()) as u8
    }

    /// The shortest time that falls in a bin.
    pub(crate) fn ns(bin: f64) -> f64 {
        (bin / STEPS).exp2()
    }

    pub(crate) fn count(&mut self, bins: [u8; 2], puzzles: u64) {
        match self.density.binary_search_by_key(&bins, |cell| cell.0) {
            Ok(index) => self.density[index].1 = self.density[index].1.saturating_add(puzzles),
            Err(index) => self.density.insert(index, (bins, puzzles)),
        }
    }

    /// Of a row's isomorphs, only the worst is kept.
    pub(crate) fn add_loss(&mut self, side: usize, loss: Loss) {
        let losses = &mut self.losses[side];
        if losses.iter().any(|known| known.line == loss.line && known.factor() >= loss.factor()) {
            return;
        }
        losses.retain(|known| known.line != loss.line);
        losses.insert(losses.partition_point(|worse| worse.factor() >= loss.factor()), loss);
        losses.truncate(WORST_LOSSES);
    }

    pub(super) fn merge(&mut self, other: &Self) {
        other.density.iter().for_each(|&(bins, puzzles)| self.count(bins, puzzles));
        for (side, losses) in other.losses.iter().enumerate() {
            losses.iter().for_each(|loss| self.add_loss(side, loss.clone()));
        }
    }

    pub(super) fn reversed(&self) -> Self {
        let mut density: Vec<_> =
            self.density.iter().map(|&([a, b], puzzles)| ([b, a], puzzles)).collect();
        density.sort_unstable();
        Self { density, losses: [1, 0].map(|side| self.losses[side].clone()) }
    }
}
