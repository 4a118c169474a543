//! Explaining each puzzle's solution step by step, as a person would find it.
//!
//! ```
//! use ninebench::explain::{self, Options};
//! use ninebench::{Corpus, Runtime};
//!
//! let corpus = Corpus::memory("two", "124334214312213.\n................\n");
//! let mut steps = Vec::new();
//! explain::for_each(&corpus, &Options::default(), &Runtime::default(), |row| {
//!     steps.push(row.value().steps.len());
//! })?;
//! assert_eq!(steps, [1, 0]);
//! # Ok::<(), ninebench::Error>(())
//! ```

mod explanation;

use std::time::Duration;

pub use explanation::Explanation;

use crate::base::error::{Error, Result};
use crate::exec::{self, Complaints, Page, Row, RowJob, Runtime, Sink, SolverChoice, Task};
use crate::grid::Shape;
use crate::input::Corpus;
pub use crate::solver::{Candidate, Cell, Step, Steps, Technique};
use crate::solver::{Entry, Limits, Status, Want};

/// An explanation is hundreds of times the size of its puzzle, so few rows are read at a time.
const READ_SIZE: usize = 1 << 9;

/// How much to explain, and how long to search for a second solution.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// Give only the steps up to the next placement, as a hint.
    pub next: bool,
    /// The call budget for one search, as in [`validate`](crate::validate::Options::max_calls).
    pub max_calls: Option<u64>,
    /// The time limit for one search, and again for its steps. A puzzle past it is undecided.
    pub timeout: Option<Duration>,
}

/// How many puzzles were explained.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Summary {
    /// All rows.
    pub rows: u64,
    /// The rows whose puzzle has one solution, and so has an explanation.
    pub unique: u64,
    /// Whether the job was cancelled, so that the counts cover only the first rows.
    pub partial: bool,
}

/// Shows `each` every row with its explanation, in order. To stop early, cancel the runtime.
///
/// # Errors
/// If a dataset cannot be read or holds no puzzle.
pub fn for_each(
    corpus: &Corpus,
    options: &Options,
    runtime: &Runtime,
    each: impl FnMut(Row<'_, Explanation>) + Send,
) -> Result<Summary> {
    run_with(corpus, options, runtime, &exec::each_row(each))
}

/// As [`for_each`], but the first error from `each` stops the job, and is returned.
///
/// # Errors
/// That error, or else as [`for_each`].
pub fn try_for_each<E: From<Error> + Send>(
    corpus: &Corpus,
    options: &Options,
    runtime: &Runtime,
    each: impl FnMut(Row<'_, Explanation>) -> Result<(), E> + Send,
) -> Result<Summary, E> {
    exec::try_each_row(each, |sink| run_with(corpus, options, runtime, sink))
}

pub(crate) fn run_with(
    corpus: &Corpus,
    options: &Options,
    runtime: &Runtime,
    sink: &dyn Sink<Page<Explanation>>,
) -> Result<Summary> {
    let (mut corpus, mut summary) = (corpus.clone(), Summary::default());
    corpus.read_size = READ_SIZE;
    let counting = exec::each_row(|row: Row<'_, Explanation>| {
        summary.rows += 1;
        summary.unique += u64::from(row.value().status == Status::Unique);
    });
    let limits =
        Limits { timeout: options.timeout, cancel: runtime.cancel.clone(), ..Limits::default() };
    let job = Explaining { options, limits };
    exec::for_each_row(&corpus, runtime, &job, &[&counting, &Complaints::new(runtime), sink])?;
    drop(counting);
    Ok(Summary { partial: runtime.cancel.is_cancelled(), ..summary })
}

fn check_rules(shape: Shape) -> Result<()> {
    match shape.is_classic() {
        true => Ok(()),
        false => Err(Error::request(format!(
            "steps are explained only under classic rules, and these puzzles are under {}",
            shape.rules().phrase()
        ))),
    }
}

struct Explaining<'a> {
    options: &'a Options,
    /// The limits of the steps, which make no calls.
    limits: Limits,
}

impl RowJob for Explaining<'_> {
    type Output = Explanation;

    /// `sliced` would hold hundreds of rows for one worker, and a search is the least of the work.
    fn solver(&self, shape: Shape) -> Result<Option<SolverChoice>> {
        check_rules(shape)?;
        let entry = Entry::named("propagate")?;
        let limits = entry.limits(shape, self.options.max_calls, self.options.timeout, 2);
        Ok(Some(SolverChoice { entry, limits, want: Want::Solutions }))
    }

    fn value(&self, Task { row, status }: Task<'_>) -> Explanation {
        let grids = row.puzzle().ok().zip(row.solved());
        let status = status.unwrap_or(Status::Malformed);
        Explanation::of(status, grids, row.alphabet(), self.options.next, &self.limits)
    }

    fn is_cancelled(&self) -> bool {
        self.limits.cancel.is_cancelled()
    }
}
