//! Keeping the time that the process spends stopped, as by Ctrl-Z, out of times and timeouts.
//!
//! On Unix, every stop ends with SIGCONT. A handler could run too late, after a worker has already
//! recorded a false time. So where it can be, the signal is held back, and whoever asks for the count
//! collects it. Windows has no such stops, so there the count stays at zero.

use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::sync::{Arc, Mutex, OnceLock};
use std::time::{Duration, Instant};

use crate::base::sync::lock;

/// Work that was over this quickly cannot have been stopped to any effect.
const BRIEF: Duration = Duration::from_millis(1);
/// A throttle that stops the process all the time must not keep it from ever finishing.
const MAX_ATTEMPTS: usize = 10;

static PAUSES: AtomicU64 = AtomicU64::new(0);
/// Absent in a program that uses ninebench as a library and keeps its own signals.
static CONTINUATION: OnceLock<Continuation> = OnceLock::new();
/// Held while the signal is collected, and from the start of a pause until all is running again.
static COLLECTING: Mutex<()> = Mutex::new(());

struct Continuation {
    /// Set by SIGCONT.
    has_come: Arc<AtomicBool>,
    /// Lets that signal through, if it is being held back.
    deliver: fn(),
}

/// Returns the flag that SIGCONT must set.
#[cfg(unix)]
pub(super) fn start_counting(deliver: fn()) -> Arc<AtomicBool> {
    CONTINUATION.get_or_init(|| Continuation { has_come: Arc::default(), deliver }).has_come.clone()
}

/// Counts `pause` as one, and lets no work be tried again until it has returned.
#[cfg(unix)]
pub(super) fn during(pause: impl FnOnce()) {
    let _collecting = lock(&COLLECTING);
    pause();
    PAUSES.fetch_add(1, SeqCst);
}

/// The pauses so far, with one that has only just ended.
fn count() -> u64 {
    if let Some(Continuation { has_come, deliver }) = CONTINUATION.get() {
        let _collecting = lock(&COLLECTING);
        deliver();
        PAUSES.fetch_add(has_come.swap(false, SeqCst).into(), SeqCst);
    }
    PAUSES.load(SeqCst)
}

/// Runs timed work again if the process was stopped in the middle of it.
pub(crate) fn unbroken<T>(mut work: impl FnMut() -> T) -> T {
    for _ in 1..MAX_ATTEMPTS {
        let (started, pauses) = (Instant::now(), PAUSES.load(SeqCst));
        let result = work();
        if started.elapsed() < BRIEF || count() == pauses {
            return result;
        }
    }
    work()
}

/// A time limit that starts afresh if the process was stopped while it ran.
pub(crate) struct Deadline {
    limit: Duration,
    started: Instant,
    pauses: u64,
    fresh_starts: usize,
}

impl Deadline {
    #[inline]
    pub(crate) fn after(limit: Duration) -> Self {
        Self { limit, started: Instant::now(), pauses: PAUSES.load(SeqCst), fresh_starts: 0 }
    }

    pub(crate) fn left(&mut self) -> Duration {
        let left = self.limit.saturating_sub(self.started.elapsed());
        if left.is_zero() && self.fresh_starts < MAX_ATTEMPTS && count() != self.pauses {
            *self = Self { fresh_starts: self.fresh_starts + 1, ..Self::after(self.limit) };
            return self.limit;
        }
        left
    }

    pub(crate) fn has_passed(&mut self) -> bool {
        self.left().is_zero()
    }
}
