//! Hundreds of 9x9 puzzles at once, one in each bit of a vector.
//!
//! A *lane* is one bit position, and holds one puzzle's search. A *plane* is one vector, and holds
//! the same fact about every lane, such as "digit 5 can go in cell 17". Inference is then
//! straight-line logic with no branch to mispredict, and its cost is shared by all the lanes.
//!
//! - [`planes`] is the state and [`infer`] the rules that shrink it.
//! - [`branch`] picks a guess for each lane where inference has stalled.
//! - [`transpose`] turns planes into one short row a lane, which scalar code can copy.
//! - [`serve`] is that scalar code: it loads puzzles, and pushes and pops their guesses.
//! - [`lanes`] is the loop around them all.
//!
//! `docs/engine.md` has the design with a diagram, and the reasons why it is sound.

// Planes are indexed by several coordinates at once, and the kernels must not call closures that
// the compiler could leave outside their instruction set. Plain index loops serve both ends.
#![allow(clippy::needless_range_loop)]

mod branch;
mod held;
mod infer;
#[cfg(feature = "unstable")]
mod kernels;
mod lanes;
mod planes;
mod serve;
mod transpose;

use super::vector::{ForVectors, Vector, Vectors};
use super::{BatchSolver, Propagate, Solver};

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
                Box::new(lanes::Sliced::<V>::new(self.0))
            }
        }

        self.run(Start(fallback))
    }
}
