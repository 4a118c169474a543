//! Using pipes without ever being stuck on one. Windows cannot say which ordinary pipes are ready,
//! so each has a thread that waits on it. The thread ends when either end of its pipe is closed.

use std::fs::File;
use std::io::{self, Read, Write};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex};
use std::thread::Builder;
use std::time::Duration;

use crate::base::sync::lock;
use crate::sys::received::{Inbox, Received};

/// How many reads a thread may be ahead, so that a flood cannot fill the memory.
const READS_AHEAD: usize = 4;

/// What one read gave, which is nothing at the end of the stream.
type Chunk = io::Result<Vec<u8>>;
/// Picks the inbox that a chunk belongs in.
type Address = fn(&mut Received) -> &mut Inbox;

/// Our ends of a child's standard streams.
pub(crate) struct Pipes {
    /// `None` once it is closed.
    input: Option<Sender<Vec<u8>>>,
    chunks: Receiver<(Address, Chunk)>,
}

impl Pipes {
    pub(crate) fn new(
        mut input: impl Write + Send + 'static,
        output: impl Read + Send + 'static,
        errors: impl Read + Send + 'static,
    ) -> io::Result<Self> {
        let (sender, unsent) = mpsc::channel::<Vec<u8>>();
        Builder::new()
            .spawn(move || unsent.iter().try_for_each(|bytes| input.write_all(&bytes)))?;
        let (arrivals, chunks) = mpsc::sync_channel(READS_AHEAD);
        let deliver_to = |address: Address| {
            let arrivals = arrivals.clone();
            move |chunk| arrivals.send((address, chunk)).is_ok()
        };
        keep_reading(output, deliver_to(|received| &mut received.output))?;
        keep_reading(errors, deliver_to(|received| &mut received.errors))?;
        Ok(Self { input: Some(sender), chunks })
    }

    /// Starts sending bytes, and never waits. After the last ones, the input is closed.
    pub(crate) fn send(&mut self, bytes: Vec<u8>, are_last: bool) {
        self.input = self.input.take().filter(|input| input.send(bytes).is_ok() && !are_last);
    }

    /// Moves whatever data can move within `timeout`, and returns whether any could.
    pub(crate) fn exchange(&mut self, timeout: Duration, into: &mut Received) -> io::Result<bool> {
        match self.chunks.recv_timeout(timeout) {
            Ok((address, chunk)) => {
                address(into).add(&chunk.unwrap_or_default());
                return Ok(true);
            }
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => std::thread::sleep(timeout),
        }
        Ok(false)
    }
}

/// Starts a thread that passes on each chunk, up to the end, an error, or a failure to deliver.
fn keep_reading(
    mut pipe: impl Read + Send + 'static,
    deliver: impl Fn(Chunk) -> bool + Send + 'static,
) -> io::Result<()> {
    let read_all = move || {
        let mut buffer = vec![0; 1 << 16];
        loop {
            let chunk = pipe.read(&mut buffer).map(|count| buffer[..count].to_vec());
            let is_last = !chunk.as_ref().is_ok_and(|bytes| !bytes.is_empty());
            if !deliver(chunk) || is_last {
                return;
            }
        }
    };
    Builder::new().spawn(read_all).map(drop)
}

/// A pipe or a terminal that we read. Its clones share their place in it.
#[derive(Clone)]
pub(crate) struct InputPipe(Arc<Mutex<Unread>>);

struct Unread {
    first: io::Cursor<Vec<u8>>,
    rest: Receiver<Chunk>,
}

impl InputPipe {
    pub(crate) fn new(pipe: File) -> io::Result<Self> {
        let (arrivals, rest) = mpsc::sync_channel(READS_AHEAD);
        keep_reading(pipe, move |chunk| arrivals.send(chunk).is_ok())?;
        Ok(Self(Arc::new(Mutex::new(Unread { first: io::Cursor::default(), rest }))))
    }

    /// Whether it has nothing to read, even after a wait.
    pub(crate) fn stays_silent(&self, wait: Duration) -> io::Result<bool> {
        let Unread { first, rest } = &mut *lock(&self.0);
        if first.position() == first.get_ref().len() as u64 {
            match rest.recv_timeout(wait) {
                Ok(chunk) => *first = io::Cursor::new(chunk?),
                Err(error) => return Ok(error == RecvTimeoutError::Timeout),
            }
        }
        Ok(false)
    }
}

impl Read for InputPipe {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.stays_silent(Duration::MAX)?;
        lock(&self.0).first.read(buffer)
    }
}
