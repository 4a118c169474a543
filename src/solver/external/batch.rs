//! A program that reads all its puzzles, and then prints one line for each.

use std::ops::Range;
use std::time::{Duration, Instant};

use super::process::{Launcher, Process};
use super::protocol::{read_reply, write_puzzle};
use super::{Clock, DEFAULT_TIMEOUT, External, Observed, START_UP, Timed};
use crate::base::error::Result;
use crate::grid::{Alphabet, GridList, GridRef};
use crate::solver::{Answer, Limits, Stop, Timing, practice};
use crate::sys::pause;

/// A generous allowance for sending one cell down a pipe and reading one back.
const PIPE_COST_OF_A_CELL: Duration = Duration::from_nanos(4);

pub(crate) struct ExecBatch {
    launcher: Launcher,
    alphabet: Alphabet,
    /// What the program took over a trivial puzzle. A timeout starts after twice that.
    start_up: Duration,
}

/// One run of the program.
struct BatchOutput {
    /// One for each puzzle.
    lines: Result<Vec<Vec<u8>>, Stop>,
    /// From its start to its last line.
    time: Duration,
    process: Process,
}

impl ExecBatch {
    pub(crate) fn start(launcher: Launcher, limits: &Limits) -> Result<Self> {
        let mut puzzle = practice::solved_grid(launcher.shape, &limits.cancel)?.into_trivial();
        let alphabet = Alphabet::standard(launcher.shape);
        let mut solver = Self { launcher, alphabet, start_up: Duration::ZERO };
        let output = pause::unbroken(|| solver.run(&[puzzle.view()], limits, START_UP))?;
        solver.start_up = output.time;

        let launcher = &solver.launcher;
        let line = match output.lines {
            Ok(mut lines) => lines.remove(0),
            Err(Stop::Garbled) => {
                return Err(launcher.failure("it must print exactly one line for each puzzle"));
            }
            Err(stop) => return Err(output.process.failed_start(stop)),
        };
        let Some(reply) = read_reply(&line, &solver.alphabet, puzzle.view_mut()) else {
            let line = String::from_utf8_lossy(&line);
            let cause = format!("it answered a trivial puzzle with no solution: {line:.200}");
            return Err(launcher.failure_to_answer(cause));
        };
        if limits.solutions > 1 && !reply.counts_solutions {
            return Err(
                launcher.failure("proving uniqueness needs a `solutions=` field in each answer")
            );
        }
        solver.note_memory_at_rest(limits)?;
        Ok(solver)
    }

    /// A quick run is over before its memory can be read. This one is kept waiting for its input.
    fn note_memory_at_rest(&self, limits: &Limits) -> Result<()> {
        if self.launcher.observed().peak_memory.is_none() {
            drop(self.launcher.spawn(limits)?.line(self.start_up));
        }
        Ok(())
    }

    /// Expects a line for each puzzle and then the end, with no silence longer than `patience`.
    fn run(
        &self,
        puzzles: &[GridRef<'_>],
        limits: &Limits,
        patience: Duration,
    ) -> Result<BatchOutput> {
        let mut input = Vec::new();
        puzzles.iter().for_each(|&puzzle| write_puzzle(puzzle, &self.alphabet, &mut input));

        let started = Instant::now();
        let mut process = self.launcher.spawn(limits)?;
        process.send_last(input);
        let next_line = |_| {
            process.line_while(patience, |child| {
                child.note_memory_if_cheap();
                Duration::ZERO
            })
        };
        let lines: Result<Vec<Vec<u8>>, Stop> = puzzles.iter().map(next_line).collect();
        let time = started.elapsed();

        process.child.note_memory();
        let lines = lines.and_then(|lines| match process.line(patience) {
            Ok(_) => Err(Stop::Garbled),
            Err(Stop::Crashed) => Ok(lines),
            Err(stop) => Err(stop),
        });
        Ok(BatchOutput { lines, time, process })
    }

    /// Output that is buffered does not show which puzzle a fault belongs to, so a failed range is
    /// halved until that puzzle stands alone.
    fn solve_range(
        &self,
        grids: &mut GridList,
        range: Range<usize>,
        limits: &Limits,
        timed: &mut Timed,
    ) {
        let patience = limits.timeout.unwrap_or(DEFAULT_TIMEOUT).saturating_add(2 * self.start_up);
        let puzzles: Vec<GridRef<'_>> = range.clone().map(|index| grids.get(index)).collect();
        let BatchOutput { lines, time, process } = match self.run(&puzzles, limits, patience) {
            Ok(output) => output,
            Err(error) => {
                let stop = self.launcher.failed_restart(error, limits);
                return timed.answers[range].fill(Answer::stopped(stop));
            }
        };
        let cells = range.len() * self.launcher.shape.cells();
        // Such a program may use any number of threads, so its waits for a core cannot be measured.
        timed.total.time += time;
        timed.total.is_uncorrected = true;
        timed.overhead += self.start_up + PIPE_COST_OF_A_CELL * cells as u32;
        match lines {
            Ok(lines) => {
                for (index, line) in range.zip(lines) {
                    // Existing programs each have their own words for "no solution".
                    let reply = read_reply(&line, &self.alphabet, grids.get_mut(index));
                    let solutions = reply.map_or(0, |reply| reply.answer.solutions);
                    timed.answers[index] = Answer::found(solutions.min(limits.solutions));
                }
            }
            Err(Stop::Cancelled) => {}
            Err(stop) if range.len() == 1 => {
                timed.answers[range.start] = Answer::stopped(stop);
                process.give_up(stop);
            }
            Err(stop) => {
                process.give_up(stop);
                timed.was_retried = true;
                let middle = range.start.midpoint(range.end);
                self.solve_range(grids, range.start..middle, limits, timed);
                self.solve_range(grids, middle..range.end, limits, timed);
                // If neither half fails by itself, no one puzzle is to blame. The crash still counts.
                let answers = &mut timed.answers[range];
                if stop == Stop::Crashed && answers.iter().all(|answer| answer.stopped.is_none()) {
                    answers[answers.len() - 1] = Answer::stopped(stop);
                }
            }
        }
    }
}

impl External for ExecBatch {
    fn timing(&self) -> Timing {
        Timing::Batch
    }

    fn solve(&mut self, grids: &mut GridList, limits: &Limits, _: Clock) -> Timed {
        let answers = vec![Answer::stopped(Stop::Cancelled); grids.len()];
        let mut timed = Timed { answers, ..Timed::default() };
        if grids.len() > 0 {
            self.solve_range(grids, 0..grids.len(), limits, &mut timed);
        }
        timed
    }

    /// Every batch has a process of its own already.
    fn restart(&mut self, _: &Limits) {}

    /// Such a program may well use several threads, so it keeps all the cores.
    fn join_our_core(&mut self) {}

    fn finish(&mut self) -> Observed {
        self.launcher.observed().clone()
    }
}
