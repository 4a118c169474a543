//! A long-lived program that answers one line for each puzzle.

use std::time::{Duration, Instant};

use super::process::{Process, Program};
use super::protocol::{read_reply, write_puzzle};
use super::{DEFAULT_TIMEOUT, START_UP};
use crate::error::Result;
use crate::grid::{Alphabet, Grid, GridMut, GridRef, Shape};
use crate::solver::{Answer, Limits, Solver, Stop, Timing};

/// A program that stays silent for this long at first is tested for buffering.
const SUSPICIOUS: Duration = Duration::from_secs(1);

pub(super) struct Exec {
    program: Program,
    alphabet: Alphabet,
    /// `None` after a fault, until the next puzzle starts the program again.
    process: Option<Process>,
    reports_time: bool,
}

impl Exec {
    pub(super) fn start(program: Program, shape: Shape, limits: &Limits) -> Result<Self> {
        let mut exec = Self {
            program,
            alphabet: Alphabet::standard(shape),
            process: None,
            reports_time: false,
        };
        exec.process = Some(exec.greet(shape, limits)?);
        Ok(exec)
    }

    pub(super) fn timing(&self) -> Timing {
        if self.reports_time { Timing::SelfReported } else { Timing::RoundTrip }
    }

    fn line_for(&self, puzzle: GridRef<'_>) -> Vec<u8> {
        let mut line = Vec::with_capacity(puzzle.cells().len() + 1);
        write_puzzle(puzzle, &self.alphabet, &mut line);
        line
    }

    /// Starts the program and has it answer a trivial puzzle, which keeps its start-up off the clock.
    fn greet(&mut self, shape: Shape, limits: &Limits) -> Result<Process> {
        let (mut puzzle, program) = (Grid::trivial(shape), &self.program);
        let mut process = program.spawn(shape, limits)?;
        process.send(self.line_for(puzzle.view()));
        let mut line = process.line(SUSPICIOUS);
        if line == Err(Stop::Timeout) {
            // A slow starter answers before a twin that started later. One that buffers does not,
            // while the twin, whose input ends, does.
            let mut twin = program.spawn(shape, limits)?;
            twin.send_last(self.line_for(puzzle.view()));
            let (started, mut twin_answered) = (Instant::now(), false);
            while line == Err(Stop::Timeout) && !twin_answered && started.elapsed() < START_UP {
                twin_answered = twin.line(Duration::from_millis(10)).is_ok();
                line = process.line(if twin_answered {
                    SUSPICIOUS + started.elapsed()
                } else {
                    SUSPICIOUS / 10
                });
            }
            if line == Err(Stop::Timeout) && twin_answered {
                return Err(program.failure(
                    "it answers only when its input ends, so it seems to buffer its output. Flush after \
                     every line, or run it with --exec-batch",
                ));
            }
        }
        let line = match line {
            Ok(line) => line,
            Err(stop) => return Err(program.failure(process.explain(stop))),
        };
        let reply = read_reply(&line, &self.alphabet, puzzle.view_mut()).ok_or_else(|| {
            let line = String::from_utf8_lossy(&line);
            program.failure(format!("its first line must be a solution or `none`, then whole numbers as key=value: {line:.200}"))
        })?;
        if limits.solutions > 1 && !reply.counts_solutions {
            return Err(
                program.failure("proving uniqueness needs a `solutions=` field in each answer")
            );
        }
        self.reports_time = reply.answer.time.is_some();
        Ok(process)
    }

    fn ask(&self, process: &mut Process, grid: GridMut<'_>, limits: &Limits) -> Answer {
        let question = self.line_for(grid.view());
        let started = Instant::now();
        process.send(question);
        let line = process.line(limits.timeout.unwrap_or(DEFAULT_TIMEOUT));
        let round_trip = started.elapsed();
        let reply =
            line.and_then(|line| read_reply(&line, &self.alphabet, grid).ok_or(Stop::Garbled));
        let mut answer = reply.map_or_else(Answer::stopped, |reply| reply.answer);
        answer.solutions = answer.solutions.min(limits.solutions);
        answer.time = answer.time.filter(|_| self.reports_time).or(Some(round_trip));
        answer
    }
}

impl Solver for Exec {
    fn solve(&mut self, grid: GridMut<'_>, limits: &Limits) -> Answer {
        // Spare output would be taken for the answer to this puzzle.
        self.process.take_if(Process::has_spare_output);
        let Ok(mut process) =
            self.process.take().map_or_else(|| self.greet(grid.shape(), limits), Ok)
        else {
            return Answer::stopped(if limits.cancel.is_cancelled() {
                Stop::Cancelled
            } else {
                Stop::Crashed
            });
        };
        let answer = self.ask(&mut process, grid, limits);
        self.process = answer.stopped.is_none().then_some(process);
        answer
    }
}

/// The median round trip of a puzzle through `cat`: what the pipes alone cost.
pub(crate) fn pipe_cost() -> Option<Duration> {
    let (mut puzzle, limits) = (Grid::trivial(Shape::NINE), Limits::default());
    let mut echo = Exec::start(Program::parse("cat", "cat").ok()?, Shape::NINE, &limits).ok()?;
    let mut times: Vec<Duration> =
        (0..201).map(|_| echo.solve(puzzle.view_mut(), &limits).time).collect::<Option<_>>()?;
    times.sort_unstable();
    Some(times[times.len() / 2])
}
