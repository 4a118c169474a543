//! Timing whole batches, by the wall clock, across all of a pipeline's workers.

use std::time::Instant;

use super::intake::Slab;
use super::nanoseconds;
use super::sample::Sample;
use crate::error::Result;
use crate::grid::GridList;
use crate::pipeline::{Crew, Pipeline, Solving};
use crate::record::Throughput;
use crate::solver::{Batch, Engine, Want};

/// Small enough to share a short slab among the workers, and large enough to cost nothing.
const BATCH: usize = 256;

/// Solves the slab once, updates `samples` from the answers, and adds the time to `rate` as one repeat.
pub(super) fn measure(
    pipeline: &Pipeline,
    crew: &Crew,
    slab: &Slab,
    samples: &mut [Sample],
    rate: &mut Throughput,
    advance: &mut (dyn FnMut(usize) + Send),
) -> Result<()> {
    let total = slab.puzzles.len();
    let is_one_each =
        matches!(&*crew.engine(), Engine::Batch(solver) if solver.prefers_one_batch());
    let size = if is_one_each { total.div_ceil(pipeline.threads()).max(1) } else { BATCH };
    let copies: Vec<GridList> = (0..total)
        .step_by(size)
        .map(|start| slab.puzzles.slice(start..total.min(start + size)))
        .collect();
    let (mut copies, mut solved) = (copies.into_iter(), Vec::<Batch>::new());

    // The clock runs from the first batch taken to the last returned, and so leaves out the time
    // that the pool takes to wake and to settle.
    let (mut started, mut ended) = (None, Instant::now());
    let next_batch = || {
        started.get_or_insert_with(Instant::now);
        Ok(copies.next())
    };
    let (prepare, finish) = (|puzzles| ((), puzzles), |(), batch| batch);
    let job = Solving { crew, want: Want::Solutions, may_conflict: false, prepare, finish };
    pipeline.solve(next_batch, job, |batch: Batch| {
        advance(batch.verdicts.len());
        solved.push(batch);
        ended = Instant::now();
        Ok(())
    })?;

    let mut pieces = solved.iter().zip(samples.chunks_mut(size)).zip((0..).step_by(size));
    let check = |((batch, samples), start): ((&Batch, &mut [Sample]), usize)| {
        for (index, sample) in samples.iter_mut().enumerate() {
            sample.update(Sample::of(
                &batch.answer(index),
                slab.puzzles.get(start + index),
                batch.grids.get(index),
            ));
        }
    };
    rate.repeat_ns
        .push(started.map_or(0, |started| nanoseconds(ended.saturating_duration_since(started))));
    rate.has_retries |= solved.iter().any(|batch| batch.was_retried);
    pipeline.map(|| Ok(pieces.next()), check, Ok)
}
