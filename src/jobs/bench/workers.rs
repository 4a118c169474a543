//! A pool of worker threads, each with its own instance of every solver, and how they are prepared.

use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};

use super::sample::Sample;
use super::turn::TurnTimer;
use super::warm_up::WarmUpPuzzles;
use crate::base::error::Result;
use crate::base::sync::lock;
use crate::exec::{self, Pipeline, Runtime, SolverPool};
use crate::grid::{GridList, Shape};
use crate::solver::{Entry, Limits, SolverKind};
use crate::sys::cores::{self, HeldCore};
use crate::sys::stopwatch::probe_waiting_share;

/// The default number of blocks. Student's t for 16 is within a tenth of its value for very many.
const BLOCKS: usize = 16;
/// Solvers that are slow to start or to warm up get fewer blocks, to keep that within this time.
const RESTART_TIME: Duration = Duration::from_secs(4);
const FEWEST_BLOCKS: usize = 5;
/// The default warm-up, and all that a solver needs if it has run before in the same process.
pub(super) const BRIEF_WARM_UP: Duration = Duration::from_millis(3);
/// The most puzzles in a turn. A shorter turn starts with a lead-in, which `warm_up` describes.
pub(super) const FULL_TURN: usize = 32;
/// A probe of the machine's load lasts several of the system's time slices.
const PROBE_TIME: Duration = Duration::from_millis(15);
/// How long the result of a probe is used for.
const PROBE_LIFE: Duration = Duration::from_secs(1);

pub(super) struct Workers {
    pub(super) pipeline: Pipeline,
    pub(super) pools: Vec<SolverPool>,
    /// How many blocks a dataset should have.
    pub(super) blocks: usize,
    blocks_begun: AtomicUsize,
    turns_begun: AtomicUsize,
    warm_up_puzzles: WarmUpPuzzles,
    warm_up: Duration,
    /// For each solver, the most puzzles that it can do in a lead-in.
    lead_ins: Vec<AtomicUsize>,
    last_probe: Mutex<Option<(Instant, f64)>>,
}

impl Workers {
    pub(super) fn start(
        runtime: &Runtime,
        entries: &[&Entry],
        shape: Shape,
        limits: &Limits,
        warm_up: Duration,
    ) -> Result<Self> {
        // Rounds are small and already in memory, so many may be finished ahead of a slow one.
        let pipeline = Pipeline::new(runtime)?.with_window(1024);
        let warm_up_puzzles = WarmUpPuzzles::new(shape, &runtime.cancel)?;
        let started = Instant::now();
        let start = |entry: &&Entry| SolverPool::start(&pipeline, entry, shape, limits);
        let pools: Vec<SolverPool> = entries.iter().map(start).collect::<Result<_>>()?;
        let restarted = pools.iter().filter(|pool| pool.kind.is_external()).count();
        let restart = started.elapsed().saturating_add(warm_up.saturating_mul(restarted as u32));

        let workers = Self {
            pipeline,
            blocks: (RESTART_TIME.div_duration_f64(restart) as usize).clamp(FEWEST_BLOCKS, BLOCKS),
            blocks_begun: AtomicUsize::new(0),
            turns_begun: AtomicUsize::new(0),
            warm_up_puzzles,
            warm_up,
            lead_ins: pools.iter().map(|_| AtomicUsize::new(0)).collect(),
            last_probe: Mutex::new(None),
            pools,
        };
        // If there are external solvers, they and the built-in ones warm up in each block instead.
        let warms_up_now =
            |kind: &SolverKind| !kind.is_external() && (restarted == 0 || !kind.is_built_in());
        workers.pipeline.on_every_worker(|| {
            let solvers = (0..entries.len()).filter(|&solver| warms_up_now(&entries[solver].kind));
            solvers.for_each(|solver| workers.warm_up(solver, warm_up));
        });
        Ok(workers)
    }

    /// A number for the next block, which decides who goes first in it.
    pub(super) fn next_block(&self) -> usize {
        self.blocks_begun.fetch_add(1, Ordering::Relaxed)
    }

    /// Restarts the calling worker's external solvers on its own core, and warms up all its
    /// solvers. If no solver is external, it does nothing.
    pub(super) fn begin_block(&self, solvers: &[usize], block: usize) -> Option<HeldCore> {
        let order: Vec<usize> =
            turn_order(block, solvers.len()).map(|turn| solvers[turn]).collect();
        let restart = |solver: &&usize| {
            let pool = &self.pools[**solver];
            pool.engine().process().map(|process| process.restart(&pool.limits)).is_some()
        };
        let restarted: Vec<&usize> = order.iter().filter(restart).collect();
        if restarted.is_empty() {
            return None;
        }
        let (core, brief) = (self.gather_on_one_core(&order), self.warm_up.min(BRIEF_WARM_UP));
        for solver in &order {
            self.warm_up(*solver, if restarted.contains(&solver) { self.warm_up } else { brief });
        }
        core
    }

    /// Moves the processes of those solvers to the calling worker's core, and keeps the worker
    /// there until the result is dropped. Cores can differ in speed, so all solvers must share one.
    pub(super) fn gather_on_one_core(&self, solvers: &[usize]) -> Option<HeldCore> {
        let mut core = None;
        for &solver in solvers {
            if let Some(process) = self.pools[solver].engine().process() {
                core.get_or_insert_with(cores::hold);
                process.join_our_core();
            }
        }
        core.flatten()
    }

    /// Warms up the calling worker's instance of a solver for that `time`.
    pub(super) fn warm_up(&self, solver: usize, time: Duration) {
        let lead_in = self.warm_up_puzzles.warm_up(&self.pools[solver], time);
        self.lead_ins[solver].fetch_max(lead_in, Ordering::Relaxed);
    }

    /// Gives the calling worker's instance of a solver a turn at the puzzles in those indices.
    pub(super) fn time_turn(
        &self,
        solver: usize,
        limits: &Limits,
        puzzles: &GridList,
        indices: &[usize],
    ) -> Vec<Sample> {
        if indices.is_empty() {
            return Vec::new();
        }
        let (pool, room) = (&self.pools[solver], FULL_TURN.saturating_sub(indices.len()));
        let count = self.lead_ins[solver].load(Ordering::Relaxed).min(room);
        let lead_in =
            self.warm_up_puzzles.lead_in(count, self.turns_begun.fetch_add(1, Ordering::Relaxed));
        let (engine, is_built_in) = (&mut *pool.engine(), pool.kind.is_built_in());
        TurnTimer { engine, is_built_in, limits, lead_in }.time_each(puzzles, indices)
    }

    /// The share of their time for which busy workers are kept waiting for a core at present. Call
    /// it while no solver is running. The median of three probes ignores a passing disturbance.
    pub(super) fn waiting_share(&self) -> f64 {
        let mut last = lock(&self.last_probe);
        if let Some((_, share)) = last.filter(|(taken, _)| taken.elapsed() < PROBE_LIFE) {
            return share;
        }
        let mut shares = [(); 3].map(|()| {
            let each = self.pipeline.on_every_worker(|| {
                // Workers beyond the number of cores would take each other for other programs.
                rayon::current_thread_index().filter(|&index| index < exec::cores())?;
                let _core = cores::hold();
                Some(probe_waiting_share(PROBE_TIME))
            });
            let each: Vec<f64> = each.into_iter().flatten().collect();
            each.iter().sum::<f64>() / each.len() as f64
        });
        shares.sort_by(f64::total_cmp);
        last.insert((Instant::now(), shares[1])).1
    }
}

/// The order of the solvers' turns in a round. It rotates, and every other round is backwards, so
/// that of any two solvers each goes before the other equally often.
pub(super) fn turn_order(round: usize, solvers: usize) -> impl Iterator<Item = usize> {
    let index = move |turn| if round.is_multiple_of(2) { turn } else { solvers - 1 - turn };
    (0..solvers).map(move |turn| (round / 2 + index(turn)) % solvers)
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
                let index =
                    |order: &[usize], solver| order.iter().position(|&s| s == solver).unwrap();
                let ahead = orders.iter().filter(|order| index(order, a) < index(order, b));
                assert_eq!(ahead.count(), solvers, "{orders:?}");
            }
        }
    }
}
