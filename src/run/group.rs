//! The record of one group: the rows of a dataset that share a value in the `group_by` column.

use serde::{Deserialize, Serialize};

use crate::stats::{Censored, Merge, Moments};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct GroupRecord {
    /// The number of its rows that were given to the solvers.
    pub(crate) rows: u64,
    /// One for each solver, in the same order as the dataset's results.
    pub(crate) results: Vec<GroupTally>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct GroupTally {
    pub(crate) solver: String,
    pub(crate) puzzles: u64,
    pub(crate) finished: u64,
    pub(crate) time_ns: Censored,
    pub(crate) calls: Censored,
    /// The same times and calls, for their exact standard deviations. An older run has none.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) moments: Option<[Moments; 2]>,
}

impl Merge for GroupRecord {
    fn merge(&mut self, other: &Self) {
        self.rows = self.rows.saturating_add(other.rows);
        self.results.resize_with(self.results.len().max(other.results.len()), GroupTally::default);
        for (ours, theirs) in self.results.iter_mut().zip(&other.results) {
            ours.solver.clone_from(&theirs.solver);
            ours.puzzles = ours.puzzles.saturating_add(theirs.puzzles);
            ours.finished = ours.finished.saturating_add(theirs.finished);
            ours.time_ns.merge(&theirs.time_ns);
            ours.calls.merge(&theirs.calls);
            for (index, more) in theirs.moments.iter().flatten().enumerate() {
                ours.moments.get_or_insert_default()[index].merge(more);
            }
        }
    }
}
