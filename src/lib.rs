//! Benchmark Sudoku solvers, validate large puzzle corpora and produce performance reports.
//!
//! | to | start at |
//! |---|---|
//! | solve a grid, or count its solutions | [`solve`], [`count_solutions`], [`solve_all`] |
//! | check every row of a corpus | [`validate`] |
//! | race a solver of your own | [`solver::Solver`], then [`bench`](mod@bench) and [`report`] |
//! | tell whether two puzzles are the same | [`Grid9::canonical_form`] |
//!
//! ```
//! use ninebench::Grid9;
//!
//! let puzzle: Grid9 =
//!     "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79".parse()?;
//! assert_eq!(ninebench::count_solutions(&puzzle, 2), 1);
//!
//! let mut solution = puzzle;
//! ninebench::solve(&mut solution);
//! solution.check_solves(&puzzle)?;
//! println!("{}", solution.board());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

// The modules are in layers, and each imports only from its own layer and those above it here.
// `tests/layers.rs` reads this list.

// layer: foundations
mod cancel;
mod error;
mod random;
mod runtime;
mod sys;
mod text;

// layer: values
mod grid;
mod stats;

// layer: engines
mod corpus;
pub mod solver;

// layer: plumbing
mod listing;
mod pipeline;
mod record;
mod status;

// layer: jobs
pub mod bench;
mod compare;
mod conformance;
mod dedupe;
mod generate;
mod solve;
pub mod validate;

// layer: presentation
pub mod report;

// layer: entry points, which are no part of the stable interface
#[doc(hidden)]
pub mod cli;
#[cfg(feature = "unstable")]
#[doc(hidden)]
pub mod unstable;

pub use cancel::Cancel;
pub use corpus::{Corpus, Format, LayoutKind, Selection, Shard};
pub use error::{Error, Result};
pub use grid::{Alphabet, Conflict, Flaw, Grid, Grid9, GridMut, GridRef, ParseError, Shape};
pub use runtime::Runtime;
pub use solver::{count_solutions, solve, solve_all};

/// Property tests try the same cases on every run.
#[cfg(test)]
fn seeded_cases(cases: u32) -> proptest::test_runner::Config {
    use proptest::test_runner::{Config, RngSeed};
    Config { cases, rng_seed: RngSeed::Fixed(9), failure_persistence: None, ..Config::default() }
}
