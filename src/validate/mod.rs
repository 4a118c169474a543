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

use std::fmt;
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

pub use counts::Counts;
use serde::Serialize;

use crate::corpus::{CleanFile, Corpus, Dataset};
use crate::error::Result;
use crate::pipeline::{Crew, Pipeline, Solving};
use crate::runtime::Runtime;
use crate::solver::{Entry, Want};
pub use crate::status::Status;
use crate::sys::atomic_file::{AtomicFile, check_distinct};

/// How many findings a summary lists.
const FIRST_FINDINGS: usize = 10;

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
}

/// What validation found. Its JSON form is that of `ninebench validate --json`.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Summary {
    /// The totals over all datasets.
    #[serde(flatten)]
    pub counts: Counts,
    /// Whether validation was cancelled, so that the counts cover only the first rows.
    pub partial: bool,
    /// Each dataset by itself.
    pub datasets: Vec<DatasetSummary>,
    /// The first ten findings.
    pub findings: Vec<Finding>,
}

/// What validation found in one dataset.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct DatasetSummary {
    /// The file or archive member.
    pub name: String,
    /// The layout that it was read in, for people.
    pub layout: String,
    /// Its rows by status.
    #[serde(flatten)]
    pub counts: Counts,
}

/// A row that is not good.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Finding {
    /// The dataset.
    pub file: String,
    /// The physical line where the row starts, counted from 1.
    pub line: u64,
    /// The status of its puzzle.
    pub status: Status,
    /// Whether it supplies a wrong solution.
    pub wrong_solution: bool,
    /// All that is wrong with it, for people.
    pub cause: String,
}

/// Writes `file:line: cause`.
impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}: {}", self.file, self.line, self.cause)
    }
}

/// Validates every row with the fastest solver that fits its size.
///
/// If the runtime is cancelled, the output files get `.partial` added to their names.
///
/// # Errors
/// If a dataset cannot be read or holds no puzzle, or an output cannot be written or is an input.
pub fn run(corpus: &Corpus, options: &Options, runtime: &Runtime) -> Result<Summary> {
    check_distinct([&options.findings, &options.clean])?;
    let mut job = Job {
        options,
        runtime,
        pipeline: Pipeline::new(runtime)?,
        findings: options.findings.as_deref().map(|path| corpus.create_output(path)).transpose()?,
        clean: options.clean.as_deref().map(|path| CleanFile::create(corpus, path)).transpose()?,
        summary: Summary::default(),
    };
    job.findings
        .iter_mut()
        .try_for_each(|file| file.append(b"file,line,status,wrong_solution,cause\n"))?;
    corpus.for_each_dataset(runtime, |dataset| job.validate(dataset))?;
    let partial = runtime.cancel.is_cancelled();
    AtomicFile::commit_all(
        job.findings.into_iter().chain(job.clean.map(|clean| clean.file)),
        partial,
    )?;
    Ok(Summary { partial, ..job.summary })
}

struct Job<'a> {
    options: &'a Options,
    runtime: &'a Runtime,
    pipeline: Pipeline,
    findings: Option<AtomicFile>,
    clean: Option<CleanFile>,
    summary: Summary,
}

impl Job<'_> {
    fn validate(&mut self, mut dataset: Dataset<'_>) -> Result<()> {
        let (source, chunks) = dataset.parts();
        self.clean.iter_mut().try_for_each(|clean| clean.begin(source))?;
        let shape = source.layout.shape;
        let entry = Entry::best_for(shape, self.options.max_calls)?;
        let limits = entry.limits(shape, self.options.max_calls, self.options.timeout, 2);
        let crew = Crew::start(&self.pipeline, &entry, shape, &limits)?;
        let checker = check::Checker {
            source,
            lists_findings: self.findings.is_some(),
            copies_good_rows: self.clean.is_some(),
            wants_examples: AtomicBool::new(true),
        };
        let (prepare, finish) =
            (|chunk| checker.prepare(chunk), |rest, batch| checker.finish(&rest, &batch));
        let job = Solving { crew: &crew, want: Want::Counts, may_conflict: true, prepare, finish };

        let (mut counts, mut is_cut_short) = (Counts::default(), false);
        self.pipeline.solve(chunks, job, |checked: check::Checked| {
            // The rows after a cancelled one are left out, so a partial result has no holes.
            if is_cut_short {
                return Ok(());
            }
            is_cut_short = checked.is_cut_short;
            counts.add(&checked.counts);
            let room = FIRST_FINDINGS - self.summary.findings.len();
            self.summary.findings.extend(checked.examples.into_iter().take(room));
            checker
                .wants_examples
                .store(self.summary.findings.len() < FIRST_FINDINGS, Ordering::Relaxed);
            source.report_progress(self.runtime, counts.rows);
            self.findings.iter_mut().try_for_each(|file| file.append(&checked.findings))?;
            self.clean.iter_mut().try_for_each(|clean| clean.file.append(&checked.good_rows))
        })?;
        self.summary.counts.add(&counts);
        self.summary.datasets.push(DatasetSummary {
            name: source.name.clone(),
            layout: source.description.clone(),
            counts,
        });
        Ok(())
    }
}
