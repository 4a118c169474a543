//! The regression gate on saved runs.
//!
//! Outcomes and calls are the same on every run, so one run a side settles them. Times differ from
//! process to process by more than any one run can show, so they are gated only across several
//! runs a side, with each run as one sample.
//!
//! ```
//! use ninebench::compare::{self, Verdict};
//! use ninebench::solver::Entry;
//! use ninebench::{Corpus, Runtime, bench};
//!
//! let corpus = Corpus::memory("one", "1.....2..3.....4");
//! let mut options = bench::Options::new(vec![Entry::named("naive")?]);
//! let base = bench::run(&corpus, &options, &Runtime::default())?;
//! options.max_calls = Some(5);
//! let new = bench::run(&corpus, &options, &Runtime::default())?;
//! let comparison = compare::run(&[base], &[new], &compare::Options::default())?;
//! assert_eq!(comparison.verdict(), Verdict::Regressed);
//! assert_eq!(comparison.changes[0].new.finished, Some(0));
//! # Ok::<(), ninebench::Error>(())
//! ```

mod answers;
mod fairness;
mod times;

use serde::Serialize;

use crate::base::error::Result;
pub use crate::run::{Doubt, Slowdown, Verdict};
use crate::run::{FALSE_ALARMS, Run, Tally, Times};

/// What counts as a regression.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Options {
    /// The slowdown to tolerate. By default 0.05, for 5%.
    pub threshold: f64,
    /// Let the new side make more calls.
    pub ignore_calls: bool,
}

impl Default for Options {
    fn default() -> Self {
        Self { threshold: 0.05, ignore_calls: false }
    }
}

/// How the new runs differ from the base.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Comparison {
    /// One for each solver on each dataset.
    pub changes: Vec<Change>,
    /// What was and was not gated, for people.
    pub notes: Vec<String>,
}

/// One solver on one dataset.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Change {
    /// The dataset's name on the new side.
    pub dataset: String,
    /// The solver's name.
    pub solver: String,
    /// What the change comes to.
    pub verdict: Verdict,
    /// Its figures in the base.
    pub base: Figures,
    /// Its figures on the new side.
    pub new: Figures,
    /// It has ranges only if times are gated.
    pub slowdown: Slowdown,
    /// The smallest slowdown that would have been caught: 0.08 for 8%.
    pub detectable: Option<f64>,
    /// What got worse, for people.
    pub regressions: Vec<String>,
}

/// One solver on one dataset, over the runs of one side. What was not measured is `None`.
#[derive(Clone, Copy, Debug, Serialize)]
#[non_exhaustive]
pub struct Figures {
    /// The puzzles that it finished.
    pub finished: Option<u64>,
    /// Its calls in all.
    pub calls: Option<u64>,
    /// Nanoseconds a puzzle, as a geometric mean over the runs.
    pub ns: Option<f64>,
    /// Why `ns` cannot be taken at face value, if it cannot.
    pub doubt: Option<Doubt>,
}

impl Comparison {
    /// The worst of the changes' verdicts.
    pub fn verdict(&self) -> Verdict {
        self.changes.iter().map(|change| change.verdict).max().unwrap_or(Verdict::Inconclusive)
    }
}

/// One solver's results on one dataset, in each run of each side that has them.
struct Subject<'a> {
    dataset: &'a str,
    solver: &'a str,
    base: Vec<(&'a Run, &'a Tally)>,
    new: Vec<(&'a Run, &'a Tally)>,
}

/// Judges the new runs by the base. With as many on each side, they are paired in order.
///
/// # Errors
/// If a side has no run, or the runs did not do the same job or were interrupted.
pub fn run(base: &[Run], new: &[Run], options: &Options) -> Result<Comparison> {
    fairness::check_comparable(base, new)?;
    let subjects = subjects(base, new);
    let ungated = fairness::why_times_are_not_gated(base, new);
    // Each subject is tested twice: by its total time and by its typical time.
    let tail = ungated.is_none().then_some(FALSE_ALARMS / (2 * subjects.len().max(1)) as f64);
    let (changes, objections): (_, Vec<_>) =
        subjects.iter().map(|subject| subject.judge(options, tail)).unzip();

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
    for solver in &new[0].solvers {
        if base[0].solver(&solver.name).is_none() {
            notes.push(format!("{} is new, so only its answers are judged.", solver.name));
        }
    }
    notes.extend(objections.into_iter().flatten());
    Ok(Comparison { changes, notes })
}

/// The new side's solvers on each dataset, and then those that it has dropped.
fn subjects<'a>(base: &'a [Run], new: &'a [Run]) -> Vec<Subject<'a>> {
    let mut subjects = Vec::new();
    for (index, (ours, theirs)) in new[0].datasets.iter().zip(&base[0].datasets).enumerate() {
        let dropped = theirs.results.iter().filter(|tally| ours.tally(&tally.solver).is_none());
        for Tally { solver, .. } in ours.results.iter().chain(dropped) {
            let of_run = |run: &'a Run| Some((run, run.datasets[index].tally(solver)?));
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
        let mut all = self.all();
        all.next().is_none_or(|first| all.all(|tally| tally.finished_the_same_as(first)))
    }

    /// `tail` is each test's share of the false alarms, if times are gated. Also returns a note on
    /// any doubt about the times.
    fn judge(&self, options: &Options, tail: Option<f64>) -> (Change, Option<String>) {
        let (slowdown, objection) = self.slowdown(tail);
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
        let (finished, calls, ns) = (self.finished(), self.calls(), self.mean_ns());
        let times = self.times();
        let [base, new] = [0, 1].map(|side| Figures {
            finished: finished[side],
            calls: calls[side],
            ns: ns[side],
            doubt: Times::objection_to(times[side].iter().copied()).map(|found| found.doubt),
        });
        let change = Change {
            dataset: self.dataset.into(),
            solver: self.solver.into(),
            verdict,
            base,
            new,
            slowdown,
            detectable: slowdown.detectable(options.threshold),
            regressions,
        };
        (change, objection.map(|objection| format!("{}: {objection}", self.dataset)))
    }
}
