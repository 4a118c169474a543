//! Solvers that run in another process. `docs/protocol.md` is their side of the story.

mod batch;
mod echo;
mod exec;
mod host;
mod mailbox;
mod plugin;
mod process;
mod protocol;

use std::time::Duration;

pub(super) use batch::ExecBatch;
pub(super) use exec::Exec;
pub(crate) use exec::pipe_cost;
pub(crate) use host::{Plugin, host};
pub(super) use plugin::Hosted;
pub(super) use process::Program;
use serde::{Deserialize, Serialize};

use super::{Answer, Limits};
use crate::grid::GridList;
use crate::sys::stopwatch::OwnTime;

/// A process has no call budget, so without a timeout from the user it gets this one.
const DEFAULT_TIMEOUT: Duration = Duration::from_secs(10);
/// How long a program may take to start and answer a trivial puzzle.
const START_UP: Duration = Duration::from_secs(30);

/// Whose clock times a solver.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Timing {
    /// Ours, around the call.
    Direct,
    /// Ours, around the call, in the process that hosts a plug-in.
    Hosted,
    /// The solver's own.
    SelfReported,
    /// Ours, from writing the puzzle to reading the answer.
    RoundTrip,
    /// Ours, around whole batches only.
    Batch,
}

/// A solver behind a pipe. Only it knows where a clock can stand, so it does its own timing.
pub(crate) trait External: Send {
    fn timing(&self) -> Timing;

    /// Solves grids in place. Their givens do not conflict.
    fn solve(&mut self, grids: &mut GridList, limits: &Limits, clock: Clock) -> Timed;

    /// Replaces its process with a new one. If that fails, the next puzzle tries again.
    fn restart(&mut self, limits: &Limits);

    /// Moves its process to the core that the calling thread holds.
    fn join_our_core(&mut self);

    /// Ends its process, and says what was seen of all its processes.
    fn finish(&mut self) -> Observed;
}

/// What a clock stands around.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Clock {
    EachPuzzle,
    WholeBatch,
}

/// An outside solver's answers to a batch.
#[derive(Default)]
pub(crate) struct Timed {
    /// One for each grid.
    pub(crate) answers: Vec<Answer>,
    /// One for each grid, under [`Clock::EachPuzzle`].
    pub(crate) times: Vec<OwnTime>,
    /// Of the whole batch, under [`Clock::WholeBatch`].
    pub(crate) total: OwnTime,
    /// An estimate of the part of `total` that went on pipes and start-up.
    pub(crate) overhead: Duration,
    /// Whether some puzzles had to be given to the solver more than once.
    pub(crate) was_retried: bool,
}

/// What was seen of a solver's processes, apart from their answers.
#[derive(Clone, Debug, Default)]
pub(crate) struct Observed {
    /// The most resident bytes of any one of them.
    pub(crate) peak_memory: Option<u64>,
    /// How the last one that died ended, and the end of its error output.
    pub(crate) last_crash: Option<String>,
    /// Whether one printed more lines than it was given puzzles.
    pub(crate) has_stray_output: bool,
}
