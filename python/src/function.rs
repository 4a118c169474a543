//! A Python function as a solver. It runs on the thread that called `bench`, as any other Python
//! code would, so Ctrl-C, debuggers and thread-local state all work. The worker only waits for it.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use ninebench::GridMut;
use ninebench::solver::{Answer, Entry, Limits, Solver, Stop};
use pyo3::prelude::*;

use crate::job::Caller;

/// A `_functions.Contestant`, which does all the converting. Its docstring describes these members.
#[derive(FromPyObject)]
pub(crate) struct Contestant {
    name: String,
    function: Py<PyAny>,
    board: Py<PyAny>,
    read: Py<PyAny>,
    blame: Py<PyAny>,
    interrupt: Py<PyAny>,
    calm: Py<PyAny>,
}

/// What a function made of a puzzle, with the cells that it gave as the solution.
type Reply = (Answer, Vec<u8>);

#[derive(Clone)]
struct Function {
    contestant: Arc<Contestant>,
    caller: Caller,
    /// The user's own limit. A shorter one, which only saves time, is no reason to interrupt code
    /// that may be keeping state.
    timeout: Option<Duration>,
    /// It changes only under the interpreter's lock, so an interrupt never hits other code.
    is_running: Arc<AtomicBool>,
}

impl Contestant {
    pub(crate) fn entry(self, caller: &Caller, timeout: Option<Duration>) -> Entry {
        let function = Function {
            contestant: self.into(),
            caller: caller.clone(),
            timeout,
            is_running: Arc::default(),
        };
        Entry::new(&function.contestant.name.clone(), move || function.clone())
            .described_as("a Python function")
    }
}

impl Function {
    /// The only errors are those that end the whole run, such as Ctrl-C.
    fn call(&self, py: Python<'_>, puzzle: &[u8]) -> PyResult<Reply> {
        let Contestant { function, board, read, blame, calm, .. } = &*self.contestant;
        let board = board.call1(py, (puzzle,))?;
        let mut returned = Ok(py.None());
        self.is_running.store(true, Ordering::Relaxed);
        let timed = Answer::timed(|| returned = function.call1(py, (&board,)));
        self.is_running.store(false, Ordering::Relaxed);
        calm.call0(py)?;

        let (mut answer, mut cells) = (timed, Vec::new());
        match returned {
            Ok(returned) => {
                let found: Option<Vec<u8>>;
                (found, answer.counters.calls) = read.call1(py, (&board, returned))?.extract(py)?;
                match found {
                    Some(found) if found.is_empty() => {}
                    Some(found) if found.len() == puzzle.len() => {
                        (answer.solutions, cells) = (1, found)
                    }
                    _ => answer.stopped = Some(Stop::Garbled),
                }
            }
            Err(error) => {
                let is_timeout = blame.call1(py, (error.into_value(py),))?.is_truthy(py)?;
                answer.stopped = Some(if is_timeout { Stop::Timeout } else { Stop::Crashed });
            }
        }
        Ok((answer, cells))
    }

    fn interrupt(&self) {
        Python::attach(|py| {
            if self.is_running.load(Ordering::Relaxed) {
                drop(self.contestant.interrupt.call0(py));
            }
        });
    }
}

impl Solver for Function {
    fn solve(&mut self, mut grid: GridMut<'_>, _: &Limits) -> Answer {
        let ((reply, replies), function, puzzle) =
            (mpsc::channel(), self.clone(), grid.cells().to_vec());
        self.caller.ask(move |py| function.call(py, &puzzle).map(|found| drop(reply.send(found))));
        loop {
            match replies.recv_timeout(self.timeout.unwrap_or(Duration::MAX)) {
                Ok((answer, cells)) => {
                    cells.into_iter().enumerate().for_each(|(cell, digit)| grid.set(cell, digit));
                    return answer;
                }
                Err(RecvTimeoutError::Timeout) => self.interrupt(),
                Err(RecvTimeoutError::Disconnected) => return Answer::stopped(Stop::Cancelled),
            }
        }
    }
}
