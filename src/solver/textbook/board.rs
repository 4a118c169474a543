//! The board that the textbook solvers search on, at any size.
//!
//! Each of them is one generic function over a [`Board`]. It is compiled once for 9x9, where every
//! loop bound is a constant, and once for the other sizes. A traced search is a further copy, so
//! tracing costs an untraced one nothing.

use std::marker::PhantomData;
use std::ops::ControlFlow::{Break, Continue};

use crate::grid::{GridMut, MAX_CELLS, Rules, Shape};
use crate::solver::search::{Flow, Search};
use crate::solver::{Answer, Limits, Solver};

/// A backtracking algorithm in the form that a textbook would print.
pub(crate) trait Textbook: Send + 'static {
    /// Whether an ordinary puzzle would keep it busy for ever.
    const IS_HOPELESS: bool = false;
    /// Whether it tests validity by scanning, and so has a `checks` counter.
    const SCANS: bool;

    fn run(board: &mut Board<'_, impl Geometry, impl Watcher>) -> Flow;
}

pub(crate) trait Geometry {
    fn shape(&self) -> Shape;

    /// The row, the column and the box of a cell.
    fn units(&self, cell: usize) -> [usize; 3];
}

/// Classic 9x9, known at compile time.
struct Nine;

impl Geometry for Nine {
    fn shape(&self) -> Shape {
        Shape::NINE
    }

    fn units(&self, cell: usize) -> [usize; 3] {
        // A table is quicker than dividing.
        static UNITS: [[u8; 3]; 81] = {
            let (mut units, mut cell) = ([[0; 3]; 81], 0);
            while cell < units.len() {
                let [row, column, in_box] = Shape::NINE.units(cell);
                units[cell] = [row as u8, column as u8, in_box as u8];
                cell += 1;
            }
            units
        };
        UNITS[cell].map(usize::from)
    }
}

/// Any other size, with the units of its rules copied into a table that is quick to look up.
struct AnySize {
    shape: Shape,
    units: [[u8; 3]; MAX_CELLS],
}

impl AnySize {
    fn new(rules: &Rules) -> Self {
        let (shape, mut units) = (rules.shape, [[0; 3]; MAX_CELLS]);
        for (cell, own) in units[..shape.cells()].iter_mut().enumerate() {
            *own = rules.classic_memberships(cell).map(|unit| (unit.group % shape.side()) as u8);
        }
        Self { shape, units }
    }
}

impl Geometry for &AnySize {
    fn shape(&self) -> Shape {
        self.shape
    }

    fn units(&self, cell: usize) -> [usize; 3] {
        self.units[cell].map(usize::from)
    }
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
    geometry: G,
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

    /// The row, the column and the box of a cell.
    pub(super) fn units(&self, cell: usize) -> [usize; 3] {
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
        let (shape, [row, column, _]) = (self.shape(), self.units(cell));
        let side = shape.side();
        let (top, left) = (row - row % shape.box_rows(), column - column % shape.box_columns());
        let holds = |row: usize, column: usize| self.cells[row * side + column] == digit;
        let fits = !(0..side).any(|column| holds(row, column))
            && !(0..side).any(|row| holds(row, column))
            && !(0..shape.box_rows()).any(|down| {
                (0..shape.box_columns()).any(|across| holds(top + down, left + across))
            });
        (self.watcher)(SearchStep::Scan { cell, digit, fits });
        fits
    }

    /// One validity check: scans a full board for a digit that repeats in any unit.
    pub(super) fn scan_whole(&mut self) -> bool {
        self.checks += 1;
        let mut seen = [[0_u32; 32]; 3];
        let fits = self.cells().iter().enumerate().all(|(cell, &digit)| {
            seen.iter_mut().zip(self.units(cell)).all(|(units, unit)| {
                let before = units[unit];
                units[unit] |= 1 << digit;
                units[unit] != before
            })
        });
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
        Self { geometry: AnySize::new(Rules::classic(shape)), algorithm: PhantomData }
    }

    pub(crate) fn trace(
        grid: GridMut<'_>,
        limits: &Limits,
        watcher: &mut dyn FnMut(SearchStep),
    ) -> Answer {
        Self::run(&Self::new(grid.shape()).geometry, grid, limits, watcher)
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
        } else {
            Self::run(&self.geometry, grid, limits, |_| {})
        }
    }
}
