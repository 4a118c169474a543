//! Linux, macOS and other Unix systems.

pub(crate) mod family;
pub(crate) mod files;
pub(crate) mod pipes;
mod resident;
#[cfg(feature = "cli")]
pub(crate) mod signals;
pub(crate) mod stdio;

use std::time::Duration;

use nix::time::ClockId;

/// The time for which the calling thread has run on a core.
pub(crate) fn processor_time() -> Option<Duration> {
    ClockId::CLOCK_THREAD_CPUTIME_ID.now().ok().map(Duration::from)
}
