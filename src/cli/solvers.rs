//! `ninebench solvers`

use std::time::Duration;

use serde_json::json;

use super::flags::{self, ExternalSolvers, Size};
use super::{Context, Done};
use crate::base::error::Result;
use crate::grid::Shape;
use crate::jobs::conformance;
use crate::report;
use crate::solver::Entry;
use crate::solver::Vectors;

/// List the solvers, or check that some answer correctly
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  ninebench solvers
  ninebench solvers --check --exec 'mine=python3 solver.py'
  ninebench solvers --check --plugin mine=./libsolver.so:solve")]
pub(super) struct Args {
    /// Built-in solvers [default: all, unless an outside solver is given]
    #[arg(value_name = "NAME", value_delimiter = ',')]
    names: Vec<String>,
    /// Try them on unique, multi-solution, unsolvable and edge-case puzzles
    #[arg(long)]
    check: bool,
    /// Give up on a puzzle after this long, as in 500ms, 1s or 2m
    #[arg(long, value_name = "TIME", value_parser = flags::duration, requires = "check")]
    timeout: Option<Duration>,
    #[command(flatten)]
    size: Size,
    #[command(flatten)]
    outside: ExternalSolvers,
}

impl Args {
    pub(super) fn run(self, context: &Context) -> Result<Done> {
        let (console, shape) = (&context.console, self.size.shape()?.unwrap_or(Shape::NINE));
        let mut entries = [flags::built_in(&self.names)?, self.outside.entries(context)?].concat();
        if entries.is_empty() {
            entries = Entry::built_in().into_iter().filter(|entry| entry.fits(shape)).collect();
        }
        if !self.check {
            let describe = |entry: &Entry| json!({"name": entry.name, "about": entry.about, "calls": entry.kind.calls(), "nine_only": entry.is_nine_only(), "throughput_only": entry.kind.is_batch()});
            if context.json {
                console.show_json(&entries.iter().map(describe).collect::<Vec<_>>())?;
            } else {
                console.show(&report::solvers(&entries, Vectors::chosen()?.name))?;
            }
            return Ok(Done::Clean);
        }
        let check = |entry| conformance::check(entry, shape, self.timeout, &context.runtime);
        let reports = entries.iter().map(check).collect::<Result<Vec<_>>>()?;
        if context.json {
            console.show_json(&reports)?;
        } else {
            console.show(&report::conformance(&reports))?;
        }
        Ok(Done::findings(reports.iter().any(|report| !report.failures.is_empty())))
    }
}
