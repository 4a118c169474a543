//! Finding repeats and isomorphs within a corpus, and rows that leak into it from another.
//!
//! ```
//! use ninebench::dedupe::{self, Likeness, Options};
//! use ninebench::{Corpus, Runtime};
//!
//! let puzzle = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";
//! let turned: String = puzzle.chars().rev().collect();
//! let mut options = Options::default();
//! options.against = Some(Corpus::memory("train", turned));
//! let summary = dedupe::run(&Corpus::memory("test", puzzle), &options, &Runtime::default())?;
//! assert_eq!(summary.leakage.map(|leakage| leakage.leaked), Some(1));
//! assert_eq!(summary.pairs[0].kind, Likeness::Isomorphic);
//! # Ok::<(), ninebench::Error>(())
//! ```

mod index;
mod matched;
mod search;
mod summary;

use std::path::PathBuf;
use std::sync::Mutex;

pub use matched::{Duplicate, Likeness, Matched};
pub use summary::{Leakage, Summary};

use self::index::Keys;
use self::search::{LookUp, Remember, Seen};
use crate::base::error::{Error, Result};
use crate::base::sync::into_inner;
use crate::exec::{self, Complaints, Discard, Page, Row, Runtime, Sink, Task};
use crate::input::{Corpus, Format};
use crate::output::{self, CleanFile, Encoder, RowWriter};
use crate::sys::atomic_file::check_distinct;

/// What else to compare with, and what to write.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// Another corpus, such as a training set, whose rows should not be in this one.
    pub against: Option<Corpus>,
    /// Where to copy the header and the first row of each class, unless it leaked.
    pub clean: Option<PathBuf>,
    /// Whether that copy also leaves out the rows that share a solution with the other corpus.
    pub drop_shared_solutions: bool,
    /// Where to list every matching pair as CSV.
    pub pairs: Option<PathBuf>,
}

impl Options {
    /// Compares with the files at `paths`, which are read whole, in the format of `corpus`. If they
    /// have another layout, name their `puzzle_column`, and the rest of it is detected afresh.
    pub fn compare_with(
        &mut self,
        paths: &[PathBuf],
        corpus: &Corpus,
        puzzle_column: Option<String>,
    ) {
        let mut other = Corpus::files(paths);
        other.format = match puzzle_column {
            Some(_) => Format { puzzle_column, ..corpus.format.only_rules() },
            None => corpus.format.clone(),
        };
        // With a file of solutions, the column of the solutions is one of that file.
        other.format.solution_column.take_if(|_| corpus.solutions.is_some());
        other.combine = corpus.combine.as_ref().map(|_| "against".into());
        self.against = (!paths.is_empty()).then_some(other);
    }
}

/// Compares every row with those before it, and with those of any other corpus. Memory grows with
/// the number of distinct rows.
///
/// If the runtime is cancelled, the output files get `.partial` added to their names.
///
/// # Errors
/// If a dataset cannot be read or holds no puzzle, or an output cannot be written or is an input.
pub fn run(corpus: &Corpus, options: &Options, runtime: &Runtime) -> Result<Summary> {
    run_with(corpus, options, runtime, &Discard)
}

/// As [`run`], and shows `each` every row of `corpus`, in order. To stop early, cancel the runtime.
///
/// # Errors
/// As [`run`].
pub fn for_each(
    corpus: &Corpus,
    options: &Options,
    runtime: &Runtime,
    each: impl FnMut(Row<'_, Matched>) + Send,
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
    each: impl FnMut(Row<'_, Matched>) -> Result<(), E> + Send,
) -> Result<Summary, E> {
    exec::try_each_row(each, |sink| run_with(corpus, options, runtime, sink))
}

/// Runs the job into the files that the options ask for, and one sink more.
pub(crate) fn run_with(
    corpus: &Corpus,
    options: &Options,
    runtime: &Runtime,
    sink: &dyn Sink<Page<Matched>>,
) -> Result<Summary> {
    check_distinct([&options.clean, &options.pairs])?;
    let create = |path: &PathBuf| {
        if let Some(other) = &options.against {
            output::check_not_input(path, other)?;
        }
        output::create_file(path, corpus)
    };
    let clean = options.clean.as_ref().map(create).transpose()?;
    let keeps =
        if options.drop_shared_solutions { Matched::is_wholly_new } else { Matched::is_kept };
    let clean = clean.map(|file| CleanFile::new(file, keeps));
    let pairs = options.pairs.as_ref().map(create).transpose()?;
    let pairs = pairs.map(|file| RowWriter::csv_file(file, matched::PAIR_COLUMNS));
    let summary = search(
        &corpus.with_columns_if(clean.is_some()),
        options.against.as_ref(),
        runtime,
        &[&clean, &pairs.as_ref().map(|writer| writer.sink(list_pairs)), sink],
    )?;

    let pairs = pairs.map_or(Ok(None), RowWriter::finish)?;
    output::commit([pairs, clean.map(CleanFile::finish)], summary.partial)?;
    Ok(summary)
}

fn search(
    corpus: &Corpus,
    other: Option<&Corpus>,
    runtime: &Runtime,
    sinks: &[&dyn Sink<Page<Matched>>],
) -> Result<Summary> {
    let (seen, complaints) = (Mutex::new(Seen::new(other.is_some())), Complaints::new(runtime));
    let keys = |task: Task<'_>| task.row.puzzle().ok().map(|grid| Keys::of(grid, other.is_some()));
    if let Some(other) = other {
        exec::for_each_row(other, runtime, &keys, &[&complaints, &Remember(&seen)])?;
    }
    exec::for_each_row(corpus, runtime, &keys, &[&complaints, &LookUp { seen: &seen, sinks }])?;
    let mut summary = into_inner(seen).summary;
    summary.partial = runtime.cancel.is_cancelled();
    Ok(summary)
}

fn list_pairs(page: &Page<Matched>, out: &mut Encoder<'_>) {
    for row in page.rows() {
        row.repeat().into_iter().chain(row.leak()).for_each(|duplicate| out.add(&duplicate));
    }
}
