//! Signals, treated as other Unix commands treat them.
//!
//! Outside solvers have process groups of their own, which the terminal's keys do not reach. So
//! whatever ends or stops ninebench is passed on to them here.

use std::io;
use std::mem::MaybeUninit;

use nix::libc;
use nix::sys::signal::SigSet;
use rustix::process::Signal;
use signal_hook::consts::{SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP, SIGXFSZ};
use signal_hook::iterator::Signals;
use signal_hook::low_level::emulate_default_handler;

use super::family;
use crate::sys::pause;

/// Whether a pending signal that every thread blocks goes to the first thread that unblocks it. On
/// macOS it waits for one particular thread, which may never do so.
const SHARES_PENDING_SIGNALS: bool = cfg!(target_os = "linux");

/// Takes over the signals of the process, and has Ctrl-C, SIGTERM and SIGHUP call `interrupt`.
/// Call it before any other thread starts.
pub(crate) fn handle(interrupt: impl Fn() + Send + 'static) -> io::Result<()> {
    hold_continuations()?;
    signal_hook::flag::register(SIGCONT, pause::start_counting(deliver_continuation))?;
    // `nohup` and a shell's background jobs rely on an ignored signal staying so.
    let all = [SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGTSTP, SIGXFSZ];
    let mut signals = Signals::new(all.into_iter().filter(|&signal| !is_ignored(signal)))?;
    let listen = move || {
        for signal in signals.forever() {
            match signal {
                SIGQUIT => family::kill_all_then(|| act_as_usual(SIGQUIT)),
                SIGTSTP => pause::during(stop_with_children),
                // Once this is caught, the write that passed the file-size limit fails instead.
                SIGXFSZ => {}
                _ => interrupt(),
            }
        }
    };
    std::thread::Builder::new().spawn(listen).map(drop)
}

/// A crash always ends a Unix process at once.
pub(crate) fn let_crashes_end() {}

/// Holds back SIGCONT for [`deliver_continuation`], if any thread could then collect it. Threads
/// that start later inherit this. Otherwise its handler runs as soon as the process goes on.
fn hold_continuations() -> nix::Result<()> {
    if SHARES_PENDING_SIGNALS { continuation().thread_block() } else { Ok(()) }
}

/// Runs the handler of a SIGCONT that is being held back.
fn deliver_continuation() {
    // A pending signal is delivered before the call that unblocks it returns.
    let _ = continuation().thread_unblock().and_then(|()| hold_continuations());
}

fn continuation() -> SigSet {
    nix::sys::signal::Signal::SIGCONT.into()
}

fn stop_with_children() {
    let groups = family::ProcessGroups::lock();
    groups.send(Signal::STOP);
    act_as_usual(SIGTSTP);
    groups.send(Signal::CONT);
}

fn act_as_usual(signal: libc::c_int) {
    // This fails only for a number that is no signal.
    drop(emulate_default_handler(signal));
}

#[allow(unsafe_code)]
fn is_ignored(signal: libc::c_int) -> bool {
    let mut action = MaybeUninit::<libc::sigaction>::zeroed();
    // SAFETY: given no new action, `sigaction` changes nothing and only fills in `action`, for
    // which all zeros are valid too. No crate wraps this read-only form of the call.
    unsafe {
        libc::sigaction(signal, std::ptr::null(), action.as_mut_ptr());
        action.assume_init().sa_sigaction == libc::SIG_IGN
    }
}
