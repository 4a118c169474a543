//! A long-lived program that answers one line for each puzzle.

use std::sync::OnceLock;
use std::time::{Duration, Instant};

use super::process::{Launcher, Process, Program};
use super::protocol::{read_reply, write_puzzle};
use super::{Clock, DEFAULT_TIMEOUT, External, Observed, START_UP, Timed};
use crate::base::error::Result;
use crate::grid::{Alphabet, Grid, GridList, GridMut, GridRef, Shape};
use crate::solver::{Answer, Limits, Stop, Timing};
use crate::sys::pause::{self, Deadline};

/// A program that stays silent for this long at first is tested for buffering.
const SUSPICIOUS: Duration = Duration::from_secs(1);

pub(crate) struct Exec {
    launcher: Launcher,
    alphabet: Alphabet,
    /// `None` after a fault, until the next puzzle starts the program again.
    process: Option<Process>,
    /// Whether its very first answer had an `ns`. That settles whose clock times it.
    reports_time: bool,
    /// The grid with which it answered the trivial puzzle, right or wrong.
    trivial_answer: Option<Grid>,
}

impl Exec {
    pub(crate) fn start(launcher: Launcher, limits: &Limits) -> Result<Self> {
        let mut exec = Self {
            alphabet: Alphabet::standard(launcher.shape),
            process: None,
            reports_time: false,
            trivial_answer: None,
            launcher,
        };
        let (process, answer) = exec.greet(limits)?;
        (exec.process, exec.reports_time) = (Some(process), answer.time.is_some());
        Ok(exec)
    }

    fn line_for(&self, puzzle: GridRef<'_>) -> Vec<u8> {
        let mut line = Vec::with_capacity(puzzle.cells().len() + 1);
        write_puzzle(puzzle, &self.alphabet, &mut line);
        line
    }

    /// Starts the program and has it answer a trivial puzzle, which keeps its start-up off the clock.
    fn greet(&mut self, limits: &Limits) -> Result<(Process, Answer)> {
        let (mut grid, launcher) = (Grid::trivial(self.launcher.shape), &self.launcher);
        let (process, line) = self.first_line(self.line_for(grid.view()), limits)?;
        let reply = read_reply(&line, &self.alphabet, grid.view_mut()).ok_or_else(|| {
            let line = String::from_utf8_lossy(&line);
            launcher.failure(format!(
                "its first line must be a solution or `none`, then whole numbers as key=value: \
                 {line:.200}"
            ))
        })?;
        if limits.solutions > 1 && !reply.counts_solutions {
            return Err(
                launcher.failure("proving uniqueness needs a `solutions=` field in each answer")
            );
        }
        self.trivial_answer = Some(grid);
        Ok((process, reply.answer))
    }

    fn first_line(&self, question: Vec<u8>, limits: &Limits) -> Result<(Process, Vec<u8>)> {
        let mut process = self.launcher.spawn(limits)?;
        process.send(question.clone());
        // A program that has run before is known to flush.
        let has_run = self.trivial_answer.is_some();
        let mut line = process.line(if has_run { START_UP } else { SUSPICIOUS });
        if line == Err(Stop::Timeout) && !has_run {
            // A slow starter answers before a twin that started later. One that buffers does not,
            // while the twin, whose input ends, does.
            let mut twin = self.launcher.spawn(limits)?;
            twin.send_last(question);
            let (mut deadline, mut twin_answered) = (Deadline::after(START_UP), false);
            while line == Err(Stop::Timeout) && !twin_answered && !deadline.has_passed() {
                twin_answered = twin.line(Duration::from_millis(10)).is_ok();
                let as_long_again = SUSPICIOUS + (START_UP - deadline.left());
                line = process.line(if twin_answered { as_long_again } else { SUSPICIOUS / 10 });
            }
            if line == Err(Stop::Timeout) && twin_answered {
                return Err(self.launcher.failure(
                    "it answers only when its input ends, so it seems to buffer its output. Flush \
                     after every line, or run it with --exec-batch",
                ));
            }
        }
        match line {
            Ok(line) => Ok((process, line)),
            Err(stop) => Err(process.failed_start(stop)),
        }
    }

    /// The running process, unless it has spare output, which would be taken for the next answer.
    fn take_if_quiet(&mut self) -> Option<Process> {
        if self.process.take_if(Process::has_spare_output).is_some() {
            self.launcher.observed().has_stray_output = true;
        }
        self.process.take()
    }

    /// The running process, or else a new one.
    fn take_process(&mut self, limits: &Limits) -> Result<Process, Stop> {
        if limits.cancel.is_cancelled() {
            return Err(Stop::Cancelled);
        }
        if let Some(process) = self.take_if_quiet() {
            return Ok(process);
        }
        let (process, _) =
            self.greet(limits).map_err(|error| self.launcher.failed_restart(error, limits))?;
        process.child.join_our_core();
        Ok(process)
    }

    fn solve_one(&mut self, mut grid: GridMut<'_>, limits: &Limits) -> Answer {
        let mut process = match self.take_process(limits) {
            Ok(process) => process,
            Err(stop) => return Answer::stopped(stop),
        };
        let puzzle = grid.to_grid();
        let answer = self.ask(&mut process, grid.view_mut(), limits);
        let is_wrong = answer.solutions > 0 && grid.check_solves(&puzzle).is_err();
        if let Some(stop) = answer.stopped {
            process.give_up(stop);
        } else if !is_wrong || self.is_in_step(&mut process, limits) {
            self.process = Some(process);
        }
        answer
    }

    /// A wrong answer may be the right one to an earlier puzzle, and then so would all that follow.
    /// Asking a known question tells, at less cost than starting again.
    fn is_in_step(&self, process: &mut Process, limits: &Limits) -> bool {
        let mut grid = Grid::trivial(self.launcher.shape);
        let answer = self.ask(process, grid.view_mut(), limits);
        answer.stopped.is_none() && Some(grid) == self.trivial_answer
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
        answer.doubts.has_irregular_ns =
            answer.stopped.is_none() && answer.time.is_some() != self.reports_time;
        let reported = answer.time.filter(|_| self.reports_time);
        answer.doubts.has_impossible_ns = reported.is_some_and(|time| time > round_trip);
        answer.time = Some(reported.unwrap_or(round_trip));
        answer
    }
}

impl External for Exec {
    fn timing(&self) -> Timing {
        if self.reports_time { Timing::SelfReported } else { Timing::RoundTrip }
    }

    /// The protocol is one puzzle at a time, so the time of a batch is the sum of its puzzles'.
    fn solve(&mut self, grids: &mut GridList, limits: &Limits, _: Clock) -> Timed {
        let answers: Vec<Answer> =
            grids.iter_mut().map(|grid| self.solve_one(grid, limits)).collect();
        let times = answers.iter().filter_map(|answer| answer.time);
        let time = times.fold(Duration::ZERO, Duration::saturating_add);
        let pipe = if self.reports_time { None } else { pipe_cost() };
        let overhead = pipe.unwrap_or_default() * answers.len() as u32;
        Timed { answers, time, overhead, was_retried: false }
    }

    fn restart(&mut self, limits: &Limits) {
        drop(self.take_if_quiet());
        self.process = self.greet(limits).ok().map(|(process, _)| process);
    }

    fn join_our_core(&mut self) {
        if let Some(process) = &self.process {
            process.child.join_our_core();
        }
    }

    fn finish(&mut self) -> Observed {
        drop(self.take_if_quiet());
        self.launcher.observed().clone()
    }
}

/// The median round trip of a puzzle through `cat`: what the pipes alone cost.
pub(crate) fn pipe_cost() -> Option<Duration> {
    static COST: OnceLock<Option<Duration>> = OnceLock::new();
    *COST.get_or_init(|| pause::unbroken(measure_pipe_cost))
}

fn measure_pipe_cost() -> Option<Duration> {
    let (mut puzzle, limits) = (Grid::trivial(Shape::NINE), Limits::default());
    let cat = Program::parse("cat", "cat").ok()?.launcher(Shape::NINE);
    let mut echo = Exec::start(cat, &limits).ok()?;
    let mut process = echo.process.take()?;
    process.child.join_our_core();
    let round_trips = (0..201).map(|_| echo.ask(&mut process, puzzle.view_mut(), &limits).time);
    let mut times: Vec<Duration> = round_trips.collect::<Option<_>>()?;
    times.sort_unstable();
    Some(times[times.len() / 2])
}
