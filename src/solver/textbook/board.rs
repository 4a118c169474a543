//! The board that the textbook solvers search on, at any size.
//!
//! Each of them is one generic function over a [`Board`]. It is compiled once for 9x9, where every
//! loop bound is a constant, once for the other sizes, and once for puzzles under further rules. A
//! traced search is a further copy, so tracing costs an untraced one nothing.

use std::marker::PhantomData;
use std::ops::ControlFlow::{Break, Continue};

pub(super) use super::geometry::Geometry;
use super::geometry::{AnySize, Nine, Variant};
use crate::grid::{GridMut, MAX_CELLS, Rules, Shape};
use crate::solver::search::{Flow, Search};
use crate::solver::{Answer, Limits, Solver, cage_bounds};

/// A backtracking algorithm in the form that a textbook would print.
pub(crate) trait Textbook: Send + 'static {
    /// Whether an ordinary puzzle would keep it busy for ever.
    const IS_HOPELESS: bool = false;
    /// Whether it tests validity by scanning, and so has a `checks` counter.
    const SCANS: bool;

    fn run(board: &mut Board<'_, impl Geometry, impl Watcher>) -> Flow;
}

/// One move of a search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum SearchStep {
    Choose {
        cell: usize,
        digit: u8,
    },
    Undo {
        cell: usize,
        digit: u8,
    },
    /// It has picked the cell to fill next.
    Visit {
        cell: usize,
    },
    /// A validity check of one digit, or of a full board.
    Scan {
        cell: usize,
        digit: u8,
        fits: bool,
    },
    ScanAll {
        fits: bool,
    },
    /// Inference has removed a candidate that no placed digit rules out.
    Strike {
        cell: usize,
        digit: u8,
    },
    /// Inference has found an empty cell with no candidate.
    WipeOut {
        cell: usize,
    },
    /// Every placement has been undone, and the search starts again.
    Restart,
}

pub(crate) trait Watcher: FnMut(SearchStep) {}

impl<F: FnMut(SearchStep)> Watcher for F {}

pub(crate) struct Board<'a, G, W> {
    pub(super) geometry: G,
    cells: [u8; MAX_CELLS],
    checks: u64,
    search: Search<'a>,
    watcher: W,
    /// The caller's grid, which receives the first solution and is otherwise left alone.
    solution: GridMut<'a>,
}

impl<G: Geometry, W: Watcher> Board<'_, G, W> {
    pub(super) fn shape(&self) -> Shape {
        self.geometry.shape()
    }

    /// The row, the column and the box of a cell, and any other groups that it is in.
    pub(super) fn units(&self, cell: usize) -> G::Units {
        self.geometry.units(cell)
    }

    pub(super) fn cells(&self) -> &[u8] {
        &self.cells[..self.shape().cells()]
    }

    /// The digits in ascending order.
    pub(super) fn digits(&self) -> std::ops::Range<u8> {
        1..self.shape().side() as u8 + 1
    }

    /// The first empty cell at or after `start`, in reading order.
    #[inline]
    pub(super) fn empty_cell_from(&mut self, start: usize) -> Option<usize> {
        let cell = (start..self.shape().cells()).find(|&cell| self.cells[cell] == 0);
        cell.inspect(|&cell| self.visit(cell))
    }

    #[inline]
    pub(super) fn visit(&mut self, cell: usize) {
        (self.watcher)(SearchStep::Visit { cell });
    }

    /// One validity check: scans the row, the column and the box of an empty cell for `digit`.
    #[inline]
    pub(super) fn scan_allows(&mut self, cell: usize, digit: u8) -> bool {
        self.checks += 1;
        let fits = self.geometry.allows(&self.cells, cell, digit);
        (self.watcher)(SearchStep::Scan { cell, digit, fits });
        fits
    }

    /// One validity check: scans a full board for a digit that repeats in any unit.
    pub(super) fn scan_whole(&mut self) -> bool {
        self.checks += 1;
        let fits = self.geometry.is_solved_by(self.cells());
        (self.watcher)(SearchStep::ScanAll { fits });
        fits
    }

    /// Places a digit, or breaks if the budget has run out.
    #[inline]
    pub(super) fn choose(&mut self, cell: usize, digit: u8) -> Flow {
        self.search.descend()?;
        self.cells[cell] = digit;
        (self.watcher)(SearchStep::Choose { cell, digit });
        Continue(())
    }

    #[inline]
    pub(super) fn undo(&mut self, cell: usize) {
        self.search.ascend();
        let digit = std::mem::take(&mut self.cells[cell]);
        (self.watcher)(SearchStep::Undo { cell, digit });
    }

    /// Reports the full board as a solution, and breaks if no more are wanted.
    pub(super) fn solved(&mut self) -> Flow {
        let cells = &self.cells[..self.geometry.shape().cells()];
        self.search.found(|| self.solution.cells_mut().copy_from_slice(cells))
    }
}

/// A [`Textbook`] algorithm as a [`Solver`] for one shape.
pub(crate) struct Runner<T> {
    geometry: AnySize,
    algorithm: PhantomData<T>,
}

impl<T: Textbook> Runner<T> {
    pub(crate) fn new(shape: Shape) -> Self {
        Self { geometry: AnySize::new(Rules::classic(shape.classic())), algorithm: PhantomData }
    }

    pub(crate) fn trace(
        grid: GridMut<'_>,
        limits: &Limits,
        watcher: &mut dyn FnMut(SearchStep),
    ) -> Answer {
        match grid.is_classic() {
            true => Self::run(&Self::new(grid.shape()).geometry, grid, limits, watcher),
            false => Self::run_variant(grid, limits, watcher),
        }
    }

    fn run_variant(grid: GridMut<'_>, limits: &Limits, watcher: impl Watcher) -> Answer {
        let (rules, pencilmarks) = (Rules::of(grid.view()), Vec::from_iter(grid.pencilmarks()));
        if cage_bounds::is_hopeless(&rules, grid.view()) {
            return Search::new(limits, 1).answer(T::SCANS.then_some(0));
        }
        Self::run(Variant { rules: &rules, pencilmarks: &pencilmarks }, grid, limits, watcher)
    }

    fn run(
        geometry: impl Geometry,
        mut grid: GridMut<'_>,
        limits: &Limits,
        watcher: impl Watcher,
    ) -> Answer {
        let (mut cells, count) = ([0; MAX_CELLS], geometry.shape().cells());
        cells[..count].copy_from_slice(grid.cells());
        // A call of `mrv-scan` scans every cell, so larger boards look at the clock more often.
        let search = Search::new(limits, if count <= 81 { 512 } else { 16 });
        let solution = grid.view_mut();
        let mut board = Board { geometry, cells, checks: 0, search, watcher, solution };
        let (Continue(()) | Break(())) = T::run(&mut board);
        board.search.answer(T::SCANS.then_some(board.checks))
    }
}

impl<T: Textbook> Solver for Runner<T> {
    fn solve(&mut self, grid: GridMut<'_>, limits: &Limits) -> Answer {
        if grid.shape() == Shape::NINE {
            Self::run(Nine, grid, limits, |_| {})
        } else if grid.is_classic() {
            Self::run(&self.geometry, grid, limits, |_| {})
        } else {
            Self::run_variant(grid, limits, |_| {})
        }
    }
}
