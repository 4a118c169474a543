//! The recursive search that the parts are plugged into.

use std::borrow::Cow;
use std::ops::ControlFlow::{Break, Continue};

use xxhash_rust::xxh3::xxh3_64;

use super::candidates::{Candidates, Removal};
use super::cell_order::CellOrder;
use super::inference::{Inference, WipeOut};
use super::{Part, Parts, digit_order, restarts};
use crate::base::random::Random;
use crate::grid::{GridMut, Rules, Shape};
use crate::solver::search::{Flow, Search};
use crate::solver::{Answer, Limits, SearchStep, Solver};

/// The calls between looks at the clock. At 25x25 they take about a millisecond.
const STRIDE: u64 = 256;

/// A solver made of parts, for grids of one shape.
pub(crate) struct Assembled {
    parts: Parts,
    seed: u64,
    board: Candidates,
}

struct Backtracking<'a, W> {
    board: &'a mut Candidates,
    cell_order: CellOrder,
    is_least_constraining: bool,
    inference: Inference,
    random: Option<Random>,
    /// The count of calls at which this try ends.
    cutoff: u64,
    search: Search<'a>,
    watcher: W,
    /// The caller's grid, which receives the first solution.
    solution: GridMut<'a>,
}

impl<W: FnMut(SearchStep)> Backtracking<'_, W> {
    /// Fills the rest of the board. `depth` is the number of placements in force.
    fn fill(&mut self, depth: usize) -> Flow {
        let Some(cell) = self.cell_order.next(self.board, depth, self.random.as_mut()) else {
            // Another try would only find this solution again, so this one runs to its end.
            self.cutoff = u64::MAX;
            return self
                .search
                .found(|| self.solution.cells_mut().copy_from_slice(&self.board.cells));
        };
        (self.watcher)(SearchStep::Visit { cell });
        let mut untried = self.board.of(cell);
        while untried != 0 && !self.is_cut_off() {
            let digit = digit_order::pick(
                untried,
                (self.board, cell),
                self.is_least_constraining,
                self.random.as_mut(),
            );
            untried ^= 1 << digit;
            self.search.descend()?;
            (self.watcher)(SearchStep::Choose { cell, digit });
            let mark = self.board.place(cell, digit);
            if self.infer(|inference, board| inference.since(board, mark)) {
                self.cell_order.update(self.board, cell, -1);
                self.fill(depth + 1)?;
                self.cell_order.update(self.board, cell, 1);
            }
            self.board.undo(cell, mark);
            self.search.ascend();
            (self.watcher)(SearchStep::Undo { cell, digit });
        }
        Continue(())
    }

    /// Draws the inferences, shows them to the watcher, and returns whether there is still hope.
    #[inline]
    fn infer(
        &mut self,
        draw: impl FnOnce(Inference, &mut Candidates) -> Result<(), WipeOut>,
    ) -> bool {
        let known = self.board.trail.len();
        let result = draw(self.inference, self.board);
        for &Removal { cell, digit } in &self.board.trail[known..] {
            (self.watcher)(SearchStep::Strike { cell: cell.into(), digit });
        }
        result.map_err(|WipeOut(cell)| (self.watcher)(SearchStep::WipeOut { cell })).is_ok()
    }

    fn is_cut_off(&self) -> bool {
        self.search.calls() >= self.cutoff
    }

    /// Makes tries of those lengths, until one ends by itself.
    fn run(&mut self, tries: impl Iterator<Item = u64>) -> Flow {
        if !self.infer(Inference::at_start) {
            return Continue(());
        }
        for calls in tries {
            self.cutoff = self.search.calls().saturating_add(calls);
            self.fill(0)?;
            if !self.is_cut_off() {
                break;
            }
            (self.watcher)(SearchStep::Restart);
        }
        Continue(())
    }
}

impl Assembled {
    pub(crate) fn new(parts: Parts, seed: u64, shape: Shape) -> Self {
        Self { parts, seed, board: Candidates::new(Cow::Borrowed(Rules::fixed(shape))) }
    }

    /// Solves a grid, and shows `watcher` every step.
    pub(crate) fn watched(
        &mut self,
        mut grid: GridMut<'_>,
        limits: &Limits,
        watcher: impl FnMut(SearchStep),
    ) -> Answer {
        let (parts, cells) = (self.parts, grid.cells().len());
        if !self.board.load(grid.view()) {
            return Search::new(limits, STRIDE).answer(None);
        }
        let mut backtracking = Backtracking {
            cell_order: CellOrder::new(parts, &self.board),
            board: &mut self.board,
            is_least_constraining: parts.has(Part::Lcv),
            inference: Inference::of(parts),
            // Each puzzle has a stream of its own, so no thread or other puzzle affects its counters.
            random: parts.has(Part::Random).then(|| Random::new(self.seed, xxh3_64(grid.stored()))),
            cutoff: u64::MAX,
            search: Search::new(limits, STRIDE),
            watcher,
            solution: grid.view_mut(),
        };
        let length = |calls| if parts.has(Part::Restarts) { calls } else { u64::MAX };
        let (Continue(()) | Break(())) = backtracking.run(restarts::schedule(cells).map(length));
        backtracking.search.answer(None)
    }
}

impl Solver for Assembled {
    fn solve(&mut self, grid: GridMut<'_>, limits: &Limits) -> Answer {
        self.watched(grid, limits, |_| {})
    }
}
