//! `ninebench convert`

use std::path::PathBuf;

use super::input::InputFlags;
use super::output::{self, OutputFlags};
use super::{Context, Done};
use crate::base::error::Result;
use crate::jobs::convert;
use crate::output::{Carrier, RowFormat};

/// Write the same rows and columns in another format
///
/// The default is CSV, on standard output.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  ninebench convert puzzles.jsonl --out puzzles.csv.gz
  ninebench convert train-1.csv train-2.csv --out train.npz
  ninebench convert puzzles.csv --format board --blank 0")]
pub(super) struct Args {
    /// Files or folders of puzzles, - for standard input, or a puzzle itself
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    #[command(flatten)]
    output: OutputFlags,
    #[command(flatten)]
    input: InputFlags,
}

impl Args {
    pub(super) fn run(self, context: &Context) -> Result<Done> {
        let corpus = self.input.files_or_puzzles(&self.files)?;
        let writer = self.output.open(RowFormat::Csv, &[], &corpus, context)?;
        let carrier = Carrier::new(&writer, &context.runtime, convert::rows, Vec::new());
        let has_malformed = convert::run(&corpus, &context.runtime, &carrier)?;
        let has_lost_columns = carrier.finish()?;
        output::close(writer, None, context)?;
        Ok(Done::findings(has_malformed || has_lost_columns))
    }
}
