//! A child process that can neither block us nor outlive us.

use std::io::{self, Read, Write};
use std::os::unix::process::CommandExt;
use std::process::{Child, ChildStderr, ChildStdin, ChildStdout, Command, Stdio};
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags};
use rustix::process::{Pid, Signal, WaitId, WaitIdOptions};

use super::protocol::{BOX_VARIABLE, LIMIT_VARIABLE};
use crate::cancel::Cancel;
use crate::error::{Error, Result};
use crate::grid::Shape;
use crate::solver::{Limits, Stop};

/// The longest answer line. More without a line end is a flood.
const MAX_LINE: usize = 1 << 16;
/// How much of the end of a program's error output is kept.
const MAX_ERRORS: usize = 2048;
/// How often a silent wait looks at the cancel switch and at whether the child has died.
const TICK: Duration = Duration::from_millis(25);

#[derive(Clone)]
pub(super) struct Program {
    pub(super) name: String,
    /// Never empty.
    pub(super) words: Vec<String>,
}

impl Program {
    pub(super) fn parse(name: &str, command: &str) -> Result<Self> {
        let words = shlex::split(command).filter(|words| !words.is_empty());
        let fault = || {
            Error::request(format!("solver {name}: the command is empty or has an unclosed quote"))
        };
        Ok(Self { name: name.into(), words: words.ok_or_else(fault)? })
    }

    pub(super) fn failure(&self, cause: impl Into<String>) -> Error {
        Error::Solver { name: self.name.clone(), cause: cause.into() }
    }

    pub(super) fn spawn(&self, shape: Shape, limits: &Limits) -> Result<Process> {
        let mut command = Command::new(&self.words[0]);
        command
            .args(&self.words[1..])
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        command.env(LIMIT_VARIABLE, limits.solutions.to_string());
        command.env(BOX_VARIABLE, format!("{}x{}", shape.box_rows(), shape.box_columns()));
        // In a group of its own, the program and all that it starts can be killed together.
        let started = command
            .process_group(0)
            .spawn()
            .and_then(|child| Process::new(child, limits.cancel.clone()));
        started.map_err(|error| self.failure(format!("cannot run {}: {error}", self.words[0])))
    }
}

pub(super) struct Process {
    child: Child,
    stdin: Option<ChildStdin>,
    stdout: Option<ChildStdout>,
    stderr: Option<ChildStderr>,
    cancel: Cancel,
    unsent: io::Cursor<Vec<u8>>,
    /// Whether to close the input once all of it is sent.
    is_closing: bool,
    output: Vec<u8>,
    errors: Vec<u8>,
}

impl Process {
    fn new(mut child: Child, cancel: Cancel) -> io::Result<Self> {
        let (stdin, stdout, stderr) =
            (child.stdin.take(), child.stdout.take(), child.stderr.take());
        let (unsent, output, errors) = Default::default();
        let process = Self {
            child,
            stdin,
            stdout,
            stderr,
            cancel,
            unsent,
            is_closing: false,
            output,
            errors,
        };
        process.stdin.iter().try_for_each(|pipe| rustix::io::ioctl_fionbio(pipe, true))?;
        Ok(process)
    }

    /// Starts sending `input`. What does not fit in the pipe goes while lines are awaited.
    pub(super) fn send(&mut self, input: Vec<u8>) {
        self.unsent = io::Cursor::new(input);
        self.write_some();
    }

    /// As [`send`](Self::send), followed by the end of the input.
    pub(super) fn send_last(&mut self, input: Vec<u8>) {
        self.is_closing = true;
        self.send(input);
    }

    /// Whether the program has written more than it was asked for.
    pub(super) fn has_spare_output(&mut self) -> bool {
        self.exchange(Duration::ZERO).is_err() || !self.output.trim_ascii().is_empty()
    }

    /// The next line that is not blank. The end of the output counts as a crash.
    pub(super) fn line(&mut self, patience: Duration) -> Result<Vec<u8>, Stop> {
        let started = Instant::now();
        loop {
            let start = self.output.len() - self.output.trim_ascii_start().len();
            let end = memchr::memchr(b'\n', &self.output[start..]).map(|length| start + length);
            let last =
                (self.stdout.is_none() && start < self.output.len()).then_some(self.output.len());
            if let Some(end) = end.or(last) {
                return Ok(self.output.drain(..end).skip(start).collect());
            }
            let left = patience.saturating_sub(started.elapsed());
            if self.stdout.is_none() {
                return Err(Stop::Crashed);
            } else if self.output.len() > MAX_LINE {
                return Err(Stop::Garbled);
            } else if self.cancel.is_cancelled() {
                return Err(Stop::Cancelled);
            } else if left.is_zero() {
                return Err(Stop::Timeout);
            }
            // A child of the program may keep the pipe open after the program itself has died.
            let was_active = self.exchange(left.min(TICK)).map_err(|_| Stop::Crashed)?;
            if !was_active && self.has_exited() && !self.exchange(Duration::ZERO).unwrap_or(false) {
                self.stdout = None;
            }
        }
    }

    /// Moves whatever data can move within `timeout`, and returns whether any could.
    fn exchange(&mut self, timeout: Duration) -> io::Result<bool> {
        let has_input = self.unsent.position() < self.unsent.get_ref().len() as u64;
        let watched = [
            self.stdin.as_ref().filter(|_| has_input).map(|pipe| PollFd::new(pipe, PollFlags::OUT)),
            self.stdout.as_ref().map(|pipe| PollFd::new(pipe, PollFlags::IN)),
            self.stderr.as_ref().map(|pipe| PollFd::new(pipe, PollFlags::IN)),
        ];
        let mut pipes: Vec<PollFd<'_>> = watched.iter().flatten().cloned().collect();
        crate::wait::any(&mut pipes, timeout)?;
        let mut events = pipes.iter().map(|pipe| !pipe.revents().is_empty());
        let ready @ [input, output, errors] =
            watched.map(|pipe| pipe.is_some() && events.next() == Some(true));
        if input {
            self.write_some();
        }
        if output {
            read_some(&mut self.stdout, &mut self.output);
        }
        if errors {
            read_some(&mut self.stderr, &mut self.errors);
            self.errors.drain(..self.errors.len().saturating_sub(MAX_ERRORS));
        }
        Ok(ready.contains(&true))
    }

    fn write_some(&mut self) {
        let Some(pipe) = &mut self.stdin else { return };
        let rest = &self.unsent.get_ref()[self.unsent.position() as usize..];
        match pipe.write(rest) {
            Ok(count) if count == rest.len() && self.is_closing => self.stdin = None,
            Ok(count) => self.unsent.set_position(self.unsent.position() + count as u64),
            Err(error)
                if matches!(
                    error.kind(),
                    io::ErrorKind::WouldBlock | io::ErrorKind::Interrupted
                ) => {}
            Err(_) => self.stdin = None,
        }
    }

    /// Looks without reaping, so that the group's number cannot be reused before it is killed.
    fn has_exited(&self) -> bool {
        let options = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
        !matches!(
            rustix::process::waitid(WaitId::Pid(Pid::from_child(&self.child)), options),
            Ok(None)
        )
    }

    /// Says why the program gave no answer to a trivial puzzle, with its error output.
    pub(super) fn explain(mut self, stop: Stop) -> String {
        let started = Instant::now();
        while stop == Stop::Crashed && self.stderr.is_some() && started.elapsed() < 10 * TICK {
            drop(self.exchange(TICK));
        }
        let what = match stop {
            Stop::Crashed => "it ended without answering",
            Stop::Garbled => "it flooded its output instead of answering",
            _ => "it did not answer",
        };
        match String::from_utf8_lossy(&self.errors).trim() {
            "" => format!("{what} a trivial first puzzle"),
            errors => format!("{what} a trivial first puzzle. Its error output:\n{errors}"),
        }
    }
}

fn read_some(pipe: &mut Option<impl Read>, into: &mut Vec<u8>) {
    let mut buffer = [0; 4096];
    match pipe.as_mut().map(|pipe| pipe.read(&mut buffer)) {
        Some(Ok(count @ 1..)) => into.extend_from_slice(&buffer[..count]),
        Some(Err(error)) if error.kind() == io::ErrorKind::Interrupted => {}
        _ => *pipe = None,
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        // These fail only if there is nothing left to kill or to wait for.
        let _ = rustix::process::kill_process_group(Pid::from_child(&self.child), Signal::KILL);
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
