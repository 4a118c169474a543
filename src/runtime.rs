//! What every job needs from its caller: threads, a way to be stopped, and an audience.

use std::fmt;
use std::num::NonZeroUsize;
use std::sync::Arc;

use crate::cancel::Cancel;

/// How a job runs. The default uses every core.
#[derive(Clone)]
#[non_exhaustive]
pub struct Runtime {
    /// The number of worker threads.
    pub threads: NonZeroUsize,
    /// Stops the job, which then returns what it has finished, marked as partial.
    pub cancel: Cancel,
    pub(crate) listener: Arc<dyn Fn(Event<'_>) + Send + Sync>,
}

/// News from a running job. Jobs never print.
pub(crate) enum Event<'a> {
    /// A dataset is about to be read, in this layout.
    Opened {
        name: &'a str,
        layout: &'a str,
    },
    /// So many rows of the dataset are done, of an estimated total.
    Progress {
        done: u64,
        total: Option<u64>,
    },
    Warning(&'a str),
}

impl Runtime {
    /// Uses that many threads, and at least one.
    pub fn with_threads(threads: usize) -> Self {
        let threads = NonZeroUsize::new(threads).unwrap_or(NonZeroUsize::MIN);
        Self { threads, cancel: Cancel::new(), listener: Arc::new(|_| {}) }
    }

    pub(crate) fn tell(&self, event: Event<'_>) {
        (self.listener)(event);
    }
}

impl Default for Runtime {
    fn default() -> Self {
        Self::with_threads(cores())
    }
}

impl fmt::Debug for Runtime {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Runtime").field("threads", &self.threads).finish_non_exhaustive()
    }
}

/// Warns of malformed rows, up to a number that a person would read.
pub(crate) struct Complaints<'a> {
    runtime: &'a Runtime,
    made: usize,
}

impl<'a> Complaints<'a> {
    pub(crate) const MOST: usize = 10;

    pub(crate) fn new(runtime: &'a Runtime) -> Self {
        Self { runtime, made: 0 }
    }

    pub(crate) fn make(&mut self, dataset: &str, line: u64, cause: &str) {
        self.made += 1;
        if self.made <= Self::MOST {
            self.runtime.tell(Event::Warning(&format!("{dataset}:{line}: {cause}")));
        } else if self.made == Self::MOST + 1 {
            self.runtime.tell(Event::Warning("more rows are malformed; `validate` lists them all"));
        }
    }
}

/// The processors that this process may use.
pub(crate) fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, NonZeroUsize::get)
}
