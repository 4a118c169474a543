//! The jobs on files. Each that has a command returns the JSON that it prints.

use std::path::PathBuf;
use std::time::Duration;

use ninebench::{Corpus, Format, Runtime, Shape};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;

use crate::grids::{Cells, as_rows};
use crate::job::{self, parsed, refusal};

/// What to read, and how.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub(crate) struct Reading {
    /// Without these or the `content` of a file to read, it is the bundled datasets.
    source: Option<Vec<PathBuf>>,
    content: Option<PyBackedBytes>,
    limit: Option<u64>,
    sample: Option<u64>,
    seed: Option<u64>,
    shard: Option<String>,
    layout: Option<String>,
    delimiter: Option<String>,
    puzzle_column: Option<String>,
    solution_column: Option<String>,
    solutions: Option<PathBuf>,
    combine: Option<String>,
    #[pyo3(item("box"))]
    boxes: Option<[usize; 2]>,
    alphabet: Option<String>,
    rules: Option<String>,
    regions_column: Option<String>,
    cages_column: Option<String>,
    sums_column: Option<String>,
    pub(crate) threads: Option<usize>,
}

impl Reading {
    pub(crate) fn corpus(self) -> PyResult<Corpus> {
        let mut corpus = match self.content {
            Some(content) => Corpus::memory("puzzles", &*content),
            None => self.source.map_or_else(Corpus::bundled, Corpus::files),
        };
        let (selection, format) = (&mut corpus.selection, &mut corpus.format);
        (selection.limit, selection.sample, selection.seed) =
            (self.limit, self.sample, self.seed.unwrap_or(0));
        selection.shard = parsed(self.shard)?;
        format.layout = parsed(self.layout)?;
        format.delimiter =
            self.delimiter.as_deref().map(Format::parse_delimiter).transpose().map_err(refusal)?;
        (format.puzzle_column, format.solution_column) = (self.puzzle_column, self.solution_column);
        format.shape = self.boxes.map(Shape::try_from).transpose().map_err(refusal)?;
        format.alphabet = parsed(self.alphabet)?;
        format.rules = parsed(self.rules)?.unwrap_or_default();
        (format.regions_column, format.cages_column, format.sums_column) =
            (self.regions_column, self.cages_column, self.sums_column);
        (corpus.solutions, corpus.combine) = (self.solutions, self.combine);
        Ok(corpus)
    }

    fn run<T: serde::Serialize>(
        self,
        py: Python<'_>,
        job: impl FnOnce(&Corpus, &Runtime) -> ninebench::Result<T> + Send,
    ) -> PyResult<String> {
        let (threads, corpus) = (self.threads, self.corpus()?);
        job::run(py, threads, |runtime| job(&corpus, runtime).map(job::json))
    }
}

/// How long one puzzle may take.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub(crate) struct Budget {
    max_calls: Option<u64>,
    timeout: Option<f64>,
}

impl Budget {
    pub(crate) fn limits(self) -> PyResult<(Option<u64>, Option<Duration>)> {
        let timeout = self.timeout.map(Duration::try_from_secs_f64).transpose().map_err(refusal)?;
        Ok((self.max_calls, timeout))
    }
}

#[pyfunction]
pub(crate) fn validate(
    py: Python<'_>,
    reading: Reading,
    budget: Budget,
    findings: Option<PathBuf>,
    clean: Option<PathBuf>,
    group_by: Option<String>,
) -> PyResult<String> {
    let mut options = ninebench::validate::Options::default();
    (options.findings, options.clean, options.group_by) = (findings, clean, group_by);
    (options.max_calls, options.timeout) = budget.limits()?;
    reading.run(py, |corpus, runtime| ninebench::validate::run(corpus, &options, runtime))
}

#[derive(FromPyObject)]
pub(crate) enum Against {
    Content(PyBackedBytes),
    Paths(Vec<PathBuf>),
}

#[pyfunction]
pub(crate) fn read(py: Python<'_>, reading: Reading) -> PyResult<(Cells<'_>, Option<Cells<'_>>)> {
    let (threads, corpus) = (reading.threads, reading.corpus()?);
    let arrays = job::run(py, threads, |runtime| ninebench::read(&corpus, runtime))?;
    let rows = |cells| as_rows(py, cells, arrays.shape);
    Ok((rows(arrays.puzzles)?, arrays.solutions.map(rows).transpose()?))
}

#[pyfunction]
pub(crate) fn dedupe(
    py: Python<'_>,
    reading: Reading,
    against: Against,
    against_column: Option<String>,
    clean: Option<PathBuf>,
    pairs: Option<PathBuf>,
    drop_shared_solutions: bool,
) -> PyResult<String> {
    let mut options = ninebench::dedupe::Options::default();
    (options.clean, options.pairs, options.drop_shared_solutions) =
        (clean, pairs, drop_shared_solutions);
    reading.run(py, |corpus, runtime| {
        match against {
            Against::Paths(paths) => options.compare_with(&paths, corpus, against_column),
            Against::Content(content) => {
                let mut other = Corpus::memory("against", &*content);
                (other.format.shape, other.format.rules) =
                    (corpus.format.shape, corpus.format.rules);
                options.against = Some(other);
            }
        }
        ninebench::dedupe::run(corpus, &options, runtime)
    })
}

#[pyfunction]
pub(crate) fn score(
    py: Python<'_>,
    reading: Reading,
    columns: Vec<String>,
    file: Option<PathBuf>,
    group_by: Option<String>,
) -> PyResult<String> {
    let mut options = ninebench::score::Options::columns(columns);
    (options.file, options.group_by) = (file, group_by);
    reading.run(py, |corpus, runtime| ninebench::score::run(corpus, &options, runtime))
}
