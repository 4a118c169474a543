//! What a worker does with one chunk: parse it, give each row its value, and show it to the sinks.

use std::sync::Arc;

use super::page::{Page, PageData, Row};
use super::sink::{self, Delivery, Sink};
use super::{Pipeline, RowJob, Task};
use crate::base::error::{Error, Result};
use crate::grid::GridList;
use crate::input::{Chunk, ParsedRows, Source, UnreadGrid};
use crate::solver::{Batch, SolutionCount, Status, Want};

/// A chunk of short malformed lines can have tens of thousands of rows, each with a message. Past this
/// many, it takes so much memory that few such chunks may wait their turn.
const MANY_ROWS: usize = 4096;

pub(super) struct ChunkWork<'a, J: RowJob> {
    pub(super) source: &'a Arc<Source>,
    pub(super) pipeline: &'a Pipeline,
    pub(super) job: &'a J,
    pub(super) sinks: &'a [&'a dyn Sink<Page<J::Output>>],
}

/// What waits while the solver has a chunk's puzzles.
pub(super) struct Kept {
    rows: ParsedRows,
    /// A copy, if the solver is to write solutions over its own.
    puzzles: Option<GridList>,
    /// Why the chunk could not be read. It is reported after the earlier rows are delivered.
    failure: Option<Error>,
}

/// A page on its way to the sinks.
pub(super) struct Evaluated<'a> {
    pub(super) deliveries: Vec<Delivery<'a>>,
    pub(super) row_count: usize,
    /// Whether a cancel came before the end of its chunk.
    pub(super) is_cut_short: bool,
    /// A warning of a grid that lies outside the rows.
    pub(super) unread: Option<String>,
    pub(super) has_awaited_column: bool,
}

impl<'a, J: RowJob> ChunkWork<'a, J> {
    fn parse(&self, chunk: Chunk) -> (ParsedRows, GridList, Option<Error>) {
        let (chunk, failure) = match chunk.load(&self.source.layout) {
            Ok(chunk) => (chunk, None),
            Err(error) => (Chunk::default(), Some(error)),
        };
        let (rows, puzzles) = ParsedRows::parse(chunk, &self.source.layout);
        if rows.len() > MANY_ROWS && rows.len() > 2 * puzzles.len() {
            self.pipeline.narrow();
        }
        (rows, puzzles, failure)
    }

    pub(super) fn without_solver(&self, chunk: Chunk) -> Result<Evaluated<'a>> {
        let (rows, puzzles, failure) = self.parse(chunk);
        let data = PageData { source: self.source.clone(), rows, puzzles, solved: None };
        failure.map_or_else(|| Ok(self.evaluate(data, None)), Err)
    }

    pub(super) fn before_solver(&self, chunk: Chunk, want: Want) -> (Kept, GridList) {
        let (rows, puzzles, failure) = self.parse(chunk);
        let copy = (want == Want::Solutions).then(|| puzzles.clone());
        (Kept { rows, puzzles: copy, failure }, puzzles)
    }

    pub(super) fn after_solver(&self, kept: Kept, batch: Batch) -> Result<Evaluated<'a>> {
        let (puzzles, solved) = match kept.puzzles {
            Some(puzzles) => (puzzles, Some(batch.grids)),
            None => (batch.grids, None),
        };
        let data = PageData { source: self.source.clone(), rows: kept.rows, puzzles, solved };
        kept.failure.map_or_else(|| Ok(self.evaluate(data, Some(&batch.counts))), Err)
    }

    /// Stops at any row whose search was cancelled. `counts` has the solver's word on each puzzle.
    fn evaluate(&self, data: PageData, counts: Option<&[SolutionCount]>) -> Evaluated<'a> {
        let mut values = Vec::with_capacity(data.rows.len());
        for parsed in data.rows.iter() {
            let mut status = None;
            if let (Ok(index), Some(counts)) = (parsed.puzzle(), counts) {
                status = Status::of(counts[index], || data.puzzles.get(index));
                if status.is_none() {
                    break;
                }
            }
            let row = Row { data: &data, parsed, value: &() };
            let value = self.job.value(Task { row, status });
            if self.job.is_cancelled() {
                break;
            }
            values.push(value);
        }
        let puzzles = data.rows.iter().map(|row| Some(data.puzzles.get(row.puzzle().ok()?)));
        self.job.complete(&mut values, puzzles);
        let (row_count, is_cut_short) = (values.len(), values.len() < data.rows.len());
        let unread = data.rows.unread.first().filter(|_| !J::LISTS_UNREAD);
        let unread =
            unread.map(|UnreadGrid { line, cause }| format!("{}:{line}: {cause}", data.file()));
        let has_awaited_column =
            self.source.awaited_column().is_some() && data.rows.supplies_solutions();
        let deliveries = sink::prepare(self.sinks, Page { data: Arc::new(data), values });
        Evaluated { deliveries, row_count, is_cut_short, unread, has_awaited_column }
    }
}
