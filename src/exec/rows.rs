//! The one loop over a corpus's rows. It owns progress, cancellation and partial results.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use super::evaluate::{ChunkWork, Evaluated};
use super::sink::{self, Sink};
use super::{Event, Page, Pipeline, RowJob, Runtime, SolverChoice, SolverPool, Solving};
use crate::base::error::{Problem, Result};
use crate::base::options::SOLUTION_COLUMN;
use crate::grid::Shape;
use crate::input::{Chunk, Corpus, Dataset, Source};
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
        dataset.progress.is_told = true;
        dataset.read(&pipeline, job, sinks, u64::MAX)
    })
}

/// For a job that must stop reading now and then, to do something else with the rows so far.
pub(crate) fn for_each_dataset(
    corpus: &Corpus,
    runtime: &Runtime,
    mut each: impl FnMut(OpenDataset<'_>) -> Result<()>,
) -> Result<()> {
    let warn = |text: &str| runtime.tell(Event::Warning(text));
    corpus.for_each_dataset(&runtime.cancel, &warn, &mut |dataset| {
        let Source { name, description, layout, .. } = &*dataset.source;
        runtime.tell(Event::Opened { name, layout: description });
        layout.user.remarks.iter().for_each(|remark| warn(&format!("{name}: {remark}")));
        each(OpenDataset { dataset, is_at_end: false, progress: Delivered::new(runtime) })
    })
}

/// A dataset, and how far it has been read.
pub(crate) struct OpenDataset<'a> {
    dataset: Dataset<'a>,
    is_at_end: bool,
    progress: Delivered,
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
        let solver = start_solver(job, pipeline, source.layout.puzzle_shape())?;
        if self.progress.done == 0 {
            sinks.iter().try_for_each(|sink| sink.begin(source))?;
        }
        // Few chunks may wait their turn if each is some megabytes, or if the job will hold them all.
        let is_heavy = source.has_large_chunks() || wanted < u64::MAX;
        let narrowed = is_heavy.then(|| pipeline.narrowed());
        let pipeline = narrowed.as_ref().unwrap_or(pipeline);
        let enough = self.progress.done.saturating_add(wanted);
        while self.has_more(pipeline) && self.progress.done < enough {
            self.read_until_pause(
                pipeline,
                ChunkWork { source, pipeline, job, sinks },
                &solver,
                enough,
            )?;
        }
        match source.awaited_column() {
            Some(column) if self.is_at_end && !self.progress.has_awaited_column => {
                let cause = format!("{SOLUTION_COLUMN}: no row has a solution in {column:?}");
                Err(Problem::NoSuchColumn.at(&source.name, None, cause))
            }
            _ => Ok(()),
        }
    }

    /// A batch solver answers only when its lanes are full or its input ends. So where a pipe falls
    /// silent, the solver is told that the input has ended, and reading then starts again.
    fn read_until_pause<J: RowJob>(
        &mut self,
        pipeline: &Pipeline,
        work: ChunkWork<'_, J>,
        solver: &Option<(SolverPool, Want)>,
        enough: u64,
    ) -> Result<()> {
        let (has_enough, mut is_paused) = (AtomicBool::new(false), false);
        let next_chunk = || {
            if is_paused || has_enough.load(Ordering::Relaxed) {
                return Ok(None);
            }
            let chunk =
                self.dataset.next_chunk().unwrap_or_else(|error| Some(Chunk::failed(error)));
            is_paused = chunk.as_ref().is_some_and(|chunk| chunk.is_before_pause);
            self.is_at_end = chunk.is_none();
            Ok(chunk)
        };
        let deliver = |page: Result<Evaluated<'_>>| {
            let delivered = self.progress.deliver(page?, work.source);
            has_enough.store(self.progress.done >= enough, Ordering::Relaxed);
            delivered
        };
        match *solver {
            None => pipeline.map(next_chunk, |chunk| work.without_solver(chunk), deliver),
            Some((ref pool, want)) => {
                let before = |chunk| work.before_solver(chunk, want);
                let after = |kept, batch| work.after_solver(kept, batch);
                let solving = Solving { pool, want, may_conflict: true, before, after };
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
struct Delivered {
    runtime: Runtime,
    /// Whether the listener hears of it, which it does if reading is all that the job does.
    is_told: bool,
    done: u64,
    has_met_cancel: bool,
    has_met_unread: bool,
    has_awaited_column: bool,
}

impl Delivered {
    fn new(runtime: &Runtime) -> Self {
        let (is_told, done, has_met_cancel, has_met_unread, has_awaited_column) =
            Default::default();
        let runtime = runtime.clone();
        Self { runtime, is_told, done, has_met_cancel, has_met_unread, has_awaited_column }
    }

    /// The rows after a cancelled one are left out, so a partial result has no holes.
    fn deliver(&mut self, page: Evaluated<'_>, source: &Source) -> Result<()> {
        if self.has_met_cancel {
            return Ok(());
        }
        self.has_met_cancel = page.is_cut_short;
        self.has_awaited_column |= page.has_awaited_column;
        self.done += page.row_count as u64;
        if let Some(unread) = page.unread.filter(|_| !self.has_met_unread) {
            self.has_met_unread = true;
            self.runtime.tell(Event::Warning(&format!("{unread}; `validate` lists any more")));
        }
        if self.is_told {
            let (done, total) = (self.done, source.estimate_rows(self.done));
            self.runtime.tell(Event::Progress { done, total });
        }
        sink::deliver(page.deliveries)
    }
}
