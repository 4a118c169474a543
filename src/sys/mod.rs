//! All that depends on the operating system.

pub(crate) mod atomic_file;
pub(crate) mod child;
pub(crate) mod child_clock;
pub(crate) mod cores;
pub(crate) mod file_view;
pub(crate) mod memory;
pub(crate) mod pause;
mod scheduler;
pub(crate) mod shared_file;
#[cfg(feature = "cli")]
pub(crate) mod signals;
pub(crate) mod stopwatch;
pub(crate) mod streams;
