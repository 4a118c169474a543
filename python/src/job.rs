//! Running a job as Python expects: without its lock, until Ctrl-C, with its warnings and errors.

use std::fmt::Display;
use std::io::ErrorKind;
use std::str::FromStr;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use ninebench::{Error, Event, Runtime};
use pyo3::exceptions::{PyKeyboardInterrupt, PyMemoryError, PyOSError, PyValueError};
use pyo3::prelude::*;

/// How often Python's signal handlers get to run.
const POLL: Duration = Duration::from_millis(20);

type Task = Box<dyn FnOnce(Python<'_>) -> PyResult<()> + Send>;

/// A job's way to have Python code run on the thread that started it. Every copy must be dropped by
/// the end of the job, which is how that thread learns of the end.
#[derive(Clone)]
pub(crate) struct Caller(mpsc::Sender<Task>);

impl Caller {
    /// An error from the task cancels the job, and is raised. Later tasks are dropped.
    pub(crate) fn ask(&self, task: impl FnOnce(Python<'_>) -> PyResult<()> + Send + 'static) {
        drop(self.0.send(Box::new(task)));
    }
}

pub(crate) fn run<T: Send>(
    py: Python<'_>,
    threads: Option<usize>,
    job: impl FnOnce(&Runtime) -> ninebench::Result<T> + Send,
) -> PyResult<T> {
    run_for_caller(py, threads, |runtime, _| job(runtime))
}

/// Python runs a handler only on its main thread, so the job gets another one.
pub(crate) fn run_for_caller<T: Send>(
    py: Python<'_>,
    threads: Option<usize>,
    job: impl FnOnce(&Runtime, Caller) -> ninebench::Result<T> + Send,
) -> PyResult<T> {
    let (warn, warnings) = mpsc::channel();
    let runtime =
        threads.map_or_else(Runtime::default, Runtime::with_threads).with_listener(move |event| {
            if let Event::Warning(text) = event {
                drop(warn.send(text.to_owned()));
            }
        });
    let result = py.detach(|| {
        std::thread::scope(|scope| {
            let (sender, tasks) = mpsc::channel();
            let worker = scope.spawn(|| {
                let running = Caller(sender);
                job(&runtime, running.clone())
            });
            loop {
                let task: Task = match tasks.recv_timeout(POLL) {
                    Ok(task) => task,
                    Err(RecvTimeoutError::Timeout) => Box::new(|py| py.check_signals()),
                    Err(RecvTimeoutError::Disconnected) => break,
                };
                Python::attach(task).inspect_err(|_| runtime.cancel.cancel())?;
            }
            worker
                .join()
                .unwrap_or_else(|panic| std::panic::resume_unwind(panic))
                .map_err(exception)
        })
    });
    for text in warnings.try_iter() {
        // The caller is past the package's own function.
        py.import("warnings")?.call_method1("warn", (text, py.None(), 2))?;
    }
    result
}

/// A job that `is_brief` runs on the calling thread, since it is over before Ctrl-C could matter.
pub(crate) fn run_sized<T: Send>(
    py: Python<'_>,
    (threads, is_brief): (Option<usize>, bool),
    job: impl FnOnce(&Runtime) -> ninebench::Result<T> + Send,
) -> PyResult<T> {
    match is_brief {
        true => py.detach(|| job(&Runtime::with_threads(1))).map_err(exception),
        false => run(py, threads, job),
    }
}

/// An empty list with room for that many rows of so many bytes, or else Python's `MemoryError`.
pub(crate) fn room_for(rows: u64, bytes: usize) -> PyResult<Vec<u8>> {
    let (mut room, total) = (Vec::new(), u128::from(rows) * bytes as u128);
    let refused = |_| PyMemoryError::new_err(format!("the result would take {total} bytes"));
    room.try_reserve_exact(total.try_into().unwrap_or(usize::MAX)).map_err(refused)?;
    Ok(room)
}

fn exception(error: Error) -> PyErr {
    let number = if let Error::Io { source, .. } = &error { source.raw_os_error() } else { None };
    match (&error, number) {
        (Error::Interrupted, _) => PyKeyboardInterrupt::new_err(()),
        (Error::Io { source, .. }, _) if source.kind() == ErrorKind::OutOfMemory => {
            PyMemoryError::new_err(error.to_string())
        }
        // With its number, Python picks the subclass.
        (_, Some(number)) => PyOSError::new_err((number, error.to_string())),
        _ => refusal(error),
    }
}

pub(crate) fn refusal(cause: impl ToString) -> PyErr {
    PyValueError::new_err(cause.to_string())
}

/// An argument that may have been left out.
pub(crate) fn parsed<T: FromStr<Err: Display>>(text: Option<String>) -> PyResult<Option<T>> {
    text.map(|text| text.parse()).transpose().map_err(refusal)
}

pub(crate) fn json(result: impl serde::Serialize) -> String {
    serde_json::to_string(&result).expect("results hold only plain data")
}
