//! The stream with a solver in the middle.

use std::collections::VecDeque;

use rayon::prelude::*;

use super::{Crew, Pipeline, Port};
use crate::error::Result;
use crate::grid::{GridList, GridMut};
use crate::solver::{Answer, Batch, Engine, Feed, Stop, Want};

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

/// Every puzzle is a job that an idle worker can steal, so a run of slow ones is shared out.
fn solve_each(crew: &Crew, batch: &mut Batch, may_conflict: bool) {
    let solve = |grid: GridMut<'_>| match crew.engine() {
        _ if crew.limits.cancel.is_cancelled() => Answer::stopped(Stop::Cancelled),
        mut engine if may_conflict => engine.solve_checked(grid, &crew.limits),
        mut engine => engine.solve(grid, &crew.limits),
    };
    let grids: Vec<GridMut<'_>> = batch.grids.iter_mut().collect();
    let answers = grids.into_par_iter().with_max_len(1).map(solve);
    answers
        .map(|answer| (answer.into(), answer.counters))
        .unzip_into_vecs(&mut batch.verdicts, &mut batch.counters);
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
