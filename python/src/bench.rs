//! Racing solvers, among which may be Python functions.

use std::num::NonZeroU32;
use std::path::PathBuf;

use ninebench::bench::{self, Attempt, Options, Run};
use ninebench::solver::Entry;
use pyo3::prelude::*;
use serde_json::{Value, json};

use crate::files::{Budget, Reading};
use crate::function::Contestant;
use crate::job::{self, refusal};

#[derive(FromPyObject)]
enum Runner {
    Name(String),
    Function(Contestant),
}

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub(crate) struct Race {
    solvers: Vec<Runner>,
    vary: Vec<String>,
    baseline: Option<String>,
    mode: String,
    throughput: bool,
    repeats: NonZeroU32,
    group_by: Option<String>,
    label: Option<String>,
    per_puzzle: bool,
    out: Option<PathBuf>,
}

/// Returns the run's record and the rows for each puzzle, both as JSON.
#[pyfunction(name = "bench")]
pub(crate) fn race(
    py: Python<'_>,
    reading: Reading,
    budget: Budget,
    race: Race,
) -> PyResult<(String, String)> {
    let mut options = Options::new(Vec::new());
    options.mode = race.mode.parse().map_err(refusal)?;
    options.vary =
        race.vary.iter().map(|name| name.parse().map_err(refusal)).collect::<PyResult<_>>()?;
    (options.max_calls, options.timeout) = budget.limits()?;
    (options.baseline, options.repeats) = (race.baseline, race.repeats);
    (options.throughput, options.group_by, options.label) =
        (race.throughput, race.group_by, race.label);
    let (threads, corpus) = (reading.threads, reading.corpus()?);
    job::run_for_caller(py, threads, move |runtime, caller| {
        for runner in race.solvers {
            match runner {
                Runner::Name(name) if name == "all" => options.solvers.extend(Entry::built_in()),
                Runner::Name(name) => options.solvers.push(Entry::named(name.trim())?),
                Runner::Function(function) => {
                    options.solvers.push(function.entry(&caller, options.timeout))
                }
            }
        }
        let mut rows = Vec::new();
        let run = match race.per_puzzle {
            true => bench::for_each(&corpus, &options, runtime, |attempt| rows.push(row(attempt))),
            false => bench::run(&corpus, &options, runtime),
        }?;
        if let Some(out) = race.out.filter(|_| !run.is_partial()) {
            ninebench::report::save(&run, out)?;
        }
        Ok((job::json(run), job::json(rows)))
    })
}

/// The values of `_bench.COLUMNS`.
fn row(
    Attempt { dataset, line, solver, outcome, time, counters, puzzle, .. }: Attempt<'_>,
) -> Value {
    let ns = time.map(|time| time.as_nanos() as u64);
    json!([
        dataset,
        line,
        solver,
        outcome,
        ns,
        counters.calls,
        counters.backtracks,
        counters.max_depth,
        puzzle.full_line(),
        puzzle.clues()
    ])
}

/// The report of a record, as an HTML page.
#[pyfunction]
pub(crate) fn report(record: &str) -> PyResult<String> {
    Ok(ninebench::report::html(&serde_json::from_str::<Run>(record).map_err(refusal)?))
}
