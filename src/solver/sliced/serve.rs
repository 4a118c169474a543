//! Giving each waiting lane its next piece of work. Servers are the engine's only scalar code.

use super::planes::Planes;
use super::transpose::{ByEighth, RowVectors};
use crate::solver::vector::Vector;

pub(super) const MAX_LANES: usize = 512;

/// The lanes that are waiting to be served.
#[derive(Clone, Copy)]
pub(super) struct LaneStates<Lanes> {
    pub(super) idle: Lanes,
    pub(super) dead: Lanes,
    pub(super) solved: Lanes,
    pub(super) stalled: Lanes,
}

/// What serving did to them. A lane that was given a new puzzle is in none of these.
#[derive(Clone, Copy)]
pub(super) struct Served<Lanes> {
    pub(super) idle: Lanes,
    /// Their rows were saved, and they go on with the first half of their guess.
    pub(super) pushed: Lanes,
    /// They were given a saved row, and go on with the second half of its guess.
    pub(super) popped: Lanes,
}

pub(super) trait Server<V> {
    /// Serves one eighth of the lanes, given as words of a [`ByEighth`], by changing their rows.
    /// The eighths come in order.
    fn serve(
        &mut self,
        eighth: usize,
        rows: &mut RowVectors<V>,
        waiting: LaneStates<u64>,
    ) -> Served<u64>;
}

/// Runs a block for each lane in a word of [`ByEighth`], with its bit, its slot and its index.
macro_rules! for_each_lane {
    ($eighth:expr, $word:expr, |$bit:pat_param, $slot:pat_param, $lane:ident| $body:block) => {{
        let mut rest: u64 = $word;
        while rest != 0 {
            let slot = super::transpose::slot_of(rest.trailing_zeros());
            let ($bit, $slot) = (rest & rest.wrapping_neg(), slot);
            // The remainder changes nothing, but spares a check of bounds at each use.
            let $lane = (V::LANES / 8 * $eighth + slot) % super::serve::MAX_LANES;
            rest &= rest - 1;
            $body
        }
    }};
}

/// The planes must be folded, and stay so.
#[inline(always)]
pub(super) fn serve<V: Vector>(
    server: &mut impl Server<V>,
    planes: &mut Planes<V>,
    rows: &mut RowVectors<V>,
    waiting: LaneStates<V>,
) -> Served<V> {
    let (mut idle, dead) = (ByEighth::of(waiting.idle), ByEighth::of(waiting.dead));
    let (solved, stalled) = (ByEighth::of(waiting.solved), ByEighth::of(waiting.stalled));
    let (mut pushed, mut popped) = (ByEighth::default(), ByEighth::default());
    for eighth in 0..8 {
        kernel!(rows.gather(planes, eighth));
        let waiting = LaneStates {
            idle: idle.0[eighth],
            dead: dead.0[eighth],
            solved: solved.0[eighth],
            stalled: stalled.0[eighth],
        };
        Served { idle: idle.0[eighth], pushed: pushed.0[eighth], popped: popped.0[eighth] } =
            server.serve(eighth, rows, waiting);
        kernel!(rows.scatter(planes, eighth));
    }
    Served { idle: idle.lanes(), pushed: pushed.lanes(), popped: popped.lanes() }
}
