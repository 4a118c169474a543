//! `ninebench._native`: the library, as the package's Python code calls it. `_native.pyi` has the types.

mod bench;
mod files;
mod function;
mod grids;
mod job;
mod puzzles;
mod score;
mod variant;

use pyo3::prelude::*;

#[pymodule]
mod _native {
    use std::ffi::OsString;

    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::bench::{race, report};
    #[pymodule_export]
    use crate::files::{dedupe, read, score, validate};
    #[pymodule_export]
    use crate::grids::{
        canonical, cells, count_solutions, counts_from_zero, explain, generate, grade, isomorphs,
        rating, solve, status,
    };
    #[pymodule_export]
    use crate::score::{score_in_memory, score_rows};

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    /// Runs the command, and returns its exit status. `program` starts it again.
    #[pyfunction]
    fn main(py: Python<'_>, program: Vec<String>, arguments: Vec<OsString>) -> u8 {
        py.detach(|| ninebench::cli::run_as(Ok(program), arguments))
    }
}
