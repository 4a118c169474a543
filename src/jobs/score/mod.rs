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

mod mark;
mod summary;
mod tally;

use std::path::PathBuf;
use std::time::Duration;

pub use summary::{Duel, Score, Scores, Summary};

use self::mark::{Marked, Marking};
use self::tally::Tally;
use super::grouping::Grouping;
use super::named::Required;
use crate::base::error::{Error, Result};
use crate::exec::{self, Complaints, Event, Page, Runtime, Sink};
use crate::input::Corpus;
use crate::stats::Groups;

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

    /// Supplied solutions are of no use, and could be mistaken for predictions.
    fn reading(&self, corpus: &Corpus) -> Result<Corpus> {
        let refusal = match (&self.file, self.columns.len()) {
            _ if corpus.solutions.is_some() => {
                "scoring needs no solutions; for a file of predictions, use --predictions"
            }
            (None, 0) => "say where the predictions are, with --prediction-column or --predictions",
            (Some(_), 2..) => "with --predictions, name at most one column of that file",
            _ => {
                let needs_columns = self.file.is_none() || self.group_by.is_some();
                let mut corpus = corpus.copied_if(needs_columns).into_owned();
                corpus.format.predictions = Some(self.own_columns().into());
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
    let (corpus, names, cancel) = (options.reading(corpus)?, options.names(), &runtime.cancel);
    let grouping = options.group_by.as_deref().map(|column| Grouping::by(column, cancel));
    let require = |column| Required::new("--prediction-column", column);
    let required: Vec<_> = options.own_columns().iter().map(String::as_str).map(require).collect();
    let (mut all, mut groups) = (Tally::default(), Groups::<Tally>::default());
    {
        let complaints = Complaints::new(runtime);
        let summing = exec::in_order(|page: &Page<Marked>| {
            for row in page.rows() {
                all.add(row.value());
                if let Some((grouping, key)) = grouping.as_ref().zip(row.value().group.as_ref()) {
                    grouping.entry(&mut groups, key, (row.file(), row.line()))?.add(row.value());
                }
            }
            Ok(())
        });
        let required =
            required.iter().chain(grouping.iter().flat_map(|grouping| &grouping.required));
        let mut sinks: Vec<&dyn Sink<_>> = required.map(|sink| sink as _).collect();
        sinks.extend([&complaints as &dyn Sink<_>, &summing]);
        exec::for_each_row(
            &corpus,
            runtime,
            &Marking { options, grouping: &grouping, cancel },
            &sinks,
        )?;
    }
    let partial = cancel.is_cancelled();
    required.iter().filter(|_| !partial).try_for_each(Required::finish)?;
    let groups = grouping.map_or(Ok(Vec::new()), |grouping| grouping.finish(groups))?;
    let groups = groups.into_iter().map(|group| group.map(|tally| tally.scores(&names))).collect();
    all.doubts(&names).iter().for_each(|doubt| runtime.tell(Event::Warning(doubt)));
    let scores = all.scores(&names);
    Ok(Summary { scores, group_by: options.group_by.clone(), groups, partial })
}
