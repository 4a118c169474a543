//! Timing puzzles one by one.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};

use super::intake::Slab;
use super::nanoseconds;
use super::sample::Sample;
use crate::error::Result;
use crate::grid::{Grid, GridMut, GridRef, MAX_CELLS, Shape};
use crate::pipeline::{Crew, Pipeline, share_out};
use crate::record::Outcome;
use crate::solver::{Engine, Limits, Timing};
use crate::stats::add_each;

/// Solvers take turns on chunks of about this much work: short enough that drift falls on all alike
/// and that Ctrl-C loses little, and long enough that each solver's code is warm for most of a turn.
const CHUNK_TIME: Duration = Duration::from_millis(100);
const MAX_CHUNK: usize = 128;
/// After a solve this long, the rest of the turn is open to idle workers.
const SLOW_NS: u64 = 20_000;
const WARM_UP: Duration = Duration::from_millis(3);

/// One solver's results on some puzzles.
pub(super) struct Timed {
    pub(super) samples: Vec<Sample>,
    /// The time of each repeat, over the puzzles that were finished in all of them.
    pub(super) repeat_ns: Vec<u64>,
}

/// Faults in every worker's solver and wakes the processor, on a puzzle that is in no corpus.
/// A program in another process has had its own first puzzle.
pub(super) fn warm_up(pipeline: &Pipeline, crews: &[Crew], shape: Shape) {
    let mut puzzle = Grid::shifted_rows(shape);
    (0..shape.cells()).step_by(2).for_each(|cell| puzzle.set(cell, 0));
    pipeline.on_every_worker(|| {
        for crew in crews.iter().filter(|crew| crew.timing == Timing::Direct || crew.is_built_in) {
            let (limits, started) =
                (Limits { max_calls: Some(2000), ..crew.limits.clone() }, Instant::now());
            while started.elapsed() < WARM_UP
                && crew.engine().solve(puzzle.clone().view_mut(), &limits).stopped.is_none()
            {
            }
        }
    });
}

/// Some puzzles, and each solver's samples of them.
struct Chunk<'a> {
    puzzles: Vec<GridRef<'a>>,
    samples: Vec<&'a mut [Sample]>,
    /// The solver that goes first.
    first: usize,
}

/// Times every crew on every puzzle of the slab. `advance` hears how many puzzles each step covered.
pub(super) fn measure(
    pipeline: &Pipeline,
    crews: &[&Crew],
    slab: &Slab,
    repeats: usize,
    advance: &mut (dyn FnMut(usize) + Send),
) -> Result<Vec<Timed>> {
    let mut samples: Vec<Vec<Sample>> =
        crews.iter().map(|_| vec![Sample::default(); slab.puzzles.len()]).collect();
    let mut unsampled: Vec<&mut [Sample]> = samples.iter_mut().map(Vec::as_mut_slice).collect();
    let (mut untimed, mut first, size) = (slab.puzzles.iter(), 0, AtomicUsize::new(1));
    let next_chunk = || {
        let puzzles: Vec<GridRef<'_>> =
            untimed.by_ref().take(size.load(Ordering::Relaxed)).collect();
        let samples =
            unsampled.iter_mut().filter_map(|rest| rest.split_off_mut(..puzzles.len())).collect();
        first += 1;
        Ok((!puzzles.is_empty()).then_some(Chunk { puzzles, samples, first }))
    };
    let work = |chunk: Chunk<'_>| {
        let (started, count) = (Instant::now(), chunk.puzzles.len());
        let totals = take_turns(crews, chunk, repeats);
        let fitting = CHUNK_TIME.div_duration_f64(started.elapsed()) * count as f64;
        size.store((fitting as usize).clamp(1, MAX_CHUNK.min(2 * count)), Ordering::Relaxed);
        (count, totals)
    };
    let mut totals = vec![0_u64; crews.len() * repeats];
    pipeline.map(next_chunk, work, |(count, more)| {
        advance(count);
        add_each(&mut totals, &more);
        Ok(())
    })?;
    let timed = samples.into_iter().zip(totals.chunks(repeats));
    Ok(timed.map(|(samples, totals)| Timed { samples, repeat_ns: totals.to_vec() }).collect())
}

/// Gives each crew the chunk in turn, and returns the total of each crew's each repeat.
fn take_turns(crews: &[&Crew], mut chunk: Chunk<'_>, repeats: usize) -> Vec<u64> {
    let mut times = vec![vec![0_u64; chunk.puzzles.len() * repeats]; crews.len()];
    for repeat in 0..repeats {
        for index in (0..crews.len()).map(|turn| (chunk.first + repeat + turn) % crews.len()) {
            let attempts = chunk
                .puzzles
                .iter()
                .zip(&mut *chunk.samples[index])
                .zip(times[index].chunks_mut(repeats));
            let wanted = attempts.filter(|((_, sample), _)| repeat == 0 || sample.is_finished());
            let crew = crews[index];
            share_out(
                wanted,
                || crew.engine(),
                |engine, ((&puzzle, sample), times)| {
                    sample.update(time_one(engine, &crew.limits, puzzle, &mut times[repeat]));
                    times[repeat] > SLOW_NS
                },
            );
        }
    }
    let mut totals = vec![0; crews.len() * repeats];
    for ((samples, times), totals) in
        chunk.samples.into_iter().zip(times).zip(totals.chunks_mut(repeats))
    {
        for (sample, times) in samples.iter_mut().zip(times.chunks(repeats)) {
            if sample.is_finished() {
                let sum = times.iter().fold(0_u64, |sum, &ns| sum.saturating_add(ns));
                sample.ns = Some(sum / repeats as u64);
                add_each(totals, times);
            }
        }
    }
    totals
}

#[inline]
fn time_one(engine: &mut Engine, limits: &Limits, puzzle: GridRef<'_>, ns: &mut u64) -> Sample {
    if limits.cancel.is_cancelled() {
        return Sample::default();
    }
    let mut buffer = [0; MAX_CELLS];
    let mut grid = GridMut::copy_in(&mut buffer, puzzle);

    let started = Instant::now();
    let answer = engine.solve(grid.view_mut(), limits);
    let elapsed = started.elapsed();

    let time = answer.time.unwrap_or(elapsed);
    *ns = nanoseconds(time);
    let mut sample = Sample { ns: Some(*ns), ..Sample::of(&answer, puzzle, grid.view()) };
    // Solvers look at the clock only now and then, and a late answer is still late.
    if sample.is_finished() && limits.timeout.is_some_and(|timeout| time > timeout) {
        sample.outcome = Some(Outcome::Timeout);
    }
    sample
}
