//! The interface of solvers that work on many puzzles at once.

use super::{Answer, Counters, Limits, Stop};
use crate::grid::GridList;

/// An [`Answer`] without its counters, small enough to write for every row of a corpus.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Verdict {
    pub(crate) solutions: u32,
    pub(crate) stopped: Option<Stop>,
}

impl From<Answer> for Verdict {
    fn from(answer: Answer) -> Self {
        Self { solutions: answer.solutions.try_into().unwrap_or(u32::MAX), stopped: answer.stopped }
    }
}

/// Whether the caller will read the solutions or only count them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Want {
    Solutions,
    /// The solver may leave the grids unsolved.
    Counts,
}

/// Puzzles that are solved in place.
pub(crate) struct Batch {
    pub(crate) grids: GridList,
    /// One for each grid. It says `Cancelled` until a solver reaches that grid.
    pub(crate) verdicts: Vec<Verdict>,
    /// One for each grid, or none from a solver that does not count.
    pub(crate) counters: Vec<Counters>,
}

impl Batch {
    pub(crate) fn new(grids: GridList) -> Self {
        let verdicts = vec![Answer::stopped(Stop::Cancelled).into(); grids.len()];
        Self { grids, verdicts, counters: Vec::new() }
    }

    pub(crate) fn answers(&self) -> impl Iterator<Item = Answer> {
        (0..self.verdicts.len()).map(|index| self.answer(index))
    }

    pub(crate) fn answer(&self, index: usize) -> Answer {
        let Verdict { solutions, stopped } = self.verdicts[index];
        let counters = self.counters.get(index).copied().unwrap_or_default();
        Answer { stopped, counters, ..Answer::found(solutions.into()) }
    }
}

/// A supply of batches. A solver may hold several, and returns them in the order that it took them.
pub(crate) trait Feed {
    /// Waits for a batch only if the solver holds none. So `None` means "none just now" to a solver
    /// that holds some, and "no more" to one that does not.
    fn take(&mut self) -> Option<Batch>;

    fn give_back(&mut self, batch: Batch);
}

/// A solver with no time for a single puzzle, only a throughput.
pub(crate) trait BatchSolver: Send {
    /// Solves until the feed is exhausted. The givens may conflict.
    fn solve_all(&mut self, feed: &mut dyn Feed, limits: &Limits, want: Want);

    fn solve_one(&mut self, batch: Batch, limits: &Limits, want: Want) -> Batch {
        let mut feed = Once { waiting: Some(batch), done: None };
        self.solve_all(&mut feed, limits, want);
        feed.done.or(feed.waiting).expect("a solver returns every batch that it takes")
    }
}

struct Once {
    waiting: Option<Batch>,
    done: Option<Batch>,
}

impl Feed for Once {
    fn take(&mut self) -> Option<Batch> {
        self.waiting.take()
    }

    fn give_back(&mut self, batch: Batch) {
        self.done = Some(batch);
    }
}
