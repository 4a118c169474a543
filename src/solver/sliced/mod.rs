//! Hundreds of 9x9 puzzles at once, one in each bit of a vector.
//!
//! A *lane* is one bit position, and holds one puzzle's search. A *plane* is one vector, and holds
//! the same fact about every lane, such as "digit 5 can go in cell 17". Inference is then
//! straight-line logic with no branch to mispredict, and its cost is shared by all the lanes.
//!
//! - [`planes`] is the state and [`infer`] the rules that shrink it.
//! - [`branch`] picks a guess for each lane where inference has stalled.
//! - [`transpose`] turns planes into one short row a lane, which scalar code can copy.
//! - [`lanes`] is that scalar code: it loads puzzles, and pushes and pops their guesses.
//! - [`vector`] is the few operations that differ between instruction sets.
//!
//! `docs/engine.md` has the design with a diagram, and the reasons why it is sound.

// Planes are indexed by several coordinates at once, and the kernels must not call closures that
// the compiler could leave outside their instruction set. Plain index loops serve both ends.
#![allow(clippy::needless_range_loop)]

/// Writes a short loop out in full. Left to itself the compiler keeps some of these loops, and with
/// them their arrays of vectors in memory instead of registers.
macro_rules! unroll {
    (for $index:ident in 0..3 $body:block) => { unroll!($index $body 0 1 2) };
    (for $index:ident in 0..8 $body:block) => { unroll!($index $body 0 1 2 3 4 5 6 7) };
    (for $index:ident in 0..9 $body:block) => { unroll!($index $body 0 1 2 3 4 5 6 7 8) };
    ($index:ident $body:block $($value:literal)+) => {{ $({ let $index: usize = $value; $body })+ }};
}

/// Compiles a call, and all that is inlined into it, for the instruction set of the vector `V`.
macro_rules! kernel {
    ($call:expr) => {
        V::enter(
            #[inline(always)]
            || $call,
        )
    };
}

mod branch;
mod held;
mod infer;
#[cfg(feature = "unstable")]
mod kernels;
mod lanes;
mod planes;
mod transpose;
mod vector;

pub(crate) use vector::Vectors;
