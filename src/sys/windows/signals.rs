//! Ctrl-C, and the other events of a console.

use std::io;

use windows_sys::Win32::System::Diagnostics::Debug::{
    SEM_FAILCRITICALERRORS, SEM_NOGPFAULTERRORBOX, SetErrorMode,
};

/// Has Ctrl-C and Ctrl-Break call `interrupt`, and ties every child to the life of this process.
pub(crate) fn handle(interrupt: impl Fn() + Send + 'static) -> io::Result<()> {
    super::family::end_all_children_with_us();
    ctrlc::set_handler(interrupt).map_err(io::Error::other)
}

/// Has a crash end this process, or any that it starts, at once. By default Windows keeps such a
/// process alive behind a message box, so a crashed solver would seem to hang.
#[allow(unsafe_code)]
pub(crate) fn let_crashes_end() {
    // SAFETY: the call only sets two flags of the process.
    unsafe { SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX) };
}
