//! Racing one solver against the baseline until it is clear whether it has regressed.

mod contest;
mod evidence;

use std::sync::Arc;
use std::time::Duration;

use self::contest::{Contest, Findings};
use super::intake::{Intake, Reject};
use super::portion::Portion;
use super::race::Race;
use super::{Options, Plan};
use crate::base::error::{Error, Problem, Result};
use crate::base::options::{BASELINE, SAMPLE};
use crate::base::text::{counted, grouped};
use crate::exec::{self, Event, Pipeline, Runtime};
use crate::input::{Corpus, Source};
use crate::run::{GateRecord, GatedDataset, LOST_GRIDS, Run, Verdict};
use crate::solver::{Entry, unknown_solver};
use crate::sys::pause::Deadline;

/// The gate goes over its puzzles again and again, so it holds them all in memory.
const MAX_PUZZLES: usize = 250_000;

#[derive(Clone, Debug)]
pub(crate) struct Gate {
    pub(crate) solver: String,
    /// The slowdown to tolerate: 0.05 for 5%.
    pub(crate) threshold: f64,
    /// How long to race, over all datasets.
    pub(crate) time: Duration,
}

/// A dataset that has been read to its end.
struct Loaded {
    source: Arc<Source>,
    portion: Portion,
    rejects: Vec<Reject>,
    hash: String,
}

impl Gate {
    /// The same options with only the baseline and the gated solver, in that order.
    pub(super) fn narrow(
        &self,
        options: &Options,
        baseline: &str,
        runtime: &Runtime,
    ) -> Result<Options> {
        let find = |name: &str| options.solvers.iter().find(|entry| entry.name == name).cloned();
        let Some(gated) = find(&self.solver) else {
            let unknown = unknown_solver(&self.solver, options.solvers.iter().map(Entry::name));
            return Err(Error::request(format!("the gated solver must be in the run: {unknown}")));
        };
        if baseline == self.solver {
            return Err(Error::request(format!(
                "{baseline} cannot be gated against itself; add its old version under another \
                 name, and give that as {BASELINE}"
            )));
        }
        for other in options.solvers.iter().map(Entry::name) {
            if other != baseline && other != self.solver {
                let why = format!("the gate races only {} and {baseline}", self.solver);
                runtime.tell(Event::Warning(&format!("{other} is left out: {why}")));
            }
        }
        let solvers = find(baseline).into_iter().chain([gated]).collect();
        Ok(Options { solvers, baseline: Some(baseline.into()), ..options.clone() })
    }

    /// Adds each dataset to the run as the first pass over it, and then the verdict.
    pub(super) fn run(&self, corpus: &Corpus, plan: Plan<'_>, run: &mut Run) -> Result<()> {
        let all = load(corpus, plan)?;
        let (count, mut time_left, mut datasets) = (all.len(), self.time, Vec::new());
        for (done, Loaded { source, portion, rejects, hash }) in all.into_iter().enumerate() {
            if plan.runtime.cancel.is_cancelled() {
                break;
            }
            // What one dataset does not need of its share goes to those after it.
            let share = time_left / (count - done) as u32;
            let mut deadline = Deadline::after(share);
            let mut race = Race::start(&source, plan)?;
            let contest = Contest::new(&mut race, &portion, self.threshold, share, count);
            let (measured, findings) = contest.run(&mut deadline)?;
            time_left -= share - deadline.left();

            race.settle(&portion, measured)?;
            run.partial |= race.record.rows < portion.origins.len() as u64;
            race.add_rejects(rejects);
            race.finish(hash, run);
            datasets.push(self.conclude(&findings, run, plan.runtime));
        }
        let unreached = (datasets.len() < count).then_some(Verdict::Inconclusive);
        let verdict = datasets.iter().map(|dataset| dataset.verdict).chain(unreached).max();
        run.gate = Some(GateRecord {
            solver: self.solver.clone(),
            threshold: self.threshold,
            verdict: verdict.unwrap_or(Verdict::Inconclusive),
            datasets,
        });
        Ok(())
    }

    /// The verdict on the run's last dataset, whose answers have been judged by now.
    fn conclude(&self, findings: &Findings, run: &Run, runtime: &Runtime) -> GatedDataset {
        let Findings { slowdown, blocks, lost, unraced } = *findings;
        let dataset = &run.datasets[run.datasets.len() - 1];
        let both @ [baseline, solver] = [&dataset.results[0], &dataset.results[1]];
        let [old, new] = both.map(|tally| run.finest_times(tally));
        let (slowdown, objection) = slowdown.weighed(&[old], &[new]);
        let mut gated = GatedDataset::new(dataset.name.clone(), blocks, slowdown, self.threshold);
        let obstacles = [
            runtime.cancel.is_cancelled().then(|| "It was interrupted.".into()),
            objection.map(|objection| objection.to_string()),
            slowdown.total.is_none().then(|| "There are no times to compare.".into()),
        ];
        gated.obstacle = obstacles.into_iter().flatten().next();
        if unraced > 0 {
            let unraced = counted(unraced, "puzzle");
            gated.obstacle.get_or_insert(format!("The race ended with {unraced} still to come."));
            gated.verdict = gated.verdict.max(Verdict::Inconclusive);
        }
        if gated.verdict != Verdict::Inconclusive {
            gated.obstacle = None;
        } else if let Some(overhead) = slowdown.overhead {
            gated.obstacle.get_or_insert(overhead.advice());
        }
        // A solver that always says "one solution" would pass for one that only counts.
        if solver.only_counts() && baseline.outside.is_some() && baseline.gave_grids() {
            gated.fail(LOST_GRIDS.into());
        }
        for (count, what) in [(solver.outcomes.wrong, "wrong answer"), (lost, "lost solve")] {
            if count > 0 {
                gated.fail(counted(count, what));
            }
        }
        gated
    }
}

fn load(corpus: &Corpus, plan: Plan<'_>) -> Result<Vec<Loaded>> {
    let (pipeline, mut all, mut room) = (Pipeline::new(plan.runtime)?, Vec::new(), MAX_PUZZLES);
    let width = plan.settings.shuffle.unwrap_or(1) as usize;
    exec::for_each_dataset(corpus, plan.runtime, |dataset| {
        let source = dataset.source().clone();
        let mut intake = Intake::new(dataset, plan.settings);
        let Some((read, rejects)) = intake.next(&pipeline, room / width + 1)? else {
            return Ok(());
        };
        room = room.checked_sub((read.origins.len() + rejects.len()) * width).ok_or_else(|| {
            let most = grouped(MAX_PUZZLES as u64);
            let sample = SAMPLE.set_to(10_000);
            let cause = format!("the gate holds at most {most} puzzles in all; add {sample}");
            Problem::OverLimit.at(&source.name, None, cause)
        })?;
        let portion = read.expand(0..read.origins.len(), plan.settings);
        all.push(Loaded { source, portion, rejects, hash: intake.hash() });
        Ok(())
    })?;
    Ok(all)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::jobs::bench::simulated::{Defect, Scenario};
    use crate::run::{Doubt, Slowdown};
    use crate::stats::Interval;

    #[test]
    fn times_give_a_verdict_only_as_far_as_the_doubts_about_them_allow() {
        let gate = Gate { solver: "bert".into(), threshold: 0.05, time: Duration::ZERO };
        for scenario in Scenario::all().filter(|one| one.solvers.len() == 2 && one.timed == 2) {
            let (run, [old, new]) = (scenario.run(), [0, 1].map(|side| scenario.solvers[side].0));
            let verdict = |ratio: f64| {
                let total = Some(Interval::around(ratio.ln(), Some(0.01)).exp());
                let slowdown = Slowdown::new(total, None, Default::default());
                gate.conclude(
                    &Findings { slowdown, blocks: 8, lost: 0, unraced: 0 },
                    &run,
                    &Runtime::default(),
                )
            };
            let [quicker, same, slightly_slower, slower] = [0.2, 1.0, 1.1, 5.0].map(verdict);
            let doubt = run.speed_up(&run.datasets[0], "anna", "bert").unwrap().doubt();
            let finished = |side: usize| run.datasets[0].results[side].outcomes.finished();
            if finished(0) + finished(1) > 0 {
                assert_eq!(
                    same.slowdown.doubt(),
                    doubt.filter(|&doubt| doubt != Doubt::TooLittleData),
                    "{scenario:?}"
                );
            }
            let is_spoiled =
                doubt.is_some_and(|doubt| doubt.is_fault() || doubt == Doubt::FalseClock);
            let can_pass = !is_spoiled && finished(1) >= finished(0);
            let can_fail = !is_spoiled && finished(0) >= finished(1);
            let found = [quicker, same, slightly_slower, slower].map(|gated| gated.verdict);
            let allowed = [
                (can_pass, Verdict::Passed),
                (can_pass && old != Defect::KeptWaiting, Verdict::Passed),
                (can_fail && new != Defect::KeptWaiting, Verdict::Regressed),
                (can_fail, Verdict::Regressed),
            ];
            let expected = allowed.map(|(is_allowed, verdict)| match new {
                Defect::AnswersWrongly => Verdict::Regressed,
                _ if is_allowed => verdict,
                _ => Verdict::Inconclusive,
            });
            assert_eq!(found, expected, "{scenario:?}");
        }
    }
}
