//! The paired comparison of two solvers: their times on the same puzzles, as ratios.

use serde::{Deserialize, Serialize};

use super::{Cost, HeadToHead};
use crate::stats::{Blocks, Moments, add_each};

/// The logarithm of `a / b`. A zero is counted as one, so that the result is always finite.
pub(crate) fn log_ratio(a: u64, b: u64) -> f64 {
    if a == b { 0.0 } else { (a.max(1) as f64 / b.max(1) as f64).ln() }
}

/// Two solvers on the rows that both finished. A row's isomorphs are added up, and count as one.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Pair {
    pub(crate) solvers: [String; 2],
    /// The logarithm of the first solver's time over the second's.
    pub(crate) log_time_ratio: Moments,
    /// The same for their calls, on the rows where both counted them.
    pub(crate) log_calls_ratio: Moments,
    pub(crate) total_ns: [u64; 2],
    /// For each solver, the number of rows on which it was the faster.
    pub(crate) wins: [u64; 2],
    /// For each block, the sum of those logarithms of time, and the number of rows in the sum.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) blocks: Option<Blocks>,
    #[serde(default, rename = "duel", skip_serializing_if = "Option::is_none")]
    pub(crate) head_to_head: Option<HeadToHead>,
    /// Present once one of the two has finished a puzzle on which the other ran out of budget.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) with_unfinished: Option<WithUnfinished>,
}

/// Two solvers on the rows that at least one of them finished. A solver that ran out of budget
/// counts with the time that it had used by then.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct WithUnfinished {
    /// For each solver, how many puzzles it finished on which the other ran out of budget.
    pub(crate) finished_alone: [u64; 2],
    pub(crate) log_time_ratio: Moments,
    pub(crate) blocks: Blocks,
}

impl WithUnfinished {
    fn merge(&mut self, other: &Self) {
        add_each(&mut self.finished_alone, &other.finished_alone);
        self.log_time_ratio.merge(&other.log_time_ratio);
        self.blocks.merge(&other.blocks);
    }
}

impl Pair {
    /// Adds one block. For each row, it gets both solvers' totals over the isomorphs that both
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

    /// Adds the rows of one block that either solver finished, each with the two solvers' times.
    /// Call it before [`add_block`](Self::add_block) for the same block.
    pub(crate) fn add_block_with_unfinished(
        &mut self,
        finished_alone: [u64; 2],
        puzzles: impl Iterator<Item = [u64; 2]>,
    ) {
        if finished_alone == [0, 0] && self.with_unfinished.is_none() {
            return;
        }
        let logs: Moments = puzzles.map(|[a, b]| log_ratio(a, b)).collect();
        let blocks = Blocks::from_iter([(logs.mean * logs.count as f64, logs.count as f64)]);
        let mut all = self.either_finished();
        all.merge(&WithUnfinished { finished_alone, log_time_ratio: logs, blocks });
        self.with_unfinished = Some(all);
    }

    /// Until one solver finishes a puzzle alone, those that either finished are those that both did.
    fn either_finished(&self) -> WithUnfinished {
        self.with_unfinished.clone().unwrap_or_else(|| WithUnfinished {
            finished_alone: [0, 0],
            log_time_ratio: self.log_time_ratio,
            blocks: self.blocks.clone().unwrap_or_default(),
        })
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
        if self.with_unfinished.is_some() || other.with_unfinished.is_some() {
            let mut all = self.either_finished();
            all.merge(&other.either_finished());
            self.with_unfinished = Some(all);
        }
        self.log_time_ratio.merge(&other.log_time_ratio);
        self.log_calls_ratio.merge(&other.log_calls_ratio);
        self.add_sums(other.total_ns, other.wins);
        if let Some(blocks) = &other.blocks {
            self.blocks.get_or_insert_default().merge(blocks);
        }
        // If one shard has no such record, the others' would mislead, so it is dropped.
        match (&mut self.head_to_head, &other.head_to_head) {
            (Some(ours), Some(theirs)) => ours.merge(theirs),
            _ => self.head_to_head = None,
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
        pair.head_to_head = self.head_to_head.as_ref().map(HeadToHead::reversed);
        if let Some(all) = &mut pair.with_unfinished {
            all.finished_alone.reverse();
            (all.log_time_ratio, all.blocks) = (all.log_time_ratio.negated(), all.blocks.negated());
        }
        pair
    }
}
