//! `ninebench solve`

use std::path::PathBuf;

use super::flags::{self, Budget, SearchMode};
use super::input::InputFlags;
use super::output::{self, OutputFlags};
use super::{Context, Done};
use crate::base::error::Result;
use crate::jobs::solve::{self, Options, all, trace};
use crate::output::RowFormat;
use crate::solver::Entry;

/// Print a solution for each row, in input order
///
/// The default is one grid a line. A row with no solution gets a word instead: unsolvable, conflict, malformed, undecided, or
/// multiple under --mode unique.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  ninebench solve puzzles.csv > solutions.txt
  ninebench solve 1.....2..3.....4 --format board
  ninebench solve 1.....2..3...... --all
  ninebench solve 1.....2..3.....4 --solver naive --trace")]
pub(super) struct Args {
    /// Files or folders of puzzles, - for standard input, or a puzzle itself
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    /// A built-in solver, or parts joined as in mrv+forward [default: the fastest that fits; naive with --trace]
    #[arg(long, value_name = "NAME")]
    solver: Option<String>,
    /// List every solution of each puzzle
    #[arg(long, conflicts_with_all = ["solver", "mode", "trace"])]
    all: bool,
    /// The most to list for one puzzle
    #[arg(long, value_name = "N", default_value = "1000", value_parser = flags::count, requires = "all")]
    max_solutions: u64,
    #[command(flatten)]
    search: SearchMode,
    #[command(flatten)]
    budget: Budget,
    /// Print each choose and undo of a textbook solver; as JSON Lines with --json
    #[arg(long, conflicts_with_all = ["format", "out", "blank"])]
    trace: bool,
    /// The most steps to print for one puzzle
    #[arg(long, value_name = "N", default_value = "10000", value_parser = flags::count, requires = "trace")]
    trace_limit: u64,
    #[command(flatten)]
    output: OutputFlags,
    #[command(flatten)]
    input: InputFlags,
}

impl Args {
    pub(super) fn run(self, context: &Context) -> Result<Done> {
        let mut corpus = self.input.files_or_puzzles(&self.files)?;
        corpus.is_eager = true;
        let options = Options {
            solver: self.solver.as_deref().map(Entry::named).transpose()?,
            mode: self.search.mode,
            max_calls: self.budget.max_calls,
            timeout: self.budget.timeout,
        };
        let (columns, runtime) =
            (if self.all { all::COLUMNS } else { solve::COLUMNS }, &context.runtime);
        let columns =
            Vec::from_iter(columns.iter().copied().chain(corpus.format.all_rules().column_names()));
        let writer = self.output.open(RowFormat::Line, &columns, &corpus, context)?;
        let summary = if self.trace {
            trace::run(&corpus, &options, self.trace_limit, runtime, &|line| {
                writer.write_row(line)
            })?
        } else if self.all {
            all::run(&corpus, &options, self.max_solutions, runtime, &writer)?
        } else {
            solve::run_with(&corpus, &options, runtime, &writer.sink(solve::encode))?
        };
        output::close(writer, None, context)?;
        Ok(Done::findings(summary.unsolved > 0))
    }
}
