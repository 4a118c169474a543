//! The record of what one part of a solver is worth, in a run that races every combination of parts.
//!
//! Such a run has pairs of solvers that differ in that part alone. On each puzzle, the cost without
//! the part is divided by the cost with it, and the logarithms are averaged over those pairs. So a
//! puzzle is one observation, however many pairs there are.

use serde::{Deserialize, Serialize};

use crate::solver::{Part, Parts};
use crate::stats::{Blocks, Moments, add_each};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Effect {
    pub(crate) part: Part,
    /// Which of the pairs count. Without a condition, all do.
    pub(crate) when: Option<Condition>,
    pub(crate) log_calls_ratio: Moments,
    pub(crate) log_time_ratio: Moments,
    /// For each block, the sum of those logarithms of time, and the number of rows in the sum.
    pub(crate) blocks: Blocks,
    /// How often only the solver without the part finished, and how often only the one with it. The
    /// other then counts with what it had cost. A pair in which neither finished is left out.
    pub(crate) finished_alone: [u64; 2],
}

/// That both solvers of a pair have some other part, or that both lack it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Condition {
    pub(crate) part: Part,
    pub(crate) is_on: bool,
}

impl Effect {
    /// An empty record for each part, overall and under each condition that some pair meets.
    pub(crate) fn all(varied: Parts) -> Vec<Self> {
        let of_part = |part: Part| {
            let others = varied.iter().filter(move |&other| other != part);
            let conditions =
                others.flat_map(|part| [false, true].map(|is_on| Some(Condition { part, is_on })));
            [None].into_iter().chain(conditions).map(move |when| Self {
                part,
                when,
                log_calls_ratio: Moments::default(),
                log_time_ratio: Moments::default(),
                blocks: Blocks::default(),
                finished_alone: [0; 2],
            })
        };
        varied.iter().flat_map(of_part).filter(|effect| !effect.pairs(varied).is_empty()).collect()
    }

    /// The names of the solvers that it compares: one without the part, and then one with it.
    pub(crate) fn pairs(&self, varied: Parts) -> Vec<[String; 2]> {
        let meets = |parts: Parts| self.when.is_none_or(|when| parts.has(when.part) == when.is_on);
        let without = varied
            .combinations()
            .into_iter()
            .filter(|&parts| !parts.has(self.part) && meets(parts));
        let pairs = without.map(|parts| [parts, parts.with(self.part)]);
        pairs
            .filter(|pair| pair[1].check().is_ok())
            .map(|pair| pair.map(|parts| parts.to_string()))
            .collect()
    }

    pub(super) fn merge(&mut self, other: &Self) {
        self.log_calls_ratio.merge(&other.log_calls_ratio);
        self.log_time_ratio.merge(&other.log_time_ratio);
        self.blocks.merge(&other.blocks);
        add_each(&mut self.finished_alone, &other.finished_alone);
    }
}
