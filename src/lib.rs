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
