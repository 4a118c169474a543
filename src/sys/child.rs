//! A child process that cannot outlive us, and neither can anything that it starts.

use std::os::unix::process::CommandExt;
use std::process::{self, Command, ExitStatus, Stdio};
use std::sync::{Mutex, MutexGuard};
use std::{fs, io};

use rustix::process::{Pid, Signal, WaitId, WaitIdOptions};
use wait4::Wait4;

use super::child_clock::ChildClock;
use super::cores;
use super::streams::Pipes;
use crate::base::sync::lock;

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

pub(crate) struct Child {
    process: process::Child,
    pub(crate) clock: ChildClock,
    has_ended: bool,
    peak_memory: Option<u64>,
}

impl Child {
    /// In a group of its own, the program and all that it starts can be killed together.
    pub(crate) fn spawn(command: &mut Command) -> io::Result<(Self, Pipes)> {
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut groups = ProcessGroups::lock();
        let mut process = cores::released(|| command.process_group(0).spawn())?;
        groups.0.push(Pid::from_child(&process));
        drop(groups);

        let (stdin, stdout) = (process.stdin.take(), process.stdout.take());
        let pipes = Pipes { stdin, stdout, stderr: process.stderr.take() };
        let clock = ChildClock::new(process.id());
        let child = Self { process, clock, has_ended: false, peak_memory: None };
        if let Some(stdin) = &pipes.stdin {
            rustix::io::ioctl_fionbio(stdin, true)?;
        }
        Ok((child, pipes))
    }

    fn pid(&self) -> Pid {
        Pid::from_child(&self.process)
    }

    /// Moves it to the core that the calling thread holds, if that holds one.
    pub(crate) fn join_our_core(&self) {
        cores::invite(self.pid());
    }

    /// Looks without reaping, so that the group's number cannot be reused before it is killed.
    pub(crate) fn has_exited(&self) -> bool {
        let options = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
        !matches!(rustix::process::waitid(WaitId::Pid(self.pid()), options), Ok(None))
    }

    /// The most resident bytes seen in it and its descendants together.
    pub(crate) fn peak_memory(&self) -> Option<u64> {
        self.peak_memory
    }

    /// Linux forgets a process's peak when it exits, so this must be called while it lives.
    pub(crate) fn note_memory(&mut self) {
        self.peak_memory = self.peak_memory.max(peak_of_family(&self.process.id().to_string()));
    }

    /// Kills whatever is left of it. Returns its status if it had exited by itself.
    pub(crate) fn end(&mut self) -> Option<ExitStatus> {
        if std::mem::replace(&mut self.has_ended, true) {
            return None;
        }
        self.note_memory();
        let had_exited = self.has_exited();
        // These fail only if there is nothing left to kill.
        let _ = rustix::process::kill_process_group(self.pid(), Signal::KILL);
        let _ = self.process.kill();
        ProcessGroups::lock().0.retain(|&group| group != self.pid());

        let usage = self.process.wait4().ok()?;
        // Linux starts a child's figure at its parent's peak, so only a higher one is its own.
        let own_peak = Some(usage.rusage.maxrss).filter(|&peak| Some(peak) > peak_of("self"));
        self.peak_memory = self.peak_memory.max(own_peak);
        had_exited.then_some(usage.status)
    }
}

impl Drop for Child {
    fn drop(&mut self) {
        self.end();
    }
}

fn peak_of(process: &str) -> Option<u64> {
    let status = fs::read_to_string(format!("/proc/{process}/status")).ok()?;
    let line = status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?;
    Some(1024 * line.split_whitespace().next()?.parse::<u64>().ok()?)
}

/// A solver is often started by a wrapper, such as a shell script.
fn peak_of_family(process: &str) -> Option<u64> {
    let children = fs::read_to_string(format!("/proc/{process}/task/{process}/children"));
    let theirs: u64 =
        children.unwrap_or_default().split_whitespace().filter_map(peak_of_family).sum();
    Some(peak_of(process)? + theirs)
}
