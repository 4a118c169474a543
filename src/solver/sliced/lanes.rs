//! The engine's loop: infer until most lanes need attention, then serve them all together.

use super::branch::apply_guess;
use super::held::HeldBatches;
use super::infer::{BoxCensus, Census, cell_in};
use super::planes::{GUESS_COLUMNS, GUESS_ROWS, Planes, pack, unpack};
use super::serve::{Job, LaneStates, Served, Server};
use super::transpose::{ByEighth, fold};
use crate::solver::vector::Vector;
use crate::solver::{BatchSolver, BatchSource, Limits, Solver, Want};

/// Lanes are served once this share of the busy ones, in percent, is waiting.
const SERVE_AT: usize = 55;
/// A lone busy lane costs as much as all of them. So with no puzzle waiting, the last lanes go to
/// `propagate` once no more than one in this many is busy.
const STRAGGLERS: usize = 32;

pub(super) struct Sliced<V> {
    planes: Box<Planes<V>>,
    server: Box<Server<V>>,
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

impl<V: Vector> Sliced<V> {
    pub(super) fn new(fallback: Box<dyn Solver>) -> Self {
        Self { planes: Planes::new(), server: Server::new(fallback) }
    }

    #[inline(always)]
    fn run(&mut self, job: &mut Job<'_>) {
        let none = V::zeroed();
        let all_idle = LaneStates { idle: !none, dead: none, solved: none, stalled: none };
        let mut waiting = all_idle;
        while !job.limits.cancel.is_cancelled() {
            if job.want == Want::Solutions && !waiting.solved.is_zero() {
                kernel!(self.planes.pack_solutions(waiting.solved));
            }
            kernel!(self.planes.pause(!waiting.stalled.is_zero()));
            let served = kernel!(self.server.serve(&mut self.planes, waiting, job));
            let busy = !served.idle;
            if busy.count() > V::LANES / STRAGGLERS {
                let census = kernel!(self.planes.resume(served));
                waiting = self.infer(busy, census);
                continue;
            }
            self.server.hand_over_all(ByEighth::of(busy), job);
            // With every batch returned, the source waits for more or says that there are none.
            if !job.held.has_more() {
                return;
            }
            waiting = all_idle;
        }
    }

    #[inline(always)]
    fn infer(&mut self, busy: V, mut before: Census<V>) -> LaneStates<V> {
        let (enough, mut dead) = (busy.count() * SERVE_AT / 100, V::zeroed());
        loop {
            dead = dead | kernel!(self.planes.digit_pass());
            let after = kernel!(self.planes.cell_pass());
            dead = (dead | after.dead) & busy;
            // A full grid is a solution only once it has survived a whole round.
            let solved = busy & !dead & !before.open;
            // A round that closes just one cell is seldom followed by a better one.
            let stalled = busy & !dead & after.open & !after.closed_several;
            if (dead | solved | stalled).count() > enough {
                return LaneStates { idle: !busy, dead, solved, stalled };
            }
            before = after;
        }
    }
}

impl<V: Vector> Planes<V> {
    #[inline(always)]
    pub(super) fn pack_solutions(&mut self, solved: V) {
        for cell in &mut self.cells[..81] {
            pack(cell, solved);
        }
    }

    /// Folds the planes for serving, and on the way chooses a guess for each lane if any needs one.
    #[inline(always)]
    pub(super) fn pause(&mut self, chooses: bool) {
        if chooses {
            self.choose_guesses_and_fold();
        } else {
            for cell in &mut self.cells[..81] {
                let mut planes = *cell;
                fold(&mut planes);
                *cell = planes;
            }
        }
        self.fold_ninths();
    }

    /// Unfolds the planes, and on the way unpacks new puzzles, applies guesses and counts candidates.
    #[inline(always)]
    pub(super) fn resume(&mut self, served: Served<V>) -> Census<V> {
        self.fold_ninths();
        let has_puzzles = !served.loaded.is_zero();
        let (has_guesses, mut census) = (!(served.pushed | served.popped).is_zero(), Census::new());
        for in_box in 0..9 {
            let mut tally = BoxCensus::new();
            for place in 0..9 {
                let cell = cell_in(in_box, place);
                let mut digits = self.cells[cell];
                fold(&mut digits);
                if has_puzzles {
                    unpack(&mut digits, served.loaded);
                }
                if has_guesses {
                    let here = self.cells[GUESS_ROWS + cell / 9][8]
                        & self.cells[GUESS_COLUMNS + cell % 9][8];
                    apply_guess(&mut digits, here & served.pushed, here & served.popped);
                }
                self.cells[cell] = digits;
                self.open[cell] = tally.add(&digits).1;
                census.open = census.open | self.open[cell];
            }
            self.notes[in_box] = tally.placed;
        }
        census
    }
}
