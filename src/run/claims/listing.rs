//! What a run may claim, as plain data for programs that read its JSON.

use serde::{Deserialize, Serialize};

use super::{Bound, Doubt};
use crate::run::{DatasetRecord, Run, Tally};

/// What may be claimed for one solver on one dataset. The fields are `summary.csv`'s.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct ListedClaims {
    dataset: String,
    solver: String,
    pub(crate) is_winner: bool,
    pub(crate) speedup: Option<f64>,
    pub(crate) speedup_low: Option<f64>,
    pub(crate) speedup_high: Option<f64>,
    pub(crate) speedup_at_least: Option<f64>,
    pub(crate) speedup_at_most: Option<f64>,
    pub(crate) doubt: Option<Doubt>,
    pub(crate) puzzles_per_sec: Option<f64>,
    pub(crate) rate_doubt: Option<Doubt>,
}

impl Run {
    /// The doubt about a solver's speed-up over the baseline. For the baseline itself, it is any
    /// doubt about its own times.
    pub(crate) fn doubt(&self, dataset: &DatasetRecord, tally: &Tally) -> Option<Doubt> {
        let speed_up = self.speed_up(dataset, &self.settings.baseline, &tally.solver);
        speed_up.map_or_else(|| self.finest_times(tally).doubt(), |found| found.doubt())
    }

    /// One for each of a dataset's solvers.
    pub(crate) fn claims_on(&self, dataset: &DatasetRecord) -> Vec<ListedClaims> {
        let winner = self.winner(dataset);
        let list = |tally: &Tally| {
            let found = self.speed_up(dataset, &self.settings.baseline, &tally.solver);
            let (found, rate) = (found.as_ref(), self.times_for_rate(tally).rate());
            let range = found.and_then(|found| found.range());
            ListedClaims {
                dataset: dataset.name.clone(),
                solver: tally.solver.clone(),
                is_winner: winner == Some(&tally.solver),
                speedup: found.and_then(|found| Some(found.measured?.estimate)),
                speedup_low: range.map(|range| range.0),
                speedup_high: range.map(|range| range.1),
                speedup_at_least: found.and_then(|found| found.bound(Bound::AtLeast)),
                speedup_at_most: found.and_then(|found| found.bound(Bound::AtMost)),
                doubt: self.doubt(dataset, tally),
                puzzles_per_sec: rate.measured,
                rate_doubt: rate.doubt,
            }
        };
        dataset.results.iter().map(list).collect()
    }

    /// Works out the run's list of claims again. A run that was saved without a list is left so.
    pub(crate) fn update_claims(&mut self) {
        if self.claims.is_some() {
            self.claims =
                Some(self.datasets.iter().flat_map(|dataset| self.claims_on(dataset)).collect());
        }
    }
}
