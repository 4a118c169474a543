//! Giving every row of a corpus a status, and checking the solutions that it supplies.
//!
//! ```
//! use ninebench::validate::{self, Options, Status};
//! use ninebench::{Corpus, Runtime};
//!
//! let csv = "puzzle,solution\n1.....2..3.....4,1243342143122134\n11..............,\n";
//! let corpus = Corpus::memory("small.csv", csv);
//! let summary = validate::run(&corpus, &Options::default(), &Runtime::default())?;
//! assert_eq!((summary.counts.rows, summary.counts.good), (2, 1));
//! assert_eq!(summary.findings[0].status, Status::Conflict);
//! assert_eq!(summary.findings[0].to_string(), "small.csv:3: conflict: r1c1 and r1c2 both hold 1");
//! # Ok::<(), ninebench::Error>(())
//! ```

mod check;
mod counts;
mod finding;
mod groups;
mod summary;

use std::path::PathBuf;
use std::time::Duration;

pub use check::Checked;
pub use counts::Counts;
pub(crate) use finding::Defect;
pub use finding::Finding;
pub use summary::{DatasetSummary, Summary};

use self::check::Check;
use self::groups::Grouped;
use self::summary::Summing;
use super::grouping::Grouping;
use super::likely_rules::LikelyRules;
use crate::base::error::{Error, Result};
use crate::exec::{self, Discard, Page, Row, Runtime, Sink};
use crate::input::{Corpus, Selection};
use crate::output::{self, CleanFile, Encoder, RowWriter};
pub use crate::solver::Status;
use crate::sys::atomic_file::check_distinct;

/// What to write, and how long to search.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// The call budget for one puzzle. By default there is none up to 9x9, and it is 250,000 above.
    /// `u64::MAX` lifts it.
    pub max_calls: Option<u64>,
    /// The time limit for one puzzle.
    pub timeout: Option<Duration>,
    /// Where to list every finding as CSV.
    pub findings: Option<PathBuf>,
    /// Where to copy the header and the good rows.
    pub clean: Option<PathBuf>,
    /// Also count each value of this column by itself, or each of `clues` or `grade`.
    pub group_by: Option<String>,
}

/// Validates every row with the fastest solver that fits its size.
///
/// If the runtime is cancelled, the output files get `.partial` added to their names.
///
/// # Errors
/// If a dataset cannot be read or holds no puzzle, or an output cannot be written or is an input.
pub fn run(corpus: &Corpus, options: &Options, runtime: &Runtime) -> Result<Summary> {
    run_with(corpus, options, runtime, &Discard)
}

/// As [`run`], and shows `each` every row, in order. To stop early, cancel the runtime.
///
/// ```
/// use ninebench::validate::{self, Options};
/// use ninebench::{Corpus, Runtime};
///
/// let corpus = Corpus::memory("two", "1.....2..3.....4\n1...............\n");
/// let mut good = Vec::new();
/// validate::for_each(&corpus, &Options::default(), &Runtime::default(), |row| {
///     good.push((row.line(), row.value().is_good()));
/// })?;
/// assert_eq!(good, [(1, true), (2, false)]);
/// # Ok::<(), ninebench::Error>(())
/// ```
///
/// # Errors
/// As [`run`].
pub fn for_each(
    corpus: &Corpus,
    options: &Options,
    runtime: &Runtime,
    each: impl FnMut(Row<'_, Checked>) + Send,
) -> Result<Summary> {
    run_with(corpus, options, runtime, &exec::each_row(each))
}

/// As [`for_each`], but the first error from `each` stops the job, and is returned. No output file is
/// then written.
///
/// # Errors
/// That error, or else as [`for_each`].
pub fn try_for_each<E: From<Error> + Send>(
    corpus: &Corpus,
    options: &Options,
    runtime: &Runtime,
    each: impl FnMut(Row<'_, Checked>) -> Result<(), E> + Send,
) -> Result<Summary, E> {
    exec::try_each_row(each, |sink| run_with(corpus, options, runtime, sink))
}

/// Runs the job into its summary, the files that the options ask for, and one sink more.
fn run_with(
    corpus: &Corpus,
    options: &Options,
    runtime: &Runtime,
    sink: &dyn Sink<Page<Checked>>,
) -> Result<Summary> {
    check_distinct([&options.findings, &options.clean])?;
    let create = |path: &Option<PathBuf>| {
        path.as_ref().map(|path| output::create_file(path, corpus)).transpose()
    };
    let findings =
        create(&options.findings)?.map(|file| RowWriter::csv_file(file, finding::COLUMNS));
    let clean = create(&options.clean)?.map(|file| CleanFile::new(file, Checked::is_good));
    let summing = Summing::default();
    let likely_rules = LikelyRules::new(runtime, |checked: &Checked| checked.status);
    let group_by = options.group_by.clone();
    let grouped = group_by.as_deref().map(|column| Grouped::new(Grouping::by(column, runtime)));
    exec::for_each_row(
        &corpus.with_columns_if(clean.is_some() || grouped.is_some()),
        runtime,
        &Check(options),
        &[
            &summing,
            &likely_rules,
            &grouped,
            &findings.as_ref().map(|writer| writer.sink(list_findings)),
            &clean,
            sink,
        ],
    )?;

    likely_rules.finish();
    let groups = grouped.map_or(Ok(Vec::new()), Grouped::finish)?;
    let partial = runtime.cancel.is_cancelled();
    let findings = findings.map_or(Ok(None), RowWriter::finish)?;
    output::commit([findings, clean.map(CleanFile::finish)], partial)?;
    let selection = Some(corpus.selection).filter(Selection::takes_some);
    Ok(Summary { selection, group_by, groups, ..summing.finish(partial) })
}

fn list_findings(page: &Page<Checked>, out: &mut Encoder<'_>) {
    finding::findings(page, usize::MAX).iter().for_each(|finding| out.add(finding));
}
