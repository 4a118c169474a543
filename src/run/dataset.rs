//! The part of a run's record that is about one dataset.

use serde::{Deserialize, Serialize};

use super::{Effect, GroupRecord, Pair, Tally, Throughput};
use crate::grid::{Grid, RuleSet, Shape};
use crate::stats::{Group, Histogram};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct DatasetRecord {
    pub(crate) name: String,
    #[serde(rename = "box")]
    pub(crate) shape: Shape,
    #[serde(default, skip_serializing_if = "RuleSet::is_classic")]
    pub(crate) rules: RuleSet,
    /// A hash of the selected puzzles and their rules, in all shards. The file's layout does not
    /// affect it.
    pub(crate) hash: String,
    pub(crate) rows: u64,
    pub(crate) malformed: u64,
    pub(crate) conflict: u64,
    /// The first few rows that were given to no solver, being malformed or having conflicting
    /// givens.
    pub(crate) rejected: Vec<Rejected>,
    /// One for each solver that can take grids of this size.
    pub(crate) results: Vec<Tally>,
    /// One for each two solvers that were timed puzzle by puzzle.
    pub(crate) pairs: Vec<Pair>,
    /// One for each value of the column that the run was grouped by.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) groups: Vec<Group<GroupRecord>>,
    /// What each part is worth, if the run raced every combination of some parts.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) effects: Vec<Effect>,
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
            shape: shape.classic(),
            rules: shape.rules(),
            hash: String::new(),
            rows: 0,
            malformed: 0,
            conflict: 0,
            rejected: Vec::new(),
            results: Vec::new(),
            pairs: Vec::new(),
            groups: Vec::new(),
            effects: Vec::new(),
        }
    }

    /// The size of its puzzles, with their rules. Only a damaged record has rules that do not fit.
    pub(crate) fn puzzle_shape(&self) -> Shape {
        self.shape.with_rules(self.rules).unwrap_or(self.shape)
    }

    /// Reads one of the puzzles that the record quotes.
    pub(crate) fn puzzle(&self, line: &str) -> Option<Grid> {
        Grid::from_full_line(self.puzzle_shape(), line)
    }

    /// Adds one throughput for each solver.
    pub(crate) fn add_throughputs(&mut self, rates: &[Throughput]) {
        self.results.iter_mut().zip(rates).for_each(|(tally, rate)| tally.add_throughput(rate));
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

    /// Whether its solvers are ranked by throughput, and not by the times of single puzzles.
    pub(crate) fn is_by_rate(&self) -> bool {
        self.results.iter().any(|tally| !tally.throughput.is_empty())
    }

    /// The number of rows that were given to the solvers.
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
