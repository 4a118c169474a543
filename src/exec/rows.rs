//! The one loop over a corpus's rows. It owns progress, cancellation and partial results.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use super::evaluate::{ChunkWork, Evaluated};
use super::sink::{self, Sink};
use super::{Event, Page, Pipeline, RowJob, Runtime, SolverChoice, SolverPool, Solving};
use crate::base::error::Result;
use crate::grid::Shape;
use crate::input::{Corpus, Dataset, Found, Source};
use crate::solver::Want;

/// Gives every row its value, and the sinks every row. If the runtime is cancelled they get the
/// first rows only, with no holes, and the result is still `Ok`.
pub(crate) fn for_each_row<J: RowJob>(
    corpus: &Corpus,
    runtime: &Runtime,
    job: &J,
    sinks: &[&dyn Sink<Page<J::Output>>],
) -> Result<()> {
    let pipeline = Pipeline::new(runtime)?;
    for_each_dataset(corpus, runtime, |mut dataset| {
        dataset.progress.audience = Some(runtime.clone());
        dataset.read(&pipeline, job, sinks, u64::MAX)
    })
}

/// For a job that must stop reading now and then, to do something else with the rows so far.
pub(crate) fn for_each_dataset(
    corpus: &Corpus,
    runtime: &Runtime,
    mut each: impl FnMut(OpenDataset<'_>) -> Result<()>,
) -> Result<()> {
    corpus.for_each_dataset(&runtime.cancel, |found| match found {
        Found::Skipped { name, cause } => {
            runtime.tell(Event::Warning(&format!("{name}: skipped: {cause}")));
            Ok(())
        }
        Found::Dataset(dataset) => {
            let Source { name, description, .. } = &*dataset.source;
            runtime.tell(Event::Opened { name, layout: description });
            each(OpenDataset { dataset, is_at_end: false, progress: Progress::default() })
        }
    })
}

/// A dataset, and how far it has been read.
pub(crate) struct OpenDataset<'a> {
    dataset: Dataset<'a>,
    is_at_end: bool,
    progress: Progress,
}

impl OpenDataset<'_> {
    pub(crate) fn source(&self) -> &Arc<Source> {
        &self.dataset.source
    }

    /// Whether there may be more to read.
    pub(crate) fn has_more(&self, pipeline: &Pipeline) -> bool {
        !self.is_at_end && !pipeline.cancel.is_cancelled()
    }

    /// Its rows in all, or a guess at them.
    pub(crate) fn estimate_rows(&self) -> Option<u64> {
        let done = self.progress.done;
        if self.is_at_end { Some(done) } else { self.source().estimate_rows(done) }
    }

    /// Reads on, until the sinks have had at least `wanted` more rows or there are no more.
    pub(crate) fn read<J: RowJob>(
        &mut self,
        pipeline: &Pipeline,
        job: &J,
        sinks: &[&dyn Sink<Page<J::Output>>],
        wanted: u64,
    ) -> Result<()> {
        let source = &self.source().clone();
        let solver = start_solver(job, pipeline, source.layout.shape)?;
        if self.progress.done == 0 {
            sinks.iter().try_for_each(|sink| sink.begin(source))?;
        }

        let (enough, has_enough) =
            (self.progress.done.saturating_add(wanted), AtomicBool::new(false));
        let next_chunk = || {
            if has_enough.load(Ordering::Relaxed) {
                return Ok(None);
            }
            self.dataset.next_chunk().inspect(|chunk| self.is_at_end = chunk.is_none())
        };
        let deliver = |page: Evaluated<'_>| {
            let delivered = self.progress.deliver(page, source);
            has_enough.store(self.progress.done >= enough, Ordering::Relaxed);
            delivered
        };
        let work = ChunkWork { source, job, sinks };
        match solver {
            None => pipeline.map(next_chunk, |chunk| work.without_solver(chunk), deliver),
            Some((pool, want)) => {
                let before = |chunk| work.before_solver(chunk, want);
                let after = |kept, batch| work.after_solver(kept, batch);
                let solving = Solving { pool: &pool, want, may_conflict: true, before, after };
                pipeline.solve(next_chunk, solving, deliver)
            }
        }
    }
}

fn start_solver(
    job: &impl RowJob,
    pipeline: &Pipeline,
    shape: Shape,
) -> Result<Option<(SolverPool, Want)>> {
    let Some(SolverChoice { entry, limits, want }) = job.solver(shape)? else { return Ok(None) };
    Ok(Some((SolverPool::start(pipeline, &entry, shape, &limits)?, want)))
}

/// What the sinks have had of a dataset.
#[derive(Default)]
struct Progress {
    done: u64,
    has_met_cancel: bool,
    /// Who hears of it, if reading is all that the job does.
    audience: Option<Runtime>,
}

impl Progress {
    /// The rows after a cancelled one are left out, so a partial result has no holes.
    fn deliver(&mut self, page: Evaluated<'_>, source: &Source) -> Result<()> {
        if self.has_met_cancel {
            return Ok(());
        }
        self.has_met_cancel = page.is_cut_short;
        self.done += page.row_count as u64;
        if let Some(runtime) = &self.audience {
            runtime
                .tell(Event::Progress { done: self.done, total: source.estimate_rows(self.done) });
        }
        sink::deliver(page.deliveries)
    }
}
