//! One running instance of a solver for each worker.

use std::sync::{Mutex, MutexGuard};

use super::Pipeline;
use crate::base::error::Result;
use crate::base::sync::lock;
use crate::grid::Shape;
use crate::solver::external::Observed;
use crate::solver::{Engine, Entry, Limits, SolverKind, Timing};

pub(crate) struct SolverPool {
    engines: Vec<Mutex<Engine>>,
    pub(crate) limits: Limits,
    pub(crate) kind: SolverKind,
    /// For a program, its first answer decides this.
    pub(crate) timing: Timing,
}

impl SolverPool {
    /// Starts the solver on every worker. Its searches stop when the pipeline is cancelled.
    pub(crate) fn start(
        pipeline: &Pipeline,
        entry: &Entry,
        shape: Shape,
        limits: &Limits,
    ) -> Result<Self> {
        let limits = Limits { cancel: pipeline.cancel.clone(), ..limits.clone() };
        let started = pipeline.on_every_worker(|| entry.start(shape, &limits));
        let engines: Vec<Engine> = started.into_iter().collect::<Result<_>>()?;
        let (kind, timing) = (entry.kind.clone(), engines[0].timing());
        Ok(Self { engines: engines.into_iter().map(Mutex::new).collect(), limits, kind, timing })
    }

    /// Ends an outside solver's processes, and returns what each worker saw of them.
    pub(crate) fn finish(&self) -> impl Iterator<Item = Observed> {
        self.engines.iter().filter_map(|engine| Some(lock(engine).process()?.finish()))
    }

    /// The calling worker's engine. Release it before any rayon call, which may run another job on
    /// this thread.
    #[inline]
    pub(crate) fn engine(&self) -> MutexGuard<'_, Engine> {
        lock(&self.engines[rayon::current_thread_index().unwrap_or(0) % self.engines.len()])
    }
}
