//! Inference before every guess: the fastest way to solve one puzzle.
//!
//! Two searches share the work. [`bands`] is the quick one, for 9x9. It branches on cells alone, so
//! a contradiction that lies in the *places* of some digits can cost it millions of guesses. When
//! it goes too long without a solution, the search restarts in [`weighted`], which learns where
//! the contradictions are. That one also serves every other size.
//!
//! Both assume the classic rules. A puzzle under further rules goes to [`variant`].

mod bands;
mod cells;
mod variant;
mod weighted;

use super::search::Search;
use super::{Answer, Limits, Solver, Vectors};
use crate::grid::{GridMut, Rules, Shape};

/// Unlike the other solvers it accepts conflicting givens, and finds no solution for them.
pub(crate) struct Propagate {
    /// It changes the speed, and no answer or counter.
    vectors: Vectors,
    /// Built when first needed, so the usual 9x9 solve allocates nothing.
    weighted: Option<weighted::Weighted>,
    variant: variant::VariantSearch,
}

impl Propagate {
    pub(super) fn on(vectors: Vectors) -> Self {
        Self { vectors, weighted: None, variant: Default::default() }
    }
}

impl Default for Propagate {
    fn default() -> Self {
        Self::on(Vectors::usual())
    }
}

/// How one attempt at a search ended.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Halt {
    /// It has enough solutions, or met one of the caller's limits.
    Finished,
    /// It went too long without finding a solution.
    Restart,
}

type SearchAttempt = std::ops::ControlFlow<Halt>;

/// Ends an attempt that makes a given number of calls without finding a solution. Each solution
/// adds all the calls made so far, so that a long count is not thrown away.
struct Patience {
    until: u64,
}

impl Patience {
    fn new(search: &Search<'_>, calls: u64) -> Self {
        Self { until: search.calls().saturating_add(calls) }
    }

    #[inline]
    fn descend(&self, search: &mut Search<'_>) -> SearchAttempt {
        if search.calls() >= self.until {
            search.restart();
            return SearchAttempt::Break(Halt::Restart);
        }
        search.descend().map_break(|()| Halt::Finished)
    }

    #[inline]
    fn found(&mut self, search: &mut Search<'_>, keep: impl FnOnce()) -> SearchAttempt {
        self.until = self.until.saturating_add(search.calls());
        search.found(keep).map_break(|()| Halt::Finished)
    }
}

impl Solver for Propagate {
    fn solve(&mut self, grid: GridMut<'_>, limits: &Limits) -> Answer {
        self.solve_keeping(0, grid, limits)
    }
}

impl Propagate {
    /// Leaves the solution with that index in the grid. The search is the same for every index.
    #[inline]
    pub(super) fn solve_keeping(
        &mut self,
        index: u64,
        mut grid: GridMut<'_>,
        limits: &Limits,
    ) -> Answer {
        let shape = grid.shape();
        let mut search = Search::new(limits, if shape == Shape::NINE { 256 } else { 16 });
        search.kept = index;
        if let Some(puzzle) = grid.to_grid9() {
            if self.vectors.run(bands::SolveOnVectors(grid.cells_mut(), &mut search))
                != SearchAttempt::Break(Halt::Restart)
            {
                return search.answer(None);
            }
            // The attempt may have left a solution behind.
            grid.cells_mut().copy_from_slice(puzzle.cells());
        }
        if !shape.is_classic() {
            self.variant.solve(grid, &mut search);
            return search.answer(None);
        }
        self.weighted.take_if(|weighted| weighted.shape() != shape);
        let weighted =
            self.weighted.get_or_insert_with(|| weighted::Weighted::new(Rules::classic(shape)));
        weighted.solve(grid.cells_mut(), &mut search);
        search.answer(None)
    }
}
