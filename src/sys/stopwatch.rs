//! Telling a thread's own time from time in which the system ran something else.
//!
//! A thread is *off its core* when it sleeps, which is its own choice, and when it *waits* for a
//! core that the system has given to other work. Only the waiting is no part of a solver's time.

use std::time::{Duration, Instant};

use super::os::processor_time;
use super::scheduler::{self, ThreadStats};

/// Shorter absences from the core are left in the time. The clocks that show them take a system
/// call of 1 or 2 µs to read, so they are read only after work that lasted at least this long.
pub(crate) const NOTICEABLE: Duration = Duration::from_micros(50);

/// The absence itself if it is noticeable, or else zero.
pub(crate) fn noticed(absence: Duration) -> Duration {
    if absence < NOTICEABLE { Duration::ZERO } else { absence }
}

/// The time of one piece of work.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Lap {
    /// By the wall clock.
    pub(crate) elapsed: Duration,
    /// The part of `elapsed` that the thread spent off its core, asleep or waiting.
    pub(crate) off_core: Duration,
    /// The part of `off_core` that it spent waiting. `None` if the system does not say.
    pub(crate) waited: Option<Duration>,
}

/// A solver's time, once any waiting for a core has been taken out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct OwnTime {
    pub(crate) time: Duration,
    /// The waiting that was taken out.
    pub(crate) removed: Duration,
    /// Whether `time` may still include waiting that could not be measured.
    pub(crate) is_uncorrected: bool,
}

impl Lap {
    /// For work that never left its core.
    pub(super) fn unbroken(elapsed: Duration) -> Self {
        Self { elapsed, off_core: Duration::ZERO, waited: Some(Duration::ZERO) }
    }

    /// For work that may have waited at any point, with nothing to show how long.
    pub(crate) fn unobserved(elapsed: Duration) -> Self {
        Self { elapsed, off_core: elapsed, waited: None }
    }

    /// For a part of the work that another clock timed. A wait may have fallen outside that part,
    /// so only as much of it counts as cannot have.
    pub(crate) fn narrowed_to(self, part: Duration) -> Self {
        let outside = self.elapsed.saturating_sub(part);
        let waited = self.waited.map(|waited| noticed(waited.saturating_sub(outside)));
        Self { elapsed: part, waited, ..self }
    }

    /// A solver with helper threads or processes may have been waiting for its own helpers to
    /// leave the core, and their waits are unseen. So nothing is taken out of its time.
    pub(crate) fn own_time(self, has_helpers: bool) -> OwnTime {
        let waited = self.waited.filter(|_| !has_helpers);
        let removed = waited.unwrap_or_default().min(self.elapsed);
        let is_uncorrected = waited.is_none() && !self.off_core.is_zero();
        OwnTime { time: self.elapsed - removed, removed, is_uncorrected }
    }
}

impl std::iter::Sum for OwnTime {
    fn sum<I: Iterator<Item = Self>>(times: I) -> Self {
        times.fold(Self::default(), |sum, next| Self {
            time: sum.time.saturating_add(next.time),
            removed: sum.removed.saturating_add(next.removed),
            is_uncorrected: sum.is_uncorrected || next.is_uncorrected,
        })
    }
}

/// Times pieces of work on the thread that made it.
pub(crate) struct Stopwatch {
    /// When the processor clock was last read, and what it showed if the system has one.
    reading: (Instant, Option<Duration>),
    /// Up to this moment, the thread has not been noticeably off its core since that reading.
    accounted_until: Instant,
    /// `None` for work that never sleeps, so that all its time off the core is waiting.
    sleep: Option<SleepCounters>,
}

/// What parts sleeping from waiting. Each is `None` on a system that does not count it.
#[derive(Clone, Copy)]
struct SleepCounters {
    sleeps_at_start: Option<u64>,
    sleeps: Option<u64>,
    waited: Option<Duration>,
}

impl Stopwatch {
    /// For any work.
    pub(crate) fn new() -> Self {
        let (sleeps, waited) = (scheduler::own_sleeps(), ThreadStats::own_wait());
        let sleep = Some(SleepCounters { sleeps_at_start: sleeps, sleeps, waited });
        Self { sleep, ..Self::for_sleepless_work() }
    }

    /// For work that only computes. This is cheaper, and needs only the processor clock.
    pub(crate) fn for_sleepless_work() -> Self {
        let now = Instant::now();
        Self { reading: (now, processor_time()), accounted_until: now, sleep: None }
    }

    #[inline]
    pub(crate) fn time<T>(&mut self, work: impl FnOnce() -> T) -> (T, Lap) {
        // A wait since the last piece of work must not be taken out of this one. The system often
        // switches threads just as a clock has been read, so it may take a second reading.
        for _ in 0..2 {
            if self.accounted_until.elapsed() < NOTICEABLE {
                break;
            }
            self.read(Instant::now(), Duration::ZERO);
        }
        let started = Instant::now();
        let result = work();
        let ended = Instant::now();

        self.accounted_until = ended;
        let elapsed = ended - started;
        let is_short = elapsed < NOTICEABLE;
        (result, if is_short { Lap::unbroken(elapsed) } else { self.read(ended, elapsed) })
    }

    /// Reads the clocks after work that took `elapsed`, and gives it all the time that the thread
    /// has spent off its core since the last reading.
    #[cold]
    fn read(&mut self, now: Instant, elapsed: Duration) -> Lap {
        let (then, used) = std::mem::replace(&mut self.reading, (now, processor_time()));
        self.accounted_until = now;
        let Some((before, after)) = used.zip(self.reading.1) else {
            return Lap::unobserved(elapsed);
        };
        let off_core = (now - then).saturating_sub(after.saturating_sub(before));
        if off_core < NOTICEABLE {
            return Lap::unbroken(elapsed);
        }
        let off_core = off_core.min(elapsed);
        let waited = self.sleep.as_mut().map_or(Some(off_core), |sleep| sleep.waited(off_core));
        Lap { elapsed, off_core, waited }
    }

    /// Whether the thread may have slept since the stopwatch was made.
    pub(crate) fn has_slept(&self) -> bool {
        let is_same = |before| Some(before) == scheduler::own_sleeps();
        self.sleep.is_some_and(|sleep| !sleep.sleeps_at_start.is_some_and(is_same))
    }
}

impl SleepCounters {
    /// The part of the time off the core that was waiting. If the thread never slept it is all of
    /// it, which also covers time that the host of a virtual machine took.
    fn waited(&mut self, off_core: Duration) -> Option<Duration> {
        let sleeps = std::mem::replace(&mut self.sleeps, scheduler::own_sleeps());
        let waited = std::mem::replace(&mut self.waited, ThreadStats::own_wait());
        if sleeps? == self.sleeps? {
            return Some(off_core);
        }
        Some(noticed(self.waited?.saturating_sub(waited?).min(off_core)))
    }
}

/// A limit on the own time of work that never sleeps, and that asks about it at least every
/// millisecond. Short work never pays for reading the processor clock. Without such a clock, the
/// limit is on the time that passes.
pub(crate) struct ProcessorDeadline {
    limit: Duration,
    started: Instant,
    /// What the processor clock will show when the limit is reached, once it has been read.
    expiry: Option<Duration>,
}

impl ProcessorDeadline {
    /// The processor clock is first read after this long, by the wall clock.
    const FIRST_READING: Duration = Duration::from_micros(500);
    /// The most own time that can have passed by then. Any more was waiting.
    const MOST_UNSEEN: Duration = Duration::from_micros(1500);

    #[inline]
    pub(crate) fn after(limit: Duration) -> Self {
        Self { limit, started: Instant::now(), expiry: None }
    }

    pub(crate) fn has_passed(&mut self) -> bool {
        let elapsed = self.started.elapsed();
        if self.expiry.is_none() && elapsed >= Self::FIRST_READING.min(self.limit) {
            let left = self.limit.saturating_sub(elapsed.min(Self::MOST_UNSEEN));
            self.expiry = processor_time().map(|used| used.saturating_add(left));
        }
        elapsed >= self.limit && processor_time() >= self.expiry
    }
}

/// Whether this system shows the waiting of work that never sleeps, such as a built-in solver.
pub(crate) fn sees_waits_of_sleepless_work() -> bool {
    processor_time().is_some()
}

/// Whether it shows the waiting of any work, even in another process.
pub(crate) fn sees_all_waits() -> bool {
    ThreadStats::own_wait().is_some()
}

/// Keeps the calling thread busy for a while, and returns the share of it that went to other work.
/// That shows as gaps between readings of the wall clock, so it works on every system.
pub(crate) fn probe_waiting_share(length: Duration) -> f64 {
    let (started, mut elapsed, mut waited) = (Instant::now(), Duration::ZERO, Duration::ZERO);
    while elapsed < length {
        let before = std::mem::replace(&mut elapsed, started.elapsed());
        waited += noticed(elapsed - before);
    }
    waited.div_duration_f64(elapsed)
}

#[cfg(test)]
mod tests {
    use super::*;

    const PAUSE: Duration = Duration::from_millis(20);

    #[test]
    fn sleeping_is_the_solvers_own_time() {
        let mut stopwatch = Stopwatch::new();
        let ((), lap) = stopwatch.time(|| std::thread::sleep(PAUSE));
        assert!(lap.own_time(false).time >= PAUSE / 2 && stopwatch.has_slept(), "{lap:?}");
    }

    /// To a stopwatch for sleepless work, a sleep looks just like a wait for a core.
    #[test]
    #[cfg_attr(windows, ignore = "Windows has no fine clock of a thread's time")]
    fn an_absence_is_taken_out_of_the_work_that_it_fell_in_and_of_no_other() {
        let mut stopwatch = Stopwatch::for_sleepless_work();
        let ((), lap) = stopwatch.time(|| std::thread::sleep(PAUSE));
        assert!(lap.own_time(false).removed >= PAUSE / 2, "{lap:?}");

        std::thread::sleep(PAUSE);
        let before = processor_time().unwrap();
        let ((), lap) = stopwatch.time(|| while processor_time().unwrap() - before < PAUSE {});
        assert!(lap.own_time(false).time >= PAUSE / 2, "{lap:?}");
    }

    #[test]
    #[cfg_attr(windows, ignore = "Windows has no fine clock of a thread's time")]
    fn a_deadline_passes_by_work_and_not_by_absence() {
        let (mut deadline, before) = (ProcessorDeadline::after(PAUSE), processor_time().unwrap());
        std::thread::sleep(2 * PAUSE);
        while !deadline.has_passed() {}
        assert!(processor_time().unwrap() - before >= PAUSE - ProcessorDeadline::MOST_UNSEEN);
    }

    #[test]
    #[cfg(windows)]
    fn without_a_processor_clock_times_are_uncorrected_and_deadlines_still_pass() {
        let mut deadline = ProcessorDeadline::after(PAUSE);
        let ((), lap) = Stopwatch::for_sleepless_work().time(|| while !deadline.has_passed() {});
        let own = lap.own_time(false);
        assert!(own.is_uncorrected && own.removed.is_zero() && !sees_waits_of_sleepless_work());
    }

    #[test]
    fn nothing_is_taken_out_for_a_solver_with_helpers() {
        let lap = Lap { elapsed: 3 * PAUSE, off_core: PAUSE, waited: Some(PAUSE) };
        let [alone, helped] = [false, true].map(|has_helpers| lap.own_time(has_helpers));
        assert_eq!((alone.time, alone.is_uncorrected), (2 * PAUSE, false));
        assert_eq!((helped.time, helped.is_uncorrected), (3 * PAUSE, true));
    }
}
