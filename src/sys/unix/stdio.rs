//! The standard streams.

use std::fs::File;
use std::io;
use std::os::fd::AsFd;

/// A standard stream as a file of its own, with no buffer.
pub(crate) fn as_file(stream: impl AsFd) -> io::Result<File> {
    stream.as_fd().try_clone_to_owned().map(File::from)
}

/// Takes standard output for the caller alone. What others print goes to standard error instead.
pub(crate) fn take_stdout() -> io::Result<File> {
    let stdout = as_file(io::stdout())?;
    rustix::stdio::dup2_stdout(io::stderr())?;
    Ok(stdout)
}
