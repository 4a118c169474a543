//! `ninebench generate`

use std::path::PathBuf;

use super::flags::{self, GridFormat};
use super::input::InputFlags;
use super::{Context, Done};
use crate::base::error::{Error, Result};
use crate::grid::{Alphabet, Shape};
use crate::jobs::generate::{self, Goal, Options, Sheet, Symmetry};
use crate::output::{self, Destination, RowWriter};

/// Make seeded puzzles, each with one solution
///
/// The same flags give the same puzzles at any thread count. Without --clues a puzzle is minimal:
/// no clue can go. Above 9x9 it keeps the clues whose removal is too slow to check.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  ninebench generate --count 1000 --clues 30 --seed 7 --format csv --out puzzles.csv
  ninebench generate --symmetry half-turn --format board
  ninebench generate --size 16 --count 10
  ninebench generate --hard --count 4
  ninebench generate --from puzzles.csv --count 5")]
pub(super) struct Args {
    /// How many puzzles; with --from, how many isomorphs of each
    #[arg(long, short = 'n', value_name = "N", default_value = "1", value_parser = flags::count)]
    count: u64,
    /// Exactly this many clues
    #[arg(long, value_name = "N")]
    clues: Option<usize>,
    /// The symmetry of the pattern of clues
    #[arg(long, default_value = "none")]
    symmetry: SymmetryFlag,
    /// Climb towards puzzles that need many guesses
    #[arg(long, conflicts_with = "clues")]
    hard: bool,
    /// The steps of each climb
    #[arg(long, value_name = "N", default_value_t = 20_000, requires = "hard")]
    steps: u32,
    /// Write isomorphs of this file's puzzles instead of new ones
    #[arg(long, value_name = "FILE", conflicts_with_all = ["clues", "hard", "symmetry"])]
    from: Option<PathBuf>,
    /// How to print each puzzle; csv adds its solution and its number of clues
    #[arg(long, default_value = "line", conflicts_with = "json")]
    format: GridFormat,
    /// Write to this file instead of standard output
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    #[command(flatten)]
    input: InputFlags,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum SymmetryFlag {
    None,
    #[value(alias = "rotational")]
    HalfTurn,
    QuarterTurn,
    /// Left to right
    Mirror,
    /// Top to bottom
    Flip,
    Diagonal,
}

impl Args {
    pub(super) fn run(self, context: &Context) -> Result<Done> {
        let (corpus, runtime) = (self.input.files(self.from.as_slice())?, &context.runtime);
        let destination = match &self.out {
            Some(path) => Destination::File(output::create_file(path, &corpus)?),
            None => context.console.row_stream(),
        };
        let writer =
            RowWriter::new(destination, self.format.or_json(context.json), generate::COLUMNS);
        let summary = if self.from.is_some() {
            generate::isomorphs(&corpus, self.count, runtime, &writer.sink(Sheet::encode))?
        } else {
            let options = self.options()?;
            let alphabet = self.input.alphabet.unwrap_or_else(|| Alphabet::standard(options.shape));
            generate::run_with(&options, &alphabet, runtime, &writer.sink(Sheet::encode))?
        };
        output::commit([writer.finish()?], summary.partial)?;
        Ok(Done::findings(summary.malformed > 0))
    }

    fn options(&self) -> Result<Options> {
        if self.input.describes_rows() {
            return Err(Error::request(
                "the flags that select or locate rows need --from; to say how many puzzles, use --count",
            ));
        }
        let shape = self.input.size.shape()?.unwrap_or(Shape::NINE);
        let goal = match self.clues {
            Some(clues) => Goal::Clues(clues),
            None if self.hard => Goal::Hard { steps: self.steps },
            None => Goal::Minimal,
        };
        let symmetry = match self.symmetry {
            SymmetryFlag::None => Symmetry::None,
            SymmetryFlag::HalfTurn => Symmetry::HalfTurn,
            SymmetryFlag::QuarterTurn => Symmetry::QuarterTurn,
            SymmetryFlag::Mirror => Symmetry::Mirror,
            SymmetryFlag::Flip => Symmetry::Flip,
            SymmetryFlag::Diagonal => Symmetry::Diagonal,
        };
        Ok(Options { shape, count: self.count, seed: self.input.seed, goal, symmetry })
    }
}
