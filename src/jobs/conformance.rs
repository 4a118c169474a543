//! Trying a solver on puzzles of every kind whose answers are known.

use std::time::Duration;

use serde::Serialize;

use crate::base::error::{Error, Result};
use crate::base::random::Random;
use crate::exec::Runtime;
use crate::grid::{Grid, GridList, Shape};
use crate::jobs::generate::{Maker, Symmetry};
use crate::solver::{Answer, Engine, Entry, Limits, Stop, Timing};

/// `sliced` hands a short batch to `propagate`, so it gets each case this many times in one.
const COPIES: usize = 64;

#[derive(Serialize)]
pub(crate) struct Report {
    pub(crate) solver: String,
    pub(crate) passed: u64,
    /// Running out of calls is slow, not wrong.
    pub(crate) gave_up: u64,
    /// Whether the solver can count solutions, so that `--mode unique` was tried too.
    pub(crate) counts_solutions: bool,
    /// Whether it never fills in a solution, so that only its counts were checked.
    pub(crate) only_counts: bool,
    pub(crate) failures: Vec<Failure>,
}

#[derive(Serialize)]
pub(crate) struct Failure {
    pub(crate) kind: &'static str,
    pub(crate) mode: &'static str,
    pub(crate) puzzle: String,
    pub(crate) cause: String,
    /// If an outside solver crashed: how it ended, and the end of its error output.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) crash: Option<String>,
}

struct KnownPuzzle {
    kind: &'static str,
    puzzle: Grid,
    /// Known from how the puzzle was made: 0, 1, or 2 for more.
    solutions: u64,
}

pub(crate) fn check(
    entry: &Entry,
    shape: Shape,
    timeout: Option<Duration>,
    runtime: &Runtime,
) -> Result<Report> {
    let cases = cases(shape, runtime)?;
    let mut report = Report {
        solver: entry.name.clone(),
        passed: 0,
        gave_up: 0,
        counts_solutions: false,
        only_counts: false,
        failures: Vec::new(),
    };
    for mode in [crate::run::Mode::First, crate::run::Mode::Unique] {
        let limits = Limits {
            max_calls: Some(2_000_000),
            timeout,
            cancel: runtime.cancel.clone(),
            solutions: mode.solutions(),
        };
        let mut engine = match entry.start(shape, &limits) {
            Ok(engine) => engine,
            // It started a moment ago, so what it lacks now is a count of solutions.
            Err(_) if limits.solutions > 1 && !runtime.cancel.is_cancelled() => break,
            Err(error) => return Err(error),
        };
        report.counts_solutions = limits.solutions > 1;
        let attempts = attempt(&mut engine, &cases, &limits);
        if runtime.cancel.is_cancelled() {
            return Err(Error::Interrupted);
        }
        for (case, CheckedSolver { answers: attempts, crash }) in cases.iter().zip(attempts) {
            let fault =
                |(answer, grid): &(Answer, Grid)| fault(case, answer, grid, limits.solutions);
            if attempts.iter().any(|(answer, _)| answer.stopped == Some(Stop::GaveUp)) {
                report.gave_up += 1;
            } else if let Some(cause) = attempts.iter().find_map(fault) {
                let (kind, puzzle) = (case.kind, case.puzzle.to_string());
                report.failures.push(Failure { kind, mode: mode.name(), puzzle, cause, crash });
            } else {
                report.passed += 1;
            }
            report.only_counts |= attempts.iter().any(|(answer, _)| answer.is_count_only);
        }
    }
    Ok(report)
}

/// What a solver made of one case.
struct CheckedSolver {
    /// Each with the grid as the solver left it.
    answers: Vec<(Answer, Grid)>,
    crash: Option<String>,
}

fn attempt(engine: &mut Engine, cases: &[KnownPuzzle], limits: &Limits) -> Vec<CheckedSolver> {
    if engine.timing() != Timing::Batch {
        let alone = |case: &KnownPuzzle| {
            let mut grid = case.puzzle.clone();
            let answer = engine.solve(grid.view_mut(), limits);
            let crash = last_crash(engine, &[answer]);
            CheckedSolver { answers: vec![(answer, grid)], crash }
        };
        return cases.iter().map(alone).collect();
    }
    // A program is started again for each part of a batch that fails, so its batch is kept short.
    let copies = if matches!(engine, Engine::Batch(_)) { COPIES } else { 1 };
    let mut grids = GridList::with_capacity(cases[0].puzzle.shape(), copies * cases.len());
    (0..copies).flat_map(|_| cases).for_each(|case| grids.push(case.puzzle.view()));
    let answers = engine.solve_list(&mut grids, limits);
    let crash = last_crash(engine, &answers);
    let copies = |case: usize| {
        let places = (case..grids.len()).step_by(cases.len());
        let answers = places.map(|place| (answers[place], grids.get(place).to_grid()));
        let has_crashed = answers.clone().any(|(answer, _)| answer.stopped == Some(Stop::Crashed));
        CheckedSolver { answers: answers.collect(), crash: crash.clone().filter(|_| has_crashed) }
    };
    (0..cases.len()).map(copies).collect()
}

/// How an outside solver last died, if one of those answers is a crash.
fn last_crash(engine: &mut Engine, answers: &[Answer]) -> Option<String> {
    answers.iter().find(|answer| answer.stopped == Some(Stop::Crashed))?;
    engine.process()?.finish().last_crash
}

fn fault(case: &KnownPuzzle, answer: &Answer, grid: &Grid, limit: u64) -> Option<String> {
    let describe =
        |count: u64| ["no solution", "one solution", "several solutions"][count.min(2) as usize];
    match (answer.stopped, grid.check_solves(&case.puzzle)) {
        (Some(Stop::Timeout), _) => Some("it ran out of time".into()),
        (Some(Stop::Garbled), _) => Some("its answer was neither a grid nor `none`".into()),
        (Some(_), _) => Some("it crashed".into()),
        (None, Err(flaw)) if answer.solutions > 0 && !answer.is_count_only => {
            Some(format!("it answered {grid}, where {flaw}"))
        }
        (None, _) => (answer.solutions.min(limit) != case.solutions.min(limit)).then(|| {
            format!(
                "it reported {}, and the puzzle has {}",
                describe(answer.solutions),
                describe(case.solutions)
            )
        }),
    }
}

fn cases(shape: Shape, runtime: &Runtime) -> Result<Vec<KnownPuzzle>> {
    let mut maker = Maker::new(shape, Symmetry::None, Random::new(0, 0), runtime.cancel.clone());
    let (mut cases, side) = (Vec::new(), shape.side());
    let mut add = |kind, puzzle, solutions| cases.push(KnownPuzzle { kind, puzzle, solutions });
    let without = |grid: &Grid, is_blank: &dyn Fn(usize, u8) -> bool| {
        let mut grid = grid.clone();
        (0..shape.cells()).for_each(|cell| {
            grid.set(
                cell,
                Some(grid.cells()[cell]).filter(|&digit| !is_blank(cell, digit)).unwrap_or(0),
            )
        });
        grid
    };
    for _ in 0..8 {
        let made = maker.with_clues(shape.cells() * if side > 9 { 65 } else { 40 } / 100)?;
        // Any digit but the right one leaves a unique puzzle with no solution.
        let changes =
            (0..shape.cells() * side).map(|index| (index / side, (index % side) as u8 + 1));
        let mut spoiled = changes
            .filter(|&(cell, digit)| {
                made.puzzle.cells()[cell] == 0 && made.solution.cells()[cell] != digit
            })
            .map(|(cell, digit)| {
                let mut puzzle = made.puzzle.clone();
                puzzle.set(cell, digit);
                puzzle
            });
        spoiled
            .find(|puzzle| puzzle.conflict().is_none())
            .into_iter()
            .for_each(|puzzle| add("unsolvable", puzzle, 0));
        // Two digits that appear nowhere can be exchanged.
        add("several solutions", without(&made.puzzle, &|_, digit| digit <= 2), 2);
        add("unique", made.puzzle, 1);
    }
    let full = maker.with_clues(shape.cells())?.solution;
    add("first cell blank", without(&full, &|cell, _| cell == 0), 1);
    add("last cell blank", without(&full, &|cell, _| cell == shape.cells() - 1), 1);
    add("first row blank", without(&full, &|cell, _| cell < side), 1);
    add("one digit missing", without(&full, &|_, digit| usize::from(digit) == side), 1);
    let mut blocked = without(&full, &|cell, _| cell == 0 || cell >= side);
    blocked.set(side * (side - 1), full.cells()[0]);
    add("a cell with no candidate", blocked, 0);
    add("full grid", full, 1);
    if side <= 9 {
        add("empty grid", Grid::empty(shape), 2);
    }
    Ok(cases)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::GridMut;
    use crate::solver::Solver;
    use crate::solver::Vectors;

    fn nine_by_nine() -> Vec<KnownPuzzle> {
        cases(Shape::NINE, &Runtime::default()).unwrap()
    }

    #[test]
    fn the_known_answers_do_not_rest_on_the_solver_that_made_the_puzzles() {
        for mut case in nine_by_nine() {
            let answer = Entry::named("dlx").unwrap().solve(&mut case.puzzle, &Limits::up_to(2));
            assert_eq!(answer.unwrap().solutions, case.solutions, "{}", case.kind);
        }
    }

    #[test]
    fn every_case_reaches_the_lanes_of_sliced() {
        struct Refuses;
        impl Solver for Refuses {
            fn solve(&mut self, _: GridMut<'_>, _: &Limits) -> Answer {
                Answer::stopped(Stop::GaveUp)
            }
        }
        let mut engine = Engine::Batch(Vectors::best().engine_with(Box::new(Refuses)));
        for attempts in attempt(&mut engine, &nine_by_nine(), &Limits::up_to(2)) {
            let in_lanes = attempts.answers.iter().filter(|(answer, _)| answer.stopped.is_none());
            assert!(in_lanes.count() > COPIES / 2);
        }
    }
}
