//! The part of an external solver's time that goes on its pipe or its start-up, and not on solving.

use super::Doubt;
use crate::base::options::EXEC;
use crate::solver::Timing;

/// The cost of a pipe or of start-up is only an estimate, so twice that much is allowed for.
const SAFETY: f64 = 2.0;

/// What a time includes beside solving.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Overhead {
    /// Sending each puzzle and receiving its answer, which costs every solver the same.
    Pipe,
    /// Starting a program and piping a batch through it.
    StartUp,
}

impl Overhead {
    /// What the user can do to keep it out of the times.
    pub(crate) fn advice(self) -> String {
        match self {
            Self::Pipe => "The times include the pipe, so have the program add its own time to each answer, as ns=TIME.".into(),
            Self::StartUp => {
                format!("The times include start-up, so give more puzzles or use {EXEC}.")
            }
        }
    }

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Pipe => "the pipe",
            Self::StartUp => "start-up and the pipe",
        }
    }
}

impl From<Overhead> for Doubt {
    fn from(overhead: Overhead) -> Self {
        if overhead == Overhead::Pipe { Self::Pipe } else { Self::StartUp }
    }
}

/// The largest share of a measured time that may be overhead.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct OverheadShare {
    pub(crate) cause: Option<Overhead>,
    /// From 0 to 1.
    share: f64,
}

impl OverheadShare {
    /// `overhead_ns` is an estimate of the overhead in a measured time of `ns`.
    pub(crate) fn new(timing: Option<Timing>, overhead_ns: f64, ns: f64) -> Self {
        let cause = match timing {
            Some(Timing::RoundTrip) => Overhead::Pipe,
            Some(Timing::Batch) if overhead_ns > 0.0 => Overhead::StartUp,
            _ => return Self::default(),
        };
        Self { cause: Some(cause), share: (SAFETY * overhead_ns / ns).min(1.0) }
    }

    /// For a saved run that has no estimate of the overhead. All of the time could then be
    /// overhead.
    pub(super) fn unknown(timing: Option<Timing>, is_built_in: bool) -> Self {
        let cause = match timing {
            Some(Timing::Hosted | Timing::SelfReported | Timing::RoundTrip) => Overhead::Pipe,
            Some(Timing::Batch) if !is_built_in => Overhead::StartUp,
            _ => return Self::default(),
        };
        Self { cause: Some(cause), share: 1.0 }
    }

    /// Widens the interval of a ratio of two measured times, so that it covers any ratio that the
    /// times could have without their overhead. The shares are the numerator's and the
    /// denominator's.
    pub(super) fn widen([above, below]: [Self; 2], (low, high): (f64, f64)) -> (f64, f64) {
        let own = |overhead: Self| (1.0 - overhead.share).max(1e-9);
        if [above.cause, below.cause] == [Some(Overhead::Pipe); 2] {
            // The same cost on both sides dilutes a difference, and cannot reverse it.
            let undiluted = |ratio: f64| (1.0 + (ratio - 1.0) / own(below)).max(0.0);
            (low.min(undiluted(low)), high.max(undiluted(high)))
        } else {
            (low * own(above), high / own(below))
        }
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
        let piped = OverheadShare::new(Some(Timing::RoundTrip), 10.0, 40.0);
        let direct = OverheadShare::default();
        assert!(near(OverheadShare::widen([piped, direct], (1.5, 1.6)), (0.75, 1.6)));
        assert!(near(OverheadShare::widen([direct, piped], (0.5, 0.6)), (0.5, 1.2)));
    }

    #[test]
    fn a_pipe_on_both_sides_keeps_the_order_and_may_hide_the_size() {
        // 44 against 40 may be 24 against 20.
        let piped = OverheadShare::new(Some(Timing::RoundTrip), 10.0, 40.0);
        assert!(near(OverheadShare::widen([piped; 2], (1.05, 1.1)), (1.05, 1.2)));
    }
}
