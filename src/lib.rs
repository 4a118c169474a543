//! Benchmark Sudoku solvers, validate large puzzle corpora and produce performance reports.
//!
//! | to | start at |
//! |---|---|
//! | solve a grid, or count its solutions | [`solve()`], [`count_solutions`], [`solve_all`] |
//! | do so for many in memory, on all threads | [`many`] |
//! | check or solve every row of a [`Corpus`] | [`validate`], [`solve`](mod@solve) |
//! | grade or rate puzzles, or score a model's answers | [`grade`], [`rating`], [`analyze`], [`score`] |
//! | explain a solution, or give a hint | [`explain()`], [`explain`](mod@explain) |
//! | read a corpus into memory, or make one of grids | [`read`], [`Corpus::grids`] |
//! | find repeats, isomorphs and leakage | [`dedupe`], [`Grid9::canonical_form`] |
//! | do any of that for a variant, such as Killer Sudoku | [`Grid::with_rules`], [`Format::rules`] |
//! | make puzzles | [`generate`] |
//! | race a solver of your own | [`solver::Solver`], then [`bench`](mod@bench), [`report`] and [`compare`] |
//! | choose threads, cancel, or hear of progress | [`Runtime`] |
//!
//! The default feature `cli` builds the command. A program that only needs the library can turn it off.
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

// What only the command uses is not worth a `cfg` on each item.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

// Each module imports only from those above it here. `tests/layers.rs` reads this list.

mod base;

mod sys;

mod grid;

mod stats;

pub mod solver;

mod input;

mod exec;

mod output;

mod run;

mod jobs;

pub mod report;

// These two are no part of the stable interface.
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;

#[cfg(feature = "unstable")]
#[doc(hidden)]
pub mod unstable;

pub use base::cancel::Cancel;
pub use base::error::{Error, Problem, Result};
pub use exec::{Event, Row, Runtime};
pub use grid::{
    Alphabet, Cage, Conflict, Flaw, Grid, Grid9, GridMut, GridRef, ParseError, Rule, RuleSet, Shape,
};
pub use input::{Corpus, Format, LayoutKind, Selection, Shard};
pub use jobs::read::{Arrays, read};
pub use jobs::{analyze, bench, compare, dedupe, explain, generate, many, score, solve, validate};
pub use solver::{Grade, Rating, count_solutions, explain, grade, rating, solve, solve_all};
pub use stats::Group;

/// Property tests try the same cases on every run.
#[cfg(test)]
fn seeded_cases(cases: u32) -> proptest::test_runner::Config {
    use proptest::test_runner::{Config, RngSeed};
    Config { cases, rng_seed: RngSeed::Fixed(9), failure_persistence: None, ..Config::default() }
}
