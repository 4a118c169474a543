//! Hundreds of 9x9 puzzles at once, one in each bit of a vector.
//!
//! A *lane* is one bit position, and holds one puzzle's search. A *plane* is one vector, and holds
//! the same fact about every lane, such as "digit 5 can go in cell 17". Inference is then
//! straight-line logic with no branch to mispredict, and its cost is shared by all the lanes.
//!
//! - [`planes`] is the state. [`infer`] has the rules that shrink it in every round, and
//!   [`rules`] those that run now and then.
//! - Where inference has stalled, [`choose_triads`] or [`choose_cells`] picks a [`guess`], as
//!   [`tactic`] directs.
//! - [`transpose`] turns planes into one short row a lane, which scalar code can copy. It works
//!   on an *eighth* of the lanes at a time, and a lane's *slot* is its place in that eighth.
//! - [`serve`] hands those rows to that scalar code, which loads puzzles, and pushes and pops their
//!   guesses. [`solve`] gives each puzzle one lane, and [`count`] shares a puzzle among them all.
//! - [`lanes`] is the loop around them all.
//!
//! `docs/engine.md` has the design with a diagram, and the reasons why it is sound.

// Planes are indexed by several coordinates at once, and the kernels must not call closures that
// the compiler could leave outside their instruction set. Plain index loops serve both ends.
#![allow(clippy::needless_range_loop)]

#[macro_use]
mod serve;

mod choose_cells;
mod choose_triads;
mod count;
mod guess;
mod held;
mod infer;
#[cfg(feature = "unstable")]
mod kernels;
mod lanes;
mod numbers;
mod planes;
mod rules;
mod solve;
mod tactic;
mod transpose;

use super::vector::{ForVectors, Vector, Vectors};
use super::{BatchSolver, Propagate, Solver};
use crate::base::cancel::Cancel;

impl Vectors {
    pub(crate) fn engine(self) -> Box<dyn BatchSolver> {
        self.engine_with(Box::new(Propagate::on(self)))
    }

    /// `fallback` gets the puzzles that leave the lanes undecided.
    pub(crate) fn engine_with(self, fallback: Box<dyn Solver>) -> Box<dyn BatchSolver> {
        struct Start(Box<dyn Solver>);

        impl ForVectors for Start {
            type Output = Box<dyn BatchSolver>;

            fn run<V: Vector>(self) -> Self::Output {
                Box::new(solve::Sliced::<V>::new(self.0))
            }
        }

        self.run(Start(fallback))
    }

    /// Counts each puzzle's solutions up to `limit`. The lanes share the work, and so do any idle
    /// threads of the pool that this runs in. A count is `None` if it was cancelled, or if the
    /// puzzle is better left to `propagate`.
    pub(crate) fn count(
        self,
        puzzles: &[[u8; 81]],
        limit: u64,
        cancel: &Cancel,
    ) -> Vec<Option<u64>> {
        self.run(count::Count { puzzles, limit, cancel })
    }
}

#[cfg(test)]
mod tests;
