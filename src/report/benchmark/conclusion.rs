//! The few sentences with which a report starts: who was fastest, by how much, why, and how surely.

use std::cmp::Reverse;

use super::alone::alone;
use super::versus::{Versus, gathered, objection, place};
use crate::base::text::{counted, grouped};
use crate::run::{DatasetRecord, Lead, Run, Tally};

/// So many winners get a sentence each.
const MOST_WINNERS: usize = 3;

type Led<'a> = (&'a DatasetRecord, Lead<'a>);

#[derive(Default)]
pub(super) struct Conclusion<'a> {
    pub(super) sentences: Vec<String>,
    /// Two solvers that it has compared in full, so that no finding need repeat that.
    pub(super) told: Option<[&'a str; 2]>,
}

impl<'a> Conclusion<'a> {
    pub(super) fn of(run: &'a Run, datasets: &[&'a DatasetRecord]) -> Self {
        let mut conclusion = Self::default();
        if datasets.iter().all(|dataset| dataset.puzzles() == 0) {
            let cause = if run.partial {
                "the run was interrupted too soon"
            } else {
                "there was no puzzle to give it"
            };
            conclusion.sentences.push(format!("No solver was timed, because {cause}."));
            return conclusion;
        }
        if let [solver] = &run.solvers[..] {
            conclusion.sentences.extend(alone(
                run,
                [&solver.name; 2].map(String::as_str),
                datasets,
                datasets,
            ));
            return conclusion;
        }
        let (mut won, mut open) = (Vec::new(), Vec::new());
        for &dataset in datasets {
            match run.lead(dataset) {
                Some(lead) if lead.is_winner() => won.push((dataset, lead)),
                lead => open.push((dataset, lead)),
            }
        }
        let mut winners = gathered(won, |(_, lead)| (lead.solver, lead.is_sole_finisher));
        winners.sort_by_key(|wins| Reverse(wins.len()));
        let by_speed =
            winners.iter().take(MOST_WINNERS).flatten().filter(|win| !win.1.is_sole_finisher);
        let (leads, has_laggards) =
            (by_speed.clone().count(), by_speed.clone().any(|win| passes_over_some(run, win)));
        let others: usize = winners.iter().skip(MOST_WINNERS).map(Vec::len).sum();
        for (rank, wins) in winners.into_iter().take(MOST_WINNERS).enumerate() {
            conclusion.add_winner(run, wins, datasets, rank == 0);
        }
        let closing = [
            (
                has_laggards,
                "A solver that finished fewer puzzles ranks lower, however fast it was.",
            ),
            (
                leads == 1 && is_whole(run, datasets),
                "That lead in speed is very likely real: equal solvers would differ so much by luck less than 1 time in 20.",
            ),
            (
                leads > 1,
                "Every lead in speed stated here is very likely real: equal solvers would differ so much by luck less than 1 time in 20.",
            ),
        ];
        conclusion
            .sentences
            .extend(closing.into_iter().filter(|one| one.0).map(|one| one.1.into()));
        if others > 0 {
            let others = counted(others as u64, "dataset");
            conclusion.sentences.push(format!("Other solvers won on {others}."));
        }
        conclusion.add_undecided(run, open, datasets);
        conclusion
    }

    pub(super) fn text(&self) -> String {
        self.sentences.join(" ")
    }

    fn add_winner(
        &mut self,
        run: &'a Run,
        wins: Vec<Led<'a>>,
        all: &[&DatasetRecord],
        says_why: bool,
    ) {
        let (solver, is_sole_finisher) = (wins[0].1.solver, wins[0].1.is_sole_finisher);
        let datasets: Vec<&DatasetRecord> = wins.iter().map(|win| win.0).collect();
        let place = place(datasets.iter().copied(), all);
        let margins =
            wins.into_iter().filter_map(|(dataset, lead)| Some((dataset, lead.speed_up?)));
        let margins = Versus(margins.collect());
        let rivals = gathered(&margins.0, |(_, found)| &found.times[0].tally.solver);
        let is_ahead =
            margins.0.len() == datasets.len() && margins.0.iter().all(|one| one.1.is_faster());
        let usual = rivals
            .iter()
            .max_by_key(|same| same.len())
            .map(|same| &*same[0].1.times[0].tally.solver);

        let has_faults =
            datasets.iter().flat_map(|dataset| &dataset.results).any(Tally::has_faults);
        let how = if has_faults { " correctly" } else { "" };
        let lead = format!("{solver} wins{place} as the only solver to finish every puzzle{how}");
        let lead = match (is_sole_finisher, &margins.0[..]) {
            (false, _) => format!("{solver} is the fastest solver{place}"),
            (true, [(_, found)]) if datasets.len() == 1 => lead + &runner_up(found.times[0].tally),
            (true, _) => lead,
        };
        let Some(usual) = usual.filter(|_| is_ahead) else {
            return self.sentences.push(lead + ".");
        };
        let rival = match (rivals.len(), run.solvers.len() > 2 && !is_sole_finisher) {
            (1, true) => format!("{usual} in second place"),
            (1, false) => usual.into(),
            _ => "the next best".into(),
        };
        let link = if is_sole_finisher { ". It is" } else { ":" };
        self.sentences.push(format!(
            "{lead}{link} {} than {rival}{}.",
            margins.margin(),
            margins.support()
        ));
        if says_why {
            let against = |&dataset: &&'a DatasetRecord| {
                Some((dataset, run.speed_up(dataset, usual, solver)?))
            };
            let versus = Versus(datasets.iter().filter_map(against).collect());
            let subject =
                if rivals.len() == 1 { "It".into() } else { format!("Compared with {usual}, it") };
            let in_calls = versus.cause(run).map(|cause| format!("{subject} {cause}."));
            self.sentences.extend(in_calls.or_else(|| {
                Some(format!(
                    "It {}.",
                    versus.cause_in_guesses(run).filter(|_| is_whole(run, all))?
                ))
            }));
            self.told =
                (rivals.len() == 1 && datasets.len() == all.len()).then_some([usual, solver]);
        }
    }

    /// Tells of the datasets that have no winner, and if there is no other dataset, why.
    fn add_undecided(
        &mut self,
        run: &'a Run,
        mut open: Vec<(&'a DatasetRecord, Option<Lead<'a>>)>,
        all: &[&DatasetRecord],
    ) {
        let place = match open.len() {
            0 => return,
            count if count == all.len() && count > 1 => " on any dataset".into(),
            _ => place(open.iter().map(|one| one.0), all),
        };
        self.sentences.push(format!("No solver is clearly the fastest{place}."));
        let Some((dataset, Some(lead))) = open.pop().filter(|_| all.len() == 1) else { return };
        let Some(versus) = lead.speed_up.map(|found| Versus(vec![(dataset, found)])) else {
            return;
        };
        let [rival, solver] = versus.names();
        self.told = lead.unclear_throughput.is_none().then_some([rival, solver]);
        let (result, advice) = match &lead.unclear_throughput {
            None => (versus.sentences(run, solver, ""), versus.advice("")),
            Some(unclear) => (
                format!(
                    "This dataset is ranked by throughput, in which {solver} is not clearly ahead of {rival}."
                ),
                objection(unclear),
            ),
        };
        self.sentences.extend([result].into_iter().chain(advice));
    }
}

/// Whether some solver that seems faster than the runner-up ranks below it, for finishing less.
fn passes_over_some(run: &Run, (dataset, lead): &Led<'_>) -> bool {
    let Some(second) = lead.speed_up.as_ref().map(|found| found.times[0].tally) else {
        return false;
    };
    let median = |tally: &Tally| Some(tally.time_ns.quantile(0.5)?.value);
    let is_passed_over = |tally: &Tally| {
        tally.outcomes.finished() < second.outcomes.finished() && median(tally) <= median(second)
    };
    run.contenders(dataset).into_iter().any(is_passed_over)
}

/// Whether it is the run's own conclusion. That of one dataset among several does not repeat it all.
fn is_whole(run: &Run, datasets: &[&DatasetRecord]) -> bool {
    datasets.len() == run.datasets.len()
}

/// The end of a sentence about the only solver to finish.
fn runner_up(rival: &Tally) -> String {
    let [finished, all] = [rival.outcomes.finished(), rival.outcomes.total()];
    match finished {
        0 => ". No other finished any".into(),
        _ => format!(
            ", ahead of {} in second place with {} of {}",
            rival.solver,
            grouped(finished),
            grouped(all)
        ),
    }
}
