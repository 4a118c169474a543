//! `ninebench validate`

use std::path::PathBuf;

use super::flags::{Budget, GroupBy};
use super::input::InputFlags;
use super::output::ReportFile;
use super::{Context, Done};
use crate::base::error::Result;
use crate::jobs::validate::{self, Options};
use crate::sys::atomic_file::check_distinct;
use crate::{output, report};

/// Check that each puzzle has exactly one solution, and that any supplied solution is right
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  ninebench validate puzzles.csv
  ninebench validate train.csv.gz --findings bad.csv --clean good.csv
  ninebench validate inputs.npy --solutions labels.npy
  ninebench validate data.zip --report report.html --json")]
pub(super) struct Args {
    /// Files or folders of puzzles, - for standard input, or a puzzle itself
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    /// List every problem in this CSV file
    #[arg(long, value_name = "FILE")]
    findings: Option<PathBuf>,
    /// Copy the header and the good rows, with all their columns, to this file
    #[arg(long, value_name = "FILE")]
    clean: Option<PathBuf>,
    /// Write the summary as a web page, or as Markdown if the name ends in .md
    #[arg(long, value_name = "FILE")]
    report: Option<PathBuf>,
    #[command(flatten)]
    group: GroupBy,
    #[command(flatten)]
    budget: Budget,
    #[command(flatten)]
    input: InputFlags,
}

impl Args {
    pub(super) fn run(self, context: &Context) -> Result<Done> {
        let corpus = self.input.files_or_puzzles(&self.files)?;
        check_distinct([&self.findings, &self.clean, &self.report])?;
        let report_file = ReportFile::create(self.report.as_deref(), &corpus)?;
        let Budget { max_calls, timeout } = self.budget;
        let (findings, clean, group_by) = (self.findings, self.clean, self.group.group_by);
        let options = Options { max_calls, timeout, findings, clean, group_by };
        let summary = validate::run(&corpus, &options, &context.runtime)?;
        let report_file = report_file.map(|file| file.write(&report::validation(&summary, true)));
        output::commit([report_file.transpose()?], summary.partial)?;
        if context.json {
            context.console.show_json(&summary)?;
        } else {
            context.console.show(&report::validation(&summary, false))?;
        }
        Ok(Done::findings(summary.counts.findings() > 0))
    }
}
