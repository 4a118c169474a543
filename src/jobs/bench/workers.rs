//! Every solver, running on some number of threads, and how they are got ready for a block.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};

use crate::base::error::Result;
use crate::base::random::Random;
use crate::exec::{Pipeline, Runtime, SolverPool};
use crate::grid::{Grid, GridList, Shape, Transform};
use crate::solver::{Engine, Entry, Limits};
use crate::sys::cores::{self, HeldCore};

/// The blocks of a dataset. With 16, Student's t is within a tenth of its least.
const BLOCKS: usize = 16;
/// Solvers that are slow to start get fewer blocks, to keep their restarts within this time.
const RESTART_TIME: Duration = Duration::from_secs(4);
const FEWEST_BLOCKS: usize = 5;

/// Practice puzzles come in this many lists of 1, 2, 4 and so on, so a slow solver gets only a few.
const PRACTICE_LISTS: u32 = 8;
const PRACTICE_CALLS: u64 = 2000;
const PRACTICE_TIMEOUT: Duration = Duration::from_secs(1);

pub(super) struct Workers {
    pub(super) pipeline: Pipeline,
    pub(super) pools: Vec<SolverPool>,
    /// How many blocks a dataset should have.
    pub(super) blocks: usize,
    blocks_begun: AtomicUsize,
    practice: Vec<GridList>,
    warm_up: Duration,
}

impl Workers {
    pub(super) fn start(
        runtime: &Runtime,
        entries: &[&Entry],
        shape: Shape,
        limits: &Limits,
        warm_up: Duration,
    ) -> Result<Self> {
        // The items are parts of a portion that is already in memory.
        let pipeline = Pipeline::new(runtime)?.with_window(1024);
        let started = Instant::now();
        let start = |entry: &&Entry| SolverPool::start(&pipeline, entry, shape, limits);
        let pools: Vec<SolverPool> = entries.iter().map(start).collect::<Result<_>>()?;
        let affordable = RESTART_TIME.div_duration_f64(started.elapsed()) as usize;

        let workers = Self {
            pipeline,
            pools,
            blocks: affordable.clamp(FEWEST_BLOCKS, BLOCKS),
            blocks_begun: AtomicUsize::new(0),
            practice: practice_puzzles(shape),
            warm_up,
        };
        workers.pipeline.on_every_worker(|| {
            let inside = workers.pools.iter().filter(|pool| !pool.kind.is_external());
            inside.for_each(|pool| workers.practise(pool, warm_up));
        });
        Ok(workers)
    }

    /// A number for the next block, which decides who goes first in it.
    pub(super) fn next_block(&self) -> usize {
        self.blocks_begun.fetch_add(1, Ordering::Relaxed)
    }

    /// Gives the calling worker new processes, on its own core, and warms all its solvers alike.
    /// Where none of them is a process, there is nothing to do.
    pub(super) fn begin_block(&self, solvers: &[usize], block: usize) -> Option<HeldCore> {
        let order = turn_order(block, solvers.len()).map(|turn| &self.pools[solvers[turn]]);
        let pools: Vec<&SolverPool> = order.collect();
        if !pools.iter().any(|pool| pool.kind.is_external()) {
            return None;
        }
        for pool in &pools {
            if let Engine::External(solver) = &mut *pool.engine() {
                solver.restart(&pool.limits);
            }
        }
        let core = gather_on_one_core(&pools);
        pools.iter().for_each(|pool| self.practise(pool, self.warm_up));
        core
    }

    /// Has the calling worker's solver work on puzzles that are in no corpus. That faults in its
    /// code, wakes the processor, and makes the branch predictor forget any one puzzle.
    pub(super) fn practise(&self, pool: &SolverPool, time: Duration) {
        if pool.kind.is_external() && pool.kind.is_batch() {
            return;
        }
        let limits = Limits {
            max_calls: Some(PRACTICE_CALLS),
            timeout: Some(PRACTICE_TIMEOUT),
            ..pool.limits.clone()
        };
        let started = Instant::now();
        for puzzles in self.practice.iter().cycle() {
            let answers = pool.engine().solve_list(&mut puzzles.clone(), &limits);
            if started.elapsed() >= time || answers.iter().any(|answer| answer.stopped.is_some()) {
                break;
            }
        }
    }
}

/// Holds the calling worker on its core, and moves its solvers' processes there.
pub(super) fn gather_on_one_core(pools: &[&SolverPool]) -> Option<HeldCore> {
    let core = cores::hold();
    for pool in pools {
        if let Engine::External(solver) = &mut *pool.engine() {
            solver.join_our_core();
        }
    }
    core
}

/// The order of so many solvers in a round. It rotates, and every other round is backwards, so
/// that of any two solvers each goes before the other equally often.
pub(super) fn turn_order(round: usize, solvers: usize) -> impl Iterator<Item = usize> {
    let place = move |turn| if round.is_multiple_of(2) { turn } else { solvers - 1 - turn };
    (0..solvers).map(move |turn| (round / 2 + place(turn)) % solvers)
}

/// Varied, and easy even for a solver without inference.
fn practice_puzzles(shape: Shape) -> Vec<GridList> {
    let (solution, mut random) = (Grid::shifted_rows(shape), Random::new(0, 1));
    let blanks = shape.cells() / if shape.side() > 9 { 5 } else { 2 };
    let mut cells: Vec<usize> = (0..shape.cells()).collect();
    let list = |power: u32| {
        let mut list = GridList::with_capacity(shape, 1 << power);
        for _ in 0..1 << power {
            let mut puzzle = Transform::random(shape, &mut random).apply(solution.view());
            random.shuffle(&mut cells);
            cells[..blanks].iter().for_each(|&cell| puzzle.set(cell, 0));
            list.push(puzzle.view());
        }
        list
    };
    (0..PRACTICE_LISTS).map(list).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn of_any_two_solvers_each_goes_first_equally_often() {
        for solvers in 2..6 {
            let orders: Vec<Vec<usize>> =
                (0..2 * solvers).map(|round| turn_order(round, solvers).collect()).collect();
            for (a, b) in (0..solvers).flat_map(|b| (0..b).map(move |a| (a, b))) {
                let place =
                    |order: &[usize], solver| order.iter().position(|&s| s == solver).unwrap();
                let ahead = orders.iter().filter(|order| place(order, a) < place(order, b));
                assert_eq!(ahead.count(), solvers, "{orders:?}");
            }
        }
    }
}
