//! The host process of a plug-in: it loads the library, and calls and times it on request.
//!
//! Such solvers often keep global state and may crash, so none is ever loaded into ninebench itself.

#![allow(unsafe_code)]

use std::ffi::c_char;
use std::fs::File;
use std::io::{self, BufRead, Write};
use std::str::FromStr;
use std::sync::atomic::{AtomicU64, Ordering};

use bytemuck::Zeroable;
use memmap2::MmapMut;

use super::Clock;
use super::mailbox::{self, Request, Slot, StoredLap};
use crate::sys::os::family::look_for_libraries_in;
use crate::sys::os::stdio;
use crate::sys::stopwatch::Stopwatch;

/// `size_t f(const char *puzzle, size_t limit, uint32_t config, char *solution, size_t *guesses)`
type Function = unsafe extern "C" fn(*const c_char, usize, u32, *mut c_char, *mut usize) -> usize;

/// Vector code reads and writes a little past the 81st byte, so both buffers have room to spare.
type Buffer = [u8; 256];

/// `LIBRARY:SYMBOL`, or `LIBRARY:SYMBOL:CONFIG`.
#[derive(Clone, Debug)]
pub(crate) struct Plugin {
    library: String,
    symbol: String,
    config: u32,
}

impl FromStr for Plugin {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let with_config =
            text.rsplit_once(':').and_then(|(rest, config)| Some((rest, config.parse().ok()?)));
        let (rest, config) = with_config.unwrap_or((text, 0));
        // The colon of a drive, as in `C:\mine.dll`, is followed by a path and not by a symbol.
        let is_name = |symbol: &str| !symbol.is_empty() && !symbol.contains(['\\', '/']);
        match rest.rsplit_once(':') {
            Some((library, symbol)) if !library.is_empty() && is_name(symbol) => {
                Ok(Self { library: library.into(), symbol: symbol.into(), config })
            }
            _ => Err("write a plug-in as NAME=LIBRARY:SYMBOL".into()),
        }
    }
}

/// Serves requests from standard input until it ends.
pub(crate) fn host(plugin: &Plugin) -> io::Result<()> {
    // Whatever the library prints goes to standard error, where it cannot be taken for an answer.
    let mut answers = stdio::take_stdout()?;

    // The loader looks for a bare name among the system's libraries, never in this folder.
    let local = std::path::absolute(&plugin.library)?;
    let path = if local.exists() { local.as_os_str() } else { plugin.library.as_ref() };
    local.parent().into_iter().for_each(look_for_libraries_in);
    // SAFETY: loading runs the library's initialisers. The user asked for this code to be run, and
    // this process holds nothing else that it could damage.
    let library = unsafe { libloading::Library::new(path) }.map_err(|error| {
        let what = if local.exists() {
            "or a library that it needs could not be loaded"
        } else {
            "was not found"
        };
        io::Error::other(format!("{} {what}: {}", plugin.library, load_error(error)))
    })?;
    // SAFETY: the user vouches that the symbol has the documented signature, and `library` outlives
    // every call.
    let function =
        unsafe { library.get::<Function>(plugin.symbol.as_str()) }.map_err(load_error)?;

    let mut mailbox = open_mailbox()?;
    for line in io::stdin().lock().lines() {
        let request = Request::from_line(&line?).ok_or_else(|| io::Error::other("bad request"))?;
        let (header, slots) = mailbox.split_at_mut(mailbox::SLOTS_OFFSET);
        let answered: &mut u64 = &mut bytemuck::cast_slice_mut(header)[0];
        // SAFETY: the pointer comes from a reference, which is not used again, to the start of a page.
        let answered = unsafe { AtomicU64::from_ptr(answered) };
        let slots = &mut bytemuck::cast_slice_mut(slots)[..request.count];
        serve(*function, plugin.config, &request, slots, answered);
        answers.write_all(format!("{}\n", mailbox::DONE).as_bytes())?;
    }
    Ok(())
}

fn open_mailbox() -> io::Result<MmapMut> {
    let path = std::env::var_os(mailbox::PATH_VARIABLE).unwrap_or_default();
    let file = File::options().read(true).write(true).open(path)?;
    // SAFETY: only ninebench has this file besides. It never shortens it, and writes to it only
    // while this process waits for a request, when no reference into the mapping is alive.
    unsafe { MmapMut::map_mut(&file) }
}

/// Solves and times every slot.
fn serve(
    function: Function,
    config: u32,
    request: &Request,
    slots: &mut [Slot],
    answered: &AtomicU64,
) {
    // The first write to a page is a fault, which must not fall on the clock.
    slots.iter_mut().for_each(|slot| *std::hint::black_box(&mut slot.lap) = StoredLap::zeroed());
    let (mut puzzle, mut solution): (Buffer, Buffer) = ([0; _], [0; _]);
    let mut solve_all = |mut each_puzzle: Option<&mut Stopwatch>| {
        for (done, slot) in (1..).zip(&mut *slots) {
            puzzle[..81].copy_from_slice(&slot.puzzle);
            solution[..81].fill(0);
            let (input, output) = (puzzle.as_mut_ptr().cast(), solution.as_mut_ptr().cast());
            let mut guesses = 0;
            // SAFETY: `input` is 81 cells and then NULs, `output` has room for more than 81 bytes,
            // and all three pointers stay valid throughout the call.
            let mut call =
                || unsafe { function(input, request.limit, config, output, &raw mut guesses) };
            let found = match &mut each_puzzle {
                Some(stopwatch) => {
                    let (found, lap) = stopwatch.time(call);
                    slot.lap = lap.into();
                    found
                }
                None => call(),
            };
            (slot.solutions, slot.guesses) = (found as u64, guesses as u64);
            slot.solution.copy_from_slice(&solution[..81]);
            answered.store(done, Ordering::Release);
        }
    };
    let mut stopwatch = Stopwatch::new();
    match request.clock {
        Clock::EachPuzzle => solve_all(Some(&mut stopwatch)),
        Clock::WholeBatch => {
            let ((), lap) = stopwatch.time(|| solve_all(None));
            slots.last_mut().into_iter().for_each(|last| last.lap = lap.into());
        }
    }
}

fn load_error(error: libloading::Error) -> io::Error {
    let detail = std::error::Error::source(&error).map(|source| format!(": {source}"));
    io::Error::other(format!("{error}{}", detail.unwrap_or_default()))
}
