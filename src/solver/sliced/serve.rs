//! Giving each waiting lane its next piece of work. This is the engine's only scalar code.

use super::held::{HeldBatches, Ticket};
use super::planes::Planes;
use super::transpose::{ByEighth, RowBits, RowVectors, slot_of};
use crate::solver::vector::Vector;
use crate::solver::{Limits, SolutionCount, Solver, Want};

/// A puzzle that needs more guesses goes to `propagate`, which can escape a huge dead subtree.
const GUESS_ALLOWANCE: u16 = 1024;
const MAX_LANES: usize = 512;

pub(super) struct Job<'a> {
    pub(super) held: HeldBatches<'a>,
    pub(super) limits: &'a Limits,
    pub(super) want: Want,
}

/// The lanes that are waiting to be served.
#[derive(Clone, Copy)]
pub(super) struct LaneStates<Lanes> {
    pub(super) idle: Lanes,
    pub(super) dead: Lanes,
    pub(super) solved: Lanes,
    pub(super) stalled: Lanes,
}

/// What serving did to them.
#[derive(Clone, Copy)]
pub(super) struct Served<Lanes> {
    pub(super) idle: Lanes,
    pub(super) loaded: Lanes,
    pub(super) pushed: Lanes,
    pub(super) popped: Lanes,
}

#[derive(Clone, Copy, Default)]
struct Lane {
    ticket: Ticket,
    solutions: u32,
    guesses: u16,
    /// The guesses whose other half is still to be searched.
    depth: u16,
}

pub(super) struct Server<V> {
    rows: RowVectors<V>,
    /// Eighth by eighth, in the order of their slots.
    lanes: [Lane; MAX_LANES],
    /// Every lane's stack of saved rows, at `depth * LANES + lane`, so the shallow ones stay cached.
    stacks: Vec<RowBits>,
    /// Each lane's first solution. The puzzle itself must stay intact until it is decided.
    solutions: Vec<RowBits>,
    fallback: Box<dyn Solver>,
}

/// Runs a block for each lane in a word of [`ByEighth`], with its bit, its slot and its index.
macro_rules! for_each_lane {
    ($eighth:expr, $word:expr, |$bit:pat_param, $slot:pat_param, $lane:ident| $body:block) => {{
        let mut rest: u64 = $word;
        while rest != 0 {
            let slot = slot_of(rest.trailing_zeros());
            let ($bit, $slot) = (rest & rest.wrapping_neg(), slot);
            let $lane = (V::LANES / 8 * $eighth + slot) % MAX_LANES;
            rest &= rest - 1;
            $body
        }
    }};
}

impl<V: Vector> Server<V> {
    pub(super) fn new(fallback: Box<dyn Solver>) -> Box<Self> {
        Box::new(Self {
            rows: RowVectors::new(),
            lanes: [Lane::default(); _],
            stacks: Vec::new(),
            solutions: bytemuck::zeroed_vec(V::LANES),
            fallback,
        })
    }

    /// The planes must be folded, and stay so.
    #[inline(always)]
    pub(super) fn serve(
        &mut self,
        planes: &mut Planes<V>,
        waiting: LaneStates<V>,
        job: &mut Job<'_>,
    ) -> Served<V> {
        let (mut idle, dead) = (ByEighth::of(waiting.idle), ByEighth::of(waiting.dead));
        let (solved, mut pushed) = (ByEighth::of(waiting.solved), ByEighth::of(waiting.stalled));
        let (mut popped, mut loaded, mut has_puzzles) =
            (ByEighth::default(), ByEighth::default(), true);
        for eighth in 0..8 {
            kernel!(self.rows.gather(planes, eighth));
            let given_up = self.push(eighth, pushed.0[eighth], job);
            self.count_solutions(eighth, solved.0[eighth], job);
            let ended = dead.0[eighth] | solved.0[eighth];
            let decided = self.pop(eighth, ended, job);
            let free = idle.0[eighth] | given_up | decided;
            idle.0[eighth] = if has_puzzles { self.load(eighth, free, job) } else { free };
            has_puzzles &= idle.0[eighth] == 0;
            pushed.0[eighth] &= !given_up;
            (popped.0[eighth], loaded.0[eighth]) = (ended & !decided, free & !idle.0[eighth]);
            kernel!(self.rows.scatter(planes, eighth));
        }
        job.held.return_finished();
        Served {
            idle: idle.lanes(),
            loaded: loaded.lanes(),
            pushed: pushed.lanes(),
            popped: popped.lanes(),
        }
    }

    /// Returns the lanes that have had all their guesses.
    #[inline(always)]
    fn push(&mut self, eighth: usize, stalled: u64, job: &mut Job<'_>) -> u64 {
        let mut given_up = 0;
        for_each_lane!(eighth, stalled, |bit, slot, lane| {
            let Lane { depth, guesses, .. } = self.lanes[lane];
            if guesses == GUESS_ALLOWANCE {
                self.hand_over(lane, job);
                given_up |= bit;
            } else {
                let top = usize::from(depth) * V::LANES + lane;
                if top >= self.stacks.len() {
                    self.deepen_stacks();
                }
                self.rows.save(slot, &mut self.stacks[top]);
                (self.lanes[lane].depth, self.lanes[lane].guesses) = (depth + 1, guesses + 1);
            }
        });
        given_up
    }

    /// Each guess in force has fixed a different cell, so this happens at most 81 times.
    #[cold]
    fn deepen_stacks(&mut self) {
        self.stacks.resize(self.stacks.len() + V::LANES, RowBits::default());
    }

    #[inline(always)]
    fn count_solutions(&mut self, eighth: usize, solved: u64, job: &Job<'_>) {
        for_each_lane!(eighth, solved, |_, slot, lane| {
            let Lane { solutions, depth, .. } = &mut self.lanes[lane];
            if job.want == Want::Solutions && *solutions == 0 {
                self.rows.save(slot, &mut self.solutions[lane]);
            }
            *solutions += 1;
            *depth *= u16::from(u64::from(*solutions) < job.limits.solutions);
        });
    }

    /// Returns the lanes that had nothing to pop, and so are decided.
    #[inline(always)]
    fn pop(&mut self, eighth: usize, ended: u64, job: &mut Job<'_>) -> u64 {
        // Sorting them out first spares each lane a branch that is hard to predict.
        let mut decided = 0;
        for_each_lane!(eighth, ended, |bit, _, lane| {
            decided |= bit * u64::from(self.lanes[lane].depth == 0);
        });
        for_each_lane!(eighth, ended & !decided, |_, slot, lane| {
            self.lanes[lane].depth -= 1;
            let depth = usize::from(self.lanes[lane].depth);
            self.rows.restore(slot, &self.stacks[depth * V::LANES + lane]);
        });
        for_each_lane!(eighth, decided, |_, _, lane| {
            let Lane { ticket, solutions, .. } = self.lanes[lane];
            if job.want == Want::Solutions && solutions > 0 {
                let solution = &self.solutions[lane].as_flattened()[..81];
                job.held.grid(ticket).cells_mut().copy_from_slice(solution);
            }
            job.held.decide(ticket, SolutionCount { solutions, stopped: None });
        });
        decided
    }

    /// Returns the lanes for which there was no puzzle.
    #[inline(always)]
    fn load(&mut self, eighth: usize, mut free: u64, job: &mut Job<'_>) -> u64 {
        while free != 0 && job.held.has_more() {
            let mut puzzles = job.held.waiting();
            for_each_lane!(eighth, free, |bit, slot, lane| {
                let Some((ticket, puzzle)) = puzzles.next() else { break };
                self.rows.load(slot, puzzle);
                self.lanes[lane] = Lane { ticket, ..Lane::default() };
                free ^= bit;
            });
        }
        free
    }

    /// Has `propagate` solve the puzzles of some lanes from the start.
    pub(super) fn hand_over_all(&mut self, lanes: ByEighth, job: &mut Job<'_>) {
        for eighth in 0..8 {
            for_each_lane!(eighth, lanes.0[eighth], |_, _, lane| { self.hand_over(lane, job) });
        }
    }

    #[cold]
    fn hand_over(&mut self, lane: usize, job: &mut Job<'_>) {
        let ticket = self.lanes[lane].ticket;
        let answer = match job.want {
            Want::Solutions => self.fallback.solve(job.held.grid(ticket), job.limits),
            Want::Counts => {
                self.fallback.solve(job.held.grid(ticket).to_grid().view_mut(), job.limits)
            }
        };
        job.held.decide(ticket, answer.into());
    }
}
