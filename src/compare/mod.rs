//! The regression gate on saved runs.
//!
//! Outcomes and calls are the same on every run, so one run a side settles them. Times differ from
//! process to process by more than any one run can show, so they are gated only across several
//! runs a side, with each run as one sample.

mod answers;
mod fairness;
mod times;

use crate::error::Result;
use crate::record::{FALSE_ALARMS, Run, Slowdown, Tally, Verdict};

pub(crate) struct Options {
    /// The slowdown to tolerate: 0.05 for 5%.
    pub(crate) threshold: f64,
    /// Let the new side make more calls.
    pub(crate) ignore_calls: bool,
}

pub(crate) struct Comparison {
    pub(crate) changes: Vec<Change>,
    pub(crate) notes: Vec<String>,
}

/// One solver on one dataset. Each pair of values is the base's, then the new side's.
pub(crate) struct Change {
    pub(crate) dataset: String,
    pub(crate) solver: String,
    pub(crate) verdict: Verdict,
    pub(crate) finished: [Option<u64>; 2],
    pub(crate) calls: [Option<u64>; 2],
    /// Nanoseconds a puzzle, as a geometric mean over the runs.
    pub(crate) ns: [Option<f64>; 2],
    /// It has ranges only if times are gated.
    pub(crate) slowdown: Slowdown,
    /// The smallest slowdown that would have been caught: 0.08 for 8%.
    pub(crate) detectable: Option<f64>,
    pub(crate) regressions: Vec<String>,
}

impl Comparison {
    pub(crate) fn verdict(&self) -> Verdict {
        self.changes.iter().map(|change| change.verdict).max().unwrap_or(Verdict::Inconclusive)
    }
}

/// The runs of one side, each with a name for messages. Never empty.
pub(crate) type Side = Vec<(String, Run)>;

/// One solver's results on one dataset, in each run of each side that has them.
struct Subject<'a> {
    dataset: &'a str,
    solver: &'a str,
    base: Vec<(&'a Run, &'a Tally)>,
    new: Vec<(&'a Run, &'a Tally)>,
}

pub(crate) fn run(base: &Side, new: &Side, options: &Options) -> Result<Comparison> {
    fairness::check_comparable(base, new)?;
    let subjects = subjects(base, new);
    let ungated = fairness::why_times_are_not_gated(base, new);
    // Each subject is tested twice: by its total time and by its typical time.
    let tail = ungated.is_none().then_some(FALSE_ALARMS / (2 * subjects.len().max(1)) as f64);
    let changes = subjects.iter().map(|subject| subject.judge(options, tail)).collect();

    let mut notes = vec![match ungated {
        Some(reason) => format!("Times are shown and not gated: {reason}."),
        None => format!(
            "Times are gated across {} and {} runs: a slowdown past {}% fails, with at most a 1% \
             chance of a false alarm.",
            base.len(),
            new.len(),
            (options.threshold * 1e8).round() / 1e6,
        ),
    }];
    for solver in &new[0].1.solvers {
        if base[0].1.solver(&solver.name).is_none() {
            notes.push(format!("{} is new, so only its answers are judged.", solver.name));
        }
    }
    for subject in subjects.iter().filter(|subject| subject.has_false_clock()) {
        let Subject { solver, dataset, .. } = subject;
        notes.push(format!(
            "The times that {solver} reports on {dataset} are false, and not gated."
        ));
    }
    Ok(Comparison { changes, notes })
}

/// The new side's solvers on each dataset, and then those that it has dropped.
fn subjects<'a>(base: &'a Side, new: &'a Side) -> Vec<Subject<'a>> {
    let mut subjects = Vec::new();
    for (index, (ours, theirs)) in new[0].1.datasets.iter().zip(&base[0].1.datasets).enumerate() {
        let dropped = theirs.results.iter().filter(|tally| ours.tally(&tally.solver).is_none());
        for Tally { solver, .. } in ours.results.iter().chain(dropped) {
            let of_run =
                |(_, run): &'a (String, Run)| Some((run, run.datasets[index].tally(solver)?));
            let [base, new] = [base, new].map(|side| side.iter().filter_map(of_run).collect());
            subjects.push(Subject { dataset: &ours.name, solver, base, new });
        }
    }
    subjects
}

impl<'a> Subject<'a> {
    fn base(&self) -> impl Iterator<Item = &'a Tally> {
        self.base.iter().map(|(_, tally)| *tally)
    }

    fn new_side(&self) -> impl Iterator<Item = &'a Tally> {
        self.new.iter().map(|(_, tally)| *tally)
    }

    fn all(&self) -> impl Iterator<Item = &'a Tally> {
        self.base().chain(self.new_side())
    }

    fn finishes_the_same_puzzles(&self) -> bool {
        let mut hashes = self.all().map(|tally| tally.finished_hash);
        hashes.next().is_none_or(|first| hashes.all(|hash| hash == first))
    }

    /// `tail` is each test's share of the false alarms, if times are gated.
    fn judge(&self, options: &Options, tail: Option<f64>) -> Change {
        let slowdown = self.slowdown(tail);
        let more_calls = self.more_calls().filter(|_| !options.ignore_calls);
        let regressions = [self.wrong_answers(), self.lost_solves(), self.lost_grids(), more_calls];
        let mut regressions: Vec<String> = regressions.into_iter().flatten().collect();
        regressions.extend(slowdown.regression(options.threshold));
        let verdict = if !regressions.is_empty() {
            Verdict::Regressed
        } else if self.base.is_empty() {
            Verdict::Passed
        } else {
            slowdown.verdict(options.threshold)
        };
        Change {
            dataset: self.dataset.into(),
            solver: self.solver.into(),
            verdict,
            finished: self.finished(),
            calls: self.calls(),
            ns: self.mean_ns(),
            slowdown,
            detectable: slowdown.detectable(options.threshold),
            regressions,
        }
    }
}
