//! The host process of a plug-in: it loads the library, and speaks the line protocol for it.
//!
//! Such solvers often keep global state and may crash, so none is ever loaded into ninebench itself.

#![allow(unsafe_code)]

use std::ffi::c_char;
use std::fs::File;
use std::io::{self, BufRead, Write};
use std::os::fd::AsFd;
use std::path::Path;
use std::str::FromStr;
use std::time::Instant;

use super::protocol::LIMIT_VARIABLE;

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
        match rest.rsplit_once(':') {
            Some((library, symbol)) if !library.is_empty() && !symbol.is_empty() => {
                Ok(Self { library: library.into(), symbol: symbol.into(), config })
            }
            _ => Err("write a plug-in as NAME=LIBRARY:SYMBOL".into()),
        }
    }
}

/// Answers puzzles from standard input until it ends.
pub(crate) fn host(plugin: &Plugin) -> io::Result<()> {
    // Whatever the library prints goes to standard error, where it cannot be taken for an answer.
    let mut answers = File::from(io::stdout().as_fd().try_clone_to_owned()?);
    rustix::stdio::dup2_stdout(io::stderr())?;

    // The loader looks for a bare name among the system's libraries, never in this folder.
    let local = Path::new(".").join(&plugin.library);
    let path = if local.exists() { local.as_os_str() } else { plugin.library.as_ref() };
    // SAFETY: loading runs the library's initialisers. The user asked for this code to be run, and
    // this process holds nothing else that it could damage.
    let library = unsafe { libloading::Library::new(path) }.map_err(load_error)?;
    // SAFETY: the user vouches that the symbol has the documented signature, and `library` outlives
    // every call.
    let function =
        unsafe { library.get::<Function>(plugin.symbol.as_str()) }.map_err(load_error)?;
    let call = |line: &[u8], limit: usize, solution: &mut Buffer| {
        let (mut puzzle, mut guesses): (Buffer, usize) = ([0; _], 0);
        puzzle[..81].copy_from_slice(line);
        let (input, output) = (puzzle.as_mut_ptr().cast(), solution.as_mut_ptr().cast());
        let started = Instant::now();
        // SAFETY: `input` is 81 cells and then NULs, `output` has room for more than 81 bytes, and
        // all three pointers stay valid throughout the call.
        let count = unsafe { function(input, limit, plugin.config, output, &raw mut guesses) };
        (count, guesses, started.elapsed().as_nanos())
    };

    let limit =
        std::env::var(LIMIT_VARIABLE).ok().and_then(|limit| limit.parse().ok()).unwrap_or(1);
    for line in io::stdin().lock().split(b'\n') {
        let (line, mut solution) = (line?, [0; _]);
        let line = line.get(..81).ok_or_else(|| io::Error::other("a puzzle has 81 cells"))?;
        let (count, guesses, ns) = call(line, limit, &mut solution);
        if limit > 1 && count > 0 {
            // Many fill in the solution only at limit 1. This call is not timed.
            call(line, 1, &mut solution);
        }
        let cell = |byte: &u8| if byte.is_ascii_digit() { char::from(*byte) } else { '.' };
        let grid = if count == 0 {
            "none".into()
        } else {
            solution[..81].iter().map(cell).collect::<String>()
        };
        answers
            .write_all(format!("{grid} ns={ns} calls={guesses} solutions={count}\n").as_bytes())?;
    }
    Ok(())
}

fn load_error(error: libloading::Error) -> io::Error {
    let detail = std::error::Error::source(&error).map(|source| format!(": {source}"));
    io::Error::other(format!("{error}{}", detail.unwrap_or_default()))
}
