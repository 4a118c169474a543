//! Adding up the time that solvers waited for a core while the system ran something else. Where
//! that could not be measured, it is estimated from how busy the machine is now.

use super::nanoseconds;
use super::sample::Sample;
use super::workers::Workers;
use crate::run::Waits;
use crate::sys::stopwatch::OwnTime;

/// For puzzles that were each timed `repeats` times. Call it only while no solver is running.
pub(super) fn of_samples<'a>(
    workers: &Workers,
    samples: impl IntoIterator<Item = &'a Sample>,
    repeats: u32,
) -> Waits {
    let (mut waits, mut uncorrected_ns) = (Waits::default(), 0_u64);
    for sample in samples.into_iter().filter(|sample| !sample.is_fault()) {
        waits.corrected += u64::from(sample.waited_ns > 0);
        // A puzzle's time is the mean of its repeats, so its waiting is too.
        waits.removed_ns = waits.removed_ns.saturating_add(sample.waited_ns / u64::from(repeats));
        let ns = sample.ns.filter(|_| sample.is_uncorrected);
        uncorrected_ns = uncorrected_ns.saturating_add(ns.unwrap_or(0));
    }
    Waits { remaining_ns: estimate_remaining(workers, uncorrected_ns), ..waits }
}

/// For one batch that was timed as a whole. Call it only while no solver is running.
pub(super) fn of_batch(workers: &Workers, time: OwnTime) -> Waits {
    let uncorrected_ns = if time.is_uncorrected { nanoseconds(time.time) } else { 0 };
    Waits {
        corrected: u64::from(!time.removed.is_zero()),
        removed_ns: nanoseconds(time.removed),
        remaining_ns: estimate_remaining(workers, uncorrected_ns),
    }
}

/// Assumes that the solver waited for the same share of its time as a busy thread does now.
fn estimate_remaining(workers: &Workers, uncorrected_ns: u64) -> u64 {
    if uncorrected_ns == 0 { 0 } else { (workers.waiting_share() * uncorrected_ns as f64) as u64 }
}
