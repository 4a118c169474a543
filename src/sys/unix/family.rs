//! A child and all that it starts, as a process group.

use std::io;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, ExitStatus};
use std::sync::{Mutex, MutexGuard, Once};

use rustix::process::{Pid, Resource, Rlimit, Signal, WaitId, WaitIdOptions};
use wait4::Wait4;

use super::resident;
use crate::base::sync::lock;

/// The highest limit on open files that every version of macOS accepts.
const WANTED_FILES: u64 = 10_240;

static GROUPS: Mutex<Vec<Pid>> = Mutex::new(Vec::new());

/// The process groups of all living children. No child starts while this is held.
pub(super) struct ProcessGroups(MutexGuard<'static, Vec<Pid>>);

impl ProcessGroups {
    pub(super) fn lock() -> Self {
        Self(lock(&GROUPS))
    }

    pub(super) fn send(&self, signal: Signal) {
        for &group in self.0.iter() {
            // This fails only if there is nobody left in the group.
            let _ = rustix::process::kill_process_group(group, signal);
        }
    }
}

/// For an `end` of the process that runs no destructors.
pub(crate) fn kill_all_then(end: impl FnOnce()) {
    let groups = ProcessGroups::lock();
    groups.send(Signal::KILL);
    end();
}

/// What to start for the first word of a command. The system searches for it in the usual way.
pub(crate) fn program_named(word: &str) -> PathBuf {
    word.into()
}

/// A library says for itself where those are that it needs.
pub(crate) fn look_for_libraries_in(_: &Path) {}

pub(crate) struct Family(Pid);

impl Family {
    /// In a group of its own, the program and all that it starts can be killed together.
    pub(crate) fn spawn(command: &mut Command) -> io::Result<(Self, Child)> {
        static ONCE: Once = Once::new();
        ONCE.call_once(allow_more_open_files);
        let mut groups = ProcessGroups::lock();
        let child = command.process_group(0).spawn()?;
        groups.0.push(Pid::from_child(&child));
        Ok((Self(Pid::from_child(&child)), child))
    }

    /// Looks without reaping, so that the group's number cannot be reused before it is killed.
    pub(crate) fn has_exited(&self, _: &mut Child) -> bool {
        has_exited_by(self.0, WaitIdOptions::EXITED)
    }

    /// The resident bytes of all its living members together.
    pub(crate) fn memory(&self) -> Option<u64> {
        resident::of_family(self.0.as_raw_pid() as u32)
    }

    /// Kills them all. Returns the child's status, and its peak memory if that is known.
    pub(crate) fn kill(self, child: &mut Child) -> Option<(ExitStatus, Option<u64>)> {
        // These fail only if there is nothing left to kill.
        let _ = rustix::process::kill_process_group(self.0, Signal::KILL);
        let _ = child.kill();
        ProcessGroups::lock().0.retain(|&group| group != self.0);
        let usage = child.wait4().ok()?;
        let peak = Some(usage.rusage.maxrss).filter(|&peak| peak > resident::inherited_peak());
        Some((usage.status, peak))
    }
}

/// macOS also reports a child that is only stopped, although it is asked for `events` of exit alone.
fn has_exited_by(child: Pid, events: WaitIdOptions) -> bool {
    let options = events | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
    let status = rustix::process::waitid(WaitId::Pid(child), options);
    status.map_or(true, |status| status.is_some_and(|status| !status.stopped()))
}

/// Each child of each worker takes up to five files, and macOS starts a program with a limit of 256.
fn allow_more_open_files() {
    let Rlimit { current, maximum } = rustix::process::getrlimit(Resource::Nofile);
    let wanted = maximum.map_or(WANTED_FILES, |maximum| maximum.min(WANTED_FILES));
    if current.is_some_and(|current| current < wanted) {
        // After a refusal, the old limit may still be enough.
        let _ =
            rustix::process::setrlimit(Resource::Nofile, Rlimit { current: Some(wanted), maximum });
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stopped_child_has_not_exited_even_if_the_system_reports_it() {
        let (family, mut child) = Family::spawn(Command::new("sleep").arg("60")).unwrap();
        let as_on_macos = WaitIdOptions::EXITED | WaitIdOptions::STOPPED;
        for (signal, event, has_exited) in [
            (Signal::STOP, WaitIdOptions::STOPPED, false),
            (Signal::KILL, WaitIdOptions::EXITED, true),
        ] {
            rustix::process::kill_process(family.0, signal).unwrap();
            rustix::process::waitid(WaitId::Pid(family.0), event | WaitIdOptions::NOWAIT).unwrap();
            assert_eq!(has_exited_by(family.0, as_on_macos), has_exited);
        }
        family.kill(&mut child);
    }
}
