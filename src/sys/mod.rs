//! All that depends on the operating system.
//!
//! The folders `unix` and `windows` have the same files, with the same items. The files here are
//! written once, on top of whichever of the two is built, which they call `os`.

pub(crate) mod atomic_file;
pub(crate) mod child;
pub(crate) mod child_clock;
pub(crate) mod command_line;
pub(crate) mod cores;
pub(crate) mod file_view;
pub(crate) mod memory;
pub(crate) mod pause;
pub(crate) mod received;
mod scheduler;
pub(crate) mod shared_file;
pub(crate) mod stopwatch;
pub(crate) mod streams;
#[cfg(unix)]
pub(crate) mod unix;
pub(crate) mod wall_clock;
#[cfg(windows)]
pub(crate) mod windows;

#[cfg(unix)]
pub(crate) use unix as os;
#[cfg(windows)]
pub(crate) use windows as os;
