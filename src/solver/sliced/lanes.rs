//! The engine's loop: infer until most lanes need attention, then serve them all together.

use super::guess::Halves;
use super::infer::count;
use super::planes::{Planes, cell_in};
use super::serve::{LaneStates, Served, Server, serve};
use super::tactic::{Tactic, Tactician};
use super::transpose::{RowVectors, fold};
use crate::base::cancel::Cancel;
use crate::solver::Want;
use crate::solver::vector::Vector;

/// Lanes are served once this share of the busy ones, in percent, is waiting.
const SERVE_AT: usize = 55;

pub(super) struct Lanes<V> {
    planes: Box<Planes<V>>,
    rows: Box<RowVectors<V>>,
}

impl<V: Vector> Lanes<V> {
    pub(super) fn new() -> Self {
        Self { planes: Planes::new(), rows: RowVectors::new() }
    }

    /// Starts with every lane idle, and searches until no more than `few` are busy. It returns
    /// those, or `None` if it was cancelled.
    #[inline(always)]
    pub(super) fn run(
        &mut self,
        server: &mut impl Server<V>,
        want: Want,
        few: usize,
        cancel: &Cancel,
    ) -> Option<V> {
        let none = V::zeroed();
        let mut waiting = LaneStates { idle: !none, dead: none, solved: none, stalled: none };
        let mut tactician = Tactician::new(V::LANES);
        while !cancel.is_cancelled() {
            kernel!(self.planes.fold_all());
            let served = kernel!(serve(server, &mut self.planes, &mut self.rows, waiting));
            let busy = !served.idle;
            if busy.count() <= few {
                return Some(busy);
            }
            let tactic = tactician.next(busy.count(), served.pushed.count(), waiting.dead.count());
            kernel!(self.planes.resume(served));
            waiting = self.infer(busy, tactic);
            self.conclude(&mut waiting, tactic, want);
        }
        None
    }

    /// Runs rounds until enough lanes wait. Those that it calls solved have a full grid, which is
    /// still to be checked.
    #[inline(always)]
    fn infer(&mut self, busy: V, tactic: Tactic) -> LaneStates<V> {
        // Serving costs about three rounds, and few lanes are ready for it sooner than this.
        let least_rounds = if tactic == Tactic::Refute { 3 } else { 2 };
        let (enough, mut dead, mut rounds) = (busy.count() * SERVE_AT / 100, V::zeroed(), 0);
        loop {
            dead = dead | kernel!(self.planes.digit_pass());
            if rounds == 0 && tactic == Tactic::Refute {
                kernel!(self.planes.triad_pass());
            }
            let census = kernel!(self.planes.cell_pass());
            (dead, rounds) = ((dead | census.dead) & busy, rounds + 1);
            let (solved, open) = (busy & !dead & !census.open, busy & !dead & census.open);
            // A round that closes just one cell is seldom followed by a better one.
            let stalled = if tactic == Tactic::Dive { open } else { open & !census.closed_several };
            if rounds >= least_rounds && (dead | solved | stalled).count() > enough {
                return LaneStates { idle: !busy, dead, solved, stalled };
            }
        }
    }

    /// Checks the full grids, and chooses a guess for each stalled lane.
    #[inline(always)]
    fn conclude(&mut self, waiting: &mut LaneStates<V>, tactic: Tactic, want: Want) {
        if !waiting.solved.is_zero() {
            let wrong = waiting.solved & kernel!(self.planes.lacks_a_digit());
            (waiting.dead, waiting.solved) = (waiting.dead | wrong, waiting.solved ^ wrong);
            if want == Want::Solutions {
                kernel!(self.planes.pack_solutions(waiting.solved));
            }
        }
        if !waiting.stalled.is_zero() {
            // A lane with nothing to guess at is not stalled after all, and goes on inferring.
            waiting.stalled = waiting.stalled
                & match tactic {
                    Tactic::Dive => kernel!(self.planes.choose_cells()),
                    Tactic::Infer | Tactic::Refute => kernel!(self.planes.choose_triads()),
                };
        }
    }
}

impl<V: Vector> Planes<V> {
    /// Unfolds the planes, and on the way applies guesses and counts candidates.
    #[inline(always)]
    pub(super) fn resume(&mut self, served: Served<V>) {
        self.fold_ninths();
        let halves = Halves::of(self, served.pushed, served.popped);
        for in_box in 0..9 {
            for place in 0..9 {
                let cell = cell_in(in_box, place);
                let mut digits = self.cell(cell);
                fold(&mut digits);
                halves.apply(in_box, place, &mut digits);
                self.set_cell(cell, digits);
                self.open[cell] = count(&digits).1;
            }
            self.note_placed(in_box);
        }
    }
}
