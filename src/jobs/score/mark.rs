//! Marking the predictions of one row.

use super::{Options, answer};
use crate::base::cancel::Cancel;
use crate::base::error::Result;
use crate::exec::{Row, RowJob, SolverChoice, Task};
use crate::grid::{Grid, GridRef, Shape};
use crate::input::Column;
use crate::jobs::grouping::Grouping;
use crate::solver::{Entry, Limits, Propagate, Solver, Status, Want};
use crate::stats::Key;

#[derive(Default)]
pub(super) struct Marked {
    /// One for each model, or none if the puzzle is defective.
    pub(super) marks: Vec<Scored>,
    /// The cells that were compared with a solution.
    pub(super) blanks: u64,
    pub(super) group: Option<Key>,
}

#[derive(Clone, Copy)]
pub(super) struct Scored {
    pub(super) is_correct: bool,
    pub(super) is_missing: bool,
    /// Whether it is the solution of some quite different puzzle.
    pub(super) is_stray: bool,
    pub(super) right_cells: u64,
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
                self.mark(puzzle, status, row.solved(), || self.predictions(row, puzzle))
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
        predictions: impl FnOnce() -> Vec<Option<Grid>>,
    ) -> Marked {
        let solution = match status {
            Status::Unique => solved.map(|grid| grid.to_grid()),
            Status::Multiple => self.first_solution(puzzle),
            Status::Undecided => None,
            _ => return Marked::default(),
        };
        let blanks = solution.as_ref().map_or(0, |_| puzzle.cells().len() - puzzle.clues()) as u64;
        let mark = |prediction: Option<Grid>| {
            let is_correct =
                prediction.as_ref().is_some_and(|grid| grid.check_solves(&puzzle).is_ok());
            let right_cells = match (&prediction, &solution) {
                _ if is_correct => blanks,
                (Some(prediction), Some(solution)) => right_cells(puzzle, prediction, solution),
                _ => 0,
            };
            let is_stray = prediction.as_ref().is_some_and(|grid| {
                2 * grid.givens_kept(puzzle) < puzzle.clues() && grid.check_solves(grid).is_ok()
            });
            Scored { is_correct, is_missing: prediction.is_none(), is_stray, right_cells }
        };
        Marked { marks: predictions().into_iter().map(mark).collect(), blanks, group: None }
    }

    fn predictions(&self, row: Row<'_, ()>, puzzle: GridRef<'_>) -> Vec<Option<Grid>> {
        if self.options.file.is_some() {
            return vec![answer::in_second_file(row, puzzle)];
        }
        let (columns, notation) = (row.typed_columns(), row.layout().notation());
        let read =
            |name: &String| answer::in_text(&Column::find(&columns, name)?, notation, puzzle);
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

fn right_cells(puzzle: GridRef<'_>, prediction: &Grid, solution: &Grid) -> u64 {
    let cells = puzzle.cells().iter().zip(prediction.cells()).zip(solution.cells());
    cells.filter(|&((&given, predicted), right)| given == 0 && predicted == right).count() as u64
}
