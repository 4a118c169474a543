//! Talking in lines to a program that may hang, flood or die.

use std::io;
use std::process::Command;
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::{Duration, Instant};

use super::Observed;
use super::protocol::{BOX_VARIABLE, LIMIT_VARIABLE, RULES_VARIABLE};
use crate::base::cancel::Cancel;
use crate::base::error::{Error, Result};
use crate::base::sync::lock;
use crate::grid::Shape;
use crate::solver::{Limits, Stop};
use crate::sys::child::Child;
use crate::sys::command_line;
use crate::sys::os::family::program_named;
use crate::sys::os::pipes::Pipes;
use crate::sys::pause::Deadline;
use crate::sys::received::{Inbox, Received};

/// The longest answer line. More without a line end is a flood.
const MAX_LINE: usize = 1 << 16;
/// How much of the end of a program's error output is kept.
const MAX_ERRORS: usize = 2048;
/// How often a silent wait looks at the cancel switch and at whether the child has died.
const TICK: Duration = Duration::from_millis(25);
/// How long the last output of a child that has died may take to reach us.
const LAST_WORDS: Duration = Duration::from_millis(100);

#[derive(Clone)]
pub(crate) struct Program {
    pub(crate) name: String,
    /// Never empty.
    pub(crate) words: Vec<String>,
}

impl Program {
    pub(crate) fn parse(name: &str, command: &str) -> Result<Self> {
        let words = command_line::split(command).filter(|words| !words.is_empty());
        let fault = || {
            Error::request(format!("solver {name}: the command is empty or has an unclosed quote"))
        };
        Ok(Self { name: name.into(), words: words.ok_or_else(fault)? })
    }

    pub(crate) fn launcher(&self, shape: Shape) -> Launcher {
        Launcher { program: self.clone(), shape, observed: Arc::default() }
    }
}

/// Starts one worker's processes of a program, and keeps what each leaves behind when it ends.
#[derive(Clone)]
pub(crate) struct Launcher {
    program: Program,
    pub(super) shape: Shape,
    observed: Arc<Mutex<Observed>>,
}

impl Launcher {
    pub(super) fn failure(&self, cause: impl Into<String>) -> Error {
        Error::Solver { name: self.program.name.clone(), cause: cause.into() }
    }

    /// A failure on the first puzzle. A program may simply not know the form that it came in.
    pub(super) fn failure_to_answer(&self, cause: String) -> Error {
        let rules = self.shape.rules();
        self.failure(match rules.is_per_puzzle() {
            true => format!("{cause}\nUnder {}, a line holds more than a puzzle's cells, and the program may not expect that.", rules.phrase()),
            false => cause,
        })
    }

    pub(super) fn observed(&self) -> MutexGuard<'_, Observed> {
        lock(&self.observed)
    }

    pub(super) fn spawn(&self, limits: &Limits) -> Result<Process> {
        self.spawn_with(limits, |_| {})
    }

    pub(super) fn spawn_with(
        &self,
        limits: &Limits,
        adjust: impl FnOnce(&mut Command),
    ) -> Result<Process> {
        let (words, shape) = (&self.program.words, self.shape);
        let mut command = Command::new(program_named(&words[0]));
        command.args(&words[1..]);
        command.env(LIMIT_VARIABLE, limits.solutions.to_string());
        command.env(BOX_VARIABLE, format!("{}x{}", shape.box_rows(), shape.box_columns()));
        command.env(RULES_VARIABLE, shape.rules().to_string());
        adjust(&mut command);
        let (child, pipes) = Child::spawn(&mut command)
            .map_err(|error| self.failure(format!("cannot run {}: {error}", words[0])))?;
        Ok(Process {
            child,
            pipes,
            launcher: self.clone(),
            cancel: limits.cancel.clone(),
            received: Received::default(),
        })
    }

    /// What a puzzle comes to when the program, which has run before, will not start for it.
    pub(super) fn failed_restart(&self, error: Error, limits: &Limits) -> Stop {
        if limits.cancel.is_cancelled() {
            return Stop::Cancelled;
        }
        if let Error::Solver { cause, .. } = error {
            self.observed().last_crash = Some(format!("it did not start again: {cause}"));
        }
        Stop::Crashed
    }
}

pub(super) struct Process {
    pub(super) child: Child,
    pipes: Pipes,
    launcher: Launcher,
    cancel: Cancel,
    received: Received,
}

impl Process {
    /// Starts sending `input`. What does not fit in the pipe goes while lines are awaited.
    pub(super) fn send(&mut self, input: Vec<u8>) {
        self.pipes.send(input, false);
    }

    /// As [`send`](Self::send), followed by the end of the input.
    pub(super) fn send_last(&mut self, input: Vec<u8>) {
        self.pipes.send(input, true);
    }

    /// Whether the program has written more than it was asked for.
    pub(super) fn has_spare_output(&mut self) -> bool {
        self.exchange(Duration::ZERO).is_err()
            || !self.received.output.bytes.trim_ascii().is_empty()
    }

    /// The next line that is not blank. The end of the output counts as a crash.
    pub(super) fn line(&mut self, patience: Duration) -> Result<Vec<u8>, Stop> {
        self.line_while(patience, |_| Duration::ZERO)
    }

    /// As [`line`](Self::line), but during a silence `time_owed` is asked now and then how much
    /// longer the program must be given.
    pub(super) fn line_while(
        &mut self,
        patience: Duration,
        mut time_owed: impl FnMut(&mut Child) -> Duration,
    ) -> Result<Vec<u8>, Stop> {
        let (mut deadline, mut looked) = (Deadline::after(patience), Instant::now());
        loop {
            if let Some(line) = self.buffered_line() {
                return Ok(line);
            } else if self.received.output.has_ended {
                return Err(Stop::Crashed);
            } else if self.received.output.bytes.len() > MAX_LINE {
                return Err(Stop::Garbled);
            } else if self.cancel.is_cancelled() {
                return Err(Stop::Cancelled);
            }
            let mut left = deadline.left();
            if left.is_zero() || looked.elapsed() >= TICK {
                looked = Instant::now();
                let owed = time_owed(&mut self.child);
                if owed > left {
                    (deadline, left) = (Deadline::after(owed), owed);
                } else if left.is_zero() {
                    // The answer may have come while we were waiting for a core ourselves.
                    self.exchange(Duration::ZERO).map_err(|_| Stop::Crashed)?;
                    return self.buffered_line().ok_or(Stop::Timeout);
                }
            }
            // A child of the program may keep the pipe open after the program itself has died.
            let was_active = self.exchange(left.min(TICK)).map_err(|_| Stop::Crashed)?;
            if !was_active && self.child.has_exited() && !self.exchange(LAST_WORDS).unwrap_or(false)
            {
                self.received.output.has_ended = true;
            }
        }
    }

    fn buffered_line(&mut self) -> Option<Vec<u8>> {
        let Inbox { bytes, has_ended } = &mut self.received.output;
        let start = bytes.len() - bytes.trim_ascii_start().len();
        let end = memchr::memchr(b'\n', &bytes[start..]).map(|length| start + length);
        let end = end.or((*has_ended && start < bytes.len()).then_some(bytes.len()))?;
        Some(bytes.drain(..end).skip(start).collect())
    }

    /// Moves whatever data can move within `timeout`, and returns whether any could.
    fn exchange(&mut self, timeout: Duration) -> io::Result<bool> {
        let has_moved = self.pipes.exchange(timeout, &mut self.received)?;
        let errors = &mut self.received.errors.bytes;
        errors.drain(..errors.len().saturating_sub(MAX_ERRORS));
        Ok(has_moved)
    }

    /// Ends a process that failed to answer a puzzle. If it died, its last words are kept.
    pub(super) fn give_up(mut self, stop: Stop) {
        if stop == Stop::Crashed {
            let account = self.account(stop, "");
            self.launcher.observed().last_crash = Some(account);
        }
    }

    /// Says why the program gave no answer to the trivial puzzle that it starts with.
    pub(super) fn failed_start(mut self, stop: Stop) -> Error {
        let account = self.account(stop, " a trivial first puzzle");
        self.launcher.failure_to_answer(account)
    }

    fn account(&mut self, stop: Stop, puzzle: &str) -> String {
        // A dying program closes its pipes one by one, and has a status only after that.
        let started = Instant::now();
        while stop == Stop::Crashed
            && (!self.received.errors.has_ended || !self.child.has_exited())
            && started.elapsed() < 10 * TICK
        {
            drop(self.exchange(Duration::from_millis(1)));
        }
        let what = match stop {
            Stop::Crashed => "it ended without answering",
            Stop::Garbled => "it flooded its output instead of answering",
            _ => "it did not answer",
        };
        let status = self.child.end().map_or(String::new(), |status| format!(" ({status})"));
        match String::from_utf8_lossy(&self.received.errors.bytes).trim() {
            "" => format!("{what}{puzzle}{status}"),
            errors => format!("{what}{puzzle}{status}. Its error output:\n{errors}"),
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.child.end();
        let mut observed = self.launcher.observed();
        observed.peak_memory = observed.peak_memory.max(self.child.peak_memory());
    }
}
