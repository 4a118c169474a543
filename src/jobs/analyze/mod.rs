//! Working out facts about every puzzle: its solutions, its grade, its class and more.
//!
//! ```
//! use ninebench::analyze::{self, Options};
//! use ninebench::{Corpus, Grade, Runtime};
//!
//! let corpus = Corpus::memory("two", "1.....2..3.....4\n................\n");
//! let mut facts = Vec::new();
//! analyze::for_each(&corpus, &Options::default(), &Runtime::default(), |row| {
//!     facts.push((row.value().solutions, row.value().grade));
//! })?;
//! assert_eq!(facts, [(Some(1), Some(Grade::NakedSingles)), (Some(288), None)]);
//! # Ok::<(), ninebench::Error>(())
//! ```

mod analysis;
mod compute;
mod fact;
mod summary;

use std::time::Duration;

pub use analysis::Analysis;
pub(crate) use analysis::rows;
pub use fact::Fact;
pub use summary::{Distribution, Summary};

use self::compute::Compute;
use self::summary::Summing;
use super::likely_rules::LikelyRules;
use crate::base::error::{Error, Result};
use crate::exec::{self, Complaints, Page, Row, Runtime, Sink};
use crate::input::Corpus;

/// A row may take milliseconds, so a small file too has to be shared out and show progress.
const READ_SIZE: usize = 1 << 13;

/// What to work out, and how long to search.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Options {
    /// By default the status, the clues, the solutions and the grade.
    pub facts: Vec<Fact>,
    /// Where a count of solutions stops. By default at 1,000.
    pub max_solutions: u64,
    /// The call budget for one search, as in [`validate`](crate::validate::Options::max_calls).
    pub max_calls: Option<u64>,
    /// The time limit for one search.
    pub timeout: Option<Duration>,
}

impl Default for Options {
    fn default() -> Self {
        let facts = vec![Fact::Status, Fact::Clues, Fact::Solutions, Fact::Grade];
        Self { facts, max_solutions: 1000, max_calls: None, timeout: None }
    }
}

/// Shows `each` every row with its facts, in order. To stop early, cancel the runtime.
///
/// # Errors
/// If a dataset cannot be read or holds no puzzle, or a fact is asked for twice.
pub fn for_each(
    corpus: &Corpus,
    options: &Options,
    runtime: &Runtime,
    each: impl FnMut(Row<'_, Analysis>) + Send,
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
    each: impl FnMut(Row<'_, Analysis>) -> Result<(), E> + Send,
) -> Result<Summary, E> {
    exec::try_each_row(each, |sink| run_with(corpus, options, runtime, sink))
}

pub(crate) fn run_with(
    corpus: &Corpus,
    options: &Options,
    runtime: &Runtime,
    sink: &dyn Sink<Page<Analysis>>,
) -> Result<Summary> {
    let facts = &options.facts;
    if let Some(index) = (0..facts.len()).find(|&index| facts[..index].contains(&facts[index])) {
        return Err(Error::request(format!("{} is asked for twice", facts[index].name())));
    }
    let mut corpus = corpus.clone();
    corpus.read_size = READ_SIZE;
    let (job, summing) =
        (Compute::new(options, corpus.selection.seed, runtime), Summing::new(options, runtime));
    let likely_rules = LikelyRules::new(runtime, |analysis: &Analysis| analysis.status);
    exec::for_each_row(
        &corpus,
        runtime,
        &job,
        &[&summing, &likely_rules, &Complaints::new(runtime), sink],
    )?;
    likely_rules.finish();
    Ok(summing.finish(runtime.cancel.is_cancelled()))
}
