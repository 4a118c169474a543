//! `ninebench solve`

use std::path::PathBuf;

use same_file::Handle;

use super::flags::{self, Budget, GridFormat, ModeFlag};
use super::input::InputFlags;
use super::{Context, Done};
use crate::base::error::{Error, Result};
use crate::input::Corpus;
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
    /// Files or folders of puzzles, - for standard input, or a puzzle itself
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
        let mut corpus = self.input.files_or_puzzles(&self.files)?;
        corpus.is_eager = true;
        check_not_appending(&corpus)?;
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

/// With `solve f >> f`, each solution would be read as a further puzzle.
fn check_not_appending(corpus: &Corpus) -> Result<()> {
    let stdout = Handle::stdout().ok();
    let is_file = |handle: &Handle| handle.as_file().metadata().is_ok_and(|data| data.is_file());
    match stdout.filter(is_file).and_then(|stdout| corpus.input_that_is(&stdout)) {
        Some(input) => Err(Error::request(format!(
            "standard output is the input {input}; send it to another file"
        ))),
        None => Ok(()),
    }
}
