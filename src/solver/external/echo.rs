//! What the pipes alone add to the round trip of a puzzle.

use std::io::{self, Read, Write};
use std::sync::OnceLock;
use std::time::{Duration, Instant};

use crate::sys::os::pipes::Pipes;
use crate::sys::pause;
use crate::sys::received::Received;

/// How many round trips are timed.
pub(super) const TRIPS: usize = 201;
/// The bytes of a 9x9 puzzle and its line end.
const LINE: usize = 82;

/// The median round trip through something that only echoes. That is a program if `through_program`
/// can start one, and otherwise a thread of our own, as on Windows, which has no `cat`.
pub(super) fn measured_once(through_program: fn() -> Option<Vec<Duration>>) -> Option<Duration> {
    static COST: OnceLock<Option<Duration>> = OnceLock::new();
    let measure = || {
        let mut times = through_program().or_else(|| through_thread().ok())?;
        times.sort_unstable();
        Some(times[times.len() / 2])
    };
    *COST.get_or_init(|| pause::unbroken(measure))
}

fn through_thread() -> io::Result<Vec<Duration>> {
    let ((mut questions, input), (output, mut answers)) = (io::pipe()?, io::pipe()?);
    let (errors, _kept_open) = io::pipe()?;
    std::thread::Builder::new().spawn(move || {
        let mut line = [0; LINE];
        while questions.read_exact(&mut line).is_ok() && answers.write_all(&line).is_ok() {}
    })?;
    let mut pipes = Pipes::new(input, output, errors)?;
    let round_trip = |_| {
        let (started, mut received) = (Instant::now(), Received::default());
        pipes.send(vec![b'.'; LINE], false);
        while received.output.bytes.len() < LINE && !received.output.has_ended {
            pipes.exchange(Duration::from_secs(1), &mut received)?;
        }
        Ok(started.elapsed())
    };
    (0..TRIPS).map(round_trip).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn with_no_program_to_echo_a_thread_answers_every_trip() {
        let times = through_thread().unwrap();
        assert!(times.len() == TRIPS && times.iter().any(|time| !time.is_zero()));
    }
}
