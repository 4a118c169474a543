//! A solver with its name and its properties, ready to be started on any worker.

use std::fmt;
use std::sync::Arc;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::external::{Clock, External};
use super::{Answer, Batch, BatchSolver, Limits, Solver, Step, Want};
use crate::error::{Error, Result};
use crate::grid::{Grid, GridList, GridMut, Shape};

/// The default budget of `bench`, and of a search without inference that might never end.
pub(crate) const PLACEMENT_BUDGET: u64 = 10_000_000;
/// The default budget of `propagate` above 9x9: a few seconds at 25x25.
const GUESS_BUDGET: u64 = 250_000;

/// What a solver's `calls` counter counts. Counts compare only within one kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum CallKind {
    /// One, plus one for each digit placed by the search.
    Placements,
    /// One, plus one for each guess made after inference has stalled.
    Branches,
    /// Whatever the solver's author chose, if anything.
    Own,
    Uncounted,
}

/// Whose clock times a solver.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Timing {
    /// Ours, around the call.
    Direct,
    /// Ours, around the call, in the process that hosts a plug-in.
    Hosted,
    /// The solver's own.
    SelfReported,
    /// Ours, from writing the puzzle to reading the answer.
    RoundTrip,
    /// Ours, around whole batches only.
    Batch,
}

/// A running solver.
pub(crate) enum Engine {
    Single(Box<dyn Solver>),
    Batch(Box<dyn BatchSolver>),
    External(Box<dyn External>),
}

/// Starts a solver for a shape. It also says how the solver turned out to be timed.
type Start = dyn Fn(Shape, &Limits) -> Result<(Engine, Timing)> + Send + Sync;
type Trace = fn(GridMut<'_>, &Limits, &mut dyn FnMut(Step)) -> Answer;

/// A named solver: one of ninebench's, or your own.
///
/// ```
/// use ninebench::solver::{Entry, Limits};
///
/// let mut grid: ninebench::Grid = "1... ..2. .3.. ...4".parse()?;
/// let answer = Entry::named("naive")?.solve(&mut grid, &Limits::default())?;
/// assert_eq!(grid.to_string(), "1243342143122134");
/// assert!(answer.counters.calls > Some(12));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Entry {
    pub(crate) name: String,
    pub(crate) about: String,
    pub(crate) calls: CallKind,
    pub(crate) is_built_in: bool,
    pub(crate) is_batch: bool,
    pub(crate) nine_only: bool,
    pub(crate) trace: Option<Trace>,
    /// Whether an ordinary puzzle would keep it busy for ever.
    is_hopeless: bool,
    start: Arc<Start>,
}

impl Entry {
    /// Names a solver of your own. `make` is called once for each worker thread and grid size.
    pub fn new<S: Solver + 'static>(
        name: &str,
        make: impl Fn() -> S + Send + Sync + 'static,
    ) -> Self {
        Self::starting(name, "a solver supplied through the library", move |_, _| {
            Ok((Engine::Single(Box::new(make())), Timing::Direct))
        })
    }

    pub(super) fn starting(
        name: &str,
        about: &str,
        start: impl Fn(Shape, &Limits) -> Result<(Engine, Timing)> + Send + Sync + 'static,
    ) -> Self {
        Self {
            name: name.into(),
            about: about.into(),
            calls: CallKind::Own,
            is_built_in: false,
            is_batch: false,
            nine_only: false,
            trace: None,
            is_hopeless: false,
            start: Arc::new(start),
        }
    }

    /// Declares that the solver takes 9x9 grids only, so that it is never given another size.
    pub fn nine_only(self) -> Self {
        Self { nine_only: true, ..self }
    }

    /// The name that reports and the command line use.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Starts the solver and solves one grid in place. Conflicting givens have no solution.
    ///
    /// # Errors
    /// If the solver cannot take the grid's size, or cannot start.
    pub fn solve(&self, grid: &mut Grid<impl AsMut<[u8]>>, limits: &Limits) -> Result<Answer> {
        let grid = grid.view_mut();
        let (mut engine, _) = self.start(grid.shape(), limits)?;
        Ok(engine.solve_checked(grid, limits))
    }

    pub(super) fn hopeless(self) -> Self {
        Self { is_hopeless: true, ..self }
    }

    /// The limits for a job that wants an answer for every row. Unless the user says otherwise,
    /// there is a budget only where a search might never end.
    pub(crate) fn limits(
        &self,
        shape: Shape,
        max_calls: Option<u64>,
        timeout: Option<Duration>,
        solutions: u64,
    ) -> Limits {
        let usual = match self.calls {
            CallKind::Branches if shape.side() > 9 => Some(GUESS_BUDGET),
            _ => (shape.side() > 9 || self.is_hopeless).then_some(PLACEMENT_BUDGET),
        };
        Limits { max_calls: max_calls.or(usual), timeout, ..Limits::up_to(solutions) }
    }

    /// Whether its word is independent evidence about another solver's. `sliced` hands some of its
    /// puzzles to `propagate`, so those two cannot vouch for each other.
    pub(crate) fn can_referee(&self, judged: &Self) -> bool {
        let is_kin = |entry: &Self| matches!(entry.name(), "propagate" | "sliced");
        self.is_built_in && self.name != judged.name && !(is_kin(self) && is_kin(judged))
    }

    pub(crate) fn fits(&self, shape: Shape) -> bool {
        !self.nine_only || shape == Shape::NINE
    }

    pub(crate) fn start(&self, shape: Shape, limits: &Limits) -> Result<(Engine, Timing)> {
        if !self.fits(shape) {
            return Err(Error::request(format!("{} solves 9x9 only, not {shape}", self.name)));
        }
        (self.start)(shape, limits)
    }
}

impl fmt::Debug for Entry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Entry").field("name", &self.name).finish_non_exhaustive()
    }
}

impl Engine {
    /// Solves one grid whose givens do not conflict. A panic is that puzzle's crash.
    #[inline]
    pub(crate) fn solve(&mut self, mut grid: GridMut<'_>, limits: &Limits) -> Answer {
        match self {
            Self::Single(solver) => {
                let solve = std::panic::AssertUnwindSafe(|| solver.solve(grid, limits));
                std::panic::catch_unwind(solve).unwrap_or(Answer::stopped(super::Stop::Crashed))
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
