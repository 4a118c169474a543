//! The bookkeeping of a recursive search: counters, budgets and solutions found.

use std::ops::ControlFlow::{self, Break, Continue};

use super::{Answer, Counters, Limits, Stop};
use crate::sys::stopwatch::ProcessorDeadline;

/// `Break` unwinds the whole search: it has enough solutions, or must stop. Pass it up with `?`.
pub(super) type Flow = ControlFlow<()>;

pub(super) struct Search<'a> {
    limits: &'a Limits,
    deadline: Option<ProcessorDeadline>,
    /// Calls between looks at the clock and the cancel switch.
    stride: u64,
    /// The value of `calls` at the next look. One comparison a call so covers all three limits.
    checkpoint: u64,
    calls: u64,
    depth: u64,
    max_depth: u64,
    backtracks: u64,
    solutions: u64,
    /// Which solution to keep, counted from 0.
    pub(super) kept: u64,
    stopped: Option<Stop>,
}

impl<'a> Search<'a> {
    /// Starts a search, counting its first call. `stride` calls should take well under 1 ms.
    #[inline]
    pub(super) fn new(limits: &'a Limits, stride: u64) -> Self {
        Self {
            limits,
            deadline: limits.timeout.map(ProcessorDeadline::after),
            stride,
            checkpoint: limits.max_calls.map_or(stride, |most| most.min(stride)),
            calls: 1,
            depth: 0,
            max_depth: 0,
            backtracks: 0,
            solutions: 0,
            kept: 0,
            stopped: None,
        }
    }

    /// Counts a placement and the call that follows it, unless a limit forbids them.
    #[inline]
    pub(super) fn descend(&mut self) -> Flow {
        if self.calls >= self.checkpoint {
            self.check_limits()?;
        }
        self.calls += 1;
        self.depth += 1;
        self.max_depth = self.max_depth.max(self.depth);
        Continue(())
    }

    /// Counts a placement undone.
    #[inline]
    pub(super) fn ascend(&mut self) {
        self.depth -= 1;
        self.backtracks += 1;
    }

    /// Counts a solution, and calls `keep` if it is the one to keep.
    #[inline]
    pub(super) fn found(&mut self, keep: impl FnOnce()) -> Flow {
        if self.solutions == self.kept {
            keep();
        }
        self.solutions += 1;
        if self.solutions >= self.limits.solutions { Break(()) } else { Continue(()) }
    }

    /// Undoes every placement and forgets the solutions, which the next attempt will find again.
    pub(super) fn restart(&mut self) {
        self.backtracks += std::mem::take(&mut self.depth);
        self.solutions = 0;
    }

    pub(super) fn calls(&self) -> u64 {
        self.calls
    }

    pub(super) fn answer(&self, checks: Option<u64>) -> Answer {
        let counters = Counters {
            calls: Some(self.calls),
            backtracks: Some(self.backtracks),
            max_depth: Some(self.max_depth),
            checks,
        };
        Answer { stopped: self.stopped, counters, ..Answer::found(self.solutions) }
    }

    #[cold]
    fn check_limits(&mut self) -> Flow {
        let most = self.limits.max_calls.unwrap_or(u64::MAX);
        self.checkpoint = most.min(self.calls + self.stride);
        self.stopped = if self.calls >= most {
            Some(Stop::GaveUp)
        } else if self.limits.cancel.is_cancelled() {
            Some(Stop::Cancelled)
        } else if self.deadline.as_mut().is_some_and(ProcessorDeadline::has_passed) {
            Some(Stop::Timeout)
        } else {
            None
        };
        if self.stopped.is_some() { Break(()) } else { Continue(()) }
    }
}
