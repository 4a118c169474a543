//! x
#![allow(dead_code, unused_imports)]
mod atomic_file;
mod cancel;
mod error;
mod grid;
mod random;
mod stats;
pub use cancel::Cancel;
pub use error::{Error, Result};
pub use grid::{Alphabet, Conflict, Flaw, Grid, Grid9, GridMut, GridRef, ParseError, Shape};
pub mod solver;
pub use solver::{count_solutions, solve, solve_all};
mod corpus;
mod pipeline;
mod runtime;
mod wait;
pub use corpus::{Corpus, Format, LayoutKind, Selection, Shard};
pub use runtime::Runtime;

/// Property tests try the same cases on every run.
#[cfg(test)]
fn seeded_cases(cases: u32) -> proptest::test_runner::Config {
    use proptest::test_runner::{Config, RngSeed};
    Config { cases, rng_seed: RngSeed::Fixed(9), failure_persistence: None, ..Config::default() }
}
pub mod bench;
mod record;
mod text;
