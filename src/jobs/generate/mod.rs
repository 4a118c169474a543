//! Making seeded puzzles. Puzzle `n` depends only on the seed and on `n`, never on the threads.
//!
//! ```
//! use ninebench::generate::{self, Goal, Options};
//! use ninebench::Runtime;
//!
//! let mut options = Options::default();
//! (options.count, options.goal) = (3, Goal::Clues(30));
//! let mut puzzles = Vec::new();
//! generate::for_each(&options, &Runtime::default(), |made| puzzles.push(made.puzzle.to_grid()))?;
//! assert_eq!(puzzles.len(), 3);
//! assert!(puzzles.iter().all(|puzzle| ninebench::count_solutions(puzzle, 2) == 1));
//! # Ok::<(), ninebench::Error>(())
//! ```

mod climb;
mod distinct;
mod generated;
mod isomorphs;
mod level;
mod maker;
mod symmetry;

use std::cmp::Ordering;
use std::sync::Once;
use std::time::{Duration, Instant};

pub(crate) use distinct::Distinct;
pub use generated::Generated;
pub(crate) use generated::{COLUMNS, Sheet};
pub(crate) use isomorphs::isomorphs;
pub use isomorphs::{for_each_isomorph, isomorph, try_for_each_isomorph};
pub use level::Level;
pub(crate) use maker::Maker;
pub use symmetry::Symmetry;

use self::maker::Made;
use crate::base::cancel::Cancel;
use crate::base::error::{Error, Result};
use crate::base::options::{ALLOW_MULTIPLE, CLUES, GRADE, HARD, LEVEL, RULES};
use crate::base::random::Random;
use crate::exec::{self, Delivery, Event, Pipeline, Runtime, Sink};
use crate::grid::{Alphabet, Shape};
use crate::solver::Grade;

pub(crate) const USUAL_STEPS: u32 = 20_000;
/// A grade is given up after so many searches for one 9x9 puzzle: about 100,000 minimal ones.
const PATIENCE: u64 = 8_000_000;
/// After so long with no puzzle of the wanted grade, the user hears of a quicker way.
const LONG_WAIT: Duration = Duration::from_secs(3);
/// So many repeats in a row show that hardly any new puzzle is left.
const MOST_REPEATS: u64 = 20_000;

/// What puzzles to make. The default is one minimal 9x9.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Options {
    /// Their size, and any rules that are the same for all puzzles, such as `diagonal`.
    pub shape: Shape,
    /// How many, or in a sweep how many with each number of clues.
    pub count: u64,
    /// The same options and seed give the same puzzles, in every release.
    pub seed: u64,
    /// Which clues they keep.
    pub goal: Goal,
    /// The symmetry of their pattern of clues.
    pub symmetry: Symmetry,
    /// Draw each puzzle again until it has this grade. Random puzzles are almost never `beyond`, so
    /// at 9x9 that grade turns [`Goal::Minimal`] into [`Goal::HARD`].
    pub grade: Option<Grade>,
    /// Dig each puzzle towards this level. Without a number of clues, the easier levels keep more.
    pub level: Option<Level>,
    /// Pass over any puzzle that this run has already made. It takes 20 to 40 bytes for each.
    pub distinct: bool,
    /// Blank cells at random, whatever the number of solutions. The goal must be a number of clues.
    pub allow_multiple: bool,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            shape: Shape::NINE,
            count: 1,
            seed: 0,
            goal: Goal::Minimal,
            symmetry: Symmetry::None,
            grade: None,
            level: None,
            distinct: false,
            allow_multiple: false,
        }
    }
}

/// Which clues a puzzle keeps. It has one solution, unless [`Options::allow_multiple`] is set.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Goal {
    /// No clue, or symmetric set of clues, can go. Above 9x9, those stay that are too slow to check.
    Minimal,
    /// Exactly so many.
    Clues(usize),
    /// Each number of clues in turn. No puzzle is related to one with another number, so they are
    /// not those of [`Goal::Clues`].
    Sweep {
        /// The first number.
        fewest: usize,
        /// The last.
        most: usize,
    },
    /// Minimal, and changed step by step towards needing many guesses. For 9x9 only.
    Hard {
        /// The steps of each climb.
        steps: u32,
    },
}

impl Goal {
    /// The climb that the command makes.
    pub const HARD: Self = Self::Hard { steps: USUAL_STEPS };
}

impl Options {
    fn implied_goal(&self) -> Goal {
        match (self.goal, self.grade, self.shape) {
            (Goal::Minimal, Some(Grade::Beyond), Shape::NINE) => Goal::HARD,
            (goal, ..) => goal,
        }
    }

    /// The options for each number of clues in a sweep, or else just these, each with the number of
    /// its first random stream.
    fn stages(&self) -> Result<Vec<(Self, u64)>> {
        let with = |goal| Self { goal, ..self.clone() };
        match self.goal {
            Goal::Sweep { fewest, most } if fewest > most => Err(Error::request(format!(
                "a sweep starts with the fewest clues, as in {most}-{fewest}"
            ))),
            Goal::Sweep { fewest, most } => {
                // One number too many is enough for the check to refuse.
                let numbers = (fewest..=most).take(self.shape.cells() + 2);
                Ok(numbers.map(|clues| (with(Goal::Clues(clues)), (clues as u64) << 48)).collect())
            }
            _ => Ok(vec![(with(self.implied_goal()), 0)]),
        }
    }

    fn check(&self, alphabet: &Alphabet) -> Result<()> {
        let shape = self.shape;
        if !alphabet.fits(shape) {
            return Err(Error::request(format!("the alphabet {alphabet} does not fit {shape}")));
        }
        // Proved by exhaustive search for the small sizes. For any size, two digits that are both
        // missing could be exchanged.
        let fewest = match shape.side() {
            side if !shape.is_classic() => side - 1,
            4 => 4,
            6 => 8,
            9 => 17,
            side => side - 1,
        };
        let has_rival =
            self.grade.is_some() || self.allow_multiple || matches!(self.goal, Goal::Hard { .. });
        let has_difficulty =
            self.grade.is_some() || self.level.is_some() || matches!(self.goal, Goal::Hard { .. });
        let refusal = match self.goal {
            _ if shape.rules().is_per_puzzle() => {
                "jigsaw, Killer and pencilmark puzzles cannot be generated; the other rules can"
                    .into()
            }
            _ if has_difficulty && !shape.is_classic() => {
                format!(
                    "{GRADE}, {LEVEL} and {HARD} know only classic rules, so they cannot be used with {RULES}"
                )
            }
            _ if self.level.is_some() && has_rival => {
                format!("{LEVEL} cannot be used with {GRADE}, {HARD} or {ALLOW_MULTIPLE}")
            }
            Goal::Minimal | Goal::Hard { .. } if self.allow_multiple => {
                format!("{ALLOW_MULTIPLE} needs {CLUES}, since it could blank every cell")
            }
            _ if self.allow_multiple && self.grade.is_some() => {
                format!(
                    "only a puzzle with one solution has a grade, so leave out {ALLOW_MULTIPLE}"
                )
            }
            Goal::Hard { .. } if shape != Shape::NINE => format!("{HARD} makes 9x9 puzzles only"),
            Goal::Hard { .. } if self.grade.is_some_and(|grade| grade < Grade::Trial) => {
                format!("{HARD} climbs past that grade; leave one of them out")
            }
            Goal::Clues(clues) if clues < fewest && !self.allow_multiple => {
                format!(
                    "no {shape} puzzle with fewer than {fewest} clues has a unique solution; to accept several, add {ALLOW_MULTIPLE}"
                )
            }
            Goal::Clues(clues) if clues > shape.cells() => {
                format!("a {shape} grid has only {} cells", shape.cells())
            }
            Goal::Clues(clues) if !self.symmetry.allows(shape, clues) => {
                format!("no {shape} pattern with that symmetry has exactly {clues} clues")
            }
            Goal::Minimal | Goal::Clues(_)
                if self.grade == Some(Grade::Beyond) && shape.side() <= 9 =>
            {
                format!("random puzzles of this size are almost never `beyond`; at 9x9, use {HARD}")
            }
            _ => return Ok(()),
        };
        Err(Error::Request(refusal))
    }

    /// Puzzle `number` of the seed. It calls `is_slow` while it has been drawing for a long time.
    fn make(&self, number: u64, cancel: &Cancel, is_slow: &dyn Fn()) -> Result<Made> {
        // Each level has streams of its own. Otherwise a medium puzzle would be the easy one of
        // the same seed, less a few clues.
        let stream = number ^ self.level.map_or(0, |level| (level as u64 + 1) << 60);
        let random = Random::new(self.seed, stream);
        let mut maker = Maker::new(self.shape, self.symmetry, random, cancel.clone());
        if let Some(level) = self.level {
            let clues = if let Goal::Clues(clues) = self.goal { Some(clues) } else { None };
            return level.make(&mut maker, clues);
        }
        let is_beyond = self.grade == Some(Grade::Beyond);
        let patience = match self.shape {
            Shape::NINE if is_beyond => 20 * PATIENCE,
            Shape::NINE => PATIENCE,
            // A search is far slower, or there is far less to find.
            _ => PATIENCE / 20,
        };
        let (mut attempts, mut too_hard, started) = (0, 0, Instant::now());
        loop {
            attempts += 1;
            let made = match self.goal {
                Goal::Minimal => maker.minimal(),
                Goal::Clues(clues) if self.allow_multiple => maker.blanked_to(clues),
                Goal::Clues(clues) => maker.with_clues(clues),
                Goal::Sweep { .. } => unreachable!("a sweep is split into stages"),
                Goal::Hard { steps } if is_beyond => climb::beyond(&mut maker, steps),
                Goal::Hard { steps } => climb::hard(&mut maker, steps),
            }?;
            let Some(grade) = self.grade else { return Ok(made) };
            match grade.compare_puzzle(made.puzzle.view()) {
                Ordering::Equal => return Ok(made),
                order => too_hard += u64::from(order.is_gt()),
            }
            if maker.searches > patience {
                let cause = match 2 * too_hard > attempts {
                    true => format!("most were harder, so ask for more clues with {CLUES}"),
                    false => {
                        "most were easier, and a hard grade needs few clues and a large grid".into()
                    }
                };
                return Err(Error::request(format!(
                    "found no puzzle of the grade {grade} in {attempts} attempts; {cause}. Or use {LEVEL} instead of {GRADE}"
                )));
            }
            if !is_beyond && started.elapsed() > LONG_WAIT {
                is_slow();
            }
        }
    }
}

/// How many puzzles were made.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Summary {
    /// The puzzles or isomorphs.
    pub made: u64,
    /// The rows of a corpus that were malformed, and so have no isomorphs.
    pub malformed: u64,
    /// Whether the job was cancelled, so that only the first were made.
    pub partial: bool,
}

/// Shows `each` every puzzle, in order. To stop early, cancel the runtime.
///
/// # Errors
/// If no such puzzle can exist or could be found.
pub fn for_each(
    options: &Options,
    runtime: &Runtime,
    mut each: impl FnMut(Generated<'_>) + Send,
) -> Result<Summary> {
    try_for_each(options, runtime, |made| {
        each(made);
        Ok(())
    })
}

/// As [`for_each`], but the first error from `each` stops the job, and is returned.
///
/// # Errors
/// That error, or else as [`for_each`].
pub fn try_for_each<E: From<Error> + Send>(
    options: &Options,
    runtime: &Runtime,
    each: impl FnMut(Generated<'_>) -> Result<(), E> + Send,
) -> Result<Summary, E> {
    Sheet::try_each(each, |sink| run_with(options, None, runtime, sink))
}

pub(crate) fn run_with(
    options: &Options,
    alphabet: Option<&Alphabet>,
    runtime: &Runtime,
    sink: &dyn Sink<Sheet>,
) -> Result<Summary> {
    let alphabet = &alphabet.cloned().unwrap_or_else(|| Alphabet::standard(options.shape));
    let stages = options.stages()?;
    stages.iter().try_for_each(|(stage, _)| stage.check(alphabet))?;
    let pipeline = Pipeline::new(runtime)?.with_window(4096);
    let (total, mut made) = (Some(options.count.saturating_mul(stages.len() as u64)), 0);
    let advice = format!(
        "random puzzles of this size seldom have that grade, so this may take very long. \
         {LEVEL} easy, medium, hard or expert digs towards a difficulty instead, and is quick."
    );
    let once = Once::new();
    let is_slow = || once.call_once(|| runtime.tell(Event::Warning(&advice)));
    for (stage, first) in &stages {
        let progress = |done| runtime.tell(Event::Progress { done: made + done, total });
        made += make_all((stage, *first), alphabet, &pipeline, sink, progress, is_slow)?;
    }
    Ok(Summary { made, malformed: 0, partial: runtime.cancel.is_cancelled() })
}

/// Makes the puzzles of one goal, from the random stream numbered `first`, and returns how many.
fn make_all(
    (options, first): (&Options, u64),
    alphabet: &Alphabet,
    pipeline: &Pipeline,
    sink: &dyn Sink<Sheet>,
    progress: impl Fn(u64) + Sync,
    is_slow: impl Fn() + Sync,
) -> Result<u64> {
    let distinct = options.distinct.then(|| Distinct::new(sink));
    let sink = distinct.as_ref().map_or(sink, |distinct| distinct);
    let make = |number: u64| {
        let Made { puzzle, solution } = options.make(number, &pipeline.cancel, &is_slow)?;
        let mut sheet = Sheet::new(options.shape, alphabet, 1);
        sheet.push(Generated { puzzle: puzzle.view(), solution: Some(solution.view()) });
        Ok(exec::prepare(&[sink], sheet))
    };
    let (mut drawn, mut done) = (first, 0);
    progress(done);
    // Repeats leave a shortfall, which the next numbers make up.
    while done < options.count && !pipeline.cancel.is_cancelled() {
        let mut numbers = drawn..drawn.saturating_add(options.count - done);
        drawn = numbers.end;
        let deliver = |prepared: Result<Vec<Delivery<'_>>>| {
            exec::deliver(prepared?)?;
            done = distinct.as_ref().map_or(done + 1, Distinct::passed);
            progress(done);
            if distinct.as_ref().is_some_and(|distinct| distinct.repeats_in_a_row() >= MOST_REPEATS)
            {
                return Err(Error::request(format!(
                    "found only {done} distinct puzzles of this kind; ask for fewer"
                )));
            }
            Ok(())
        };
        match pipeline.map(|| Ok(numbers.next()), make, deliver) {
            Ok(()) | Err(Error::Interrupted) => {}
            Err(error) => return Err(error),
        }
    }
    Ok(done)
}
