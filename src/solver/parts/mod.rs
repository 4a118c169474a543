//! One backtracking search, put together from the parts that a course on constraint satisfaction
//! teaches. A *candidate* of an empty cell is a digit that none of its peers holds, and that
//! any pencilmarks and the sum of its cage allow.
//!
//! | file | decides |
//! |---|---|
//! | `cell_order` | which cell to fill next |
//! | `digit_order` | which digit to try first |
//! | `inference` | whether the board is hopeless already |
//! | `restarts` | when to start again |
//!
//! `backtrack` is the search that asks them, and `candidates` is the board that they look at.

mod backtrack;
mod candidates;
mod cell_order;
mod digit_order;
mod inference;
mod names;
mod restarts;
#[cfg(test)]
mod tests;

pub(super) use backtrack::Assembled;
pub use names::Part;
pub(crate) use names::Parts;
