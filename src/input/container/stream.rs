//! One stream of bytes, and how far it has been read.

use std::io::{self, Read};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

pub(crate) type Reader<'a> = Box<dyn Read + Send + 'a>;

/// The bytes of one dataset. Once all wrappings are off, they are its text.
pub(crate) struct Stream<'a> {
    pub(crate) name: String,
    pub(crate) text: Reader<'a>,
    /// What was taken off to get at the text, outermost first.
    pub(crate) wrappings: Vec<&'static str>,
    pub(crate) gauge: Gauge,
}

/// How far through its file a stream is.
#[derive(Clone, Default)]
pub(crate) struct Gauge {
    read: Arc<AtomicU64>,
    size: Option<u64>,
}

impl Gauge {
    pub(super) fn attach<'a>(
        reader: impl Read + Send + 'a,
        size: Option<u64>,
    ) -> (Reader<'a>, Self) {
        let gauge = Self { size, ..Self::default() };
        (Box::new(Metered(reader, gauge.clone())), gauge)
    }

    pub(crate) fn fraction(&self) -> Option<f64> {
        Some(self.read.load(Ordering::Relaxed).max(1) as f64 / self.size?.max(1) as f64)
    }
}

struct Metered<R>(R, Gauge);

impl<R: Read> Read for Metered<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.0.read(buffer)?;
        self.1.read.fetch_add(count as u64, Ordering::Relaxed);
        Ok(count)
    }
}

/// A decompressor, whose errors should say that the archive is at fault.
pub(super) struct Unpacking<R>(pub(super) R, pub(super) &'static str);

impl<R: Read> Read for Unpacking<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(buffer).map_err(|error| damaged(self.1, error))
    }
}

pub(super) fn damaged(kind: &str, cause: impl std::fmt::Display) -> io::Error {
    io::Error::other(format!("the {kind} data is truncated or damaged ({cause})"))
}
