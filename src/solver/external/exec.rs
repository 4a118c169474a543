//! A long-lived program that answers one line for each puzzle.

use std::time::Duration;

use super::echo;
use super::process::{Launcher, Process, Program};
use super::protocol::{Reply, read_reply, write_puzzle};
use super::{Clock, DEFAULT_TIMEOUT, External, Observed, START_UP, Timed};
use crate::base::error::Result;
use crate::base::options::EXEC_BATCH;
use crate::grid::{Alphabet, Grid, GridList, GridMut, GridRef, Shape};
use crate::solver::{Answer, Limits, Stop, Timing, practice};
use crate::sys::pause::Deadline;
use crate::sys::stopwatch::{Lap, OwnTime};

/// A program that stays silent for this long at first is tested for buffering.
const SUSPICIOUS: Duration = Duration::from_secs(1);

pub(crate) struct Exec {
    launcher: Launcher,
    alphabet: Alphabet,
    /// `None` after a fault, until the next puzzle starts the program again.
    process: Option<Process>,
    /// Whether its very first answer had an `ns`. That settles whose clock times it.
    reports_time: bool,
    /// A puzzle that any solver finishes at once.
    trivial: Grid,
    /// The grid with which it answered the trivial puzzle, right or wrong.
    trivial_answer: Option<Grid>,
}

impl Exec {
    pub(crate) fn start(launcher: Launcher, limits: &Limits) -> Result<Self> {
        let mut exec = Self {
            alphabet: Alphabet::standard(launcher.shape),
            process: None,
            reports_time: false,
            trivial: practice::solved_grid(launcher.shape, &limits.cancel)?.into_trivial(),
            trivial_answer: None,
            launcher,
        };
        let (process, reply) = exec.greet(limits)?;
        (exec.process, exec.reports_time) = (Some(process), reply.time.is_some());
        Ok(exec)
    }

    fn line_for(&self, puzzle: GridRef<'_>) -> Vec<u8> {
        let mut line = Vec::with_capacity(puzzle.cells().len() + 1);
        write_puzzle(puzzle, &self.alphabet, &mut line);
        line
    }

    /// Starts the program and has it answer a trivial puzzle, which keeps its start-up off the clock.
    fn greet(&mut self, limits: &Limits) -> Result<(Process, Reply)> {
        let (mut grid, launcher) = (self.trivial.clone(), &self.launcher);
        let (mut process, line) = self.first_line(self.line_for(grid.view()), limits)?;
        let reply = read_reply(&line, &self.alphabet, grid.view_mut()).ok_or_else(|| {
            let line = String::from_utf8_lossy(&line);
            launcher.failure_to_answer(format!(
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
        process.child.clock.follow_busiest_thread();
        process.child.clock.skip_start_up();
        Ok((process, reply))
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
                return Err(self.launcher.failure(format!(
                    "it answers only when its input ends, so it seems to buffer its output. Flush \
                     after every line, or run it with {EXEC_BATCH}"
                )));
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

    /// Has one process solve the grids after those that `timed` has answers for, until it reaches
    /// their end or has to be replaced.
    fn solve_some(&mut self, grids: &mut GridList, limits: &Limits, timed: &mut Timed) {
        let mut process = match self.take_process(limits) {
            Ok(process) => process,
            Err(stop) => {
                timed.answers.push(Answer::stopped(stop));
                return timed.times.push(OwnTime::default());
            }
        };
        let (mut laps, mut stopped, mut is_in_step) = (Vec::new(), None, true);
        for mut grid in grids.iter_mut().skip(timed.answers.len()) {
            let puzzle = grid.to_grid();
            let (answer, lap) = self.ask(&mut process, grid.view_mut(), limits);
            timed.answers.push(answer);
            laps.push(lap);
            let is_wrong = answer.solutions > 0 && grid.check_solves(&puzzle).is_err();
            stopped = answer.stopped;
            is_in_step = stopped.is_none() && (!is_wrong || self.is_in_step(&mut process, limits));
            if !is_in_step || limits.cancel.is_cancelled() || process.has_spare_output() {
                break;
            }
        }
        // Its answer woke us, perhaps on its own core. Let it finish and go to sleep, or the time
        // until its next turn would look like a wait during its next puzzle.
        std::thread::yield_now();
        timed.times.extend(process.child.clock.own_times(&laps));
        match stopped {
            Some(stop) => process.give_up(stop),
            None => self.process = is_in_step.then_some(process),
        }
    }

    /// A wrong answer may be the right one to an earlier puzzle, and then so would all that follow.
    /// Asking a known question tells, at less cost than starting again.
    fn is_in_step(&self, process: &mut Process, limits: &Limits) -> bool {
        let mut grid = self.trivial.clone();
        let (answer, _) = self.ask(process, grid.view_mut(), limits);
        answer.stopped.is_none() && Some(grid) == self.trivial_answer
    }

    fn ask(&self, process: &mut Process, grid: GridMut<'_>, limits: &Limits) -> (Answer, Lap) {
        let question = self.line_for(grid.view());
        let mut exchange = process.child.clock.begin();
        process.send(question);
        exchange.listen();
        let limit = limits.timeout.unwrap_or(DEFAULT_TIMEOUT);
        let line = process.line_while(limit, |child| {
            exchange.listen();
            child.clock.time_left(&exchange, limit)
        });
        let round_trip = process.child.clock.end(&exchange);

        let reply =
            line.and_then(|line| read_reply(&line, &self.alphabet, grid).ok_or(Stop::Garbled));
        let (mut answer, reported) = reply
            .map_or_else(|stop| (Answer::stopped(stop), None), |reply| (reply.answer, reply.time));
        answer.solutions = answer.solutions.min(limits.solutions);
        answer.doubts.has_irregular_ns =
            answer.stopped.is_none() && reported.is_some() != self.reports_time;
        let reported = reported.filter(|_| self.reports_time);
        answer.doubts.has_impossible_ns = reported.is_some_and(|time| time > round_trip.elapsed);
        (answer, reported.map_or(round_trip, |time| round_trip.narrowed_to(time)))
    }
}

impl External for Exec {
    fn timing(&self) -> Timing {
        if self.reports_time { Timing::SelfReported } else { Timing::RoundTrip }
    }

    /// The protocol is one puzzle at a time, so the time of a batch is the sum of its puzzles'.
    fn solve(&mut self, grids: &mut GridList, limits: &Limits, _: Clock) -> Timed {
        let mut timed = Timed::default();
        while timed.answers.len() < grids.len() {
            self.solve_some(grids, limits, &mut timed);
        }
        let pipe = if self.reports_time { None } else { pipe_cost() };
        let overhead = pipe.unwrap_or_default() * grids.len() as u32;
        Timed { total: timed.times.iter().copied().sum(), overhead, ..timed }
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

/// The median round trip of a puzzle that is only echoed: what the pipes alone cost.
pub(crate) fn pipe_cost() -> Option<Duration> {
    echo::measured_once(round_trips_through_cat)
}

fn round_trips_through_cat() -> Option<Vec<Duration>> {
    let (mut puzzle, limits) = (Grid::trivial(Shape::NINE), Limits::default());
    let cat = Program::parse("cat", "cat").ok()?.launcher(Shape::NINE);
    let mut echo = Exec::start(cat, &limits).ok()?;
    let mut process = echo.process.take()?;
    process.child.join_our_core();
    let laps = (0..echo::TRIPS).map(|_| echo.ask(&mut process, puzzle.view_mut(), &limits).1);
    Some(laps.map(|lap| lap.own_time(false).time).collect())
}
