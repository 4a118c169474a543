//! Waiting on pipes, for a limited time.

use std::io;
use std::os::fd::BorrowedFd;
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, Timespec, poll};

/// Waits until one of the pipes is ready, the time is up or a signal arrives.
pub(crate) fn any(pipes: &mut [PollFd<'_>], timeout: Duration) -> io::Result<()> {
    match poll(pipes, Timespec::try_from(timeout).ok().as_ref()) {
        Ok(_) | Err(rustix::io::Errno::INTR) => Ok(()),
        Err(error) => Err(error.into()),
    }
}

/// Waits for data or the end of the stream, and returns whether either came.
pub(crate) fn readable(pipe: BorrowedFd<'_>, timeout: Duration) -> io::Result<bool> {
    let mut pipes = [PollFd::from_borrowed_fd(pipe, PollFlags::IN)];
    any(&mut pipes, timeout)?;
    Ok(!pipes[0].revents().is_empty())
}
