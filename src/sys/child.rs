//! A child process that cannot outlive us, and neither can anything that it starts.

use std::io;
use std::process::{self, Command, ExitStatus, Stdio};
use std::time::Instant;

use super::child_clock::ChildClock;
use super::cores;
use super::os::family::Family;
use super::os::pipes::Pipes;

/// While a child is timed, looking at its memory may take one part in so many of the time.
const MEMORY_SHARE: u32 = 50;

pub(crate) struct Child {
    process: process::Child,
    /// `None` once it has been ended.
    family: Option<Family>,
    pub(crate) clock: ChildClock,
    peak_memory: Option<u64>,
    next_look_at_memory: Instant,
}

impl Child {
    pub(crate) fn spawn(command: &mut Command) -> io::Result<(Self, Pipes)> {
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let (family, mut process) = cores::released(|| Family::spawn(command))?;
        let streams = process.stdin.take().zip(process.stdout.take()).zip(process.stderr.take());
        let ((input, output), errors) = streams.expect("all three are pipes");
        let child = Self {
            clock: ChildClock::new(process.id()),
            process,
            family: Some(family),
            peak_memory: None,
            next_look_at_memory: Instant::now(),
        };
        Ok((child, Pipes::new(input, output, errors)?))
    }

    /// Moves it to the core that the calling thread holds, if that holds one.
    pub(crate) fn join_our_core(&self) {
        cores::invite(self.process.id());
    }

    pub(crate) fn has_exited(&mut self) -> bool {
        self.family.as_ref().is_none_or(|family| family.has_exited(&mut self.process))
    }

    /// The most resident bytes seen in it and its descendants together.
    pub(crate) fn peak_memory(&self) -> Option<u64> {
        self.peak_memory
    }

    /// The system forgets a descendant's memory when that exits, so this must be called while it lives.
    pub(crate) fn note_memory(&mut self) {
        let started = Instant::now();
        self.peak_memory = self.peak_memory.max(self.family.as_ref().and_then(Family::memory));
        self.next_look_at_memory = started + MEMORY_SHARE * started.elapsed();
    }

    /// Does the same, unless that would disturb a timing. On macOS a look takes milliseconds.
    pub(crate) fn note_memory_if_cheap(&mut self) {
        if Instant::now() >= self.next_look_at_memory {
            self.note_memory();
        }
    }

    /// Kills whatever is left of it. Returns its status if it had exited by itself.
    pub(crate) fn end(&mut self) -> Option<ExitStatus> {
        self.note_memory();
        let had_exited = self.has_exited();
        let (status, peak) = self.family.take()?.kill(&mut self.process)?;
        self.peak_memory = self.peak_memory.max(peak);
        had_exited.then_some(status)
    }
}

impl Drop for Child {
    fn drop(&mut self) {
        self.end();
    }
}
