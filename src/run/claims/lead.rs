//! Which solver is in the lead on a dataset, and whether its lead is clear enough for a win.

use std::cmp::Reverse;

use super::{Doubt, SpeedUp};
use crate::run::{DatasetRecord, Run, Tally};

/// The solver that is furthest ahead, and its closest rival.
pub(crate) struct Lead<'a> {
    pub(crate) solver: &'a str,
    /// Whether it finished every puzzle, and every other solver gave up, crashed or was wrong on
    /// some.
    pub(crate) is_sole_finisher: bool,
    /// Its speed-up over a rival that it has not clearly beaten, or else over the runner-up. It is
    /// `None` if all its rivals crashed or answered wrongly.
    pub(crate) speed_up: Option<SpeedUp<'a>>,
    /// Its speed-up in throughput, if that is unclear although it is clearly faster on single
    /// puzzles.
    pub(crate) unclear_throughput: Option<SpeedUp<'a>>,
}

impl Lead<'_> {
    pub(crate) fn is_winner(&self) -> bool {
        self.is_sole_finisher || (self.is_faster() && self.unclear_throughput.is_none())
    }

    fn is_faster(&self) -> bool {
        self.speed_up.as_ref().is_some_and(SpeedUp::is_faster)
    }

    fn size(&self) -> f64 {
        let size = |found: &SpeedUp<'_>| {
            found.claim.map(|claim| claim.value).or(found.measured.map(|ratio| ratio.estimate))
        };
        self.speed_up.as_ref().and_then(size).unwrap_or(1.0)
    }
}

impl Run {
    pub(crate) fn winner<'a>(&'a self, dataset: &'a DatasetRecord) -> Option<&'a str> {
        self.lead(dataset).filter(Lead::is_winner).map(|lead| lead.solver)
    }

    /// The solvers that can be ranked. One that crashed or answered wrongly can neither win nor
    /// keep another from winning.
    pub(crate) fn contenders<'a>(&self, dataset: &'a DatasetRecord) -> Vec<&'a Tally> {
        let is_sound =
            |tally: &&Tally| !self.puzzle_times(tally).doubt().is_some_and(Doubt::is_fault);
        dataset.results.iter().filter(is_sound).collect()
    }

    /// Among the solvers that finished the most puzzles, the one that is furthest ahead of the
    /// rest.
    pub(crate) fn lead<'a>(&'a self, dataset: &'a DatasetRecord) -> Option<Lead<'a>> {
        let contenders = self.contenders(dataset);
        let finished = |tally: &Tally| tally.outcomes.finished();
        let most = contenders.iter().map(|tally| finished(tally)).max();
        let most = most.filter(|&most| most > 0 && dataset.results.len() > 1)?;
        let leaders: Vec<&Tally> =
            contenders.iter().copied().filter(|tally| finished(tally) == most).collect();
        // A timeout proves nothing about a solver if it was kept waiting or its clock is false.
        let has_unsure_outcomes = |tally: &&Tally| match self.finest_times(tally).doubt() {
            Some(Doubt::BusyMachine) => tally.outcomes.timeout > 0,
            doubt => doubt == Some(Doubt::FalseClock),
        };
        let is_sole_finisher = leaders.len() == 1
            && most == leaders[0].outcomes.total()
            && !contenders.iter().any(has_unsure_outcomes);

        let closest = |&solver: &&'a Tally| {
            let over = |&rival: &&'a Tally| {
                Some((finished(rival), self.lead_over(dataset, solver, rival)?))
            };
            let order = |(finished, lead): &(u64, Lead<'_>)| {
                let is_beaten = [lead.is_faster(), lead.unclear_throughput.is_none()];
                (is_beaten.map(|is_beaten| is_beaten || is_sole_finisher), Reverse(*finished))
            };
            let leads = contenders.iter().filter_map(over);
            let closest = leads
                .min_by(|a, b| order(a).cmp(&order(b)).then(a.1.size().total_cmp(&b.1.size())));
            let unopposed = Lead {
                solver: &solver.solver,
                is_sole_finisher,
                speed_up: None,
                unclear_throughput: None,
            };
            closest.map_or(unopposed, |(_, lead)| Lead { is_sole_finisher, ..lead })
        };
        let leads = leaders.iter().map(closest);
        leads.max_by(|a, b| a.is_winner().cmp(&b.is_winner()).then(a.size().total_cmp(&b.size())))
    }

    fn lead_over<'a>(
        &'a self,
        dataset: &'a DatasetRecord,
        solver: &'a Tally,
        rival: &'a Tally,
    ) -> Option<Lead<'a>> {
        let speed_up = self.speed_up(dataset, &rival.solver, &solver.solver)?;
        let by_throughput =
            speed_up.is_faster().then(|| self.speed_up_by_throughput([rival, solver])).flatten();
        Some(Lead {
            solver: &solver.solver,
            is_sole_finisher: false,
            speed_up: Some(speed_up),
            unclear_throughput: by_throughput.filter(|found| !found.is_faster()),
        })
    }
}
