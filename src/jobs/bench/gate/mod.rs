//! The regression gate: timing a solver against the baseline until it is clear whether it is
//! slower.

mod evidence;
mod sequential;

use std::sync::Arc;

use self::sequential::{SequentialTest, TestResult};
use super::loader::{Loader, RejectedRow};
use super::race::Race;
use super::workload::Workload;
use super::{Gate, Setup};
use crate::base::error::{Problem, Result};
use crate::base::options::SAMPLE;
use crate::base::text::{counted, grouped};
use crate::exec::{self, Pipeline, Runtime};
use crate::input::{Corpus, Source};
use crate::run::{GateRecord, GatedDataset, LOST_GRIDS, Run, Verdict};
use crate::sys::pause::Deadline;

/// The gate goes over its puzzles again and again, so it holds them all in memory.
const MAX_PUZZLES: usize = 250_000;

/// A dataset that has been read to its end.
struct Loaded {
    source: Arc<Source>,
    workload: Workload,
    rejected: Vec<RejectedRow>,
    hash: String,
}

/// Tests each dataset, and adds the first pass over each to the run, followed by the verdict.
pub(super) fn run(gate: &Gate, corpus: &Corpus, setup: Setup<'_>, run: &mut Run) -> Result<()> {
    let all = load(corpus, setup)?;
    let (count, mut time_left, mut datasets) = (all.len(), gate.time, Vec::new());
    for (done, Loaded { source, workload, rejected, hash }) in all.into_iter().enumerate() {
        if setup.runtime.cancel.is_cancelled() {
            break;
        }
        // Time that one dataset does not use is shared among the datasets after it.
        let share = time_left / (count - done) as u32;
        let mut deadline = Deadline::after(share);
        let mut race = Race::start(&source, setup)?;
        let test = SequentialTest::new(&mut race, &workload, gate.threshold, share, count);
        let (samples, result) = test.run(&mut deadline)?;
        time_left -= share - deadline.left();

        race.add_samples(&workload, samples)?;
        run.partial |= race.record.rows < workload.rows.len() as u64;
        race.add_rejected(rejected);
        race.finish(hash, run);
        datasets.push(conclude(gate, &result, run, setup.runtime));
    }
    let unreached = (datasets.len() < count).then_some(Verdict::Inconclusive);
    let verdict = datasets.iter().map(|dataset| dataset.verdict).chain(unreached).max();
    run.gate = Some(GateRecord {
        solver: gate.solver.clone(),
        threshold: gate.threshold,
        verdict: verdict.unwrap_or(Verdict::Inconclusive),
        datasets,
    });
    Ok(())
}

/// The verdict on the run's last dataset. Its answers must already have been checked.
fn conclude(gate: &Gate, result: &TestResult, run: &Run, runtime: &Runtime) -> GatedDataset {
    let TestResult { slowdown, blocks, lost, untimed } = *result;
    let dataset = &run.datasets[run.datasets.len() - 1];
    let both @ [baseline, solver] = [&dataset.results[0], &dataset.results[1]];
    let [old, new] = both.map(|tally| run.finest_times(tally));
    let (slowdown, objection) = slowdown.weighed(&[old], &[new]);
    let mut gated = GatedDataset::new(dataset.name.clone(), blocks, slowdown, gate.threshold);
    let obstacles = [
        runtime.cancel.is_cancelled().then(|| "It was interrupted.".into()),
        objection.map(|objection| objection.to_string()),
        slowdown.total.is_none().then(|| "There are no times to compare.".into()),
    ];
    gated.obstacle = obstacles.into_iter().flatten().next();
    if untimed > 0 {
        let untimed = counted(untimed, "puzzle");
        gated.obstacle.get_or_insert(format!("The race ended with {untimed} still to come."));
        gated.verdict = gated.verdict.max(Verdict::Inconclusive);
    }
    if gated.verdict != Verdict::Inconclusive {
        gated.obstacle = None;
    } else if let Some(overhead) = slowdown.overhead {
        gated.obstacle.get_or_insert(overhead.advice());
    }
    // Otherwise a new version could stop solving, print "one solution" for every puzzle, and pass.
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

fn load(corpus: &Corpus, setup: Setup<'_>) -> Result<Vec<Loaded>> {
    let (pipeline, mut all, mut room) = (Pipeline::new(setup.runtime)?, Vec::new(), MAX_PUZZLES);
    let copies = setup.settings.isomorphs_per_row();
    exec::for_each_dataset(corpus, setup.runtime, |dataset| {
        let source = dataset.source().clone();
        let mut loader = Loader::new(dataset, setup.settings, None);
        let Some((read, rejected)) = loader.next(&pipeline, room / copies + 1)? else {
            return Ok(());
        };
        room = room.checked_sub((read.rows.len() + rejected.len()) * copies).ok_or_else(|| {
            let most = grouped(MAX_PUZZLES as u64);
            let sample = SAMPLE.set_to(10_000);
            let cause = format!("the gate holds at most {most} puzzles in all; add {sample}");
            Problem::OverLimit.at(&source.name, None, cause)
        })?;
        let workload = read.expand(0..read.rows.len(), setup.settings);
        all.push(Loaded { source, workload, rejected, hash: loader.hash() });
        Ok(())
    })?;
    Ok(all)
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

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
                let result = TestResult { slowdown, blocks: 8, lost: 0, untimed: 0 };
                conclude(&gate, &result, &run, &Runtime::default())
            };
            let [quicker, same, slightly_slower, slower] = [0.2, 1.0, 1.1, 5.0].map(verdict);
            let doubt = run.speed_up(&run.datasets[0], "anna", "bert").unwrap().doubt();
            let finished = |side: usize| run.datasets[0].results[side].outcomes.finished();
            if finished(0) + finished(1) > 0 {
                let expected = doubt.filter(|&doubt| doubt != Doubt::TooLittleData);
                assert_eq!(same.slowdown.doubt(), expected, "{scenario:?}");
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
