//! Measuring throughput: the time that all the workers together take for a whole batch of puzzles.

use std::ops::Range;
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};

use super::nanoseconds;
use super::sample::Sample;
use super::waits;
use super::workers::{Workers, turn_order};
use crate::base::error::Result;
use crate::base::sync::lock;
use crate::exec::{Pipeline, SolverPool, Solving, Worker, cores};
use crate::grid::GridList;
use crate::run::Throughput;
use crate::solver::external::{Clock, Timed};
use crate::solver::{Batch, SolverKind, Want};
use crate::stats::Blocks;
use crate::sys::pause;
use crate::sys::stopwatch::{OwnTime, Stopwatch, noticed};

/// The puzzles that a worker takes at once: few enough to share out a short block, and enough that
/// fetching them costs next to nothing.
const BATCH: usize = 256;
/// The least puzzles for each worker in a block. With fewer, workers stand idle at its end.
const LEAST_SHARE: usize = 2048;
/// A batch must last several of the system's time slices for its waiting to be taken out reliably.
const LONG_BATCH: Duration = Duration::from_millis(20);

/// The most blocks that the puzzles can be split into without lowering any solver's rate.
pub(super) fn most_blocks(workers: &Workers, puzzles: usize) -> usize {
    match workers.pipeline.threads() {
        // A batch solver needs a long batch to reach full speed, or to make up for its start-up.
        _ if workers.pools.iter().any(|pool| pool.kind.is_batch()) => 1,
        1 => puzzles / BATCH,
        threads => puzzles / (threads * LEAST_SHARE),
    }
}

/// Has every solver solve every block, once for each repeat, and returns their rates. Each block
/// lists indices in `puzzles`, and each solver's answers update its `samples` at those indices.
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
        puzzles: blocks.iter().map(|indices| indices.len() as u64).sum(),
        repeat_ns: vec![0; repeats],
        ..Throughput::default()
    };
    let mut rates = vec![empty; solvers.len()];
    let mut block_ns = vec![vec![0.0; blocks.len()]; solvers.len()];
    for repeat in 0..repeats {
        for (index, indices) in blocks.iter().enumerate() {
            if workers.pipeline.cancel.is_cancelled() {
                break;
            }
            let (block, picked) = (workers.next_block(), puzzles.pick(indices));
            let _cores = workers.pipeline.on_every_worker(|| workers.begin_block(&solvers, block));
            for solver in turn_order(block, solvers.len()) {
                let pool = &workers.pools[solver];
                let (grids, timed) = pause::unbroken(|| solve(&workers.pipeline, pool, &picked))?;
                for ((answer, grid), &index) in timed.answers.iter().zip(grids.iter()).zip(indices)
                {
                    samples[solver][index].update(Sample::of(answer, puzzles.get(index), grid));
                }
                let (rate, ns) = (&mut rates[solver], nanoseconds(timed.total.time));
                rate.repeat_ns[repeat] = rate.repeat_ns[repeat].saturating_add(ns);
                rate.waits.merge(&waits::of_batch(workers, timed.total));
                rate.has_retries |= timed.was_retried;
                *rate.overhead_ns.get_or_insert(0) += nanoseconds(timed.overhead);
                block_ns[solver][index] += ns as f64;
                advance(indices.len());
            }
        }
    }
    for (rate, times) in rates.iter_mut().zip(block_ns) {
        let sizes = blocks.iter().map(|indices| indices.len() as f64);
        rate.blocks = Some(times.into_iter().zip(sizes).collect::<Blocks>());
    }
    Ok(rates)
}

/// Returns the grids as the solver left them, and its answers.
fn solve(pipeline: &Pipeline, pool: &SolverPool, puzzles: &GridList) -> Result<(GridList, Timed)> {
    let share = puzzles.len().div_ceil(pipeline.threads());
    let size = match pool.kind {
        SolverKind::ExecBatch(_) => share,
        SolverKind::Sliced => BATCH,
        _ => BATCH.min(share.div_ceil(if pipeline.threads() == 1 { 1 } else { 8 })),
    };
    let batches = (0..puzzles.len()).step_by(size);
    let batches = batches.map(|start| puzzles.slice(start..puzzles.len().min(start + size)));
    let solve = if pool.kind.is_external() { solve_external } else { solve_in_process };
    let (solved, timed) = solve(pipeline, pool, batches.collect())?;

    let mut grids = GridList::with_capacity(puzzles.shape(), puzzles.len());
    solved.iter().flat_map(GridList::iter).for_each(|grid| grids.push(grid));
    Ok((grids, timed))
}

/// The clock runs from the first batch taken to the last returned, and so leaves out the time that
/// the pool takes to wake and to settle.
fn solve_in_process(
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
    let periods = Mutex::new(Vec::new());
    let work = |worker: &mut Worker<'_, '_, GridList, Batch>| {
        let (mut stopwatch, began) = (Stopwatch::new(), Instant::now());
        let ((), lap) = stopwatch.time(|| job.work(worker));
        let has_helpers = !pool.kind.is_built_in() && stopwatch.has_slept();
        lock(&periods).push((began, lap.own_time(has_helpers)));
    };
    pipeline.run(next_batch, work, |batch: Batch| {
        solved.push(batch);
        ended = Instant::now();
        Ok(())
    })?;
    let total = started.map(|started| without_waiting(started..ended, &lock(&periods)));
    let answers = solved.iter().flat_map(Batch::answers).collect();
    let grids = solved.into_iter().map(|batch| batch.grids).collect();
    Ok((grids, Timed { answers, total: total.unwrap_or_default(), ..Timed::default() }))
}

/// How long the `span` would have lasted if no worker had waited for a core. For each worker,
/// `periods` has the moment when it began, and its own time from then on.
fn without_waiting(span: Range<Instant>, periods: &[(Instant, OwnTime)]) -> OwnTime {
    let elapsed = span.end.saturating_duration_since(span.start);
    let all: OwnTime = periods.iter().map(|period| period.1).sum();
    let delay =
        |period: &(Instant, OwnTime)| noticed(period.0.saturating_duration_since(span.start));
    let waited = all.removed + periods.iter().map(delay).sum::<Duration>();
    // Waits can delay the end by at most their sum, but the work cannot be shared better than
    // evenly.
    let evenly_shared = all.time / periods.len().clamp(1, cores()) as u32;
    let time = elapsed.saturating_sub(waited).max(evenly_shared).min(elapsed);
    // In a short batch, other work also changes how soon workers wake and how they share it out.
    let is_sensitive = time < LONG_BATCH && (periods.len() > 1 || time < elapsed);
    OwnTime { time, removed: elapsed - time, is_uncorrected: all.is_uncorrected || is_sensitive }
}

/// Each batch is timed by its solver's own clock, which stands still while puzzles and answers are
/// on their way.
fn solve_external(
    pipeline: &Pipeline,
    pool: &SolverPool,
    batches: Vec<GridList>,
) -> Result<(Vec<GridList>, Timed)> {
    let (next, started) = (AtomicUsize::new(0), Instant::now());
    let by_worker = pipeline.on_every_worker(|| {
        let mut solved = Vec::new();
        while let Some(solver) = pool.engine().process()
            && let index = next.fetch_add(1, Ordering::Relaxed)
            && let Some(mut grids) = batches.get(index).cloned()
        {
            let timed = solver.solve(&mut grids, &pool.limits, Clock::WholeBatch);
            solved.push((index, grids, timed));
        }
        solved
    });
    let wall_time = started.elapsed();
    let mut solved: Vec<(usize, GridList, Timed)> = by_worker.into_iter().flatten().collect();
    solved.sort_by_key(|batch| batch.0);
    let (grids, timed): (Vec<_>, Vec<_>) =
        solved.into_iter().map(|batch| (batch.1, batch.2)).unzip();

    let shared =
        |part: fn(&Timed) -> Duration| shared_out(timed.iter().map(part), pipeline.threads());
    let all: OwnTime = timed.iter().map(|batch| batch.total).sum();
    // Workers that outnumber the cores must take turns, which no solver's own clock sees.
    let time = shared(|batch| batch.total.time).max((all.time / cores() as u32).min(wall_time));
    let timed = Timed {
        answers: timed.iter().flat_map(|batch| &batch.answers).copied().collect(),
        times: Vec::new(),
        total: OwnTime { time, removed: shared(|batch| batch.total.removed), ..all },
        overhead: shared(|batch| batch.overhead),
        was_retried: timed.iter().any(|batch| batch.was_retried),
    };
    Ok((grids, timed))
}

/// When the last worker would finish, if each took the next batch as soon as it was free.
fn shared_out(batches: impl Iterator<Item = Duration>, workers: usize) -> Duration {
    let mut ends = vec![Duration::ZERO; workers];
    for batch in batches {
        ends.iter_mut().min().into_iter().for_each(|end| *end = end.saturating_add(batch));
    }
    ends.into_iter().max().unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn ms(count: u64) -> Duration {
        Duration::from_millis(count)
    }

    #[test]
    fn a_free_worker_takes_the_next_batch() {
        assert_eq!(shared_out([5, 1, 1, 1, 4].map(ms).into_iter(), 2), ms(7));
    }

    #[test]
    fn waiting_is_taken_out_of_a_shared_batch_and_uneven_work_is_not() {
        let start = Instant::now();
        let time = |elapsed, periods: [[u64; 3]; 2]| {
            let periods = periods.map(|[began, time, removed]| {
                let own = OwnTime { time: ms(time), removed: ms(removed), is_uncorrected: false };
                (start + ms(began), own)
            });
            without_waiting(start..start + ms(elapsed), &periods).time
        };
        // One worker had a hard puzzle, with a wait in it or without.
        assert_eq!(time(30, [[0, 30, 0], [0, 2, 0]]), ms(30));
        assert_eq!(time(39, [[0, 30, 9], [0, 2, 0]]), ms(30));
        // There is work for 20 ms in all. Both workers waited, or one never got a core.
        let on_all_cores = ms(20) / cores().min(2) as u32;
        assert_eq!(time(20, [[0, 10, 10], [0, 10, 10]]), on_all_cores);
        assert_eq!(time(20, [[0, 20, 0], [21, 0, 0]]), on_all_cores);
    }
}
