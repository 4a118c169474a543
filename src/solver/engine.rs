//! A solver that has been started.

use super::external::{Clock, External, Timing};
use super::{Answer, Batch, BatchSolver, Limits, Solver, Stop, Want};
use crate::grid::{GridList, GridMut};

/// A running solver.
pub(crate) enum Engine {
    Single(Box<dyn Solver>),
    Batch(Box<dyn BatchSolver>),
    External(Box<dyn External>),
}

impl Engine {
    pub(crate) fn timing(&self) -> Timing {
        match self {
            Self::Single(_) => Timing::Direct,
            Self::Batch(_) => Timing::Batch,
            Self::External(solver) => solver.timing(),
        }
    }

    /// The solver, if it runs in another process.
    pub(crate) fn process(&mut self) -> Option<&mut dyn External> {
        if let Self::External(solver) = self { Some(&mut **solver) } else { None }
    }

    /// Solves one grid whose givens do not conflict. A panic is that puzzle's crash.
    #[inline]
    pub(crate) fn solve(&mut self, mut grid: GridMut<'_>, limits: &Limits) -> Answer {
        match self {
            Self::Single(solver) => {
                let solve = std::panic::AssertUnwindSafe(|| solver.solve(grid, limits));
                std::panic::catch_unwind(solve).unwrap_or(Answer::stopped(Stop::Crashed))
            }
            Self::Batch(_) | Self::External(_) => {
                let mut list = GridList::with_capacity(grid.shape(), 1);
                list.push(grid.view());
                let answer = self.solve_list(&mut list, limits)[0];
                grid.cells_mut().copy_from_slice(list.get(0).cells());
                answer
            }
        }
    }

    /// Solves grids in place, all in one batch if the solver takes batches.
    pub(crate) fn solve_list(&mut self, grids: &mut GridList, limits: &Limits) -> Vec<Answer> {
        match self {
            Self::Single(_) => grids.iter_mut().map(|grid| self.solve(grid, limits)).collect(),
            Self::Batch(solver) => {
                let batch = solver.solve_one(Batch::new(grids.clone()), limits, Want::Solutions);
                let answers = batch.answers().collect();
                *grids = batch.grids;
                answers
            }
            Self::External(solver) => solver.solve(grids, limits, Clock::EachPuzzle).answers,
        }
    }

    /// Solves any grid: one whose givens conflict never reaches the solver.
    pub(crate) fn solve_checked(&mut self, grid: GridMut<'_>, limits: &Limits) -> Answer {
        if grid.conflict().is_some() { Answer::found(0) } else { self.solve(grid, limits) }
    }
}
