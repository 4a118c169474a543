//! Timing puzzles one by one.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};

use rayon::prelude::*;

use super::intake::Slab;
use super::nanoseconds;
use super::sample::Sample;
use crate::error::Result;
use crate::grid::{Grid, GridMut, GridRef, MAX_CELLS, Shape};
use crate::pipeline::{Crew, Pipeline};
use crate::record::Outcome;
use crate::solver::{Limits, Timing};

/// Solvers take turns on chunks of about this much work: short enough that drift falls on all alike
/// and that Ctrl-C loses little, and long enough that each solver's code is warm for most of a turn.
const CHUNK_TIME: Duration = Duration::from_millis(100);
const MAX_CHUNK: usize = 128;
const WARM_UP: Duration = Duration::from_millis(3);

/// One solver's results on some puzzles.
#[derive(Default)]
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

/// Times every crew on every puzzle of the slab. `advance` hears how many puzzles each step covered.
pub(super) fn measure(
    pipeline: &Pipeline,
    crews: &[&Crew],
    slab: &Slab,
    repeats: usize,
    advance: &mut (dyn FnMut(usize) + Send),
) -> Result<Vec<Timed>> {
    let (total, size) = (slab.puzzles.len(), AtomicUsize::new(1));
    let (mut start, mut turn) = (0, 0);
    let next_chunk = || {
        let range = start..total.min(start + size.load(Ordering::Relaxed));
        (start, turn) = (range.end, turn + 1);
        Ok((!range.is_empty()).then_some((range, turn)))
    };
    let work = |(range, turn): (std::ops::Range<usize>, usize)| {
        let started = Instant::now();
        let puzzles: Vec<GridRef<'_>> = range.map(|index| slab.puzzles.get(index)).collect();
        let timed = take_turns(crews, &puzzles, repeats, turn);
        let fitting = CHUNK_TIME.div_duration_f64(started.elapsed()) * puzzles.len() as f64;
        size.store(
            (fitting as usize).clamp(1, MAX_CHUNK.min(2 * puzzles.len())),
            Ordering::Relaxed,
        );
        timed
    };
    let mut all: Vec<Timed> = crews
        .iter()
        .map(|_| Timed { samples: Vec::with_capacity(total), repeat_ns: vec![0; repeats] })
        .collect();
    pipeline.map(next_chunk, work, |chunk: Vec<Timed>| {
        advance(chunk.first().map_or(0, |timed| timed.samples.len()));
        for (all, timed) in all.iter_mut().zip(chunk) {
            all.samples.extend(timed.samples);
            all.repeat_ns
                .iter_mut()
                .zip(timed.repeat_ns)
                .for_each(|(sum, ns)| *sum = sum.saturating_add(ns));
        }
        Ok(())
    })?;
    all.iter_mut().for_each(|timed| timed.samples.resize(total, Sample::default()));
    Ok(all)
}

/// Gives each crew the chunk in turn, starting with a different one each time.
fn take_turns(
    crews: &[&Crew],
    puzzles: &[GridRef<'_>],
    repeats: usize,
    first: usize,
) -> Vec<Timed> {
    let blank = (vec![Sample::default(); puzzles.len()], vec![0_u64; puzzles.len() * repeats]);
    let mut results = vec![blank; crews.len()];
    for (repeat, turn) in
        (0..repeats).flat_map(|repeat| (0..crews.len()).map(move |turn| (repeat, turn)))
    {
        let index = (first + repeat + turn) % crews.len();
        let (samples, times) = &mut results[index];
        // Every puzzle is a job that an idle worker can steal, so a run of slow ones is shared out.
        let attempts =
            (puzzles, samples, times.par_chunks_mut(repeats)).into_par_iter().with_max_len(1);
        attempts.filter(|(_, sample, _)| repeat == 0 || sample.is_finished()).for_each(
            |(&puzzle, sample, times)| {
                let attempt = time_one(crews[index], puzzle);
                times[repeat] = attempt.ns.unwrap_or(0);
                sample.update(attempt);
            },
        );
    }
    let average = |(mut samples, times): (Vec<Sample>, Vec<u64>)| {
        let mut repeat_ns = vec![0_u64; repeats];
        for (sample, times) in
            samples.iter_mut().zip(times.chunks(repeats)).filter(|pair| pair.0.is_finished())
        {
            sample.ns =
                Some(times.iter().fold(0_u64, |sum, &ns| sum.saturating_add(ns)) / repeats as u64);
            repeat_ns.iter_mut().zip(times).for_each(|(sum, &ns)| *sum = sum.saturating_add(ns));
        }
        Timed { samples, repeat_ns }
    };
    results.into_iter().map(average).collect()
}

#[inline]
fn time_one(crew: &Crew, puzzle: GridRef<'_>) -> Sample {
    if crew.limits.cancel.is_cancelled() {
        return Sample::default();
    }
    let mut buffer = [0; MAX_CELLS];
    let (mut grid, mut engine) = (GridMut::copy_in(&mut buffer, puzzle), crew.engine());

    let started = Instant::now();
    let answer = engine.solve(grid.view_mut(), &crew.limits);
    let elapsed = started.elapsed();

    let time = answer.time.unwrap_or(elapsed);
    let mut sample =
        Sample { ns: Some(nanoseconds(time)), ..Sample::of(&answer, puzzle, grid.view()) };
    // Solvers look at the clock only now and then, and a late answer is still late.
    if sample.is_finished() && crew.limits.timeout.is_some_and(|timeout| time > timeout) {
        sample.outcome = Some(Outcome::Timeout);
    }
    sample
}
