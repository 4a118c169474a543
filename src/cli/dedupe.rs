//! `ninebench dedupe`

use std::path::PathBuf;

use super::flags::Reading;
use super::{Context, Done};

use crate::corpus::{Corpus, Format, Selection};
use crate::dedupe::{self, Options};
use crate::error::Result;
use crate::report;
use crate::runtime::Event;

/// How many pairs of each kind the summary lists.
const LISTED: usize = 20;

/// Find repeats, isomorphs and train/test leakage
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  ninebench dedupe puzzles.csv --clean distinct.csv
  ninebench dedupe test.csv --against train.csv --proof
  ninebench dedupe puzzles.csv --canonical > forms.txt")]
pub(super) struct Args {
    /// Files of puzzles, or - for standard input
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    /// Also report the rows that match a row of this file, which is read whole; may be repeated
    #[arg(long, value_name = "OTHER")]
    against: Vec<PathBuf>,
    /// The puzzle column of OTHER, if the flags that describe FILE's layout do not fit it
    #[arg(long, value_name = "COLUMN", requires = "against")]
    against_column: Option<String>,
    /// Copy the header and the first row of each class, unless it leaked, to this file
    #[arg(long, value_name = "FILE")]
    clean: Option<PathBuf>,
    /// List every matching pair, with its proof, in this CSV file
    #[arg(long, value_name = "FILE")]
    pairs: Option<PathBuf>,
    /// Under each pair shown, print the transformation that turns the one into the other
    #[arg(long)]
    proof: bool,
    /// Print each row's canonical form; the summary goes to standard error
    #[arg(long, conflicts_with = "json")]
    canonical: bool,
    #[command(flatten)]
    reading: Reading,
}

impl Args {
    pub(super) fn run(self, context: &Context) -> Result<Done> {
        let (corpus, console) = (self.reading.files(&self.files)?, &context.console);

        if self.reading.shard.is_some() {
            context
                .runtime
                .tell(Event::Warning("with --shard, repeats in different shards are not seen"));
        }
        let mut against: Corpus = self.reading.files(&self.against)?;
        against.selection = Selection::default();
        if self.against_column.is_some() {
            against.format = Format {
                puzzle_column: self.against_column,
                shape: against.format.shape,
                ..Format::default()
            };
        }
        let against = (!self.against.is_empty()).then_some(against);
        let options = Options { against, clean: self.clean, pairs: self.pairs, listed: LISTED };
        let mut print = |bytes: &[u8]| console.write(bytes);
        if self.canonical {
            console.stream_results();
        }
        let summary =
            dedupe::run(&corpus, &options, &context.runtime, self.canonical.then_some(&mut print))?;
        let document = report::duplicates(&summary, self.proof);
        if context.json {
            console.show_json(&summary)?;
        } else if self.canonical {
            console.show_aside(&document);
        } else {
            console.show(&document)?;
        }
        Ok(Done::findings(summary.has_findings()))
    }
}
