//! The rows that a benchmark yields: one for each puzzle and solver.

use std::time::Duration;

use super::nanoseconds;
use super::sample::Sample;
use super::workload::Workload;
use crate::base::error::Result;
use crate::grid::GridRef;
use crate::output::{Field, Fields, Value};
use crate::run::{DatasetRecord, Outcome};
use crate::solver::Counters;

/// One solver on one puzzle.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Attempt<'a> {
    /// The file or archive member.
    pub dataset: &'a str,
    /// The physical line where the puzzle's row starts, counted from 1.
    pub line: u64,
    /// Which of the row's isomorphs it was, counted from 1. It is 1 in a run without them.
    pub isomorph: u64,
    /// As the solver got it.
    pub puzzle: GridRef<'a>,
    /// The solver's name.
    pub solver: &'a str,
    /// How it ended, once its answer had been checked.
    pub outcome: Outcome,
    /// If the puzzle was timed alone, the mean over the repeats, or the time of one that was
    /// stopped.
    pub time: Option<Duration>,
    /// The work done.
    pub counters: Counters,
}

pub(super) type AttemptSink<'a> = &'a (dyn Fn(Attempt<'_>) -> Result<()> + Sync);

/// Gives the sink every solver's attempt at one row, or at each of that row's isomorphs.
pub(super) fn report(
    sink: AttemptSink<'_>,
    record: &DatasetRecord,
    workload: &Workload,
    row: usize,
    samples: &[Vec<Sample>],
) -> Result<()> {
    for (isomorph, index) in (1..).zip(workload.puzzles_of(row)) {
        for (tally, samples) in record.results.iter().zip(samples) {
            let Sample { outcome: Some(outcome), ns, counters, .. } = samples[index] else {
                continue;
            };
            sink(Attempt {
                dataset: &record.name,
                line: workload.rows[row].line,
                isomorph,
                puzzle: workload.puzzles.get(index),
                solver: &tally.solver,
                outcome,
                time: ns.map(Duration::from_nanos),
                counters,
            })?;
        }
    }
    Ok(())
}

pub(super) fn columns(has_isomorphs: bool) -> Vec<&'static str> {
    let first = ["dataset", "line", "solver", "outcome", "ns", "calls", "backtracks", "max_depth"];
    first
        .into_iter()
        .chain(has_isomorphs.then_some("isomorph"))
        .chain(["puzzle", "clues"])
        .collect()
}

impl Fields for Attempt<'_> {
    fn fields(&self) -> impl AsRef<[Field<'_>]> {
        [
            ("dataset", Value::text(self.dataset)),
            ("line", Value::Count(self.line)),
            ("solver", Value::text(self.solver)),
            ("outcome", Value::verbatim(self.outcome.name())),
            ("ns", Value::count(self.time.map(nanoseconds))),
            ("calls", Value::count(self.counters.calls)),
            ("backtracks", Value::count(self.counters.backtracks)),
            ("max_depth", Value::count(self.counters.max_depth)),
            ("isomorph", Value::Count(self.isomorph)),
            ("puzzle", Value::Copied(self.puzzle.full_line().into_bytes().into())),
            ("clues", Value::Count(self.puzzle.clues() as u64)),
        ]
    }
}
