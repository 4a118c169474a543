//! The regression gate.
//!
//! Outcomes and calls are the same on every run, so one run a side settles them. Times differ from
//! process to process by more than any one run can show, so they are gated only across several
//! runs a side, with each run as one sample.

use crate::error::{Error, Result};
use crate::record::{Run, Tally};
use crate::stats::{Interval, Moments};
use crate::text::{counted, grouped};

/// The chance of any false alarm, shared equally among all the tests on time.
const FALSE_ALARMS: f64 = 0.01;

pub(crate) struct Comparison {
    pub(crate) rows: Vec<Row>,
    pub(crate) notes: Vec<String>,
}

/// One solver on one dataset. Each pair of values is the base's, then the new side's.
pub(crate) struct Row {
    pub(crate) dataset: String,
    pub(crate) solver: String,
    pub(crate) finished: [Option<u64>; 2],
    pub(crate) calls: [Option<u64>; 2],
    /// Nanoseconds a puzzle, as a geometric mean over the runs.
    pub(crate) ns: [Option<f64>; 2],
    /// The new time over the base's. It has a range only if times are gated.
    pub(crate) time_ratio: Option<Interval>,
    pub(crate) regressions: Vec<String>,
}

impl Comparison {
    pub(crate) fn has_regressions(&self) -> bool {
        self.rows.iter().any(|row| !row.regressions.is_empty())
    }
}

/// The runs of one side, each with a name for messages. Never empty.
pub(crate) type Side = Vec<(String, Run)>;

/// `threshold` is the slowdown to tolerate: 0.05 for 5%.
pub(crate) fn run(base: &Side, new: &Side, threshold: f64) -> Result<Comparison> {
    check_comparable(base, new)?;
    let (first_base, first_new) = (&base[0].1, &new[0].1);
    let ungated = why_times_are_not_gated(base, new);
    let mut notes = vec![match &ungated {
        Some(reason) => format!("Times are shown and not gated: {reason}."),
        None => format!(
            "Times are gated across {} and {} runs: a slowdown past {}% fails, with at most a 1% chance of a false alarm.",
            base.len(),
            new.len(),
            threshold * 100.0,
        ),
    }];
    let added = first_new.solvers.iter().filter(|solver| first_base.solver(&solver.name).is_none());
    notes.extend(
        added.map(|solver| format!("{} is new, so only its answers are judged.", solver.name)),
    );

    let mut subjects: Vec<(usize, &String)> = Vec::new();
    for (index, (ours, theirs)) in first_new.datasets.iter().zip(&first_base.datasets).enumerate() {
        let dropped = theirs.results.iter().filter(|tally| ours.tally(&tally.solver).is_none());
        subjects.extend(ours.results.iter().chain(dropped).map(|tally| (index, &tally.solver)));
    }
    // Each subject is tested twice: by its total time and by its typical time.
    let tail = ungated.is_none().then_some(FALSE_ALARMS / (2 * subjects.len().max(1)) as f64);
    let same_budget = first_base.settings.max_calls == first_new.settings.max_calls;
    let compare = |(index, solver): (usize, &String)| {
        let [base, new] = [base, new].map(|side| {
            side.iter().filter_map(|(_, run)| run.datasets[index].tally(solver)).collect::<Vec<_>>()
        });
        let mut row =
            judge_outcomes(&first_new.datasets[index].name, solver, &base, &new, same_budget);
        judge_times(&mut row, &base, &new, threshold, tail);
        row
    };
    Ok(Comparison { rows: subjects.into_iter().map(compare).collect(), notes })
}

fn check_comparable(base: &Side, new: &Side) -> Result<()> {
    let (reference_name, reference) = &base[0];
    let refuse = |name: &str, reason: &str| {
        Err(Error::request(format!("cannot compare {name} with {reference_name}: {reason}")))
    };
    let puzzles = |run: &Run| {
        let hashes: Vec<String> = run.datasets.iter().map(|dataset| dataset.hash.clone()).collect();
        (
            hashes,
            run.settings.selection.shard,
            run.settings.shuffle.map(|copies| (copies, run.settings.selection.seed)),
        )
    };
    let names =
        |run: &Run| run.solvers.iter().map(|solver| solver.name.clone()).collect::<Vec<_>>();
    let budget = |run: &Run| (run.settings.max_calls, run.settings.timeout_ns);
    for side in [base, new] {
        for (index, (name, run)) in side.iter().enumerate() {
            let is_same_run = |other: &(String, Run)| {
                (&other.1.started, other.1.elapsed_ns) == (&run.started, run.elapsed_ns)
            };
            let (mode, reference_mode) = (run.settings.mode.name(), reference.settings.mode.name());
            let (first, settings) = (&side[0].1, &run.settings);
            let objections = [
                (run.partial, "it was interrupted".into()),
                (puzzles(run) != puzzles(reference), "they ran different puzzles".into()),
                (
                    mode != reference_mode,
                    format!("their modes differ: {mode} and {reference_mode}"),
                ),
                (
                    settings.latency != reference.settings.latency,
                    "their modes differ: only one timed single puzzles".into(),
                ),
                (
                    names(run) != names(first) || budget(run) != budget(first),
                    "the runs of one side differ in solvers or budgets".into(),
                ),
                (side[..index].iter().any(is_same_run), "one side has that run twice".into()),
            ];
            if let Some((_, reason)) = objections.iter().find(|objection| objection.0) {
                return refuse(name, reason);
            }
        }
    }
    if new[0].1.solvers.iter().all(|solver| reference.solver(&solver.name).is_none()) {
        return refuse(&new[0].0, "they have no solver in common");
    }
    Ok(())
}

fn why_times_are_not_gated(base: &Side, new: &Side) -> Option<&'static str> {
    let reference = &base[0].1;
    let any = |differs: &dyn Fn(&Run) -> bool| base.iter().chain(new).any(|(_, run)| differs(run));
    let settings = |run: &Run| {
        (
            run.settings.threads,
            run.settings.repeats,
            run.settings.max_calls,
            run.settings.timeout_ns,
        )
    };
    let clock_differs = |run: &Run| {
        run.solvers.iter().any(|solver| {
            reference.solver(&solver.name).is_some_and(|other| other.timing != solver.timing)
        })
    };
    if any(&|run| run.machines != reference.machines || run.machines.len() > 1) {
        Some("the runs come from different machines")
    } else if any(&|run| settings(run) != settings(reference) || clock_differs(run)) {
        Some("the runs differ in threads, repeats, budgets or whose clock was used")
    } else if base.len().min(new.len()) < 2 {
        Some(
            "one run a side cannot show the noise between processes; give twenty a side, taken in turns",
        )
    } else {
        None
    }
}

fn finish_the_same(base: &[&Tally], new: &[&Tally]) -> bool {
    let mut hashes = base.iter().chain(new).map(|tally| tally.finished_hash);
    hashes.next().is_none_or(|first| hashes.all(|hash| hash == first))
}

/// Where runs of one side differ, as under a timeout they may, the new side gets the benefit.
fn judge_outcomes(
    dataset: &str,
    solver: &str,
    base: &[&Tally],
    new: &[&Tally],
    same_budget: bool,
) -> Row {
    let calls = |tally: &&Tally| (tally.calls.count() > 0).then(|| tally.calls.sum());
    let finished = |tally: &&Tally| tally.outcomes.finished();
    let mut row = Row {
        dataset: dataset.into(),
        solver: solver.into(),
        finished: [base.iter().map(finished).min(), new.iter().map(finished).max()],
        calls: [base.iter().filter_map(calls).max(), new.iter().filter_map(calls).min()],
        ns: [None; 2],
        time_ratio: None,
        regressions: Vec::new(),
    };
    let most = |count: fn(&Tally) -> u64, side: &[&Tally]| {
        side.iter().map(|tally| count(tally)).max().unwrap_or(0)
    };
    let (wrong, crashed) =
        (most(|tally| tally.outcomes.wrong, new), most(|tally| tally.outcomes.crashed, new));
    row.regressions.extend((wrong > 0).then(|| counted(wrong, "wrong answer")));
    row.regressions.extend(new.is_empty().then(|| "missing from the new run".into()));
    let [Some(had), Some(has)] = row.finished else { return row };
    let same_puzzles = finish_the_same(base, new);
    let has_timeouts = base.iter().chain(new).any(|tally| tally.outcomes.timeout > 0);
    let is_lost = |&&position: &&u64| {
        base.iter().all(|tally| tally.surely_finished(position))
            && new.iter().all(|tally| tally.unfinished.contains(&position))
    };
    // The lists of unfinished puzzles are capped, and past them only counts and hashes can tell.
    let lost = had.saturating_sub(has).max(new[0].unfinished.iter().filter(is_lost).count() as u64);
    if lost > 0 {
        row.regressions.push(counted(lost, "lost solve"));
    } else if has == had && !same_puzzles && !has_timeouts {
        row.regressions.push("lost solves, made up in number by others".into());
    } else if crashed > most(|tally| tally.outcomes.crashed, base) {
        row.regressions.push(format!("crashed on {}", counted(crashed, "puzzle")));
    }
    // Calls compare over the same finished puzzles, or over all if the same budget stopped the rest.
    let comparable = |tally: &&Tally| {
        let all = calls(tally)?;
        if same_puzzles {
            Some(tally.calls.finished.sum())
        } else {
            (same_budget && !has_timeouts).then_some(all)
        }
    };
    if let (Some(before), Some(after)) =
        (base.iter().filter_map(comparable).max(), new.iter().filter_map(comparable).min())
        && after > before
    {
        row.regressions.push(format!("more calls: {} against {}", grouped(after), grouped(before)));
    }
    row
}

/// `tail` is each test's share of the false alarms, if times are gated.
fn judge_times(row: &mut Row, base: &[&Tally], new: &[&Tally], threshold: f64, tail: Option<f64>) {
    let total: fn(&Tally) -> Option<f64> = |tally| match tally.time_ns.count() {
        0 => Some((1e9 / tally.per_second()?).ln()),
        count => Some((tally.time_ns.sum().max(1) as f64 / count as f64).ln()),
    };
    // The geometric mean shrugs off the few solves that the system interrupts, and the total sees
    // a slowdown that touches only the hard puzzles.
    let typical: fn(&Tally) -> Option<f64> =
        |tally| (tally.log_ns.count > 0).then_some(tally.log_ns.mean);
    let same_puzzles = finish_the_same(base, new);
    let mut slower = None;
    for (measure, name) in [(total, "in total"), (typical, "on a typical puzzle")]
        .into_iter()
        .take(1 + usize::from(same_puzzles))
    {
        let [before, after] = [base, new]
            .map(|side| side.iter().filter_map(|tally| measure(tally)).collect::<Moments>());
        let tail_each = tail.unwrap_or(FALSE_ALARMS);
        // Runs that were taken in turns share their slow spells, and pairing them cancels those.
        let ratio = if base.len() == new.len() {
            let differences =
                base.iter().zip(new).filter_map(|(base, new)| Some(measure(new)? - measure(base)?));
            differences.collect::<Moments>().bounds(tail_each).exp()
        } else {
            after.above(&before, tail_each).exp()
        };
        let ratio = (before.count > 0 && after.count > 0)
            .then_some(Interval { range: ratio.range.filter(|_| tail.is_some()), ..ratio });
        if row.ns == [None; 2] {
            row.ns = [before, after].map(|side| (side.count > 0).then(|| side.mean.exp()));
            row.time_ratio = ratio;
        }
        let past = ratio.filter(|ratio| ratio.exceeds(1.0 + threshold));
        slower = slower
            .or(past.map(|ratio| format!("{:.1}% slower {name}", 100.0 * (ratio.estimate - 1.0))));
    }
    row.regressions.extend(slower);
}
