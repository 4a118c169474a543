//! What is kept about one dataset.

use serde::{Deserialize, Serialize};

use super::{GroupRecord, Pair, Tally};
use crate::grid::Shape;
use crate::stats::{Group, Histogram};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct DatasetRecord {
    pub(crate) name: String,
    #[serde(rename = "box")]
    pub(crate) shape: Shape,
    /// Of the selected puzzles' cells before sharding, so the layout of the file does not matter.
    pub(crate) hash: String,
    pub(crate) rows: u64,
    pub(crate) malformed: u64,
    pub(crate) conflict: u64,
    /// The first rows that reached no solver.
    pub(crate) rejected: Vec<Rejected>,
    /// One for each solver that can take the shape.
    pub(crate) results: Vec<Tally>,
    /// One for each two solvers that were timed puzzle by puzzle.
    pub(crate) pairs: Vec<Pair>,
    /// One for each value of the column that the run was grouped by.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) groups: Vec<Group<GroupRecord>>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Rejected {
    pub(crate) line: u64,
    pub(crate) cause: String,
}

impl DatasetRecord {
    /// With no rows and no solvers yet.
    pub(crate) fn empty(name: String, shape: Shape) -> Self {
        Self {
            name,
            shape,
            hash: String::new(),
            rows: 0,
            malformed: 0,
            conflict: 0,
            rejected: Vec::new(),
            results: Vec::new(),
            pairs: Vec::new(),
            groups: Vec::new(),
        }
    }

    /// Frees the arrays of its histograms. Call it when the dataset is finished.
    pub(crate) fn shrink(&mut self) {
        for tally in &mut self.results {
            tally.time_ns.shrink();
            tally.calls.shrink();
            tally.interrupted_ns.iter_mut().for_each(Histogram::shrink);
        }
        for tally in self.groups.iter_mut().flat_map(|group| &mut group.results.results) {
            tally.time_ns.shrink();
            tally.calls.shrink();
        }
    }

    /// The name without its folders, for where there is little room.
    pub(crate) fn short_name(&self) -> &str {
        self.name.rsplit('/').next().unwrap_or_default()
    }

    /// Whether its solvers are ranked by throughput. One ranking never mixes that with latency.
    pub(crate) fn is_by_rate(&self) -> bool {
        self.results.iter().any(|tally| !tally.throughput.is_empty())
    }

    /// The rows that reached the solvers.
    pub(crate) fn puzzles(&self) -> u64 {
        self.rows - self.malformed - self.conflict
    }

    pub(crate) fn tally(&self, solver: &str) -> Option<&Tally> {
        self.results.iter().find(|tally| tally.solver == solver)
    }

    /// The pair of two solvers, turned so that they come in the order given.
    pub(crate) fn pair(&self, first: &str, second: &str) -> Option<Pair> {
        self.pairs.iter().find_map(|pair| match &pair.solvers {
            [a, b] if a == first && b == second => Some(pair.clone()),
            [a, b] if a == second && b == first => Some(pair.reversed()),
            _ => None,
        })
    }
}
