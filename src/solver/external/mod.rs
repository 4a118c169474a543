//! Solvers that run in another process. `docs/protocol.md` is their side of the story.

mod batch;
mod exec;
mod plugin;
mod process;
mod protocol;

use std::time::Duration;

pub(crate) use exec::pipe_cost;
pub(crate) use plugin::{Plugin, host};

use super::{CallKind, Engine, Entry, Timing};
use crate::error::{Error, Result};

/// A process has no call budget, so without a timeout from the user it gets this one.
pub(crate) const DEFAULT_TIMEOUT: Duration = Duration::from_secs(10);
/// How long a program may take to start and answer a trivial puzzle.
const START_UP: Duration = Duration::from_secs(30);

impl Entry {
    /// A program that answers each puzzle on its standard input with one line. `command` is split
    /// into words as a shell would split it, and never given to a shell.
    ///
    /// # Errors
    /// If the command is empty or has an unclosed quote.
    pub fn exec(name: &str, command: &str) -> Result<Self> {
        let program = process::Program::parse(name, command)?;
        Ok(Self::speaking(program, command, None))
    }

    /// A program that reads all its input before it answers. It is measured by throughput only.
    ///
    /// # Errors
    /// If the command is empty or has an unclosed quote.
    pub fn exec_batch(name: &str, command: &str) -> Result<Self> {
        let program = process::Program::parse(name, command)?;
        let mut entry = Self::starting(name, command, move |shape, limits| {
            let solver = batch::ExecBatch::start(program.clone(), shape, limits)?;
            Ok((Engine::Batch(Box::new(solver)), Timing::Batch))
        });
        (entry.calls, entry.is_batch) = (CallKind::Uncounted, true);
        Ok(entry)
    }

    /// A function in a shared library. `host` is a command that runs [`host`] on its last argument.
    pub(crate) fn plugin(name: &str, plugin: &str, mut host: Vec<String>) -> Result<Self> {
        plugin.parse::<Plugin>().map_err(Error::request)?;
        host.push(plugin.into());
        let program = process::Program { name: name.into(), words: host };
        Ok(Self::speaking(program, plugin, Some(Timing::Hosted)).nine_only())
    }

    fn speaking(program: process::Program, about: &str, timing: Option<Timing>) -> Self {
        Self::starting(&program.name.clone(), about, move |shape, limits| {
            let solver = exec::Exec::start(program.clone(), shape, limits)?;
            let timing = timing.unwrap_or(solver.timing());
            Ok((Engine::Single(Box::new(solver)), timing))
        })
    }
}
