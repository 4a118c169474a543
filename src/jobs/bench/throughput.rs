//! Timing whole batches, across all of the workers.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};

use super::nanoseconds;
use super::sample::Sample;
use super::workers::{Workers, turn_order};
use crate::base::error::Result;
use crate::exec::{Pipeline, SolverPool, Solving, cores};
use crate::grid::GridList;
use crate::run::Throughput;
use crate::solver::external::{Clock, Timed};
use crate::solver::{Batch, Engine, Kind, Want};
use crate::stats::Blocks;
use crate::sys::pause;

/// Small enough to share a short block among the workers, and large enough to cost nothing.
const BATCH: usize = 256;
/// With fewer puzzles each, workers spend a noticeable part of a block waiting for the last.
const LEAST_SHARE: usize = 2048;

/// How many blocks so many puzzles can be split into without lowering any solver's rate.
pub(super) fn most_blocks(workers: &Workers, puzzles: usize) -> usize {
    match workers.pipeline.threads() {
        // These need a long batch to fill their lanes, or to make up for starting.
        _ if workers.pools.iter().any(|pool| pool.kind.is_batch()) => 1,
        1 => puzzles / BATCH,
        threads => puzzles / (threads * LEAST_SHARE),
    }
}

/// Has every solver solve every block, once for each repeat, and returns their rates. Each block
/// lists places in `puzzles`, and each solver's answers update its `samples` at those places.
pub(super) fn measure(
    workers: &Workers,
    puzzles: &GridList,
    blocks: &[Vec<usize>],
    repeats: usize,
    samples: &mut [Vec<Sample>],
    advance: &mut (dyn FnMut(usize) + Send),
) -> Result<Vec<Throughput>> {
    let solvers: Vec<usize> = (0..workers.pools.len()).collect();
    let empty = Throughput {
        threads: workers.pipeline.threads(),
        puzzles: blocks.iter().map(|places| places.len() as u64).sum(),
        repeat_ns: vec![0; repeats],
        ..Throughput::default()
    };
    let mut rates = vec![empty; solvers.len()];
    let mut block_ns = vec![vec![0.0; blocks.len()]; solvers.len()];
    for repeat in 0..repeats {
        for (index, places) in blocks.iter().enumerate() {
            if workers.pipeline.cancel.is_cancelled() {
                break;
            }
            let (block, picked) = (workers.next_block(), puzzles.pick(places));
            let _cores = workers.pipeline.on_every_worker(|| workers.begin_block(&solvers, block));
            for solver in turn_order(block, solvers.len()) {
                let pool = &workers.pools[solver];
                let (grids, timed) = pause::unbroken(|| solve(&workers.pipeline, pool, &picked))?;
                for ((answer, grid), &place) in timed.answers.iter().zip(grids.iter()).zip(places) {
                    samples[solver][place].update(Sample::of(answer, puzzles.get(place), grid));
                }
                let (rate, ns) = (&mut rates[solver], nanoseconds(timed.time));
                rate.repeat_ns[repeat] = rate.repeat_ns[repeat].saturating_add(ns);
                rate.has_retries |= timed.was_retried;
                *rate.overhead_ns.get_or_insert(0) += nanoseconds(timed.overhead);
                block_ns[solver][index] += ns as f64;
                advance(places.len());
            }
        }
    }
    for (rate, times) in rates.iter_mut().zip(block_ns) {
        let sizes = blocks.iter().map(|places| places.len() as f64);
        rate.blocks = Some(times.into_iter().zip(sizes).collect::<Blocks>());
    }
    Ok(rates)
}

/// Returns the grids as the solver left them, and its answers.
fn solve(pipeline: &Pipeline, pool: &SolverPool, puzzles: &GridList) -> Result<(GridList, Timed)> {
    let share = puzzles.len().div_ceil(pipeline.threads());
    let size = match pool.kind {
        Kind::ExecBatch(_) => share,
        Kind::Sliced => BATCH,
        _ => BATCH.min(share.div_ceil(if pipeline.threads() == 1 { 1 } else { 8 })),
    };
    let batches = (0..puzzles.len()).step_by(size);
    let batches = batches.map(|start| puzzles.slice(start..puzzles.len().min(start + size)));
    let solve = if pool.kind.is_external() { solve_outside } else { solve_inside };
    let (solved, timed) = solve(pipeline, pool, batches.collect())?;

    let mut grids = GridList::with_capacity(puzzles.shape(), puzzles.len());
    solved.iter().flat_map(GridList::iter).for_each(|grid| grids.push(grid));
    Ok((grids, timed))
}

/// The clock runs from the first batch taken to the last returned, and so leaves out the time that
/// the pool takes to wake and to settle.
fn solve_inside(
    pipeline: &Pipeline,
    pool: &SolverPool,
    batches: Vec<GridList>,
) -> Result<(Vec<GridList>, Timed)> {
    let (mut solved, mut batches) = (Vec::with_capacity(batches.len()), batches.into_iter());
    let (mut started, mut ended) = (None, Instant::now());
    let next_batch = || {
        started.get_or_insert_with(Instant::now);
        Ok(batches.next())
    };
    let (before, after) = (|puzzles| ((), puzzles), |(), batch| batch);
    let job = Solving { pool, want: Want::Solutions, may_conflict: false, before, after };
    pipeline.solve(next_batch, job, |batch: Batch| {
        solved.push(batch);
        ended = Instant::now();
        Ok(())
    })?;
    let time = started.map_or(Duration::ZERO, |started| ended.saturating_duration_since(started));
    let answers = solved.iter().flat_map(Batch::answers).collect();
    let grids = solved.into_iter().map(|batch| batch.grids).collect();
    Ok((grids, Timed { answers, time, ..Timed::default() }))
}

/// Each worker adds up its solver's own clock, which stands still while puzzles and answers are on
/// their way. The time is that of the worker that would have finished last.
fn solve_outside(
    pipeline: &Pipeline,
    pool: &SolverPool,
    batches: Vec<GridList>,
) -> Result<(Vec<GridList>, Timed)> {
    let (next, started) = (AtomicUsize::new(0), Instant::now());
    let by_worker = pipeline.on_every_worker(|| {
        let mut solved = Vec::new();
        while let Engine::External(solver) = &mut *pool.engine()
            && let index = next.fetch_add(1, Ordering::Relaxed)
            && let Some(mut grids) = batches.get(index).cloned()
        {
            let timed = solver.solve(&mut grids, &pool.limits, Clock::WholeBatch);
            solved.push((index, grids, timed));
        }
        solved
    });
    let wall_time = started.elapsed();

    let sum = |solved: &[(usize, GridList, Timed)], part: fn(&Timed) -> Duration| {
        solved.iter().fold(Duration::ZERO, |sum, batch| sum.saturating_add(part(&batch.2)))
    };
    let longest = by_worker.iter().map(|solved| sum(solved, |timed| timed.time)).max();
    let overhead = by_worker.iter().map(|solved| sum(solved, |timed| timed.overhead)).max();
    let mut solved: Vec<(usize, GridList, Timed)> = by_worker.into_iter().flatten().collect();
    solved.sort_by_key(|batch| batch.0);
    // Workers that outnumber the cores take turns, and no solver's own clock sees the waiting.
    let on_all_cores = sum(&solved, |timed| timed.time) / cores() as u32;
    let timed = Timed {
        answers: solved.iter().flat_map(|batch| &batch.2.answers).copied().collect(),
        time: longest.unwrap_or_default().max(on_all_cores.min(wall_time)),
        overhead: overhead.unwrap_or_default(),
        was_retried: solved.iter().any(|batch| batch.2.was_retried),
    };
    Ok((solved.into_iter().map(|batch| batch.1).collect(), timed))
}
