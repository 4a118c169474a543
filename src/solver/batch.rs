//! The interface of solvers that work on many puzzles at once.

use super::{Answer, Counters, Limits, Stop};
use crate::grid::GridList;

/// An [`Answer`] without its counters, small enough to write for every row of a corpus.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct SolutionCount {
    pub(crate) solutions: u32,
    pub(crate) stopped: Option<Stop>,
}

impl From<Answer> for SolutionCount {
    fn from(answer: Answer) -> Self {
        Self { solutions: answer.solutions.try_into().unwrap_or(u32::MAX), stopped: answer.stopped }
    }
}

/// Whether the caller will read the solutions or only count them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Want {
    Solutions,
    /// The grids stay as they are.
    Counts,
}

/// Puzzles that are solved in place.
pub(crate) struct Batch {
    pub(crate) grids: GridList,
    /// One for each grid. It says `Cancelled` until a solver reaches that grid.
    pub(crate) counts: Vec<SolutionCount>,
    /// One for each grid, or none from a solver that does not count.
    pub(crate) counters: Vec<Counters>,
}

impl Batch {
    pub(crate) fn new(grids: GridList) -> Self {
        let counts = vec![Answer::stopped(Stop::Cancelled).into(); grids.len()];
        Self { grids, counts, counters: Vec::new() }
    }

    pub(crate) fn answers(&self) -> impl Iterator<Item = Answer> {
        (0..self.counts.len()).map(|index| self.answer(index))
    }

    pub(crate) fn answer(&self, index: usize) -> Answer {
        let SolutionCount { solutions, stopped } = self.counts[index];
        let counters = self.counters.get(index).copied().unwrap_or_default();
        Answer { stopped, counters, ..Answer::found(solutions.into()) }
    }
}

/// Where batches come from. A solver may hold several, and returns them in the order that it took them.
pub(crate) trait BatchSource {
    /// Waits for a batch only if the solver holds none. So `None` means "none just now" to a solver
    /// that holds some, and "no more" to one that does not.
    fn take(&mut self) -> Option<Batch>;

    fn give_back(&mut self, batch: Batch);
}

/// A solver with no time for a single puzzle, only a throughput.
pub(crate) trait BatchSolver: Send {
    /// Solves until the source is exhausted. The givens may conflict.
    fn solve_all(&mut self, source: &mut dyn BatchSource, limits: &Limits, want: Want);

    fn solve_one(&mut self, batch: Batch, limits: &Limits, want: Want) -> Batch {
        let mut source = Once { waiting: Some(batch), done: None };
        self.solve_all(&mut source, limits, want);
        source.done.or(source.waiting).expect("a solver returns every batch that it takes")
    }
}

struct Once {
    waiting: Option<Batch>,
    done: Option<Batch>,
}

impl BatchSource for Once {
    fn take(&mut self) -> Option<Batch> {
        self.waiting.take()
    }

    fn give_back(&mut self, batch: Batch) {
        self.done = Some(batch);
    }
}
