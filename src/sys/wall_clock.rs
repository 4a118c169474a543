//! How well the ordinary clock can time something short.

use std::time::{Duration, Instant};

/// The readings in one trial. So many span several ticks of any clock.
const READINGS: u32 = 200;
const TRIALS: usize = 15;

#[derive(Debug, PartialEq, Eq)]
pub(crate) struct ClockQuality {
    /// What reading the clock adds to each time.
    pub(crate) cost: Duration,
    /// The step by which it advances, if that is longer than a reading. Apple's processors have one
    /// of 42 ns, and Windows usually one of 100 ns.
    pub(crate) tick: Option<Duration>,
}

impl ClockQuality {
    pub(crate) fn measure() -> Self {
        Self::of(Instant::now)
    }

    /// Two readings in a row may well be equal, so the cost is a mean. The median of several trials
    /// then leaves out any that were interrupted.
    fn of(mut now: impl FnMut() -> Instant) -> Self {
        let trial = |_| Vec::from_iter((0..=READINGS).map(|_| now()));
        let mut trials: [Vec<Instant>; TRIALS] = std::array::from_fn(trial);
        let span = |readings: &Vec<Instant>| readings[READINGS as usize] - readings[0];
        trials.sort_by_key(span);
        let typical = &trials[TRIALS / 2];
        let cost = span(typical) / READINGS;
        let steps = typical.windows(2).map(|pair| pair[1] - pair[0]);
        Self { cost, tick: steps.filter(|step| !step.is_zero()).min().filter(|&step| step > cost) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A clock that takes 15 ns to read, and is interrupted once.
    fn simulated(tick_ns: f64) -> ClockQuality {
        let (start, mut readings) = (Instant::now(), 0_u32);
        ClockQuality::of(|| {
            readings += 1;
            let true_ns = f64::from(15 * readings) + if readings > 500 { 1e6 } else { 0.0 };
            start + Duration::from_nanos(((true_ns / tick_ns).floor() * tick_ns) as u64)
        })
    }

    #[test]
    fn a_coarse_clock_still_has_a_cost_and_its_tick_is_found() {
        let ns = Duration::from_nanos;
        assert_eq!(simulated(1.0), ClockQuality { cost: ns(15), tick: None });
        for (tick, whole_ns) in [(1000.0 / 24.0, 41), (100.0, 100)] {
            let found = simulated(tick);
            assert!(
                found.cost.abs_diff(ns(15)) <= ns(1) && found.tick == Some(ns(whole_ns)),
                "{found:?}"
            );
        }
    }
}
