//! Scoring a model's predictions. One is correct if it keeps the rules and the givens.
//!
//! ```
//! use ninebench::score::{self, Options};
//! use ninebench::{Corpus, Runtime};
//!
//! let csv = "puzzle,mine\n1.....2..3.....4,It is 1243342143122134.\n1.....2..3.....4,No idea\n";
//! let options = Options::columns(["mine"]);
//! let summary = score::run(&Corpus::memory("f.csv", csv), &options, &Runtime::default())?;
//! let score = summary.scores.first;
//! assert_eq!((score.correct, score.missing, score.accuracy), (1, 1, Some(0.5)));
//! # Ok::<(), ninebench::Error>(())
//! ```

mod answer;
mod audit;
mod ledger;
mod literals;
mod mark;
mod markup;
mod memory;
mod reasoning;
mod samples;
mod summary;
mod tags;
mod tally;

use std::path::PathBuf;
use std::time::Duration;

pub(crate) use audit::rows;
pub use mark::Mark;
pub use memory::{Prediction, Predictions, in_memory, mark_each};
pub use summary::{Duel, Score, Scores, Summary};

use self::mark::{Marked, Marker};
use self::tally::Totals;
use super::grouping::Grouping;
use super::named::Required;
use crate::base::error::{Error, Result};
use crate::base::options::{PREDICTION_COLUMN, PREDICTIONS};
use crate::exec::{self, Complaints, Discard, Page, Runtime, Sink};
use crate::input::{Corpus, FileKind};

/// Where the predictions are, and how to sum them up.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// A column for each model. With a `file`, at most one, which is a column of that file.
    pub columns: Vec<String>,
    /// A file whose rows are the predictions for the one input's.
    pub file: Option<PathBuf>,
    /// Also score each value of this column by itself, or each of `clues` or `grade`.
    pub group_by: Option<String>,
    /// The call budget for one puzzle, as in [`validate`](crate::validate::Options::max_calls).
    pub max_calls: Option<u64>,
    /// The time limit for one puzzle.
    pub timeout: Option<Duration>,
}

impl Options {
    /// Scores those columns of the corpus.
    pub fn columns(names: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { columns: names.into_iter().map(Into::into).collect(), ..Self::default() }
    }

    /// The columns that are looked for among the puzzles' own.
    fn own_columns(&self) -> &[String] {
        if self.file.is_some() { &[] } else { &self.columns }
    }

    /// A name for each model.
    fn names(&self) -> Vec<String> {
        self.file
            .as_ref()
            .map_or_else(|| self.columns.clone(), |file| vec![file.display().to_string()])
    }

    /// The columns that [`rows`] adds to each row.
    pub(crate) fn added_columns(&self) -> Vec<String> {
        audit::columns(&self.names())
    }

    /// Supplied solutions are of no use, and could be mistaken for predictions.
    fn reading(&self, corpus: &Corpus) -> Result<Corpus> {
        let refusal = match (&self.file, self.columns.len()) {
            _ if corpus.solutions.is_some() => {
                format!("scoring needs no solutions; for a file of predictions, use {PREDICTIONS}")
            }
            (None, 0) => {
                format!("say where the predictions are, with {PREDICTION_COLUMN} or {PREDICTIONS}")
            }
            (Some(_), 2..) => format!("with {PREDICTIONS}, name at most one column of that file"),
            _ => {
                let needs_columns = self.file.is_none() || self.group_by.is_some();
                let mut corpus = corpus.with_columns_if(needs_columns).into_owned();
                corpus.format.kind = FileKind::ToScore(self.own_columns().into());
                corpus.format.solution_column = match self.file {
                    Some(_) => self.columns.first().cloned(),
                    None => Some("none".into()),
                };
                corpus.solutions.clone_from(&self.file);
                return Ok(corpus);
            }
        };
        Err(Error::request(refusal))
    }
}

/// Scores every row. Wrong predictions are results, and no errors.
///
/// # Errors
/// If a dataset cannot be read, a column is not there, or two files differ in their rows.
pub fn run(corpus: &Corpus, options: &Options, runtime: &Runtime) -> Result<Summary> {
    run_with(corpus, options, runtime, &Discard)
}

pub(crate) fn run_with(
    corpus: &Corpus,
    options: &Options,
    runtime: &Runtime,
    sink: &dyn Sink<Page<Marked>>,
) -> Result<Summary> {
    let (corpus, cancel) = (options.reading(corpus)?, &runtime.cancel);
    let grouping = options.group_by.as_deref().map(|column| Grouping::by(column, runtime));
    let require = |column| Required::new(PREDICTION_COLUMN, column, runtime);
    let required: Vec<_> = options.own_columns().iter().map(String::as_str).map(require).collect();
    let mut totals = Totals::new(options.names(), &grouping);
    {
        let complaints = Complaints::new(runtime);
        let summing = exec::in_order(|page: &Page<Marked>| {
            page.rows().try_for_each(|row| totals.add(row.value(), (row.file(), row.line())))
        });
        let required =
            required.iter().chain(grouping.iter().flat_map(|grouping| &grouping.required));
        let mut sinks: Vec<&dyn Sink<_>> = required.map(|sink| sink as _).collect();
        sinks.extend([&complaints as &dyn Sink<_>, &summing, sink]);
        let marker = Marker { options, grouping: &grouping, cancel };
        exec::for_each_row(&corpus, runtime, &marker, &sinks)?;
    }
    required.iter().filter(|_| !cancel.is_cancelled()).try_for_each(Required::finish)?;
    totals.finish(runtime)
}
