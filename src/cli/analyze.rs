//! `ninebench analyze`

use std::path::PathBuf;

use super::flags::{self, Budget};
use super::input::InputFlags;
use super::output::{self, OutputFlags, ReportFile};
use super::{Context, Done};
use crate::base::error::Result;
use crate::jobs::analyze::{self, Fact, Options};
use crate::output::{Carrier, RowFormat};
use crate::report;
use crate::sys::atomic_file::check_distinct;

/// Add grades, ratings, counts of solutions and other facts to every row
///
/// Each row keeps all its columns. The default is CSV, on standard output. With --out, a summary
/// is shown as well.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  ninebench analyze bank.csv --out graded.csv --report grades.html
  ninebench analyze puzzles.jsonl --add class,solution_class --out keyed.jsonl
  ninebench analyze 1.....2..3.....4 --add grade,minimal,symmetry")]
pub(super) struct Args {
    /// Files or folders of puzzles, - for standard input, or a puzzle itself
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    /// The columns to add: status, clues, solution, solutions, grade, rating, steps, minimal,
    /// symmetry, guesses, class, solution_class
    #[arg(
        long,
        value_name = "NAMES",
        value_delimiter = ',',
        default_value = "status,clues,solutions,grade"
    )]
    add: Vec<Fact>,
    /// Stop counting a puzzle's solutions at N
    #[arg(long, value_name = "N", default_value = "1000", value_parser = flags::count)]
    max_solutions: u64,
    /// Draw their distributions as a web page, or as Markdown if the name ends in .md
    #[arg(long, value_name = "FILE")]
    report: Option<PathBuf>,
    #[command(flatten)]
    budget: Budget,
    #[command(flatten)]
    output: OutputFlags,
    #[command(flatten)]
    input: InputFlags,
}

impl Args {
    pub(super) fn run(self, context: &Context) -> Result<Done> {
        let (corpus, runtime) = (self.input.files_or_puzzles(&self.files)?, &context.runtime);
        check_distinct([&self.output.out, &self.report])?;
        let report_file = ReportFile::create(self.report.as_deref(), &corpus)?;
        let writer = self.output.open(RowFormat::Csv, &[], &corpus, context)?;
        let Budget { max_calls, timeout } = self.budget;
        let options =
            Options { facts: self.add, max_solutions: self.max_solutions, max_calls, timeout };

        let added = options.facts.iter().map(|fact| fact.name().into()).collect();
        let carrier = Carrier::new(&writer, runtime, analyze::rows, added);
        let summary =
            analyze::run_with(&corpus.with_columns_if(true), &options, runtime, &carrier)?;
        let has_lost_columns = carrier.finish()?;
        let document = report::analysis(&summary, corpus.selection);
        output::close(writer, report_file.map(|file| file.write(&document)).transpose()?, context)?;
        match (&self.output.out, context.json) {
            (None, _) => {
                let notice = report::selection_notice(corpus.selection, summary.rows);
                notice.iter().for_each(|notice| context.console.note(notice));
            }
            (Some(_), true) => context.console.show_json(&summary)?,
            (Some(_), false) => context.console.show_aside(&document),
        }
        Ok(Done::findings(summary.unique < summary.rows || has_lost_columns))
    }
}
