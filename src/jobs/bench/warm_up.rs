//! Unscored solves that get a solver ready to be timed.
//!
//! A *warm-up* follows every start of a solver. A *lead-in* comes before each short turn, since the
//! other solvers' turns have pushed this one's code out of the caches.

use std::time::{Duration, Instant};

use crate::base::cancel::Cancel;
use crate::base::error::Result;
use crate::base::random::Random;
use crate::exec::SolverPool;
use crate::grid::{GridList, Shape, Transform};
use crate::solver::{Limits, SolverKind, practice};

/// The puzzles come in lists of 1, 2, 4 and so on, so that a slow solver stops after only a few.
const LISTS: u32 = 8;
const MAX_CALLS: u64 = 2000;
const TIMEOUT: Duration = Duration::from_secs(1);
/// The longest that a lead-in may take. A slower solver gets none, since cold caches cost it
/// little.
const LEAD_IN: Duration = Duration::from_micros(200);

/// Puzzles that are in no corpus. They are varied, and easy even for a solver without inference.
pub(super) struct WarmUpPuzzles {
    lists: Vec<GridList>,
}

impl WarmUpPuzzles {
    pub(super) fn new(shape: Shape, cancel: &Cancel) -> Result<Self> {
        let (solution, mut random) = (practice::solved_grid(shape, cancel)?, Random::new(0, 1));
        let blanks = shape.cells() / if shape.side() > 9 { 5 } else { 2 };
        let mut cells: Vec<usize> = (0..shape.cells()).collect();
        let list = |power: u32| {
            let mut list = GridList::with_capacity(shape, 1 << power);
            for _ in 0..1 << power {
                let mut puzzle = match shape.is_classic() {
                    true => Transform::random(shape, &mut random).apply(solution.view()),
                    // A shuffle would break the rules, so only the blanks vary.
                    false => solution.clone(),
                };
                random.shuffle(&mut cells);
                cells[..blanks].iter().for_each(|&cell| puzzle.set(cell, 0));
                list.push(puzzle.view());
            }
            list
        };
        Ok(Self { lists: (0..LISTS).map(list).collect() })
    }

    /// Has the calling worker's solver solve these puzzles for that `time`. This loads its code,
    /// brings the processor up to speed, and makes the branch predictor forget any one puzzle.
    /// Returns how many puzzles the solver can do in a lead-in.
    pub(super) fn warm_up(&self, pool: &SolverPool, time: Duration) -> usize {
        if matches!(pool.kind, SolverKind::ExecBatch(_)) {
            return 0;
        }
        let limits =
            Limits { max_calls: Some(MAX_CALLS), timeout: Some(TIMEOUT), ..pool.limits.clone() };
        let (started, mut most) = (Instant::now(), 0);
        for puzzles in self.lists.iter().cycle() {
            let list_started = Instant::now();
            let answers = pool.engine().solve_list(&mut puzzles.clone(), &limits);
            if answers.iter().any(|answer| answer.stopped.is_some()) {
                break;
            }
            let fitting = LEAD_IN.div_duration_f64(list_started.elapsed()) * puzzles.len() as f64;
            most = most.max(fitting as usize);
            if started.elapsed() >= time {
                break;
            }
        }
        most
    }

    /// `count` puzzles, at most 128. Each `variation` gives others, so that no branch is memorised.
    pub(super) fn lead_in(&self, count: usize, variation: usize) -> GridList {
        let longest = &self.lists[self.lists.len() - 1];
        let indices = (0..count).map(|index| (variation * count + index) % longest.len());
        longest.pick(&indices.collect::<Vec<_>>())
    }
}
