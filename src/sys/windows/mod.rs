//! Windows.

pub(crate) mod family;
pub(crate) mod files;
pub(crate) mod pipes;
#[cfg(feature = "cli")]
pub(crate) mod signals;
pub(crate) mod stdio;

use std::time::Duration;

/// Windows counts a thread's time on a core in steps of about 16 ms, which is no use for one solve.
pub(crate) fn processor_time() -> Option<Duration> {
    None
}
