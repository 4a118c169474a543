//! `ninebench score`

use std::path::PathBuf;

use super::flags::{Budget, GroupBy};
use super::input::InputFlags;
use super::output::{self, OutputFlags};
use super::{Context, Done};
use crate::base::error::Result;
use crate::jobs::score::{self, Options};
use crate::output::Carrier;
use crate::report;

/// Score a model's predictions
///
/// A prediction is correct if it keeps the rules and the givens. A missing or unreadable one is
/// wrong. In a model's text only the final answer counts: its last <answer> element, or else what
/// follows </think>. A list of answers is several samples of one puzzle.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  ninebench score results.jsonl --prediction-column response
  ninebench score test.csv --predictions predicted.npy --json
  ninebench score results.csv --prediction-column small,large --group-by rating
  ninebench score results.jsonl --prediction-column response --out marked.csv")]
pub(super) struct Args {
    /// Files or folders of puzzles, or - for standard input
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    /// The column of the predictions; several are compared pair by pair
    #[arg(
        long,
        value_name = "COLUMN",
        value_delimiter = ',',
        required_unless_present = "predictions"
    )]
    prediction_column: Vec<String>,
    /// Take the predictions from this second file, row by row; --prediction-column is then one of its
    #[arg(long, value_name = "FILE", conflicts_with = "combine")]
    predictions: Option<PathBuf>,
    /// Write every row with `predicted`, `correct` and `cell_accuracy` to a .csv, .jsonl or .parquet file
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    #[command(flatten)]
    group: GroupBy,
    #[command(flatten)]
    budget: Budget,
    #[command(flatten)]
    input: InputFlags,
}

impl Args {
    pub(super) fn run(self, context: &Context) -> Result<Done> {
        let Budget { max_calls, timeout } = self.budget;
        let (columns, file, group_by) =
            (self.prediction_column, self.predictions, self.group.group_by);
        let options = Options { columns, file, group_by, max_calls, timeout };
        let (corpus, runtime) = (self.input.files(&self.files)?, &context.runtime);
        let (summary, has_lost_columns) = match self.out {
            None => (score::run(&corpus, &options, runtime)?, false),
            Some(out) => {
                let mut inputs = corpus.clone();
                inputs.solutions.clone_from(&options.file);
                let writer = OutputFlags::open_table(out, &inputs, context)?;
                let carrier = Carrier::new(&writer, runtime, score::rows, options.added_columns());
                let corpus = corpus.with_columns_if(true);
                let summary = score::run_with(&corpus, &options, runtime, &carrier)?;
                let has_lost_columns = carrier.finish()?;
                output::close(writer, None, context)?;
                (summary, has_lost_columns)
            }
        };
        if context.json {
            context.console.show_json(&summary)?;
        } else {
            context.console.show(&report::scores(&summary, corpus.selection))?;
        }
        Ok(Done::findings(summary.scores.defective > 0 || has_lost_columns))
    }
}
