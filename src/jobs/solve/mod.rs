//! Solving every row of a corpus, in input order.
//!
//! ```
//! use ninebench::solve::{self, Options};
//! use ninebench::{Corpus, Runtime};
//!
//! let corpus = Corpus::memory("two", "1.....2..3.....4\n11..............\n");
//! let mut solutions = Vec::new();
//! let summary = solve::for_each(&corpus, &Options::default(), &Runtime::default(), |row| {
//!     solutions.push(row.solution().map(|grid| grid.to_string()));
//! })?;
//! assert_eq!(solutions, [Some("1243342143122134".into()), None]);
//! assert_eq!((summary.rows, summary.unsolved), (2, 1));
//! # Ok::<(), ninebench::Error>(())
//! ```

pub(crate) mod all;
mod resolution;
pub(crate) mod trace;

use std::sync::{Arc, Mutex};
use std::time::Duration;

pub use resolution::Resolution;
pub(crate) use resolution::{COLUMNS, encode};

use crate::base::error::{Error, Result};
use crate::base::sync::{into_inner, lock};
use crate::exec::{
    self, Complaints, Delivery, Page, Row, RowJob, Runtime, Sink, SolverChoice, Task,
};
use crate::grid::Shape;
use crate::input::Corpus;
pub use crate::run::Mode;
use crate::solver::{Entry, Limits, Status, Want};

/// Which solver searches, and for how long.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// By default, the fastest that fits each dataset.
    pub solver: Option<Entry>,
    /// Under [`Mode::Unique`], a puzzle with several solutions gets none.
    pub mode: Mode,
    /// The call budget for one puzzle. By default there is one only where a search might never end.
    /// `u64::MAX` lifts it.
    pub max_calls: Option<u64>,
    /// The time limit for one puzzle.
    pub timeout: Option<Duration>,
}

/// How many rows were solved.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Summary {
    /// All rows.
    pub rows: u64,
    /// The rows that got no solution.
    pub unsolved: u64,
    /// Whether the job was cancelled, so that the counts cover only the first rows.
    pub partial: bool,
}

/// Shows `each` every row with its solution, in order. To stop early, cancel the runtime.
///
/// # Errors
/// If a dataset cannot be read, or the solver cannot start or take its size.
pub fn for_each(
    corpus: &Corpus,
    options: &Options,
    runtime: &Runtime,
    each: impl FnMut(Row<'_, Resolution>) + Send,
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
    each: impl FnMut(Row<'_, Resolution>) -> Result<(), E> + Send,
) -> Result<Summary, E> {
    exec::try_each_row(each, |sink| run_with(corpus, options, runtime, sink))
}

pub(crate) fn run_with(
    corpus: &Corpus,
    options: &Options,
    runtime: &Runtime,
    sink: &dyn Sink<Page<Resolution>>,
) -> Result<Summary> {
    let summing = Summing::default();
    let sinks: [&dyn Sink<_>; 3] = [&summing, &Complaints::new(runtime), sink];
    exec::for_each_row(corpus, runtime, &Solve(&options.seeded_by(corpus)), &sinks)?;
    Ok(Summary { partial: runtime.cancel.is_cancelled(), ..into_inner(summing.0) })
}

impl Options {
    fn seeded_by(&self, corpus: &Corpus) -> Self {
        let solver = self.solver.clone().map(|entry| entry.with_seed(corpus.selection.seed));
        Self { solver, ..self.clone() }
    }

    fn limits(&self, entry: &Entry, shape: Shape) -> Limits {
        entry.limits(shape, self.max_calls, self.timeout, self.mode.solutions())
    }
}

struct Solve<'a>(&'a Options);

impl RowJob for Solve<'_> {
    type Output = Resolution;

    fn solver(&self, shape: Shape) -> Result<Option<SolverChoice>> {
        let entry = match &self.0.solver {
            Some(entry) => entry.clone(),
            None => Entry::best_for(shape, self.0.max_calls)?,
        };
        Ok(Some(SolverChoice {
            limits: self.0.limits(&entry, shape),
            entry,
            want: Want::Solutions,
        }))
    }

    #[inline]
    fn value(&self, Task { row, status, .. }: Task<'_>) -> Resolution {
        Resolution::of(status.unwrap_or(Status::Malformed), row.puzzle().ok().zip(row.solved()))
    }
}

#[derive(Default)]
struct Summing(Mutex<Summary>);

impl Sink<Page<Resolution>> for Summing {
    fn prepare(&self, page: &Arc<Page<Resolution>>) -> Delivery<'_> {
        let unsolved = page.values().iter().filter(|&&found| found != Resolution::Solved).count();
        let rows = page.len();
        Box::new(move || {
            let mut summary = lock(&self.0);
            summary.rows += rows as u64;
            summary.unsolved += unsolved as u64;
            Ok(())
        })
    }
}
