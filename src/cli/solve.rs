//! `ninebench solve`

use std::path::{Path, PathBuf};

use super::flags::{self, Budget, GridFormat, InputFlags, ModeFlag};
use super::{Context, Done};
use crate::base::error::Result;
use crate::grid::Grid;
use crate::input::{Corpus, Input};
use crate::jobs::solve::{self, Options, trace};
use crate::output::RowWriter;
use crate::solver::Entry;

/// Print a solution for each row, in input order
///
/// A row with no solution gets a word instead: unsolvable, conflict, malformed, undecided, or
/// multiple under --mode unique.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  ninebench solve puzzles.csv > solutions.txt
  ninebench solve 1.....2..3.....4 --format board
  ninebench solve 1.....2..3.....4 --solver naive --trace")]
pub(super) struct Args {
    /// Files of puzzles, - for standard input, or a puzzle itself
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    /// A built-in solver [default: the fastest that fits; naive with --trace]
    #[arg(long, value_name = "NAME")]
    solver: Option<String>,
    /// How to print each solution
    #[arg(long, default_value = "line", conflicts_with = "json")]
    format: GridFormat,
    /// Where a search stops
    #[arg(long, default_value = "first")]
    mode: ModeFlag,
    #[command(flatten)]
    budget: Budget,
    /// Print each choose and undo of a textbook solver; as JSON Lines with --json
    #[arg(long, conflicts_with = "format")]
    trace: bool,
    /// The most steps to print for one puzzle
    #[arg(long, value_name = "N", default_value = "10000", value_parser = flags::count, requires = "trace")]
    trace_limit: u64,
    #[command(flatten)]
    input: InputFlags,
}

impl Args {
    pub(super) fn run(self, context: &Context) -> Result<Done> {
        let corpus =
            self.input.apply(Corpus::of(self.files.iter().map(|path| input(path)).collect()))?;
        let options = Options {
            solver: self.solver.as_deref().map(Entry::named).transpose()?,
            mode: self.mode.into(),
            max_calls: self.budget.max_calls,
            timeout: self.budget.timeout,
        };
        let (format, runtime) = (self.format.or_json(context.json), &context.runtime);
        let writer = RowWriter::new(context.console.row_stream(), format, solve::COLUMNS);
        let summary = if self.trace {
            trace::run(&corpus, &options, self.trace_limit, runtime, &|line| {
                writer.write_row(line)
            })?
        } else {
            solve::run_with(&corpus, &options, runtime, &writer.rows())?
        };
        Ok(Done::findings(summary.unsolved > 0))
    }
}

/// An argument that names no file, and is a puzzle or nearly one, is read as a file that holds it.
fn input(argument: &Path) -> Input {
    let is_puzzle = |text: &&str| {
        let is_cell = |c: char| c.is_ascii_digit() || c.is_ascii_uppercase() || "._-*x".contains(c);
        text.parse::<Grid>().is_ok() || (text.len() > 12 && text.chars().all(is_cell))
    };
    match argument.to_str().filter(|_| !argument.exists()).filter(is_puzzle) {
        Some(text) => {
            Input::Memory { name: "argument".into(), bytes: text.as_bytes().to_vec().into() }
        }
        None => Input::file(argument),
    }
}
