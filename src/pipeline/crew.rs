//! One running instance of a solver for each worker.

use std::sync::{Mutex, MutexGuard};

use super::{Pipeline, lock};
use crate::error::Result;
use crate::grid::Shape;
use crate::solver::external::Observed;
use crate::solver::{Engine, Entry, Limits, Timing};

pub(crate) struct Crew {
    engines: Vec<Mutex<Engine>>,
    pub(crate) limits: Limits,
    pub(crate) timing: Timing,
    pub(crate) is_external: bool,
}

impl Crew {
    /// Starts the solver on every worker. Its searches stop when the pipeline is cancelled.
    pub(crate) fn start(
        pipeline: &Pipeline,
        entry: &Entry,
        shape: Shape,
        limits: &Limits,
    ) -> Result<Self> {
        let limits = Limits { cancel: pipeline.cancel.clone(), ..limits.clone() };
        let started = pipeline.on_every_worker(|| entry.start(shape, &limits));
        let started: Vec<(Engine, Timing)> = started.into_iter().collect::<Result<_>>()?;
        let (timing, is_external) = (started[0].1, matches!(started[0].0, Engine::External(_)));
        let engines = started.into_iter().map(|(engine, _)| Mutex::new(engine)).collect();
        Ok(Self { engines, limits, timing, is_external })
    }

    /// Ends an outside solver's processes, and returns what each worker saw of them.
    pub(crate) fn finish(&self) -> impl Iterator<Item = Observed> {
        self.engines.iter().filter_map(|engine| match &mut *lock(engine) {
            Engine::External(solver) => Some(solver.finish()),
            Engine::Single(_) | Engine::Batch(_) => None,
        })
    }

    /// The calling worker's engine. Release it before any rayon call, which may run another job on
    /// this thread.
    #[inline]
    pub(crate) fn engine(&self) -> MutexGuard<'_, Engine> {
        lock(&self.engines[rayon::current_thread_index().unwrap_or(0) % self.engines.len()])
    }
}
