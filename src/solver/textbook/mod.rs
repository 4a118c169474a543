//! The six backtracking solvers that a lecture shows, and the board that they share.

mod bitmask;
mod board;
mod brute;
mod cursor;
mod geometry;
mod masks;
mod mrv;
mod mrv_scan;
mod naive;
mod used;

pub(super) use bitmask::Bitmask;
pub(crate) use board::SearchStep;
pub(super) use board::{Runner, Textbook};
pub(super) use brute::Brute;
pub(super) use cursor::Cursor;
pub(super) use mrv::Mrv;
pub(super) use mrv_scan::MrvScan;
pub(super) use naive::Naive;
