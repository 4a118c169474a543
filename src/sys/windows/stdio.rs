//! The standard streams.

use std::fs::File;
use std::io;
use std::os::windows::io::{AsHandle, AsRawHandle};

use windows_sys::Win32::System::Console::{STD_OUTPUT_HANDLE, SetStdHandle};

/// A standard stream as a file of its own, with no buffer.
pub(crate) fn as_file(stream: impl AsHandle) -> io::Result<File> {
    stream.as_handle().try_clone_to_owned().map(File::from)
}

/// Takes standard output for the caller alone. What others print goes to standard error instead.
///
/// The C library that is loaded already has its own note of the streams, which `dup2` changes. Any
/// that comes with a plug-in will ask Windows.
#[allow(unsafe_code)]
pub(crate) fn take_stdout() -> io::Result<File> {
    let stdout = as_file(io::stdout())?;
    // SAFETY: neither call takes a pointer to memory. `dup2` closes the old handle of standard
    // output, which nothing here holds, since Rust asks for it at every write.
    let is_done = unsafe {
        libc::dup2(2, 1) == 0 && SetStdHandle(STD_OUTPUT_HANDLE, io::stderr().as_raw_handle()) != 0
    };
    if is_done { Ok(stdout) } else { Err(io::Error::last_os_error()) }
}
