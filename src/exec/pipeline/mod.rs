//! The one parallel stream behind every job: ordered, bounded and cancellable.
//!
//! There is no reader thread and no writer thread. A worker that needs work reads the next item
//! itself, and the worker that completes the oldest result passes results on in order. So
//! `--threads 1` really uses one core, and text is parsed in the cache that it was read into.

use std::collections::VecDeque;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Barrier, Condvar, Mutex};
use std::time::Duration;

use rayon::prelude::*;

use super::Runtime;
use crate::base::cancel::Cancel;
use crate::base::error::{Error, Result};
use crate::base::sync::lock;
use crate::sys::memory;

/// A pool of workers.
pub(crate) struct Pipeline {
    pool: Arc<rayon::ThreadPool>,
    /// Thrown by the caller or by a failure. Long pieces of work should watch it.
    pub(crate) cancel: Cancel,
    /// The most items between being read and being passed on. It bounds memory, and is how far the
    /// other workers can run ahead of a slow item.
    window: AtomicUsize,
}

impl Pipeline {
    pub(crate) fn new(runtime: &Runtime) -> Result<Self> {
        memory::expect_large_blocks();
        let threads = runtime.threads.get();
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build();
        let pool = pool
            .map_err(|error| Error::request(format!("cannot start {threads} threads: {error}")))?;
        Ok(Self {
            pool: Arc::new(pool),
            cancel: runtime.cancel.child(),
            window: (64 + 8 * threads).into(),
        })
    }

    /// Widens the window for a job whose items are small.
    pub(crate) fn with_window(self, window: usize) -> Self {
        Self { window: window.max(self.window()).into(), ..self }
    }

    /// The same workers, with a window for items that are large.
    pub(crate) fn narrowed(&self) -> Self {
        let same = Self { pool: self.pool.clone(), cancel: self.cancel.clone(), window: 0.into() };
        same.narrow();
        same
    }

    /// Narrows the window from now on, since items have turned out to be large.
    pub(crate) fn narrow(&self) {
        self.window.store(2 * self.threads() + 1, Ordering::Relaxed);
    }

    fn window(&self) -> usize {
        self.window.load(Ordering::Relaxed)
    }

    pub(crate) fn threads(&self) -> usize {
        self.pool.current_num_threads()
    }

    /// No worker starts before all have come. One that had not could steal part of a slow item,
    /// begin inside that part, and then wait for room in the window that only its end would make.
    pub(crate) fn on_every_worker<T: Send>(&self, work: impl Fn() -> T + Sync) -> Vec<T> {
        let all_come = Barrier::new(self.threads());
        self.pool.broadcast(|_| {
            all_come.wait();
            work()
        })
    }

    /// Runs rayon's parallel iterators on these workers, for data that is already in memory.
    pub(crate) fn install<T: Send>(&self, work: impl FnOnce() -> T + Send) -> T {
        self.pool.install(work)
    }

    /// Maps every item of `source` on some worker, and gives the results to `sink` in order.
    pub(crate) fn map<In, Out: Send>(
        &self,
        source: impl FnMut() -> Result<Option<In>> + Send,
        work: impl Fn(In) -> Out + Sync,
        sink: impl FnMut(Out) -> Result<()> + Send,
    ) -> Result<()> {
        self.run(source, |worker| worker.map(&work), sink)
    }

    /// Runs `work` on every thread. After a cancel no more items are read, and the results of
    /// those already taken still reach the sink.
    pub(crate) fn run<In, Out: Send>(
        &self,
        mut source: impl FnMut() -> Result<Option<In>> + Send,
        work: impl Fn(&mut Worker<'_, '_, In, Out>) + Sync,
        mut sink: impl FnMut(Out) -> Result<()> + Send,
    ) -> Result<()> {
        let state = State {
            results: VecDeque::new(),
            first: 0,
            reserved: 0,
            is_draining: false,
            error: None,
        };
        let shared = Shared {
            pipeline: self,
            source: Mutex::new(Some((&mut source, 0))),
            sink: Mutex::new(&mut sink),
            state: Mutex::new(state),
            room: Condvar::new(),
        };
        self.on_every_worker(|| work(&mut Worker { shared: &shared, held: VecDeque::new() }));
        lock(&shared.state).error.take().map_or(Ok(()), Err)
    }
}

/// Works through the parts of an item on this worker, until `work` says that one was slow. Each of
/// the rest then becomes a job that an idle worker can steal, so a run of slow puzzles is shared
/// out while quick ones pay nothing for it.
///
/// `tool` fetches what the calling worker needs for its work, such as its own solver.
pub(crate) fn share_out<T: Send, Tool>(
    mut parts: impl Iterator<Item = T>,
    tool: impl Fn() -> Tool + Sync,
    work: impl Fn(&mut Tool, T) -> bool + Sync,
) {
    let mut own = tool();
    if parts.any(|part| work(&mut own, part)) {
        drop(own);
        let rest = parts.collect::<Vec<T>>().into_par_iter().with_max_len(1);
        rest.for_each(|part| _ = work(&mut tool(), part));
    }
}

type NextItem<'a, In> = &'a mut (dyn FnMut() -> Result<Option<In>> + Send);

struct Shared<'a, In, Out> {
    pipeline: &'a Pipeline,
    /// The source and the number of its next item, until it is exhausted.
    source: Mutex<Option<(NextItem<'a, In>, usize)>>,
    sink: Mutex<&'a mut (dyn FnMut(Out) -> Result<()> + Send)>,
    state: Mutex<State<Out>>,
    room: Condvar,
}

struct State<Out> {
    /// The results from number `first` on, with gaps for those still being worked on.
    results: VecDeque<Option<Out>>,
    first: usize,
    /// The places in the window that are in use.
    reserved: usize,
    /// Whether some worker is feeding the sink.
    is_draining: bool,
    error: Option<Error>,
}

/// A worker's end of the stream. It may hold several items, and answers them in the order taken.
pub(crate) struct Worker<'s, 'a, In, Out> {
    shared: &'s Shared<'a, In, Out>,
    held: VecDeque<usize>,
}

impl<In, Out> Worker<'_, '_, In, Out> {
    fn map(&mut self, work: impl Fn(In) -> Out) {
        while let Some(item) = self.take() {
            self.give(work(item));
        }
    }

    /// The next item. When the window is full, a worker that holds items gets `None` at once: it
    /// may hold the very item that the window is waiting for.
    pub(crate) fn take(&mut self) -> Option<In> {
        self.reserve()?;
        let mut guard = lock(&self.shared.source);
        let read = match guard.as_mut() {
            Some((source, number)) => source().map(|item| item.map(|item| (item, number))),
            None => Ok(None),
        };
        match read {
            Ok(Some((item, number))) => {
                self.held.push_back(*number);
                *number += 1;
                return Some(item);
            }
            Ok(None) => {}
            Err(error) => self.shared.fail(&mut lock(&self.shared.state), error),
        }
        *guard = None;
        lock(&self.shared.state).reserved -= 1;
        None
    }

    fn reserve(&self) -> Option<()> {
        let Shared { pipeline, state, room, .. } = self.shared;
        while !pipeline.cancel.is_cancelled() {
            let mut guard = lock(state);
            if guard.reserved < pipeline.window() {
                guard.reserved += 1;
                return Some(());
            }
            if !self.held.is_empty() {
                break;
            }
            drop(guard);
            // The slow item may have split itself into rayon jobs. Helping beats waiting.
            if rayon::yield_now() != Some(rayon::Yield::Executed) {
                let is_full = |state: &mut State<Out>| state.reserved >= pipeline.window();
                drop(room.wait_timeout_while(lock(state), Duration::from_millis(2), is_full));
            }
        }
        None
    }

    /// Hands in the result of the oldest item held.
    pub(crate) fn give(&mut self, result: Out) {
        let number = self.held.pop_front().expect("a result answers an item");
        let shared = self.shared;
        let mut state = lock(&shared.state);
        let index = number - state.first;
        if state.results.len() <= index {
            state.results.resize_with(index + 1, || None);
        }
        state.results[index] = Some(result);
        if std::mem::replace(&mut state.is_draining, true) {
            return;
        }
        while state.error.is_none()
            && let Some(result) = state.results.front_mut().and_then(Option::take)
        {
            state.results.pop_front();
            state.first += 1;
            drop(state);
            let sunk = lock(&shared.sink)(result);
            state = lock(&shared.state);
            if state.reserved >= shared.pipeline.window() {
                shared.room.notify_all();
            }
            state.reserved -= 1;
            sunk.unwrap_or_else(|error| shared.fail(&mut state, error));
        }
        state.is_draining = false;
    }
}

impl<In, Out> Shared<'_, In, Out> {
    fn fail(&self, state: &mut State<Out>, error: Error) {
        state.error.get_or_insert(error);
        self.pipeline.cancel.cancel();
    }
}

impl<In, Out> Drop for Worker<'_, '_, In, Out> {
    /// The other workers would wait for ever on the results of one that panicked.
    fn drop(&mut self) {
        if std::thread::panicking() {
            self.shared.pipeline.cancel.cancel();
        }
    }
}

#[cfg(test)]
mod tests;
