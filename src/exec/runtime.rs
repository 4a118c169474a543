//! What every job needs from its caller: threads, a way to be stopped, and an audience.

use std::fmt;
use std::num::NonZeroUsize;
use std::sync::Arc;

use super::Event;
use crate::base::cancel::Cancel;

/// How a job runs. The default uses every core.
#[derive(Clone)]
#[non_exhaustive]
pub struct Runtime {
    /// The number of worker threads.
    pub threads: NonZeroUsize,
    /// Stops the job, which then returns what it has finished, marked as partial.
    pub cancel: Cancel,
    listener: Arc<dyn Fn(Event<'_>) + Send + Sync>,
}

impl Runtime {
    /// Uses that many threads, and at least one.
    pub fn with_threads(threads: usize) -> Self {
        let threads = NonZeroUsize::new(threads).unwrap_or(NonZeroUsize::MIN);
        Self { threads, cancel: Cancel::new(), listener: Arc::new(|_| {}) }
    }

    /// Has a function hear of progress and warnings, which are otherwise dropped. It is called
    /// from the job's threads.
    pub fn with_listener(self, listener: impl Fn(Event<'_>) + Send + Sync + 'static) -> Self {
        Self { listener: Arc::new(listener), ..self }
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

/// The processors that this process may use.
pub(crate) fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, NonZeroUsize::get)
}
