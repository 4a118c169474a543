//! Using pipes without ever being stuck on one, by asking the system which are ready.

use std::fs::File;
use std::io::{self, ErrorKind, Read, Write};
use std::os::fd::OwnedFd;
use std::sync::Arc;
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, Timespec, poll};

use crate::sys::received::{Inbox, Received};

/// Our ends of a child's standard streams.
pub(crate) struct Pipes {
    /// `None` once it is closed.
    input: Option<File>,
    output: File,
    errors: File,
    unsent: io::Cursor<Vec<u8>>,
    /// Whether to close the input once all of it is sent.
    is_closing: bool,
}

impl Pipes {
    pub(crate) fn new(
        input: impl Into<OwnedFd>,
        output: impl Into<OwnedFd>,
        errors: impl Into<OwnedFd>,
    ) -> io::Result<Self> {
        let [input, output, errors] = [input.into(), output.into(), errors.into()].map(File::from);
        rustix::io::ioctl_fionbio(&input, true)?;
        Ok(Self {
            input: Some(input),
            output,
            errors,
            unsent: Default::default(),
            is_closing: false,
        })
    }

    /// Starts sending bytes, and never waits. After the last ones, the input is closed.
    pub(crate) fn send(&mut self, bytes: Vec<u8>, are_last: bool) {
        (self.unsent, self.is_closing) = (io::Cursor::new(bytes), are_last);
        self.write_some();
    }

    /// Moves whatever data can move within `timeout`, and returns whether any could.
    pub(crate) fn exchange(&mut self, timeout: Duration, into: &mut Received) -> io::Result<bool> {
        let has_unsent = self.unsent.position() < self.unsent.get_ref().len() as u64;
        let watched = [
            self.input
                .as_ref()
                .filter(|_| has_unsent)
                .map(|pipe| PollFd::new(pipe, PollFlags::OUT)),
            (!into.output.has_ended).then(|| PollFd::new(&self.output, PollFlags::IN)),
            (!into.errors.has_ended).then(|| PollFd::new(&self.errors, PollFlags::IN)),
        ];
        let mut open: Vec<PollFd<'_>> = watched.iter().flatten().cloned().collect();
        wait_for_any(&mut open, timeout)?;
        let mut events = open.iter().map(|pipe| !pipe.revents().is_empty());
        let ready @ [input, output, errors] =
            watched.map(|pipe| pipe.is_some() && events.next() == Some(true));
        if input {
            self.write_some();
        }
        if output {
            read_some(&self.output, &mut into.output);
        }
        if errors {
            read_some(&self.errors, &mut into.errors);
        }
        Ok(ready.contains(&true))
    }

    fn write_some(&mut self) {
        let Some(pipe) = &mut self.input else { return };
        let rest = &self.unsent.get_ref()[self.unsent.position() as usize..];
        match pipe.write(rest) {
            Ok(count) if count == rest.len() && self.is_closing => self.input = None,
            Ok(count) => self.unsent.set_position(self.unsent.position() + count as u64),
            Err(error)
                if matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::Interrupted) => {}
            Err(_) => self.input = None,
        }
    }
}

fn read_some(mut pipe: &File, into: &mut Inbox) {
    let mut buffer = [0; 4096];
    match pipe.read(&mut buffer) {
        Err(error) if error.kind() == ErrorKind::Interrupted => {}
        result => into.add(&buffer[..result.unwrap_or(0)]),
    }
}

/// Waits until one of the pipes is ready, the time is up or a signal arrives.
fn wait_for_any(pipes: &mut [PollFd<'_>], timeout: Duration) -> io::Result<()> {
    match poll(pipes, Timespec::try_from(timeout).ok().as_ref()) {
        Ok(_) | Err(rustix::io::Errno::INTR) => Ok(()),
        Err(error) => Err(error.into()),
    }
}

/// A pipe or a terminal that we read. Its clones share their place in it.
#[derive(Clone)]
pub(crate) struct InputPipe(Arc<File>);

impl InputPipe {
    pub(crate) fn new(pipe: File) -> io::Result<Self> {
        Ok(Self(Arc::new(pipe)))
    }

    /// Whether it has nothing to read, even after a wait.
    pub(crate) fn stays_silent(&self, wait: Duration) -> io::Result<bool> {
        let mut pipes = [PollFd::new(&self.0, PollFlags::IN)];
        wait_for_any(&mut pipes, wait)?;
        Ok(pipes[0].revents().is_empty())
    }
}

impl Read for InputPipe {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(buffer)
    }
}
