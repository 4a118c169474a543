//! The flags that say how to read the inputs.

use std::path::{Path, PathBuf};

use clap::Args;

use super::flags::{Size, count, one_of};
use crate::base::error::Result;
use crate::grid::{Alphabet, Grid, RuleSet, is_forum_killer};
use crate::input::{Corpus, Format, Input, LayoutKind, Selection, Shard};

#[derive(Args)]
#[command(next_help_heading = "Input")]
pub(super) struct InputFlags {
    /// Take only the first N rows of each dataset
    #[arg(long, value_name = "N", value_parser = count)]
    limit: Option<u64>,
    /// Take only N rows of each dataset, drawn at random
    #[arg(long, value_name = "N", value_parser = count)]
    sample: Option<u64>,
    /// Seed everything that is random
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub(super) seed: u64,
    /// Take only rows I, I+N, I+2N and so on
    #[arg(long, value_name = "I/N")]
    pub(super) shard: Option<Shard>,
    /// One puzzle a record (table), one row of a grid a line (grid), JSON, or Killers in the
    /// forums' form of 81 characters [default: detected]
    #[arg(long, value_parser = one_of::<LayoutKind>())]
    layout: Option<LayoutKind>,
    /// One character, `tab` or `space` [default: detected]
    #[arg(long, value_name = "CHAR", value_parser = Format::parse_delimiter)]
    delimiter: Option<u8>,
    /// A name, a path such as metadata.puzzle, a number from 1, or one-cell fields such as 2-82
    #[arg(long, value_name = "COLUMN")]
    puzzle_column: Option<String>,
    /// As --puzzle-column, or `none`
    #[arg(long, value_name = "COLUMN")]
    solution_column: Option<String>,
    /// Take the solutions from this second file, row by row
    #[arg(long, value_name = "FILE", conflicts_with = "combine")]
    solutions: Option<PathBuf>,
    /// Make all inputs one dataset with this name
    #[arg(long, value_name = "NAME", value_parser = clap::builder::NonEmptyStringValueParser::new())]
    combine: Option<String>,
    /// Further rules: any of diagonal, windoku, disjoint, anti-knight and anti-king, joined by commas
    #[arg(long, value_name = "NAMES")]
    rules: Vec<RuleSet>,
    /// For jigsaw puzzles, the column that has a label for each cell's region
    #[arg(long, value_name = "COLUMN")]
    regions_column: Option<String>,
    /// For Killer puzzles, the column that has a label for each cell's cage
    #[arg(long, value_name = "COLUMN")]
    cages_column: Option<String>,
    /// The column with those cages' sums, in the order in which their labels first appear
    #[arg(long, value_name = "COLUMN")]
    sums_column: Option<String>,
    #[command(flatten)]
    pub(super) size: Size,
    /// The digits, as in 1-9A-G, 0-9A-F or A-P, or `numbers`
    #[arg(long, value_name = "SYMBOLS")]
    pub(super) alphabet: Option<Alphabet>,
}

impl InputFlags {
    /// Whether any flag was given that makes sense only for an input.
    pub(super) fn describes_rows(&self) -> bool {
        let selects = self.limit.or(self.sample).is_some() || self.shard.is_some();
        let columns = [
            &self.puzzle_column,
            &self.solution_column,
            &self.regions_column,
            &self.cages_column,
            &self.sums_column,
        ];
        let names_columns = columns.iter().any(|column| column.is_some());
        let joins_files = self.solutions.is_some() || self.combine.is_some();
        selects || names_columns || joins_files || self.layout.is_some() || self.delimiter.is_some()
    }

    pub(super) fn rules(&self) -> RuleSet {
        self.rules.iter().flat_map(|rules| rules.iter()).collect()
    }

    pub(super) fn files(&self, paths: &[PathBuf]) -> Result<Corpus> {
        self.apply(Corpus::files(paths))
    }

    /// As [`files`](Self::files), where an argument may be a puzzle itself.
    pub(super) fn files_or_puzzles(&self, arguments: &[PathBuf]) -> Result<Corpus> {
        self.apply(Corpus::of(arguments.iter().map(|argument| input(argument)).collect()))
    }

    pub(super) fn apply(&self, mut corpus: Corpus) -> Result<Corpus> {
        corpus.format = Format {
            layout: self.layout,
            delimiter: self.delimiter,
            puzzle_column: self.puzzle_column.clone(),
            solution_column: self.solution_column.clone(),
            shape: self.size.shape()?,
            alphabet: self.alphabet.clone(),
            rules: self.rules(),
            regions_column: self.regions_column.clone(),
            cages_column: self.cages_column.clone(),
            sums_column: self.sums_column.clone(),
            ..Format::default()
        };
        corpus.selection = Selection {
            limit: self.limit,
            sample: self.sample,
            seed: self.seed,
            shard: self.shard,
        };
        corpus.solutions.clone_from(&self.solutions);
        corpus.combine.clone_from(&self.combine);
        Ok(corpus)
    }
}

/// An argument that names no file, and is a puzzle or nearly one, is read as a file that holds it.
fn input(argument: &Path) -> Input {
    let is_puzzle = |text: &&str| {
        let is_cell =
            |c: char| c.is_ascii_digit() || c.is_ascii_uppercase() || "._-*?x".contains(c);
        text.parse::<Grid>().is_ok()
            || is_forum_killer(text.as_bytes())
            || (text.len() > 12 && text.chars().all(is_cell))
    };
    // Windows takes any run of dots for the current folder, and that is how an empty grid is written.
    let is_no_path = |text: &&str| !argument.exists() || text.bytes().all(|byte| byte == b'.');
    match argument.to_str().filter(is_no_path).filter(is_puzzle) {
        Some(text) => Input::Memory("argument".into(), text.as_bytes().to_vec().into()),
        None => Input::file(argument),
    }
}
