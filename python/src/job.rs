//! Running a job as Python expects: without its lock, until Ctrl-C, with its warnings and errors.

use std::fmt::Display;
use std::str::FromStr;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use ninebench::{Error, Event, Runtime};
use pyo3::exceptions::{PyKeyboardInterrupt, PyOSError, PyValueError};
use pyo3::prelude::*;

/// How often Python's signal handlers get to run.
const POLL: Duration = Duration::from_millis(20);

/// Python runs a handler only on its main thread, so the job gets another one.
pub(crate) fn run<T: Send>(
    py: Python<'_>,
    threads: Option<usize>,
    job: impl FnOnce(&Runtime) -> ninebench::Result<T> + Send,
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
            let (running, ended) = mpsc::channel::<()>();
            let worker = scope.spawn(|| {
                let _running = running;
                job(&runtime)
            });
            while ended.recv_timeout(POLL) == Err(RecvTimeoutError::Timeout) {
                Python::attach(|py| py.check_signals()).inspect_err(|_| runtime.cancel.cancel())?;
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

fn exception(error: Error) -> PyErr {
    let number = if let Error::Io { source, .. } = &error { source.raw_os_error() } else { None };
    match (&error, number) {
        (Error::Interrupted, _) => PyKeyboardInterrupt::new_err(()),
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
