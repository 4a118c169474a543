//! How far a solver's recorded times can be taken for its own.

use super::{Run, Tally, Throughput};
use crate::solver::{Entry, Timing};

/// Pipes and start-up are only estimated, so twice the estimate is allowed for.
const SAFETY: f64 = 2.0;

/// What a time includes beside solving.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Overhead {
    /// A round trip for each puzzle, which costs every solver the same.
    Pipe,
    /// Starting a program and piping a batch through it.
    StartUp,
}

impl Overhead {
    /// How to be rid of it.
    pub(crate) fn advice(self) -> &'static str {
        match self {
            Self::Pipe => "the times include the pipe, so have the program report `ns=`",
            Self::StartUp => "the times include start-up, so give more puzzles or use --exec",
        }
    }

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Pipe => "the pipe",
            Self::StartUp => "start-up and the pipe",
        }
    }
}

/// The most of a measured time that may not be the solver's own.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Padding {
    pub(crate) cause: Option<Overhead>,
    /// From 0 to 1.
    share: f64,
}

impl Padding {
    /// For a solver that is timed in that way, with an estimate of the overhead in a time.
    pub(crate) fn new(timing: Option<Timing>, overhead_ns: f64, ns: f64) -> Self {
        let cause = match timing {
            Some(Timing::RoundTrip) => Overhead::Pipe,
            Some(Timing::Batch) if overhead_ns > 0.0 => Overhead::StartUp,
            _ => return Self::default(),
        };
        Self { cause: Some(cause), share: (SAFETY * overhead_ns / ns).min(1.0) }
    }

    /// Widens a range for one measured time over another, to all that the solvers' own could give.
    pub(crate) fn widen([above, below]: [Self; 2], (low, high): (f64, f64)) -> (f64, f64) {
        let own = |padding: Self| (1.0 - padding.share).max(1e-9);
        if [above.cause, below.cause] == [Some(Overhead::Pipe); 2] {
            // The same cost on both sides dilutes a difference, and cannot reverse it.
            let undiluted = |ratio: f64| (1.0 + (ratio - 1.0) / own(below)).max(0.0);
            (low.min(undiluted(low)), high.max(undiluted(high)))
        } else {
            (low * own(above), high / own(below))
        }
    }
}

impl Run {
    pub(crate) fn timing(&self, tally: &Tally) -> Option<Timing> {
        self.solver(&tally.solver).and_then(|solver| solver.timing)
    }

    /// In a solver's time on a typical puzzle.
    pub(crate) fn latency_padding(&self, tally: &Tally) -> Padding {
        let pipe = self.pipe_ns.unwrap_or(0) as f64;
        Padding::new(self.timing(tally), pipe, tally.log_ns.mean.exp())
    }

    pub(crate) fn throughput_padding(&self, tally: &Tally, rate: &Throughput) -> Padding {
        let timing = self.timing(tally);
        if let Some(overhead) = rate.overhead_ns {
            return Padding::new(timing, overhead as f64, rate.total_ns());
        }
        // A run without an estimate timed every outside solver through its pipe.
        let cause = match timing {
            Some(Timing::Hosted | Timing::SelfReported | Timing::RoundTrip) => Overhead::Pipe,
            Some(Timing::Batch) if Entry::named(&tally.solver).is_err() => Overhead::StartUp,
            _ => return Padding::default(),
        };
        Padding { cause: Some(cause), share: 1.0 }
    }

    /// Whether a solver reports its own time, and always as zero.
    pub(crate) fn reports_no_time(&self, tally: &Tally) -> bool {
        let is_zero = match tally.throughput.last() {
            Some(rate) if tally.time_ns.count() == 0 => rate.total_ns() == 0.0,
            _ => tally.time_ns.finished.max() == Some(0),
        };
        is_zero && self.timing(tally) == Some(Timing::SelfReported)
    }

    /// Whether a solver reports its own time, and has been caught at a false one.
    pub(crate) fn has_false_clock(&self, tally: &Tally) -> bool {
        let outside = tally.outside.as_ref();
        let was_caught =
            outside.is_some_and(|seen| seen.impossible_ns > 0 || seen.irregular_ns > 0);
        self.reports_no_time(tally)
            || (was_caught && self.timing(tally) == Some(Timing::SelfReported))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn near(found: (f64, f64), expected: (f64, f64)) -> bool {
        (found.0 - expected.0).abs() < 1e-9 && (found.1 - expected.1).abs() < 1e-9
    }

    #[test]
    fn a_pipe_on_one_side_may_hide_a_quicker_solver() {
        // Of 40 measured, up to 20 may be the pipe's.
        let piped = Padding::new(Some(Timing::RoundTrip), 10.0, 40.0);
        assert!(near(Padding::widen([piped, Padding::default()], (1.5, 1.6)), (0.75, 1.6)));
        assert!(near(Padding::widen([Padding::default(), piped], (0.5, 0.6)), (0.5, 1.2)));
    }

    #[test]
    fn a_pipe_on_both_sides_keeps_the_order_and_may_hide_the_size() {
        // 44 against 40 may be 24 against 20.
        let piped = Padding::new(Some(Timing::RoundTrip), 10.0, 40.0);
        assert!(near(Padding::widen([piped; 2], (1.05, 1.1)), (1.05, 1.2)));
    }
}
