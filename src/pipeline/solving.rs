//! The stream with a solver in the middle.

use std::collections::VecDeque;

use super::{Crew, Pipeline, Port, share_out};
use crate::error::Result;
use crate::grid::GridList;
use crate::solver::{Batch, Counters, Engine, Feed, Want};

/// With no clock running, calls tell which solves are long enough to be worth sharing.
const SLOW_CALLS: u64 = 100;

/// What a job does on the workers, before and after the solver.
pub(crate) struct Solving<'a, Prepare, Finish> {
    pub(crate) crew: &'a Crew,
    pub(crate) want: Want,
    /// Whether givens may conflict, so that a solver that cannot cope needs them checked.
    pub(crate) may_conflict: bool,
    /// Turns an item into its puzzles, and whatever `finish` will need beside them.
    pub(crate) prepare: Prepare,
    pub(crate) finish: Finish,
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
        let worker = |port: &mut Port<'_, '_, In, Out>| {
            let (prepare, finish) = (&job.prepare, &job.finish);
            let mut feed = PortFeed { port, prepare, finish, rests: VecDeque::new() };
            if let Engine::Batch(solver) = &mut *job.crew.engine() {
                return solver.solve_all(&mut feed, &job.crew.limits, job.want);
            }
            while let Some(mut batch) = feed.take() {
                solve_each(job.crew, &mut batch, job.may_conflict);
                feed.give_back(batch);
            }
        };
        self.run(source, worker, sink)
    }
}

fn solve_each(crew: &Crew, batch: &mut Batch, may_conflict: bool) {
    batch.counters.resize(batch.verdicts.len(), Counters::default());
    let parts = batch.grids.iter_mut().zip(&mut batch.verdicts).zip(&mut batch.counters);
    share_out(
        parts,
        || crew.engine(),
        |engine, ((grid, verdict), counters)| {
            if crew.limits.cancel.is_cancelled() {
                return false;
            }
            let solve = if may_conflict { Engine::solve_checked } else { Engine::solve };
            let answer = solve(engine, grid, &crew.limits);
            (*verdict, *counters) = (answer.into(), answer.counters);
            answer.counters.calls.is_none_or(|calls| calls > SLOW_CALLS)
        },
    );
}

struct PortFeed<'p, 's, 'a, In, Rest, Out> {
    port: &'p mut Port<'s, 'a, In, Out>,
    prepare: &'p dyn Fn(In) -> (Rest, GridList),
    finish: &'p dyn Fn(Rest, Batch) -> Out,
    rests: VecDeque<Rest>,
}

impl<In, Rest, Out> Feed for PortFeed<'_, '_, '_, In, Rest, Out> {
    fn take(&mut self) -> Option<Batch> {
        let (rest, puzzles) = (self.prepare)(self.port.take()?);
        self.rests.push_back(rest);
        Some(Batch::new(puzzles))
    }

    fn give_back(&mut self, batch: Batch) {
        let rest = self.rests.pop_front().expect("a batch comes back only once");
        self.port.give((self.finish)(rest, batch));
    }
}
