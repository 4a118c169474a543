//! The solvers, and the one interface that they share.
//!
//! Implement [`Solver`] and wrap it in an [`Entry`] to race it with [`bench`](crate::bench).

#[macro_use]
mod vector;

mod batch;
mod cage_bounds;
mod dlx;
mod engine;
mod entry;
pub(crate) mod external;
mod grade;
mod interface;
mod kind;
mod listing;
mod parts;
pub(crate) mod practice;
mod propagate;
mod registry;
mod search;
mod sliced;
mod status;
mod textbook;

pub(crate) use batch::{Batch, BatchSolver, BatchSource, SolutionCount, Want};
pub(crate) use engine::Engine;
pub use entry::Entry;
pub(crate) use entry::PLACEMENT_BUDGET;
pub(crate) use external::Timing;
pub(crate) use grade::resistance;
pub use grade::{Candidate, Cell, Grade, Rating, Step, Steps, Technique, explain, grade, rating};
pub(crate) use interface::Doubts;
pub use interface::{Answer, Counters, Limits, Solver, Stop};
pub(crate) use kind::{CallKind, SolverKind, Trace};
pub(crate) use listing::{Difference, difference, solutions};
pub use parts::Part;
pub(crate) use parts::Parts;
pub(crate) use propagate::Propagate;
pub(crate) use registry::unknown_solver;
pub use status::Status;
pub(crate) use textbook::SearchStep;
pub(crate) use vector::Vectors;

use crate::grid::{Grid, Grid9, GridList, Shape};

/// Solves a grid in place, and returns whether it has a solution. If not, it is left unchanged.
///
/// There is no budget. To bound the work on a large grid, use [`Entry::solve`].
///
/// ```
/// let mut grid: ninebench::Grid9 =
///     "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79".parse()?;
/// assert!(ninebench::solve(&mut grid));
/// assert!(grid.to_string().starts_with("534678912"));
/// # Ok::<(), ninebench::ParseError>(())
/// ```
pub fn solve(grid: &mut Grid<impl AsMut<[u8]>>) -> bool {
    Propagate::default().solve(grid.view_mut(), &Limits::default()).solutions > 0
}

/// Counts a grid's solutions, and stops at `limit`. A limit of 2 tests for uniqueness.
///
/// ```
/// use ninebench::{Grid, Shape, count_solutions};
///
/// let empty = Grid::empty(Shape::with_side(4).unwrap());
/// assert_eq!(count_solutions(&empty, u64::MAX), 288);
/// ```
pub fn count_solutions(grid: &Grid<impl AsRef<[u8]>>, limit: u64) -> u64 {
    let limits = Limits::up_to(limit);
    Propagate::default().solve(grid.to_grid().view_mut(), &limits).solutions.min(limit)
}

/// Solves many 9x9 grids in place on this thread with the `sliced` engine, and returns each one's
/// number of solutions, counted up to `limit`. A grid with several solutions may receive any of
/// them, and one with none is left unchanged. No count exceeds `u32::MAX`.
///
/// ```
/// let mut grids = [".".repeat(81).parse()?, format!("11{}", ".".repeat(79)).parse()?].repeat(500);
/// assert_eq!(ninebench::solve_all(&mut grids, 2), [2, 0].repeat(500));
/// # Ok::<(), ninebench::ParseError>(())
/// ```
pub fn solve_all(grids: &mut [Grid9], limit: u64) -> Vec<u64> {
    let mut list = GridList::with_capacity(Shape::NINE, grids.len());
    grids.iter().for_each(|grid| list.push(grid.view()));
    let mut engine = Vectors::best().engine();
    let batch = engine.solve_one(Batch::new(list), &Limits::up_to(limit), Want::Solutions);
    for (grid, solved) in grids.iter_mut().zip(batch.grids.iter()) {
        grid.cells_mut().copy_from_slice(solved.cells());
    }
    batch.counts.iter().map(|count| u64::from(count.solutions).min(limit)).collect()
}

#[cfg(test)]
mod tests;
#[cfg(test)]
mod variant_tests;
