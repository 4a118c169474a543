//! Pipes and the standard streams.

use std::fs::File;
use std::io::{self, Read};
use std::os::fd::AsFd;
use std::path::Path;
use std::process::{ChildStderr, ChildStdin, ChildStdout};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc;
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, Timespec, poll};

use crate::base::cancel::Cancel;

/// How often a wait for a pipe looks whether the job was cancelled.
const CANCEL_CHECK: Duration = Duration::from_millis(50);

/// Our ends of a child's standard streams, each until it is closed. Writing to it never blocks.
pub(crate) struct Pipes {
    pub(crate) stdin: Option<ChildStdin>,
    pub(crate) stdout: Option<ChildStdout>,
    pub(crate) stderr: Option<ChildStderr>,
}

impl Pipes {
    /// Waits until some are ready, and returns which. The input is watched only with `has_input`.
    pub(crate) fn wait(&self, has_input: bool, timeout: Duration) -> io::Result<[bool; 3]> {
        let watched = [
            self.stdin.as_ref().filter(|_| has_input).map(|pipe| PollFd::new(pipe, PollFlags::OUT)),
            self.stdout.as_ref().map(|pipe| PollFd::new(pipe, PollFlags::IN)),
            self.stderr.as_ref().map(|pipe| PollFd::new(pipe, PollFlags::IN)),
        ];
        let mut open: Vec<PollFd<'_>> = watched.iter().flatten().cloned().collect();
        wait_for_any(&mut open, timeout)?;
        let mut events = open.iter().map(|pipe| !pipe.revents().is_empty());
        Ok(watched.map(|pipe| pipe.is_some() && events.next() == Some(true)))
    }
}

/// Waits until one of the pipes is ready, the time is up or a signal arrives.
fn wait_for_any(pipes: &mut [PollFd<'_>], timeout: Duration) -> io::Result<()> {
    match poll(pipes, Timespec::try_from(timeout).ok().as_ref()) {
        Ok(_) | Err(rustix::io::Errno::INTR) => Ok(()),
        Err(error) => Err(error.into()),
    }
}

/// Whether a pipe has nothing to read, even after a wait.
pub(crate) fn stays_silent(pipe: &File, wait: Duration) -> io::Result<bool> {
    let mut pipes = [PollFd::new(pipe, PollFlags::IN)];
    wait_for_any(&mut pipes, wait)?;
    Ok(pipes[0].revents().is_empty())
}

/// A pipe or a terminal, which may stay silent for ever and must not hold up Ctrl-C.
pub(crate) struct Cancellable(pub(crate) File, pub(crate) Cancel);

impl Read for Cancellable {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while !self.1.is_cancelled() {
            if !stays_silent(&self.0, CANCEL_CHECK)? {
                return self.0.read(buffer);
            }
        }
        Err(io::Error::other("interrupted"))
    }
}

/// Opens a file for reading. Opening a named pipe waits for a writer, so another thread does that,
/// and is left behind after a cancel.
pub(crate) fn open(path: &Path, cancel: &Cancel) -> io::Result<File> {
    if path.is_file() {
        return File::open(path);
    }
    let ((done, opened), path) = (mpsc::channel(), path.to_owned());
    std::thread::Builder::new().spawn(move || done.send(File::open(path)))?;
    while !cancel.is_cancelled() {
        if let Ok(file) = opened.recv_timeout(CANCEL_CHECK) {
            return file;
        }
    }
    Err(io::Error::other("interrupted"))
}

/// Runs a call that waits for as long as a pipe's reader likes, so that [`is_stuck_for`] can notice it.
pub(crate) fn waiting_for_reader<T>(call: impl FnOnce() -> T) -> T {
    CALLS_BEGUN.fetch_add(1, Ordering::Relaxed);
    let result = call();
    CALLS_ENDED.fetch_add(1, Ordering::Relaxed);
    result
}

static CALLS_BEGUN: AtomicU64 = AtomicU64::new(0);
static CALLS_ENDED: AtomicU64 = AtomicU64::new(0);

/// Waits for that long, and returns whether one such call was blocked all the while.
pub(crate) fn is_stuck_for(wait: Duration) -> bool {
    let [ended, begun] = [&CALLS_ENDED, &CALLS_BEGUN].map(|calls| calls.load(Ordering::Relaxed));
    std::thread::sleep(wait);
    begun > ended && CALLS_ENDED.load(Ordering::Relaxed) == ended
}

/// A standard stream as a file of its own, with no buffer.
pub(crate) fn as_file(stream: impl AsFd) -> io::Result<File> {
    stream.as_fd().try_clone_to_owned().map(File::from)
}

/// Takes standard output for the caller alone. What others print goes to standard error instead.
pub(crate) fn take_stdout() -> io::Result<File> {
    let stdout = as_file(io::stdout())?;
    rustix::stdio::dup2_stdout(io::stderr())?;
    Ok(stdout)
}
