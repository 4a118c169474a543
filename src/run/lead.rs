//! Which solver is ahead on a dataset.

use super::{DatasetRecord, Run, SpeedUp, Tally};

/// A solver's weakest lead over any rival: a doubtful one if there is any, or else the smallest.
pub(crate) struct Lead<'a> {
    pub(crate) solver: &'a str,
    pub(crate) rival: &'a str,
    pub(crate) speed_up: SpeedUp,
}

impl Lead<'_> {
    /// Whether it makes the solver the winner.
    pub(crate) fn is_clear(&self) -> bool {
        self.speed_up.ratio.exceeds(1.0)
    }
}

impl Run {
    /// The lead of the solver that is furthest ahead, among those that finished the most puzzles
    /// with no wrong answer.
    pub(crate) fn lead<'a>(&self, dataset: &'a DatasetRecord) -> Option<Lead<'a>> {
        let field = dataset.results.iter().filter(|tally| tally.outcomes.wrong == 0);
        let most_finished = field.clone().map(|tally| tally.outcomes.finished()).max()?;
        let contenders = field.filter(|tally| tally.outcomes.finished() == most_finished);
        let leads = contenders.filter_map(|tally| self.weakest_lead(dataset, &tally.solver));
        leads.max_by(|a, b| a.speed_up.ratio.estimate.total_cmp(&b.speed_up.ratio.estimate))
    }

    fn weakest_lead<'a>(&self, dataset: &'a DatasetRecord, solver: &'a str) -> Option<Lead<'a>> {
        let compare =
            if dataset.is_by_rate() { Self::speed_up_by_throughput } else { Self::speed_up };
        let over = |rival: &'a Tally| {
            let speed_up = compare(self, dataset, &rival.solver, solver)?;
            Some(Lead { solver, rival: &rival.solver, speed_up })
        };
        dataset.results.iter().filter_map(over).min_by(|a, b| {
            let [a, b] = [a, b].map(|lead| lead.speed_up.ratio);
            a.exceeds(1.0).cmp(&b.exceeds(1.0)).then(a.estimate.total_cmp(&b.estimate))
        })
    }
}
