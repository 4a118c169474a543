//! Counting bytes as they pass: for the progress bar, and against archive bombs.

use std::io::{self, Read};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

/// Any input may unpack to this much.
const FREE_BYTES: u64 = 256 << 20;
/// Beyond that, it may unpack to this many times its size. Puzzles shrink about four times.
const MAX_RATIO: u64 = 500;

/// The most bytes that an input of that size may unpack to.
pub(crate) fn unpacking_limit(size: u64) -> u64 {
    size.saturating_mul(MAX_RATIO).max(FREE_BYTES)
}

pub(crate) fn past_unpacking_limit() -> String {
    format!("unpacks to more than the limit of {MAX_RATIO} times the file's size")
}

/// How far through its file a stream is.
#[derive(Clone, Default)]
pub(crate) struct Gauge {
    read: Arc<AtomicU64>,
    size: Option<u64>,
}

impl Gauge {
    pub(crate) fn of_size(size: Option<u64>) -> Self {
        Self { size, ..Self::default() }
    }

    pub(crate) fn attach<R: Read>(&self, reader: R) -> impl Read + use<R> {
        let gauge = self.clone();
        Metered(reader, move |count| {
            gauge.advance(count);
            Ok(())
        })
    }

    pub(crate) fn advance(&self, count: u64) {
        self.read.fetch_add(count, Ordering::Relaxed);
    }

    pub(crate) fn fraction(&self) -> Option<f64> {
        Some(self.read.load(Ordering::Relaxed).max(1) as f64 / self.size?.max(1) as f64)
    }
}

/// How many bytes one input has unpacked to so far, in all its members.
#[derive(Clone, Default)]
pub(super) struct Expansion {
    input: Gauge,
    unpacked: Arc<AtomicU64>,
}

impl Expansion {
    pub(super) fn of(input: &Gauge) -> Self {
        Self { input: input.clone(), unpacked: Arc::default() }
    }

    /// A reader that fails once the input has turned out to be a bomb.
    pub(super) fn limit<R: Read>(&self, reader: R) -> impl Read + use<R> {
        let Self { input, unpacked } = self.clone();
        Metered(reader, move |count| {
            let packed = input.size.unwrap_or_else(|| input.read.load(Ordering::Relaxed));
            if unpacked.fetch_add(count, Ordering::Relaxed) <= unpacking_limit(packed) {
                return Ok(());
            }
            let cause = format!("it {}; if you trust it, unpack it first", past_unpacking_limit());
            Err(io::Error::new(io::ErrorKind::FileTooLarge, cause))
        })
    }
}

struct Metered<R, F>(R, F);

impl<R: Read, F: Fn(u64) -> io::Result<()>> Read for Metered<R, F> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.0.read(buffer)?;
        self.1(count as u64).map(|()| count)
    }
}
