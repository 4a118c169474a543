//! A program that reads all its puzzles, and then prints one line for each.

use std::ops::Range;
use std::time::Duration;

use super::process::{Process, Program};
use super::protocol::{read_reply, write_puzzle};
use super::{DEFAULT_TIMEOUT, START_UP};
use crate::error::Result;
use crate::grid::{Alphabet, Grid, GridRef, Shape};
use crate::solver::{Answer, Batch, BatchSolver, Feed, Limits, Stop, Want};

pub(super) struct ExecBatch {
    program: Program,
    shape: Shape,
    alphabet: Alphabet,
    /// What the program took over a trivial puzzle. A timeout starts after twice that.
    start_up: Duration,
}

impl ExecBatch {
    pub(super) fn start(program: Program, shape: Shape, limits: &Limits) -> Result<Self> {
        let mut solver =
            Self { program, shape, alphabet: Alphabet::standard(shape), start_up: Duration::ZERO };
        let (mut puzzle, started) = (Grid::trivial(shape), std::time::Instant::now());
        let mut process = solver.launch([puzzle.view()].into_iter(), limits)?;
        let line = match Self::answers(&mut process, 1, START_UP) {
            Ok(mut lines) => lines.remove(0),
            Err(Stop::Garbled) => {
                return Err(solver
                    .program
                    .failure("it must print exactly one line for each puzzle"));
            }
            Err(stop) => return Err(solver.program.failure(process.explain(stop))),
        };
        solver.start_up = started.elapsed();
        match read_reply(&line, &solver.alphabet, puzzle.view_mut()) {
            Some(reply) if limits.solutions == 1 || reply.counts_solutions => Ok(solver),
            Some(_) => Err(solver
                .program
                .failure("proving uniqueness needs a `solutions=` field in each answer")),
            None => {
                let line = String::from_utf8_lossy(&line);
                Err(solver
                    .program
                    .failure(format!("it answered a trivial puzzle with no solution: {line:.200}")))
            }
        }
    }

    fn launch<'a>(
        &self,
        puzzles: impl Iterator<Item = GridRef<'a>>,
        limits: &Limits,
    ) -> Result<Process> {
        let mut input = Vec::new();
        puzzles.for_each(|puzzle| write_puzzle(puzzle, &self.alphabet, &mut input));
        let mut process = self.program.spawn(self.shape, limits)?;
        process.send_last(input);
        Ok(process)
    }

    /// Exactly `count` lines and then the end, with no silence longer than `patience`.
    fn answers(
        process: &mut Process,
        count: usize,
        patience: Duration,
    ) -> Result<Vec<Vec<u8>>, Stop> {
        let lines = (0..count).map(|_| process.line(patience)).collect::<Result<_, _>>()?;
        match process.line(patience) {
            Ok(_) => Err(Stop::Garbled),
            Err(Stop::Crashed) => Ok(lines),
            Err(stop) => Err(stop),
        }
    }

    /// Output that is buffered does not show which puzzle a fault belongs to, so a failed range is
    /// halved until that puzzle stands alone.
    fn solve_range(&self, batch: &mut Batch, range: Range<usize>, limits: &Limits) {
        let patience = limits.timeout.unwrap_or(DEFAULT_TIMEOUT).saturating_add(2 * self.start_up);
        let process = self.launch(range.clone().map(|index| batch.grids.get(index)), limits);
        match process.map_or(Err(Stop::Crashed), |mut process| {
            Self::answers(&mut process, range.len(), patience)
        }) {
            Ok(lines) => {
                for (index, line) in range.zip(lines) {
                    // Existing programs each have their own words for "no solution".
                    let reply = read_reply(&line, &self.alphabet, batch.grids.get_mut(index));
                    let solutions =
                        reply.map_or(0, |reply| reply.answer.solutions.min(limits.solutions));
                    batch.verdicts[index] = Answer::found(solutions).into();
                }
            }
            Err(Stop::Cancelled) => {}
            Err(stop) if range.len() == 1 => {
                batch.verdicts[range.start] = Answer::stopped(stop).into()
            }
            Err(_) => {
                batch.was_retried = true;
                let middle = range.start.midpoint(range.end);
                self.solve_range(batch, range.start..middle, limits);
                self.solve_range(batch, middle..range.end, limits);
            }
        }
    }
}

impl BatchSolver for ExecBatch {
    fn solve_all(&mut self, feed: &mut dyn Feed, limits: &Limits, _: Want) {
        while let Some(mut batch) = feed.take() {
            let count = batch.verdicts.len();
            if count > 0 {
                self.solve_range(&mut batch, 0..count, limits);
            }
            feed.give_back(batch);
        }
    }

    fn prefers_one_batch(&self) -> bool {
        true
    }
}
