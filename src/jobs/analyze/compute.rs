//! Working the facts out.

use std::sync::Arc;

use xxhash_rust::xxh3::xxh3_128;

use super::{Analysis, Fact, Options};
use crate::base::cancel::Cancel;
use crate::base::error::Result;
use crate::base::random::Random;
use crate::exec::{RowJob, Runtime, SolverChoice, Task};
use crate::grid::{CanonicalForm, Grid, GridRef, Rule, Shape, Transform};
use crate::jobs::explain::Explanation;
use crate::jobs::generate::Symmetry;
use crate::solver::{
    Answer, Entry, Grade, Limits, Propagate, Rating, Solver, Status, Vectors, Want,
};

/// The isomorphs over which guesses are averaged.
const ISOMORPHS: u32 = 16;
/// Counts that can come to fewer solutions than this in all would leave most lanes idle.
const FILLS_LANES: u64 = 5000;
/// A puzzle with more solutions is counted again by itself, so that it cannot hold up the rows
/// before it. Finding this many takes a few milliseconds.
const SHORT_COUNT: u64 = 1 << 17;

pub(super) struct Compute<'a> {
    options: &'a Options,
    asked: Arc<[Fact]>,
    seed: u64,
    cancel: &'a Cancel,
}

impl RowJob for Compute<'_> {
    type Output = Analysis;

    fn solver(&self, shape: Shape) -> Result<Option<SolverChoice>> {
        let Options { max_calls, timeout, .. } = *self.options;
        let entry = Entry::best_for(shape, max_calls)?;
        let limits = entry.limits(shape, max_calls, timeout, 2);
        Ok(Some(SolverChoice { entry, limits, want: Want::Solutions }))
    }

    fn value(&self, Task { row, status }: Task<'_>) -> Analysis {
        let status = status.unwrap_or(Status::Malformed);
        let any = |fact: Fact| {
            let applies = |puzzle: &GridRef<'_>| puzzle.is_classic() || !fact.is_classic_only();
            row.puzzle().ok().filter(|puzzle| self.asked.contains(&fact) && applies(puzzle))
        };
        let unique = |fact| any(fact).filter(|_| status == Status::Unique);
        let searched =
            |fact| any(fact).filter(|_| ![Status::Conflict, Status::Undecided].contains(&status));
        Analysis {
            status,
            solutions: any(Fact::Solutions).and(match status {
                Status::Unique => Some(1),
                Status::Unsolvable | Status::Conflict => Some(0),
                // Several solutions are counted for the whole page at once.
                Status::Multiple | Status::Malformed | Status::Undecided => None,
            }),
            grade: unique(Fact::Grade).map(Grade::of_unique),
            minimal: unique(Fact::Minimal).and_then(|puzzle| self.is_minimal(puzzle)),
            symmetry: any(Fact::Symmetry).map(Symmetry::all_of),
            guesses: searched(Fact::Guesses).and_then(|puzzle| self.guesses(puzzle)),
            class: any(Fact::Class).and_then(|puzzle| key('p', puzzle)),
            solution_class: unique(Fact::SolutionClass).and_then(|_| key('s', row.solved()?)),
            rating: unique(Fact::Rating).and_then(Rating::of_unique),
            steps: unique(Fact::Steps).and_then(|puzzle| {
                let grids = row.solved().map(|solution| (puzzle, solution));
                let found = Explanation::of(
                    status,
                    grids,
                    row.alphabet(),
                    false,
                    &self.limits(puzzle.shape()),
                );
                (found.status == Status::Unique).then_some(found.steps.len() as u64)
            }),
            asked: self.asked.clone(),
        }
    }

    fn complete<'a>(
        &self,
        rows: &mut Vec<Analysis>,
        puzzles: impl Iterator<Item = Option<GridRef<'a>>>,
    ) {
        if !self.asked.contains(&Fact::Solutions) {
            return;
        }
        let (indices, puzzles): (Vec<usize>, Vec<GridRef<'_>>) = (0..rows.len())
            .zip(puzzles)
            .filter(|&(index, _)| rows[index].status == Status::Multiple)
            .filter_map(|(index, puzzle)| Some((index, puzzle?)))
            .unzip();
        let mut short_counts = self.count_short(&puzzles).into_iter();
        for (index, puzzle) in indices.into_iter().zip(puzzles) {
            rows[index].solutions =
                short_counts.next().flatten().or_else(|| self.count_alone(puzzle));
            if self.is_cancelled() {
                return rows.truncate(index);
            }
        }
    }

    fn is_cancelled(&self) -> bool {
        self.cancel.is_cancelled()
    }
}

impl<'a> Compute<'a> {
    pub(super) fn new(options: &'a Options, seed: u64, runtime: &'a Runtime) -> Self {
        Self { options, asked: options.facts[..].into(), seed, cancel: &runtime.cancel }
    }

    fn limits(&self, shape: Shape) -> Limits {
        let budget = Limits::for_propagate(shape, self.options.max_calls, self.options.timeout);
        Limits { cancel: self.cancel.clone(), ..budget }
    }

    /// `None` if the search was stopped.
    fn search(&self, mut grid: Grid, solutions: u64) -> Option<Answer> {
        let limits = Limits { solutions, ..self.limits(grid.shape()) };
        let answer = Propagate::default().solve(grid.view_mut(), &limits);
        (answer.stopped.is_none() && !self.cancel.is_cancelled()).then_some(answer)
    }

    /// Counts the puzzles side by side, and leaves a `None` for each that has very many solutions.
    fn count_short(&self, puzzles: &[GridRef<'_>]) -> Vec<Option<u64>> {
        let most = self.options.max_solutions;
        if puzzles.len() < 2 {
            return vec![None; puzzles.len()];
        }
        let limit = most.min(SHORT_COUNT);
        let is_final = |&count: &u64| count < limit || limit == most;
        self.count_in_lanes(puzzles, limit)
            .into_iter()
            .map(|count| count.filter(is_final))
            .collect()
    }

    /// Counts the solutions of a puzzle that is known to have several.
    fn count_alone(&self, puzzle: GridRef<'_>) -> Option<u64> {
        let most = self.options.max_solutions;
        let by_propagate = || Some(self.search(puzzle.to_grid(), most)?.solutions.min(most));
        match most {
            ..=2 => Some(most),
            _ => self.count_in_lanes(&[puzzle], most)[0].or_else(by_propagate),
        }
    }

    /// A count is `None` if it is left to `propagate`, which alone serves other sizes and rules,
    /// and keeps to a budget.
    fn count_in_lanes(&self, puzzles: &[GridRef<'_>], limit: u64) -> Vec<Option<u64>> {
        let Options { max_calls, timeout, .. } = *self.options;
        let fills_lanes = limit.saturating_mul(puzzles.len() as u64) >= FILLS_LANES;
        let nines: Option<Vec<[u8; 81]>> =
            puzzles.iter().map(|puzzle| puzzle.to_grid9()?.cells().try_into().ok()).collect();
        match nines.filter(|_| fills_lanes && max_calls.is_none() && timeout.is_none()) {
            Some(nines) => Vectors::usual().count(&nines, limit, self.cancel),
            None => vec![None; puzzles.len()],
        }
    }

    fn is_minimal(&self, puzzle: GridRef<'_>) -> Option<bool> {
        let mut is_settled = true;
        for fewer in with_one_clue_less(puzzle) {
            match self.search(fewer, 2) {
                Some(answer) if answer.solutions == 1 => return Some(false),
                answer => is_settled &= answer.is_some(),
            }
        }
        is_settled.then_some(true)
    }

    /// The isomorphs are those of the canonical form, so that a class has one value.
    fn guesses(&self, puzzle: GridRef<'_>) -> Option<f64> {
        let (form, mut random, mut total) =
            (CanonicalForm::of(puzzle), Random::new(self.seed, 0), 0);
        for _ in 0..ISOMORPHS {
            let transform = Transform::random(puzzle.shape(), &mut random);
            let isomorph = transform.apply(form.as_ref().map_or(puzzle, CanonicalForm::grid));
            total += self.search(isomorph, 2)?.counters.calls? - 1;
        }
        Some(total as f64 / f64::from(ISOMORPHS))
    }
}

/// The puzzle without each of its clues in turn. Those of pencilmarks are the digits that are struck out.
fn with_one_clue_less(puzzle: GridRef<'_>) -> impl Iterator<Item = Grid> {
    let (shape, marks) = (puzzle.shape(), Vec::from_iter(puzzle.pencilmarks()));
    let clues =
        (0..shape.cells()).flat_map(move |cell| (1..=shape.side()).map(move |digit| (cell, digit)));
    clues.filter_map(move |(cell, digit)| match shape.rules().has(Rule::Pencilmarks) {
        true if marks[cell] >> digit & 1 == 0 => {
            let mut marks = marks.clone();
            marks[cell] |= 1 << digit;
            puzzle.with_pencilmarks(&marks).ok()
        }
        false if usize::from(puzzle.cells()[cell]) == digit => {
            let mut fewer = puzzle.to_grid();
            fewer.set(cell, 0);
            Some(fewer)
        }
        _ => None,
    })
}

/// 80 bits of a hash of the canonical form. The form itself would be a second grid in the row, and
/// the letter keeps a data frame from reading a number.
fn key(letter: char, grid: GridRef<'_>) -> Option<String> {
    Some(format!("{letter}{:020x}", xxh3_128(CanonicalForm::of(grid)?.grid().cells()) >> 48))
}
