//! Scoring puzzles and predictions that are already in memory.

use super::mark::{Mark, Marker};
use super::samples::{self, Answers};
use super::tally::Totals;
use super::{Options, Summary};
use crate::base::error::{Error, Result};
use crate::base::options::GROUP_BY;
use crate::exec::Runtime;
use crate::grid::{Alphabet, Grid, GridRef, Notation};
use crate::jobs::grouping::Grouping;
use crate::jobs::many::{Found, Grids};

/// One model's answer to one puzzle.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Prediction<'a> {
    /// The model gave no answer.
    Missing,
    /// A grid, a model's text with a grid in its final answer, or a list of those in JSON.
    Text(&'a str),
    /// The cells in reading order, with 0 for a blank. Any that make no grid count as missing.
    Cells(&'a [u8]),
    /// Several answers that were sampled for the puzzle.
    Samples(&'a [Prediction<'a>]),
}

impl Prediction<'_> {
    fn answers(&self, notation: Notation<'_>, puzzle: GridRef<'_>) -> Answers {
        match self {
            Self::Missing => Answers::One(None),
            Self::Text(text) => samples::in_column(text.as_bytes(), notation, puzzle),
            Self::Cells(cells) => Answers::One(Grid::from_cells(notation.shape, cells.to_vec())),
            Self::Samples(all) => {
                Answers::list(all.iter().map(|one| one.answers(notation, puzzle)))
            }
        }
    }
}

/// The predictions of some models, for [`in_memory`].
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Predictions<'a> {
    /// Each model's name, and its prediction for each puzzle.
    pub models: Vec<(String, Vec<Prediction<'a>>)>,
    /// The symbols in which text is written. The default is `1` to `9`, and then letters.
    pub alphabet: Option<Alphabet>,
    /// Also score by `clues` or by `grade`. With `groups`, this is only what the summary calls them.
    pub group_by: Option<String>,
    /// The group of each puzzle.
    pub groups: Option<Vec<String>>,
}

/// As [`run`](super::run), for puzzles and predictions that are in memory.
///
/// ```
/// use ninebench::many::Grids;
/// use ninebench::score::{self, Prediction, Predictions};
/// use ninebench::{Grid, Runtime};
///
/// let puzzle: Grid = "1.....2..3.....4".parse()?;
/// let puzzles = Grids::new(puzzle.shape(), 2, |_, cells| Ok(cells.copy_from_slice(puzzle.cells())));
/// let mut predictions = Predictions::default();
/// let answers = vec![Prediction::Text("It is 1243342143122134."), Prediction::Missing];
/// predictions.models.push(("mine".into(), answers));
/// let summary = score::in_memory(&puzzles, &predictions, &Runtime::default())?;
/// assert_eq!(summary.scores.first.accuracy, Some(0.5));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// If a puzzle cannot be read, there is no model, a list has the wrong length, or on a cancel.
pub fn in_memory(
    puzzles: &Grids<impl Fn(usize, &mut [u8]) -> Result<(), String> + Sync>,
    predictions: &Predictions<'_>,
    runtime: &Runtime,
) -> Result<Summary> {
    predictions.check(puzzles.count)?;
    let Predictions { models, alphabet, group_by, groups } = predictions;
    let (shape, cancel) = (puzzles.shape.classic(), &runtime.cancel);
    let alphabet = &alphabet.clone().unwrap_or_else(|| Alphabet::standard(shape));
    let grouping = group_by.as_deref().map(|name| Grouping::by(name, runtime));
    let marker = Marker { options: &Options::default(), grouping: &grouping, cancel };
    let marked = puzzles.solve(runtime, |Found { row, puzzle, status, solution, .. }, out| {
        let read = |(_, all): &(String, Vec<Prediction<'_>>)| {
            all[row].answers(Notation { shape, alphabet }, puzzle)
        };
        let mut marked =
            marker.mark(puzzle, status, solution, || models.iter().map(read).collect());
        let value = groups.as_ref().map(|groups| groups[row].as_bytes());
        marked.group = grouping.as_ref().map(|grouping| grouping.key_of(value, Some(puzzle)));
        out.push(marked);
    })?;
    let mut totals = Totals::new(models.iter().map(|model| model.0.clone()).collect(), &grouping);
    (1..).zip(&marked).try_for_each(|(line, marked)| totals.add(marked, ("puzzles", line)))?;
    totals.finish(runtime)
}

/// Marks one prediction for each puzzle, as a reward in training needs. Text is in `alphabet`.
///
/// Where a prediction lists several answers, the worst one is marked, so that guessing more often
/// earns nothing. A puzzle that has no solution earns nothing either.
///
/// # Errors
/// If a puzzle cannot be read, the predictions are not as many as the puzzles, or on a cancel.
pub fn mark_each(
    puzzles: &Grids<impl Fn(usize, &mut [u8]) -> Result<(), String> + Sync>,
    predictions: &[Prediction<'_>],
    alphabet: &Alphabet,
    runtime: &Runtime,
) -> Result<Vec<Mark>> {
    let (count, given) = (puzzles.count, predictions.len());
    if given != count {
        return Err(Error::request(format!("there are {count} puzzles and {given} predictions")));
    }
    let marker = Marker { options: &Options::default(), grouping: &None, cancel: &runtime.cancel };
    let notation = Notation { shape: puzzles.shape.classic(), alphabet };
    puzzles.solve(runtime, |Found { row, puzzle, status, solution, .. }, out| {
        let answers = || vec![predictions[row].answers(notation, puzzle)];
        let marks = marker.mark(puzzle, status, solution, answers).models;
        let worst = marks.into_iter().flat_map(|marks| marks.samples).min_by(|a, b| {
            a.correct.cmp(&b.correct).then(a.cell_accuracy.total_cmp(&b.cell_accuracy))
        });
        out.push(worst.unwrap_or_default());
    })
}

impl Predictions<'_> {
    fn check(&self, puzzles: usize) -> Result<()> {
        let lengths = self.models.iter().map(|(name, answers)| (name.as_str(), answers.len()));
        let mut lengths =
            lengths.chain(self.groups.iter().map(|groups| ("the group", groups.len())));
        let is_known = |name: &String| self.groups.is_some() || Grouping::is_computed(name);
        Err(Error::request(match lengths.find(|&(_, rows)| rows != puzzles) {
            Some((name, rows)) => {
                format!("there are {puzzles} puzzles, and {name} has {rows} rows")
            }
            None if self.models.is_empty() => "there is no model to score".into(),
            None if self.group_by.as_ref().is_none_or(is_known) => return Ok(()),
            None => format!("{GROUP_BY} is `clues`, `grade`, or a value for each puzzle"),
        }))
    }
}
