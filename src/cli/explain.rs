//! `ninebench explain`

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use super::flags::Budget;
use super::input::InputFlags;
use super::output::{self, OutputFlags};
use super::{Context, Done};
use crate::base::error::{Error, Result};
use crate::exec::Event;
use crate::input::Corpus;
use crate::jobs::explain::{self, Options};
use crate::output::RowFormat;
use crate::report;
use crate::solver::Status;

/// Solve each puzzle step by step, as a person would
///
/// Each step is the easiest that applies. A cell such as r4c2 is in row 4 and column 2, and boxes
/// are numbered in reading order. A puzzle that does not have exactly one solution gets its status
/// instead.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  ninebench explain 1.....2..3.....4
  ninebench explain board.txt --next
  ninebench explain puzzle.txt --out steps.html
  ninebench explain bank.csv --out paths.jsonl")]
pub(super) struct Args {
    /// Files or folders of puzzles, - for standard input, or a puzzle itself
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    /// Give a hint: only the steps up to the next digit that can be placed
    #[arg(long)]
    next: bool,
    /// Write to this file: text, or JSON Lines if its name ends in .jsonl, or a web page of the
    /// first puzzle if it ends in .html
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    #[command(flatten)]
    budget: Budget,
    #[command(flatten)]
    input: InputFlags,
}

impl Args {
    pub(super) fn run(self, context: &Context) -> Result<Done> {
        let mut corpus = self.input.files_or_puzzles(&self.files)?;
        corpus.is_eager = true;
        let Budget { max_calls, timeout } = self.budget;
        let options = Options { next: self.next, max_calls, timeout };
        let extension = self.out.as_deref().and_then(RowFormat::extension);
        let format = match (&self.out, extension.as_deref()) {
            (Some(_), Some("html" | "htm")) if context.json => {
                return Err(Error::request(
                    "a web page has no JSON; leave out --json, or end the name in .jsonl",
                ));
            }
            (Some(path), Some("html" | "htm")) => return page(path, corpus, &options, context),
            (_, Some("csv" | "tsv" | "parquet" | "npy" | "npz")) => {
                return Err(Error::request(
                    "steps do not fit in a table; end the name of --out in .jsonl, .txt or .html",
                ));
            }
            (_, Some("jsonl" | "ndjson" | "json")) => RowFormat::JsonLines,
            _ if context.json => RowFormat::JsonLines,
            _ => RowFormat::Line,
        };
        let is_read_now =
            format == RowFormat::Line && self.out.is_none() && io::stdout().is_terminal();
        let writer = OutputFlags::open_as(format, self.out, &corpus, context)?;
        let summary = explain::run_with(&corpus, &options, &context.runtime, &writer.rows())?;
        output::close(writer, None, context)?;
        if is_read_now && summary.unique > 0 {
            context.console.clear_progress();
            context.console.note(report::CELL_NAMES);
        }
        Ok(Done::findings(summary.unique < summary.rows))
    }
}

fn page(path: &Path, mut corpus: Corpus, options: &Options, context: &Context) -> Result<Done> {
    let mut file = crate::output::create_file(path, &corpus)?;
    if !corpus.selection.takes_some() {
        corpus.selection.limit = Some(2);
    }
    let mut first = None;
    let summary = explain::for_each(&corpus, options, &context.runtime, |row| {
        first.get_or_insert_with(|| match (row.puzzle(), row.value()) {
            (Ok(puzzle), found) if found.status == Status::Unique => {
                Ok(report::explanation_page(puzzle, row.alphabet(), found))
            }
            _ => Err(format!("{}:{}: {}", row.file(), row.line(), row.conclusion())),
        });
    })?;
    context.console.clear_progress();
    if summary.rows > 1 {
        let text = "a page shows only the first puzzle; for another, give it as the argument";
        context.runtime.tell(Event::Warning(text));
    }
    match first.ok_or_else(|| Error::request("no row is selected"))? {
        Ok(html) => {
            file.append(html.as_bytes())?;
            crate::output::commit([Some(file)], false)?;
            context.console.note(&format!("Explanation: {}", path.display()));
            Ok(Done::Clean)
        }
        Err(cause) => {
            context.runtime.tell(Event::Warning(&format!("no page was written. {cause}")));
            Ok(Done::WithFindings)
        }
    }
}
