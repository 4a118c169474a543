//! Telling a child process's own time from time in which it waited for a core.
//!
//! One of its threads is *watched*: the one that does the solving. Any other thread of the child or
//! of its descendants is a *helper*.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use super::scheduler::{ThreadStats, ThreadTimes, is_runnable, processor_time_of};
use super::stopwatch::{Lap, NOTICEABLE, OwnTime, noticed};

/// Helpers are ignored while they run for under a twentieth of the watched thread's time off its
/// core. A runtime's housekeeping thread should not cost a solver its corrections.
const NEGLIGIBLE_HELP: u32 = 20;

pub(crate) struct ChildClock {
    child: u32,
    watched: PathBuf,
    stats: Option<ThreadStats>,
    follows_busiest: bool,
    last_survey: ThreadSurvey,
}

/// The processor time that a child and its descendants have used so far.
#[derive(Default)]
struct ThreadSurvey {
    total: Duration,
    /// For each living thread, by its folder under `/proc`.
    threads: HashMap<PathBuf, Duration>,
    /// The page faults of descendants that have ended. Their time is known only to 10 ms, but this
    /// count shows for certain that there were some.
    faults_of_the_ended: u64,
}

/// The clocks at the start of an exchange: a question to the child, and the wait for its answer.
#[derive(Clone)]
pub(crate) struct Exchange {
    started: Instant,
    child: Option<ThreadTimes>,
    /// The calling thread's total wait for a core, at the start and when it last began to listen.
    own_waits: [Option<Duration>; 2],
}

impl Exchange {
    /// Notes that the caller is about to sleep until the child answers.
    pub(crate) fn listen(&mut self) {
        self.own_waits[1] = ThreadStats::own_wait();
    }
}

impl ChildClock {
    /// Watches the child's main thread, until [`follow_busiest_thread`](Self::follow_busiest_thread).
    pub(super) fn new(child: u32) -> Self {
        let watched = PathBuf::from(format!("/proc/{child}/task/{child}"));
        let stats = ThreadStats::open(&watched);
        Self { child, watched, stats, follows_busiest: false, last_survey: ThreadSurvey::default() }
    }

    /// From now on, watches whichever thread ran the longest between the last two surveys. A
    /// program's main thread may only have started the solver, as in a shell script or in Java.
    pub(crate) fn follow_busiest_thread(&mut self) {
        self.follows_busiest = true;
    }

    /// Leaves the child's work so far out of the next look for helpers.
    pub(crate) fn skip_start_up(&mut self) {
        self.survey();
    }

    pub(crate) fn begin(&self) -> Exchange {
        let (child, own_wait) = (self.watched_times(), ThreadStats::own_wait());
        Exchange { child, own_waits: [own_wait; 2], started: Instant::now() }
    }

    /// The time of an exchange that has just ended.
    pub(crate) fn end(&self, exchange: &Exchange) -> Lap {
        let elapsed = exchange.started.elapsed();
        if elapsed < NOTICEABLE {
            return Lap::unbroken(elapsed);
        }
        self.explain(exchange, elapsed).unwrap_or(Lap::unobserved(elapsed))
    }

    fn explain(&self, exchange: &Exchange, elapsed: Duration) -> Option<Lap> {
        let (before, after) = (exchange.child?, self.watched_times()?);
        let ran = after.ran.saturating_sub(before.ran);
        let [at_start, at_listening] = exchange.own_waits;
        let wait_to_ask = at_listening?.saturating_sub(at_start?);
        let wait_to_hear = ThreadStats::own_wait()?.saturating_sub(at_listening?);
        // The child often takes our core as soon as it is asked. Then our wait overlaps its work
        // and its own wait. The wait to hear its answer comes after both.
        let while_solving =
            after.waited.saturating_sub(before.waited).max(wait_to_ask.saturating_sub(ran));
        let off_core = noticed(elapsed.saturating_sub(ran));
        Some(Lap {
            elapsed,
            off_core,
            waited: Some(noticed(off_core.min(while_solving + wait_to_hear))),
        })
    }

    /// How much of a limit on the solver's own time is left in an exchange that is still going on.
    pub(crate) fn time_left(&self, exchange: &Exchange, limit: Duration) -> Duration {
        let elapsed = exchange.started.elapsed();
        let own = exchange.child.zip(self.watched_times()).map_or(elapsed, |(before, now)| {
            // The system counts a wait only when it ends, so of a thread that may be waiting right
            // now, only the time on a core is known to be its own.
            if is_runnable(&self.watched) {
                now.ran.saturating_sub(before.ran)
            } else {
                elapsed.saturating_sub(now.waited.saturating_sub(before.waited))
            }
        });
        noticed(limit.saturating_sub(own))
    }

    fn watched_times(&self) -> Option<ThreadTimes> {
        self.stats.as_ref()?.read()
    }

    /// The solver's own time in each of the laps since the last call.
    pub(crate) fn own_times(&mut self, laps: &[Lap]) -> Vec<OwnTime> {
        let off_core: Duration = laps.iter().map(|lap| lap.off_core).sum();
        let is_negligible = |help: Duration| help <= NOTICEABLE.max(off_core / NEGLIGIBLE_HELP);
        let has_helpers = !off_core.is_zero() && !self.survey().is_some_and(is_negligible);
        laps.iter().map(|lap| lap.own_time(has_helpers)).collect()
    }

    /// Takes a new survey, and returns how long helpers have run since the last, if that is known.
    fn survey(&mut self) -> Option<Duration> {
        let before = std::mem::take(&mut self.last_survey);
        let mut now = ThreadSurvey::default();
        now.add(self.child)?;
        let time_of_helpers = now.time_beside(&self.watched, &before);
        let busiest = now.threads.keys().max_by_key(|thread| now.time_of(thread, &before));
        if let Some(thread) =
            busiest.filter(|&thread| self.follows_busiest && *thread != self.watched)
        {
            (self.stats, self.watched) = (ThreadStats::open(thread), thread.clone());
        }
        self.last_survey = now;
        time_of_helpers
    }
}

impl ThreadSurvey {
    /// Adds a process and its descendants. `None` if one ended meanwhile, or cannot be read.
    fn add(&mut self, process: u32) -> Option<()> {
        self.total += processor_time_of(process)?;
        // `cminflt` is the ninth field after the name, which is in brackets and may hold spaces.
        let status = fs::read_to_string(format!("/proc/{process}/stat")).ok()?;
        let faults = status.rsplit_once(')')?.1.split_whitespace().nth(8)?;
        self.faults_of_the_ended += faults.parse::<u64>().ok()?;
        for thread in fs::read_dir(format!("/proc/{process}/task")).ok()? {
            let thread = thread.ok()?.path();
            for child in fs::read_to_string(thread.join("children")).ok()?.split_whitespace() {
                self.add(child.parse().ok()?)?;
            }
            let ran = ThreadStats::open(&thread)?.read().map_or(Duration::ZERO, |times| times.ran);
            self.threads.insert(thread, ran);
        }
        Some(())
    }

    fn time_of(&self, thread: &Path, since: &Self) -> Option<Duration> {
        let earlier = since.threads.get(thread).copied().unwrap_or_default();
        Some(self.threads.get(thread)?.saturating_sub(earlier))
    }

    /// The time of all threads but one.
    fn time_beside(&self, thread: &Path, since: &Self) -> Option<Duration> {
        let all = self.total.checked_sub(since.total)?;
        let others = all.saturating_sub(self.time_of(thread, since)?);
        (self.faults_of_the_ended == since.faults_of_the_ended).then_some(others)
    }
}
