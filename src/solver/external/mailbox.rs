//! The memory that ninebench shares with a plug-in's host.
//!
//! Through a pipe, the host would have to report each puzzle with a system call, or else lose the
//! whole batch when one puzzle kills it. Here its answers and its progress outlive it, for free.
//!
//! ninebench fills in the puzzles and sends a [`Request`] as a line. The host fills in the rest,
//! and replies with the line [`DONE`].

use std::time::Duration;

use bytemuck::{Pod, Zeroable};

use super::Clock;
use crate::sys::stopwatch::Lap;

/// The environment variable that names the file.
pub(super) const PATH_VARIABLE: &str = "NINEBENCH_MAILBOX";
pub(super) const DONE: &str = "done";
/// The most puzzles in one request.
pub(super) const CAPACITY: usize = 256;
/// The file starts with the number of slots answered, as a `u64`. The slots start here.
pub(super) const SLOTS_OFFSET: usize = 64;
pub(super) const SIZE: usize = SLOTS_OFFSET + CAPACITY * size_of::<Slot>();

/// One call of the plug-in's function.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Slot {
    pub(super) solutions: u64,
    pub(super) guesses: u64,
    /// Under [`Clock::WholeBatch`], the last slot has the time of them all, and the others zero.
    pub(super) lap: StoredLap,
    pub(super) puzzle: [u8; 81],
    /// What the function wrote over a buffer of zeros.
    pub(super) solution: [u8; 81],
    padding: [u8; 6],
}

/// A [`Lap`] as nanoseconds: elapsed, off the core, and waited or else `u64::MAX`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
pub(super) struct StoredLap([u64; 3]);

impl From<Lap> for StoredLap {
    fn from(Lap { elapsed, off_core, waited }: Lap) -> Self {
        let ns = |time: Duration| time.as_nanos() as u64;
        Self([ns(elapsed), ns(off_core), waited.map_or(u64::MAX, ns)])
    }
}

impl From<StoredLap> for Lap {
    fn from(StoredLap(ns): StoredLap) -> Self {
        let [elapsed, off_core, waited] = ns.map(Duration::from_nanos);
        Self { elapsed, off_core, waited: (ns[2] < u64::MAX).then_some(waited) }
    }
}

/// Asks for the first `count` slots to be solved.
pub(super) struct Request {
    pub(super) count: usize,
    pub(super) limit: usize,
    pub(super) clock: Clock,
}

impl Request {
    pub(super) fn to_line(&self) -> Vec<u8> {
        let is_each = usize::from(self.clock == Clock::EachPuzzle);
        format!("{} {} {is_each}\n", self.count, self.limit).into()
    }

    pub(super) fn from_line(line: &str) -> Option<Self> {
        let numbers = line.split(' ').map(|word| word.parse().ok());
        let &[count @ ..=CAPACITY, limit, is_each] = &numbers.collect::<Option<Vec<_>>>()?[..]
        else {
            return None;
        };
        let clock = if is_each == 1 { Clock::EachPuzzle } else { Clock::WholeBatch };
        Some(Self { count, limit, clock })
    }
}
