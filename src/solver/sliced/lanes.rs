//! The engine's loop: infer until most lanes need attention, then serve them all together.

use super::held::{HeldBatches, Ticket};
use super::planes::{BLOCKS, Planes};
use super::transpose::BLOCK;
use super::vector::Vector;
use crate::solver::{BatchSolver, BatchSource, Limits, SolutionCount, Solver, Want};

/// Lanes are served once this share of the busy ones, in percent, is waiting.
const SERVE_AT: usize = 55;
/// A puzzle that needs more guesses goes to `propagate`, which can escape a huge dead subtree.
const GUESS_ALLOWANCE: u16 = 1024;
/// A lone busy lane costs as much as all of them. So with no puzzle waiting, the last lanes go to
/// `propagate` once no more than one in this many is busy.
const STRAGGLERS: usize = 32;
/// Each guess in force has fixed a different cell.
const MAX_DEPTH: usize = 81;

/// All that a lane saves, 16 bytes from each block. It also has room for the 81 bytes of a grid.
type LaneState = [[u8; 16]; BLOCKS];

#[derive(Clone, Copy, Default)]
struct Lane {
    ticket: Ticket,
    solutions: u32,
    guesses: u16,
    /// The guesses whose other half is still to be searched.
    depth: u16,
}

pub(super) struct Sliced<V> {
    planes: Box<Planes<V>>,
    lanes: Vec<Lane>,
    /// Every lane's stack of saved rows, at `depth * LANES + lane`, so the shallow ones stay cached.
    stacks: Vec<LaneState>,
    /// Each lane's first solution. The puzzle itself must stay intact until it is decided.
    solutions: Vec<LaneState>,
    fallback: Box<dyn Solver>,
}

/// The lanes that are waiting to be served.
#[derive(Clone, Copy)]
struct Waiting<V> {
    dead: V,
    solved: V,
    stalled: V,
}

/// What serving did, as sets of lanes.
struct Served<V> {
    idle: V,
    loaded: V,
    pushed: V,
    popped: V,
}

#[inline(always)]
fn for_each_lane<V: Vector>(lanes: V, mut each: impl FnMut(usize)) {
    for (group, &word) in lanes.words().iter().enumerate() {
        let mut word = u64::from_le(word);
        while word != 0 {
            each(64 * group + word.trailing_zeros() as usize);
            word &= word - 1;
        }
    }
}

#[inline(always)]
fn toggle<V: Vector>(lanes: &mut V, lane: usize) {
    bytemuck::cast_slice_mut::<V, u64>(std::slice::from_mut(lanes))[lane / 64] ^=
        (1_u64 << (lane % 64)).to_le();
}

impl<V: Vector> BatchSolver for Sliced<V> {
    fn solve_all(&mut self, source: &mut dyn BatchSource, limits: &Limits, want: Want) {
        // Which puzzles reach `propagate` depends on their neighbours, and no answer may.
        let limits = &Limits { max_calls: None, ..limits.clone() };
        let mut job = Job { held: HeldBatches::new(source), limits, want };
        kernel!(self.run(&mut job));
        job.held.abandon();
    }
}

struct Job<'a> {
    held: HeldBatches<'a>,
    limits: &'a Limits,
    want: Want,
}

impl<V: Vector> Sliced<V> {
    pub(super) fn new(fallback: Box<dyn Solver>) -> Self {
        Self {
            planes: Planes::new(),
            lanes: vec![Lane::default(); V::LANES],
            stacks: bytemuck::zeroed_vec(MAX_DEPTH * V::LANES),
            solutions: bytemuck::zeroed_vec(V::LANES),
            fallback,
        }
    }

    #[inline(always)]
    fn run(&mut self, job: &mut Job<'_>) {
        let none = V::zeroed();
        let (mut idle, mut waiting) = (!none, Waiting { dead: none, solved: none, stalled: none });
        while !job.limits.cancel.is_cancelled() {
            if waiting.stalled.count() > 0 {
                kernel!(self.planes.choose_guesses());
            }
            if job.want == Want::Solutions && waiting.solved.count() > 0 {
                kernel!(self.planes.pack_solutions(waiting.solved));
            }
            kernel!(self.planes.transpose());
            let served = kernel!(self.serve(waiting, idle, job));
            idle = served.idle;
            if (!idle).count() <= V::LANES / STRAGGLERS {
                for_each_lane(!idle, |lane| self.hand_over(lane, job));
                // With every batch returned, the source waits for more or says that there are none.
                if !job.held.has_more() {
                    return;
                }
                (idle, waiting) = (!none, Waiting { dead: none, solved: none, stalled: none });
                continue;
            }
            kernel!(self.planes.transpose());
            if served.loaded.count() > 0 {
                kernel!(self.planes.unpack_puzzles(served.loaded));
            }
            if (served.pushed | served.popped).count() > 0 {
                kernel!(self.planes.apply_guesses(served.pushed, served.popped));
            }
            waiting = self.infer(!idle);
        }
    }

    #[inline(always)]
    fn infer(&mut self, busy: V) -> Waiting<V> {
        let enough = busy.count() * SERVE_AT / 100;
        let mut before = kernel!(self.planes.cell_pass::<false>());
        let mut dead = V::zeroed();
        loop {
            dead = dead | kernel!(self.planes.digit_pass());
            let after = kernel!(self.planes.cell_pass::<true>());
            dead = (dead | after.dead) & busy;
            // A full grid is a solution only once it has survived a whole round.
            let solved = busy & !dead & !before.open;
            let stalled = busy & !dead & after.open & !after.advanced;
            if (dead | solved | stalled).count() > enough {
                return Waiting { dead, solved, stalled };
            }
            before = after;
        }
    }

    /// Where a lane's row lies among the transposed planes.
    #[inline(always)]
    fn segment(&mut self, lane: usize, block: usize) -> &mut [u8; 16] {
        let vector = &mut self.planes.saved[block * BLOCK + lane % BLOCK];
        &mut bytemuck::bytes_of_mut(vector).as_chunks_mut().0[lane % V::LANES / BLOCK]
    }

    #[inline(always)]
    fn read_row(&mut self, lane: usize) -> LaneState {
        std::array::from_fn(|block| *self.segment(lane, block))
    }

    #[inline(always)]
    fn write_row(&mut self, lane: usize, row: LaneState) {
        for block in 0..BLOCKS {
            *self.segment(lane, block) = row[block];
        }
    }

    /// Gives every waiting or idle lane its next piece of work. The planes must be transposed.
    #[inline(always)]
    fn serve(&mut self, waiting: Waiting<V>, mut idle: V, job: &mut Job<'_>) -> Served<V> {
        let (mut pushed, mut popped) = (waiting.stalled, waiting.dead | waiting.solved);
        for_each_lane(waiting.stalled, |lane| {
            let Lane { depth, guesses, .. } = self.lanes[lane];
            if guesses == GUESS_ALLOWANCE {
                self.hand_over(lane, job);
                toggle(&mut pushed, lane);
                toggle(&mut idle, lane);
            } else {
                self.stacks[usize::from(depth) * V::LANES + lane] = self.read_row(lane);
                (self.lanes[lane].depth, self.lanes[lane].guesses) = (depth + 1, guesses + 1);
            }
        });
        for_each_lane(waiting.solved, |lane| {
            if job.want == Want::Solutions && self.lanes[lane].solutions == 0 {
                self.solutions[lane] = self.read_row(lane);
            }
            self.lanes[lane].solutions += 1;
            if u64::from(self.lanes[lane].solutions) >= job.limits.solutions {
                self.lanes[lane].depth = 0;
            }
        });
        let mut decided = V::zeroed();
        for_each_lane(popped, |lane| {
            if let Some(depth) = self.lanes[lane].depth.checked_sub(1) {
                self.write_row(lane, self.stacks[usize::from(depth) * V::LANES + lane]);
                self.lanes[lane].depth = depth;
            } else {
                self.decide(lane, job);
                toggle(&mut decided, lane);
            }
        });
        (popped, idle) = (popped & !decided, idle | decided);
        job.held.return_finished();

        let (mut unfilled, mut dry) = (V::zeroed(), false);
        for_each_lane(idle, |lane| {
            dry = dry || !self.load(lane, job);
            if dry {
                toggle(&mut unfilled, lane);
            }
        });
        Served { idle: unfilled, loaded: idle & !unfilled, pushed, popped }
    }

    #[inline(always)]
    fn load(&mut self, lane: usize, job: &mut Job<'_>) -> bool {
        let Some(ticket) = job.held.next() else { return false };
        let mut row = LaneState::default();
        row.as_flattened_mut()[..81].copy_from_slice(job.held.grid(ticket).cells());
        self.write_row(lane, row);
        self.lanes[lane] = Lane { ticket, ..Lane::default() };
        true
    }

    #[inline(always)]
    fn decide(&mut self, lane: usize, job: &mut Job<'_>) {
        let Lane { ticket, solutions, .. } = self.lanes[lane];
        if job.want == Want::Solutions && solutions > 0 {
            let solution = &self.solutions[lane].as_flattened()[..81];
            job.held.grid(ticket).cells_mut().copy_from_slice(solution);
        }
        job.held.decide(ticket, SolutionCount { solutions, stopped: None });
    }

    /// Has `propagate` solve a lane's puzzle from the start.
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
