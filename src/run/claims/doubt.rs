//! The reasons why a measured figure may not be claimed as it stands.

use serde::{Deserialize, Serialize};

use crate::base::names::named;
use crate::base::options::{MAX_CALLS, TIMEOUT};

/// Why a rate or a speed-up cannot be taken at face value. Where there are several reasons, the one
/// that comes first here is given.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Doubt {
    /// A solver gave a wrong answer, which may have saved it any amount of work.
    WrongAnswers,
    /// A solver crashed, which may have saved it any amount of work.
    Crashed,
    /// A solver reports its own times, and some of them cannot be true.
    FalseClock,
    /// Some batches failed and were run again, and the time includes every try.
    RetriedBatches,
    /// The machine was busy, and a solver's waiting for a core could not be taken out of its times.
    BusyMachine,
    /// A solver ran out of budget on some puzzles, so their times are only lower bounds.
    Unfinished,
    /// A few solves make up much of the total time, and were far quicker when timed again.
    Outliers,
    /// The slower solver's times include a pipe, without which it could be the faster.
    Pipe,
    /// The slower solver's time includes its start-up, without which it could be the faster.
    StartUp,
    /// There are too few puzzles, blocks or repeats for a confidence interval.
    TooLittleData,
}

named!(Doubt, "doubts":
    WrongAnswers = "wrong_answers", Crashed = "crashed", FalseClock = "false_clock",
    RetriedBatches = "retried_batches", BusyMachine = "busy_machine", Unfinished = "unfinished",
    Outliers = "outliers", Pipe = "pipe", StartUp = "start_up", TooLittleData = "too_little_data",
);

impl Doubt {
    /// A word or two, for a table or a chart's legend.
    pub(crate) fn label(self) -> String {
        self.name().replace('_', " ")
    }

    /// Whether it is a crash or a wrong answer. A solver with either cannot be ranked at all.
    pub(crate) fn is_fault(self) -> bool {
        matches!(self, Self::WrongAnswers | Self::Crashed)
    }
}

/// A doubt, and the solver that it is about.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Objection<'a> {
    pub(crate) doubt: Doubt,
    pub(crate) solver: &'a str,
}

impl std::fmt::Display for Objection<'_> {
    /// Whole sentences that say what happened and, where something would help, what to do.
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        use Doubt::*;
        let solver = self.solver;
        f.write_str(&match self.doubt {
            WrongAnswers => format!("Wrong answers may have saved {solver} any amount of work."),
            Crashed => format!("Crashes may have saved {solver} any amount of work."),
            FalseClock => format!("The times that {solver} reports are false."),
            RetriedBatches => {
                format!("Some batches of {solver} were run again, and its time includes every try.")
            }
            BusyMachine => format!(
                "The machine was busy, so the times of {solver} may be too long. Close other programs and run it again."
            ),
            Unfinished => format!(
                "The time that {solver} would need for the puzzles that it left unfinished is \
                 unknown. Raise {MAX_CALLS} or {TIMEOUT}."
            ),
            Outliers => format!(
                "A few solves make up much of the total time of {solver}, and were far quicker \
                 when timed again."
            ),
            Pipe => format!("Without the pipe, {solver} could be the faster."),
            StartUp => format!("Without start-up and the pipe, {solver} could be the faster."),
            TooLittleData => "There is too little data for a confidence interval.".into(),
        })
    }
}
