//! `ninebench generate`

use std::path::PathBuf;

use super::flags;
use super::input::InputFlags;
use super::output::{self, OutputFlags};
use super::{Context, Done};
use crate::base::error::{Error, Result};
use crate::base::text::counted;
use crate::exec::{Event, Runtime, Sink};
use crate::grid::Shape;
use crate::input::Corpus;
use crate::jobs::generate::{self, Distinct, Goal, Level, Options, Sheet, Summary, Symmetry};
use crate::output::{Carrier, RowFormat};
use crate::solver::Grade;

/// Make seeded puzzles, each with one solution
///
/// The same flags give the same puzzles at any thread count. Without --clues or --level a puzzle is
/// minimal: no clue can go. Above 9x9 it keeps the clues whose removal is too slow to check. The default
/// is one puzzle a line; the formats with columns add its solution and its number of clues.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  ninebench generate --count 1000 --clues 30 --seed 7 --out puzzles.csv
  ninebench generate --count 20 --clues 25-70 --out sweep.csv
  ninebench generate --count 100 --level medium --symmetry half-turn
  ninebench generate --count 100 --grade locked --distinct
  ninebench generate --symmetry half-turn --format board
  ninebench generate --rules diagonal --count 10
  ninebench generate --size 16 --count 10
  ninebench generate --hard --count 4
  ninebench generate --from puzzles.csv --count 5 --keep-columns")]
pub(super) struct Args {
    /// How many puzzles; with --from, how many isomorphs of each
    #[arg(long, short = 'n', value_name = "N", default_value = "1", value_parser = flags::count)]
    count: u64,
    /// Exactly this many clues; a range such as 25-70 makes --count puzzles for each number
    #[arg(long, value_name = "N", value_parser = clues)]
    clues: Option<Goal>,
    /// Blank cells at random, even if that leaves several solutions
    #[arg(long, requires = "clues", conflicts_with = "grade")]
    allow_multiple: bool,
    /// The symmetry of the pattern of clues; a mirror swaps left and right, and a flip top and bottom
    #[arg(long, default_value = "none", value_parser = flags::one_of::<Symmetry>())]
    symmetry: Symmetry,
    /// Only puzzles of this grade: naked-singles, hidden-singles, locked, subsets, fish, wings,
    /// trial or beyond
    #[arg(long, value_name = "NAME")]
    grade: Option<Grade>,
    /// Only puzzles of this level. By rating, easy is under 1.5, medium under 2.5, hard up to 4.4,
    /// and expert above
    #[arg(long, value_parser = flags::one_of::<Level>(), conflicts_with_all = ["grade", "hard", "allow_multiple"])]
    level: Option<Level>,
    /// Repeat no puzzle within this run
    #[arg(long)]
    distinct: bool,
    /// Search for hard puzzles, by changing clues step by step so that they need more guesses
    #[arg(long, conflicts_with = "clues")]
    hard: bool,
    /// The steps of each such search
    #[arg(long, value_name = "N", default_value_t = generate::USUAL_STEPS, requires = "hard")]
    steps: u32,
    /// Write shuffled copies (isomorphs) of this file's puzzles instead of new ones
    #[arg(long, value_name = "FILE", conflicts_with_all = ["clues", "hard", "symmetry", "grade", "level"])]
    from: Option<PathBuf>,
    /// Give each isomorph the columns of its row, with the solution transformed alike
    #[arg(long, requires = "from")]
    keep_columns: bool,
    #[command(flatten)]
    output: OutputFlags,
    #[command(flatten)]
    input: InputFlags,
}

fn clues(text: &str) -> Result<Goal, String> {
    let number = |text: &str| {
        text.trim().parse().map_err(|_| "use a whole number, or a range such as 25-70".to_owned())
    };
    match text.split_once('-') {
        None => number(text).map(Goal::Clues),
        Some((fewest, most)) => Ok(Goal::Sweep { fewest: number(fewest)?, most: number(most)? }),
    }
}

impl Args {
    pub(super) fn run(self, context: &Context) -> Result<Done> {
        let (corpus, runtime) = (self.input.files(self.from.as_slice())?, &context.runtime);
        let (usual, columns) = match self.keep_columns {
            true => (RowFormat::Csv, &[][..]),
            false => (RowFormat::Line, generate::COLUMNS),
        };
        let writer = self.output.open(usual, columns, &corpus, context)?;
        let (summary, has_lost_columns) = if self.keep_columns {
            let carrier = Carrier::new(&writer, runtime, Sheet::rows, Vec::new());
            (self.isomorphs(&corpus.with_columns_if(true), runtime, &carrier)?, carrier.finish()?)
        } else if self.from.is_some() {
            (self.isomorphs(&corpus, runtime, &writer.sink(Sheet::encode))?, false)
        } else {
            let (options, alphabet) = (self.options()?, self.input.alphabet.as_ref());
            (generate::run_with(&options, alphabet, runtime, &writer.sink(Sheet::encode))?, false)
        };
        output::close(writer, None, context)?;
        context.console.clear_progress();
        let (made, seed) = (counted(summary.made, "puzzle"), self.input.seed);
        context.console.note(&format!("{made} from seed {seed}; another --seed gives others"));
        Ok(Done::findings(summary.malformed > 0 || has_lost_columns))
    }

    fn isomorphs(
        &self,
        corpus: &Corpus,
        runtime: &Runtime,
        sink: &dyn Sink<Sheet>,
    ) -> Result<Summary> {
        if !self.distinct {
            return generate::isomorphs(corpus, self.count, runtime, sink);
        }
        let distinct = Distinct::new(sink);
        let summary = generate::isomorphs(corpus, self.count, runtime, &distinct)?;
        if let repeats @ 1.. = summary.made - distinct.passed() {
            runtime.tell(Event::Warning(&format!(
                "--distinct left out {}",
                counted(repeats, "repeat")
            )));
        }
        Ok(Summary { made: distinct.passed(), ..summary })
    }

    fn options(&self) -> Result<Options> {
        if self.input.describes_rows() {
            return Err(Error::request(
                "the flags that select or locate rows need --from; to say how many puzzles, use --count",
            ));
        }
        let shape = self.input.size.shape()?.unwrap_or(Shape::NINE);
        let shape = shape.with_rules(self.input.rules()).map_err(Error::Request)?;
        let goal = match self.clues {
            Some(goal) => goal,
            None if self.hard => Goal::Hard { steps: self.steps },
            None => Goal::Minimal,
        };
        let Self { count, symmetry, grade, level, distinct, allow_multiple, .. } = *self;
        Ok(Options {
            shape,
            count,
            seed: self.input.seed,
            goal,
            symmetry,
            grade,
            level,
            distinct,
            allow_multiple,
        })
    }
}
