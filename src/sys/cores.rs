//! Keeping a worker and the processes that it waits for on one core.
//!
//! Left to itself, the scheduler wakes each of them on whichever core is idle. Solvers that take
//! turns then run on different cores, with cold caches, and cores are seldom equally fast. Only
//! Linux lets a thread choose. Every call here is a wish, and a refusal only adds noise.

#[cfg(not(target_os = "linux"))]
pub(crate) use elsewhere::*;
#[cfg(target_os = "linux")]
pub(crate) use linux::*;

#[cfg(target_os = "linux")]
mod linux {
    use std::collections::BTreeSet;
    use std::sync::Mutex;

    use rustix::process::{Pid, getpid};
    use rustix::thread::{CpuSet, gettid, sched_getaffinity, sched_getcpu, sched_setaffinity};

    use crate::base::sync::lock;

    static HELD: Mutex<BTreeSet<usize>> = Mutex::new(BTreeSet::new());

    /// Keeps a thread on a core that no other worker holds, until this is dropped.
    pub(crate) struct HeldCore {
        core: usize,
        thread: Pid,
        allowed: CpuSet,
    }

    /// Holds the calling thread where the scheduler has put it, which is away from other busy
    /// programs, or else on any core that is free.
    pub(crate) fn hold() -> Option<HeldCore> {
        let allowed = sched_getaffinity(None).ok()?;
        let mut held = lock(&HELD);
        let is_free = |core: &usize| allowed.is_set(*core) && !held.contains(core);
        let core = std::iter::once(sched_getcpu()).chain(0..CpuSet::MAX_CPU).find(is_free)?;
        let mut only = CpuSet::new();
        only.set(core);
        sched_setaffinity(None, &only).ok()?;
        held.insert(core);
        Some(HeldCore { core, thread: gettid(), allowed })
    }

    impl Drop for HeldCore {
        fn drop(&mut self) {
            let _ = sched_setaffinity(Some(self.thread), &self.allowed);
            lock(&HELD).remove(&self.core);
        }
    }

    /// Moves a process's main thread to the core that the caller holds, unless the process has
    /// ruled that core out for itself.
    pub(crate) fn invite(process: u32) {
        let Some(process) = Pid::from_raw(process as i32) else { return };
        if let (Ok(ours), Ok(theirs)) = (sched_getaffinity(None), sched_getaffinity(Some(process)))
            && ours.count() == 1
            && theirs.is_set(sched_getcpu())
        {
            let _ = sched_setaffinity(Some(process), &ours);
        }
    }

    /// Runs `spawn` on all the cores of the process, so that a child does not inherit a single one.
    pub(crate) fn released<T>(spawn: impl FnOnce() -> T) -> T {
        let (Ok(ours), Ok(all)) = (sched_getaffinity(None), sched_getaffinity(Some(getpid())))
        else {
            return spawn();
        };
        let _ = sched_setaffinity(None, &all);
        let spawned = spawn();
        let _ = sched_setaffinity(None, &ours);
        spawned
    }
}

#[cfg(not(target_os = "linux"))]
mod elsewhere {
    pub(crate) enum HeldCore {}

    pub(crate) fn hold() -> Option<HeldCore> {
        None
    }

    pub(crate) fn invite(_: u32) {}

    pub(crate) fn released<T>(spawn: impl FnOnce() -> T) -> T {
        spawn()
    }
}
