//! `ninebench compare`

use std::path::PathBuf;

use super::{Context, Done, flags};
use crate::base::error::Result;
use crate::jobs::compare::{self, Options, Verdict};
use crate::report::{self, folder};

/// Compare saved runs, and fail if the new ones are wrong, slower, or solve fewer puzzles
///
/// The verdict is passed, regressed (exit status 1) or inconclusive. More calls count as a regression too. Times are tested only with
/// several runs a side, taken in turns on one machine. `bench --gate` sees much smaller changes.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  ninebench compare results/before results/after
  ninebench compare runs/base runs/new --threshold 5% --format markdown")]
pub(super) struct Args {
    /// A run, or a folder of runs, to compare against
    base: PathBuf,
    /// A run, or a folder of runs, to judge
    new: PathBuf,
    /// The slowdown to tolerate, in percent
    #[arg(long, value_name = "PERCENT", default_value = "5%", value_parser = flags::percent)]
    threshold: f64,
    /// Let a solver make more calls than it did
    #[arg(long)]
    ignore_calls: bool,
    /// How to print the result
    #[arg(long, default_value = "terminal", conflicts_with = "json")]
    format: CompareFormat,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum CompareFormat {
    Terminal,
    Markdown,
    /// The JSON that github-action-benchmark reads as customSmallerIsBetter
    GithubBenchmark,
}

impl Args {
    pub(super) fn run(self, context: &Context) -> Result<Done> {
        let options = Options { threshold: self.threshold, ignore_calls: self.ignore_calls };
        let (base, new) = (folder::load_all(&self.base)?, folder::load_all(&self.new)?);
        let comparison = compare::run(&base, &new, &options)?;
        let console = &context.console;
        match self.format {
            _ if context.json => console.show_json(&report::comparison_json(&comparison)),
            CompareFormat::Terminal => console.show(&report::comparison(&comparison)),
            CompareFormat::Markdown => {
                console.show_text(&report::comparison(&comparison).markdown())
            }
            CompareFormat::GithubBenchmark => {
                console.show_json(&report::github_benchmark(&comparison))
            }
        }?;
        Ok(Done::findings(comparison.verdict() == Verdict::Regressed))
    }
}
