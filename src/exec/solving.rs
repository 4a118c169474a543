//! The stream with a solver in the middle.

use std::collections::VecDeque;

use super::pipeline::{Pipeline, Worker, share_out};
use super::pool::SolverPool;
use crate::base::error::Result;
use crate::grid::GridList;
use crate::solver::{Batch, BatchSource, Counters, Engine, Want};

/// With no clock running, calls tell which solves are long enough to be worth sharing.
const SLOW_CALLS: u64 = 100;

/// What a job does on the workers, before and after the solver.
pub(crate) struct Solving<'a, Before, After> {
    pub(crate) pool: &'a SolverPool,
    pub(crate) want: Want,
    /// Whether givens may conflict, so that a solver that cannot cope needs them checked.
    pub(crate) may_conflict: bool,
    /// Turns an item into its puzzles, and whatever `after` will need beside them.
    pub(crate) before: Before,
    pub(crate) after: After,
}

impl Pipeline {
    /// As [`map`](Self::map), with each item's puzzles solved on the way. A batch solver keeps
    /// pulling items as it has room, so its lanes stay full from one to the next.
    pub(crate) fn solve<In, Rest, Out: Send>(
        &self,
        source: impl FnMut() -> Result<Option<In>> + Send,
        job: Solving<
            '_,
            impl Fn(In) -> (Rest, GridList) + Sync,
            impl Fn(Rest, Batch) -> Out + Sync,
        >,
        sink: impl FnMut(Out) -> Result<()> + Send,
    ) -> Result<()> {
        self.run(source, |worker| job.work(worker), sink)
    }
}

impl<Before, After> Solving<'_, Before, After> {
    /// One worker's part: it solves items until there are no more.
    pub(crate) fn work<In, Rest, Out>(&self, worker: &mut Worker<'_, '_, In, Out>)
    where
        Before: Fn(In) -> (Rest, GridList),
        After: Fn(Rest, Batch) -> Out,
    {
        let (before, after) = (&self.before, &self.after);
        let mut batches = WorkerBatches { worker, before, after, rests: VecDeque::new() };
        if let Engine::Batch(solver) = &mut *self.pool.engine() {
            return solver.solve_all(&mut batches, &self.pool.limits, self.want);
        }
        while let Some(mut batch) = batches.take() {
            solve_each(self.pool, &mut batch, self.want, self.may_conflict);
            batches.give_back(batch);
        }
    }
}

fn solve_each(pool: &SolverPool, batch: &mut Batch, want: Want, may_conflict: bool) {
    let puzzles = (want == Want::Counts).then(|| batch.grids.clone());
    batch.counters.resize(batch.counts.len(), Counters::default());
    let parts = batch.grids.iter_mut().zip(&mut batch.counts).zip(&mut batch.counters);
    share_out(
        parts,
        || pool.engine(),
        |engine, ((grid, count), counters)| {
            if pool.limits.cancel.is_cancelled() {
                return false;
            }
            let solve = if may_conflict { Engine::solve_checked } else { Engine::solve };
            let answer = solve(engine, grid, &pool.limits);
            (*count, *counters) = (answer.into(), answer.counters);
            answer.counters.calls.is_none_or(|calls| calls > SLOW_CALLS)
        },
    );
    if let Some(puzzles) = puzzles {
        batch.grids = puzzles;
    }
}

struct WorkerBatches<'p, 's, 'a, In, Rest, Out> {
    worker: &'p mut Worker<'s, 'a, In, Out>,
    before: &'p dyn Fn(In) -> (Rest, GridList),
    after: &'p dyn Fn(Rest, Batch) -> Out,
    rests: VecDeque<Rest>,
}

impl<In, Rest, Out> BatchSource for WorkerBatches<'_, '_, '_, In, Rest, Out> {
    fn take(&mut self) -> Option<Batch> {
        let (rest, puzzles) = (self.before)(self.worker.take()?);
        self.rests.push_back(rest);
        Some(Batch::new(puzzles))
    }

    fn give_back(&mut self, batch: Batch) {
        let rest = self.rests.pop_front().expect("a batch comes back only once");
        self.worker.give((self.after)(rest, batch));
    }
}
