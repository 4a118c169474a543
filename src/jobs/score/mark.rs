//! Marking the predictions of one row.

use xxhash_rust::xxh3::xxh3_64;

use super::Options;
use super::samples::{self, Answers};
use crate::base::cancel::Cancel;
use crate::base::error::Result;
use crate::exec::{Row, RowJob, SolverChoice, Task};
use crate::grid::{Grid, GridRef, Shape};
use crate::input::Column;
use crate::jobs::grouping::Grouping;
use crate::solver::{Entry, Limits, Propagate, Solver, Status, Want};
use crate::stats::Key;

#[derive(Default)]
pub(crate) struct Marked {
    /// One for each model, or none if the puzzle is defective.
    pub(super) models: Vec<Marks>,
    /// A hash of the puzzle, by which rows that repeat it are known.
    pub(super) puzzle: u64,
    /// The cells that were compared with a solution.
    pub(super) blanks: u32,
    pub(super) group: Option<Key>,
}

/// The marks of one model in one row.
pub(super) struct Marks {
    pub(super) samples: Vec<Mark>,
    /// Whether the row gave them as a list, perhaps of only one.
    pub(super) is_list: bool,
}

/// How good one answer is.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Mark {
    /// The grid that was taken as the answer, if there was one.
    pub predicted: Option<Grid>,
    /// Whether that grid keeps the rules and the givens.
    pub correct: bool,
    /// The share of the puzzle's blank cells that it has right, from 0 to 1.
    pub cell_accuracy: f64,
    /// Whether it is the solution of some quite different puzzle.
    pub(super) is_stray: bool,
}

pub(super) struct Marker<'a> {
    pub(super) options: &'a Options,
    pub(super) grouping: &'a Option<Grouping<'a>>,
    pub(super) cancel: &'a Cancel,
}

impl RowJob for Marker<'_> {
    type Output = Marked;

    fn solver(&self, shape: Shape) -> Result<Option<SolverChoice>> {
        let Options { max_calls, timeout, .. } = *self.options;
        let entry = Entry::best_for(shape, max_calls)?;
        let limits = entry.limits(shape, max_calls, timeout, 2);
        Ok(Some(SolverChoice { entry, limits, want: Want::Solutions }))
    }

    fn value(&self, Task { row, status }: Task<'_>) -> Marked {
        let marked = match row.puzzle().ok().zip(status) {
            Some((puzzle, status)) => {
                self.mark(puzzle, status, row.solved(), || self.answers(row, puzzle))
            }
            None => Marked::default(),
        };
        Marked { group: self.grouping.as_ref().map(|grouping| grouping.key(row)), ..marked }
    }

    fn is_cancelled(&self) -> bool {
        self.cancel.is_cancelled()
    }
}

impl Marker<'_> {
    /// `solved` is the solution that the search found. A defective puzzle gets no marks.
    pub(super) fn mark(
        &self,
        puzzle: GridRef<'_>,
        status: Status,
        solved: Option<GridRef<'_>>,
        answers: impl FnOnce() -> Vec<Answers>,
    ) -> Marked {
        let solution = match status {
            Status::Unique => solved.map(|grid| grid.to_grid()),
            Status::Multiple => self.first_solution(puzzle),
            Status::Undecided => None,
            _ => return Marked::default(),
        };
        let blanks = solution.as_ref().map_or(0, |_| puzzle.cells().len() - puzzle.clues()) as u32;
        let mark = |predicted: Option<Grid>| {
            let Some(grid) = &predicted else { return Mark::default() };
            let correct = grid.check_solves(&puzzle).is_ok();
            let cell_accuracy = match &solution {
                _ if correct => 1.0,
                Some(solution) => right_cells(puzzle, grid, solution) / f64::from(blanks.max(1)),
                None => 0.0,
            };
            let is_stray =
                2 * grid.givens_kept(puzzle) < puzzle.clues() && grid.check_solves(grid).is_ok();
            Mark { predicted, correct, cell_accuracy, is_stray }
        };
        let marks = |answers: Answers| Marks {
            is_list: matches!(answers, Answers::List(_)),
            samples: answers.into_samples().into_iter().map(mark).collect(),
        };
        let models = answers().into_iter().map(marks).collect();
        Marked { models, puzzle: xxh3_64(puzzle.stored()), blanks, group: None }
    }

    fn answers(&self, row: Row<'_, ()>, puzzle: GridRef<'_>) -> Vec<Answers> {
        if self.options.file.is_some() {
            return vec![samples::in_second_file(row, puzzle)];
        }
        let (columns, notation) = (row.typed_columns(), row.layout().notation());
        let read = |name: &String| {
            samples::in_column(&Column::find(&columns, name).unwrap_or_default(), notation, puzzle)
        };
        self.options.columns.iter().map(read).collect()
    }

    /// The batch solver's choice among several would change from run to run.
    fn first_solution(&self, puzzle: GridRef<'_>) -> Option<Grid> {
        let budget =
            Limits::for_propagate(puzzle.shape(), self.options.max_calls, self.options.timeout);
        let (mut grid, limits) =
            (puzzle.to_grid(), Limits { solutions: 1, cancel: self.cancel.clone(), ..budget });
        (Propagate::default().solve(grid.view_mut(), &limits).solutions > 0).then_some(grid)
    }
}

fn right_cells(puzzle: GridRef<'_>, prediction: &Grid, solution: &Grid) -> f64 {
    let cells = puzzle.cells().iter().zip(prediction.cells()).zip(solution.cells());
    cells.filter(|&((&given, predicted), right)| given == 0 && predicted == right).count() as f64
}
