//! Two solvers, puzzle by puzzle.

use serde::{Deserialize, Serialize};

use super::{Cost, Duel};
use crate::stats::{Blocks, Moments};

/// A time or a count of zero is taken for one.
pub(crate) fn log_ratio(a: u64, b: u64) -> f64 {
    if a == b { 0.0 } else { (a.max(1) as f64 / b.max(1) as f64).ln() }
}

/// Two solvers on the source puzzles that both finished.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Pair {
    pub(crate) solvers: [String; 2],
    /// The logarithm of the first solver's time over the second's.
    pub(crate) log_time_ratio: Moments,
    /// Likewise for calls, where both have them.
    pub(crate) log_calls_ratio: Moments,
    pub(crate) total_ns: [u64; 2],
    /// The puzzles on which each was the faster.
    pub(crate) wins: [u64; 2],
    /// Each block's sum of the logarithms of the time ratios, weighted by its puzzles.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) blocks: Option<Blocks>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) duel: Option<Duel>,
}

impl Pair {
    /// Adds a block of source puzzles. Each has the two solvers' sums over the isomorphs that both
    /// finished.
    pub(crate) fn add_block(&mut self, puzzles: impl Iterator<Item = [Cost; 2]>) {
        let (mut sum, mut count) = (0.0, 0.0);
        for [a, b] in puzzles {
            let log = log_ratio(a.ns, b.ns);
            (sum, count) = (sum + log, count + 1.0);
            self.log_time_ratio.add(log);
            if a.calls > 0 && b.calls > 0 {
                self.log_calls_ratio.add(log_ratio(a.calls, b.calls));
            }
            self.add_sums([a.ns, b.ns], [a.ns < b.ns, b.ns < a.ns].map(u64::from));
        }
        self.blocks.get_or_insert_default().push(sum, count);
    }

    /// The first solver's total time over the second's.
    pub(crate) fn total_ratio(&self) -> f64 {
        self.total_ns[0] as f64 / self.total_ns[1].max(1) as f64
    }

    fn add_sums(&mut self, ns: [u64; 2], wins: [u64; 2]) {
        for side in 0..2 {
            self.total_ns[side] = self.total_ns[side].saturating_add(ns[side]);
            self.wins[side] += wins[side];
        }
    }

    pub(super) fn merge(&mut self, other: &Self) {
        self.log_time_ratio.merge(&other.log_time_ratio);
        self.log_calls_ratio.merge(&other.log_calls_ratio);
        self.add_sums(other.total_ns, other.wins);
        if let Some(blocks) = &other.blocks {
            self.blocks.get_or_insert_default().merge(blocks);
        }
        // One that covers only some shards would mislead.
        match (&mut self.duel, &other.duel) {
            (Some(ours), Some(theirs)) => ours.merge(theirs),
            _ => self.duel = None,
        }
    }

    pub(super) fn reversed(&self) -> Self {
        let mut pair = self.clone();
        pair.solvers.reverse();
        pair.total_ns.reverse();
        pair.wins.reverse();
        pair.log_time_ratio = pair.log_time_ratio.negated();
        pair.log_calls_ratio = pair.log_calls_ratio.negated();
        pair.blocks = self.blocks.as_ref().map(Blocks::negated);
        pair.duel = self.duel.as_ref().map(Duel::reversed);
        pair
    }
}
