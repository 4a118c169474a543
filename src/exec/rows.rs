//! The one loop over a corpus's rows. It owns progress, cancellation and partial results.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use super::page::{Content, Page, Row};
use super::sink::{self, Delivery, Sink};
use super::{Event, Pipeline, RowJob, Runtime, SolverChoice, SolverPool, Solving, Task};
use crate::base::error::Result;
use crate::grid::{Grid, GridList};
use crate::input::{Chunk, Corpus, Dataset, Found, ParsedRow, ParsedRows, Source};
use crate::solver::{Batch, SolutionCount, Status, Want};

/// Gives every row its value, and the sinks every row. If the runtime is cancelled they get the
/// first rows only, with no holes, and the result is still `Ok`.
pub(crate) fn for_each_row<J: RowJob>(
    corpus: &Corpus,
    runtime: &Runtime,
    job: &J,
    sinks: &[&dyn Sink<Page<J::Value>>],
) -> Result<()> {
    let pipeline = Pipeline::new(runtime)?;
    for_each_dataset(corpus, runtime, |mut dataset| {
        dataset.audience = Some(runtime.clone());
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
            each(OpenDataset { dataset, audience: None, rows: 0, is_at_end: false })
        }
    })
}

/// A dataset, and how far it has been read.
pub(crate) struct OpenDataset<'a> {
    dataset: Dataset<'a>,
    /// Who hears of progress, if reading is all that the job does.
    audience: Option<Runtime>,
    rows: u64,
    is_at_end: bool,
}

/// A page on its way to the sinks.
struct Prepared<'a> {
    deliveries: Vec<Delivery<'a>>,
    rows: usize,
    /// Whether a cancel came before the end of its chunk.
    is_cut_short: bool,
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
        if self.is_at_end { Some(self.rows) } else { self.source().estimate_rows(self.rows) }
    }

    /// Reads on, until the sinks have had at least `wanted` more rows or there are no more.
    pub(crate) fn read<J: RowJob>(
        &mut self,
        pipeline: &Pipeline,
        job: &J,
        sinks: &[&dyn Sink<Page<J::Value>>],
        wanted: u64,
    ) -> Result<()> {
        let (source, enough) = (self.source().clone(), self.rows.saturating_add(wanted));
        let shape = source.layout.shape;
        let start = |SolverChoice { entry, limits, want }| {
            SolverPool::start(pipeline, &entry, shape, &limits).map(|pool| (pool, want))
        };
        let solver = job.solver(shape)?.map(start).transpose()?;
        if self.rows == 0 {
            sinks.iter().try_for_each(|sink| sink.begin(&source))?;
        }

        let has_enough = AtomicBool::new(false);
        let next_chunk = || {
            if has_enough.load(Ordering::Relaxed) {
                return Ok(None);
            }
            self.dataset.next_chunk().inspect(|chunk| self.is_at_end = chunk.is_none())
        };
        let parse = |chunk: Chunk| ParsedRows::parse(chunk, &source.layout);
        let evaluate = |rows, puzzles, solved, counts: &[SolutionCount]| {
            let content = Content { source: source.clone(), rows, puzzles, solved };
            let page = page_of(job, content, counts);
            let (rows, is_cut_short) = (page.len(), page.len() < page.content.rows.len());
            Prepared { deliveries: sink::prepare(sinks, page), rows, is_cut_short }
        };
        let mut is_cut_short = false;
        let deliver = |page: Prepared<'_>| {
            // The rows after a cancelled one are left out, so a partial result has no holes.
            if is_cut_short {
                return Ok(());
            }
            is_cut_short = page.is_cut_short;
            self.rows += page.rows as u64;
            has_enough.store(self.rows >= enough, Ordering::Relaxed);
            if let Some(runtime) = &self.audience {
                let total = source.estimate_rows(self.rows);
                runtime.tell(Event::Progress { done: self.rows, total });
            }
            sink::deliver(page.deliveries)
        };

        let Some((pool, want)) = solver else {
            let work = |chunk| {
                let (rows, puzzles) = parse(chunk);
                evaluate(rows, puzzles, None, &[])
            };
            return pipeline.map(next_chunk, work, deliver);
        };
        // A solver that is asked for solutions writes them over the puzzles.
        let prepare = |chunk| {
            let (rows, puzzles) = parse(chunk);
            ((rows, (want == Want::Solutions).then(|| puzzles.clone())), puzzles)
        };
        let finish = |(rows, copy): (ParsedRows, Option<GridList>), batch: Batch| match copy {
            Some(puzzles) => evaluate(rows, puzzles, Some(batch.grids), &batch.counts),
            None => evaluate(rows, batch.grids, None, &batch.counts),
        };
        let solving = Solving { pool: &pool, want, may_conflict: true, prepare, finish };
        pipeline.solve(next_chunk, solving, deliver)
    }
}

/// Gives each row its value, up to any whose search was cancelled. `counts` has one for each
/// puzzle, or none if the job has no solver.
fn page_of<J: RowJob>(job: &J, content: Content, counts: &[SolutionCount]) -> Page<J::Value> {
    let status = |parsed: ParsedRow<'_>| match parsed.puzzle() {
        Err(_) => Some(Status::Malformed),
        Ok(index) => match counts.get(index) {
            Some(&count) => Status::of(count, || content.puzzles.get(index)),
            None => Some(Status::Undecided),
        },
    };
    let mut scratch = Grid::empty(content.puzzles.shape());
    let mut values = Vec::with_capacity(content.rows.len());
    for parsed in content.rows.iter() {
        let Some(status) = status(parsed) else { break };
        let row = Row { content: &content, parsed, value: &() };
        values.push(job.value(Task { row, status, scratch: &mut scratch }));
    }
    Page { content: Arc::new(content), values }
}
