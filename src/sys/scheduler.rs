//! What the scheduler has counted about a thread. Only Linux tells, so elsewhere all is `None`.

use std::fs::File;
use std::path::Path;
use std::time::Duration;

use super::os::files;

/// One thread's totals since it started.
#[derive(Clone, Copy)]
pub(super) struct ThreadTimes {
    pub(super) ran: Duration,
    /// Ready to run, but kept waiting for a core.
    pub(super) waited: Duration,
}

/// A thread's `schedstat` file, which is kept open because it is read often.
pub(super) struct ThreadStats(File);

impl ThreadStats {
    /// `thread` is the thread's folder under `/proc`.
    pub(super) fn open(thread: &Path) -> Option<Self> {
        cfg!(target_os = "linux").then(|| File::open(thread.join("schedstat")).ok().map(Self))?
    }

    pub(super) fn read(&self) -> Option<ThreadTimes> {
        let mut buffer = [0; 64];
        let length = files::read_at(&self.0, &mut buffer, 0).ok()?;
        let mut numbers = str::from_utf8(&buffer[..length]).ok()?.split_whitespace();
        let mut next = || numbers.next()?.parse::<u64>().ok();
        let (ran, waited, turns_on_a_core) = (next()?, next()?, next()?);
        // A kernel that keeps no such counts prints zeros.
        (turns_on_a_core > 0).then(|| ThreadTimes {
            ran: Duration::from_nanos(ran),
            waited: Duration::from_nanos(waited),
        })
    }

    /// How long the calling thread has waited for a core.
    pub(super) fn own_wait() -> Option<Duration> {
        thread_local! {
            static OWN: Option<ThreadStats> = ThreadStats::open(Path::new("/proc/thread-self"));
        }
        OWN.with(|own| Some(own.as_ref()?.read()?.waited))
    }
}

/// Whether the thread with that folder under `/proc` is on a core or waiting for one.
pub(super) fn is_runnable(thread: &Path) -> bool {
    // The state follows the name, which is in brackets and may hold anything.
    let status = std::fs::read_to_string(thread.join("stat")).unwrap_or_default();
    status.rsplit_once(')').is_some_and(|(_, fields)| fields.starts_with(" R"))
}

#[cfg(not(target_os = "linux"))]
pub(super) use elsewhere::*;
#[cfg(target_os = "linux")]
pub(super) use linux::*;

#[cfg(target_os = "linux")]
mod linux {
    use std::time::Duration;

    use nix::sys::resource::{UsageWho, getrusage};

    /// How many times the calling thread has given up its core by choice.
    pub(crate) fn own_sleeps() -> Option<u64> {
        getrusage(UsageWho::RUSAGE_THREAD).ok()?.voluntary_context_switches().try_into().ok()
    }

    /// The processor time of all of a process's threads, even those that have ended.
    pub(crate) fn processor_time_of(process: u32) -> Option<Duration> {
        let process = nix::unistd::Pid::from_raw(process.try_into().ok()?);
        Some(nix::time::clock_getcpuclockid(process).ok()?.now().ok()?.into())
    }
}

#[cfg(not(target_os = "linux"))]
mod elsewhere {
    pub(crate) fn own_sleeps() -> Option<u64> {
        None
    }

    pub(crate) fn processor_time_of(_: u32) -> Option<std::time::Duration> {
        None
    }
}
