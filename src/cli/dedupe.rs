//! `ninebench dedupe`

use std::path::PathBuf;

use clap::ArgMatches;

use super::input::InputFlags;
use super::{Context, Done};
use crate::base::error::Result;
use crate::exec::Event;
use crate::jobs::dedupe::{self, Options};
use crate::output::{RowFormat, RowWriter};
use crate::report;

/// Find repeated puzzles, even in disguise (isomorphs), and test puzzles that are in a training set
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  ninebench dedupe puzzles.csv --clean distinct.csv
  ninebench dedupe test.csv --against train.csv --proof
  ninebench dedupe puzzles.csv --canonical > forms.txt")]
pub(super) struct Args {
    /// Files or folders of puzzles, or - for standard input
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    /// Also report the rows that match a row of this file, folder or quoted pattern, which is read
    /// whole; may be repeated
    #[arg(long, value_name = "OTHER")]
    against: Vec<PathBuf>,
    /// The puzzle column of OTHER, if the flags that describe FILE's layout do not fit it
    #[arg(long, value_name = "COLUMN", requires = "against")]
    against_column: Option<String>,
    /// Copy the header and the first row of each class, unless it leaked, to this file
    #[arg(long, value_name = "FILE")]
    clean: Option<PathBuf>,
    /// Have --clean also leave out the rows whose solution is that of a row of OTHER
    #[arg(long, requires_all = ["against", "clean"])]
    drop_shared_solutions: bool,
    /// List every matching pair, with its proof, in this CSV file
    #[arg(long, value_name = "FILE")]
    pairs: Option<PathBuf>,
    /// Under each pair shown, print the transformation that turns the one into the other
    #[arg(long)]
    proof: bool,
    /// Print each row's canonical form, which at other sizes than 9x9 is the puzzle itself; the
    /// summary goes to standard error
    #[arg(long, conflicts_with = "json")]
    canonical: bool,
    #[command(flatten)]
    input: InputFlags,
}

impl Args {
    /// The shell turns `--against train-*.csv` into one OTHER, and then FILEs.
    fn file_after_against(&self, matches: &ArgMatches) -> Option<&PathBuf> {
        let against = matches.index_of("against")?;
        let mut files = self.files.iter().zip(matches.indices_of("files")?);
        files.find(|&(_, index)| index > against).map(|(file, _)| file)
    }

    pub(super) fn run(self, matches: &ArgMatches, context: &Context) -> Result<Done> {
        let (corpus, console) = (self.input.files(&self.files)?, &context.console);
        if let Some(file) = self.file_after_against(matches) {
            context.runtime.tell(Event::Warning(&format!(
                "{} follows --against, but is a FILE to check, because --against takes one name; \
                 to give several, name their folder or quote a pattern, as in --against 'train-*.csv'",
                file.display()
            )));
        }
        if self.input.shard.is_some() {
            context
                .runtime
                .tell(Event::Warning("with --shard, repeats in different shards are not seen"));
        }
        let Self { clean, drop_shared_solutions, pairs, .. } = self;
        let mut options = Options { against: None, clean, drop_shared_solutions, pairs };
        options.compare_with(&self.against, &corpus, self.against_column);
        let forms = || RowWriter::new(console.row_stream(), RowFormat::Line, &[]);
        let forms = self.canonical.then(forms);
        let sink = forms.as_ref().map(RowWriter::rows);
        let summary = dedupe::run_with(&corpus, &options, &context.runtime, &sink)?;
        let document = report::duplicates(&summary, corpus.selection, self.proof);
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
