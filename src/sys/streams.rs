//! Keeping a silent or a full pipe from holding up Ctrl-C.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc;
use std::time::Duration;

use super::os::pipes::InputPipe;
use crate::base::cancel::Cancel;

/// How often a wait for a pipe looks whether the job was cancelled.
const CANCEL_CHECK: Duration = Duration::from_millis(50);

/// A pipe or a terminal, which may stay silent for ever and must not hold up Ctrl-C.
pub(crate) struct Cancellable(pub(crate) InputPipe, pub(crate) Cancel);

impl Read for Cancellable {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while !self.1.is_cancelled() {
            if !self.0.stays_silent(CANCEL_CHECK)? {
                return self.0.read(buffer);
            }
        }
        Err(io::Error::other("interrupted"))
    }
}

/// Opens a file for reading. Opening a named pipe waits for a writer, so another thread does that,
/// and is left behind after a cancel.
pub(crate) fn open(path: &Path, cancel: &Cancel) -> io::Result<File> {
    if path.is_file() {
        return File::open(path);
    }
    let ((done, opened), path) = (mpsc::channel(), path.to_owned());
    std::thread::Builder::new().spawn(move || done.send(File::open(path)))?;
    while !cancel.is_cancelled() {
        if let Ok(file) = opened.recv_timeout(CANCEL_CHECK) {
            return file;
        }
    }
    Err(io::Error::other("interrupted"))
}

/// Runs a call that waits for as long as a pipe's reader likes, so that [`is_stuck_for`] can notice it.
pub(crate) fn waiting_for_reader<T>(call: impl FnOnce() -> T) -> T {
    CALLS_BEGUN.fetch_add(1, Ordering::Relaxed);
    let result = call();
    CALLS_ENDED.fetch_add(1, Ordering::Relaxed);
    result
}

static CALLS_BEGUN: AtomicU64 = AtomicU64::new(0);
static CALLS_ENDED: AtomicU64 = AtomicU64::new(0);

/// Waits for that long, and returns whether one such call was blocked all the while.
pub(crate) fn is_stuck_for(wait: Duration) -> bool {
    let [ended, begun] = [&CALLS_ENDED, &CALLS_BEGUN].map(|calls| calls.load(Ordering::Relaxed));
    std::thread::sleep(wait);
    begun > ended && CALLS_ENDED.load(Ordering::Relaxed) == ended
}
