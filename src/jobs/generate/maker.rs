//! Filling a grid at random, and digging clues out of it while its solution stays unique.

use super::Symmetry;
use crate::base::cancel::Cancel;
use crate::base::error::{Error, Result};
use crate::base::random::Random;
use crate::grid::{Grid, Shape, Transform};
use crate::solver::{Answer, Limits, Propagate, Solver, Stop, practice};

/// Above 9x9 a clue stays unless its removal is proved harmless within this many calls. Proofs near
/// a truly minimal 25x25 puzzle take hours.
const LARGE_BUDGET: u64 = 200;
/// A request for few clues is given up after searching about this many cells' worth of grids:
/// 20,000 attempts at 9x9, where about one minimal puzzle in 400 has 21 clues.
const PATIENCE: usize = 20_000 * 81 * 81;

#[derive(Clone)]
pub(crate) struct Made {
    pub(crate) puzzle: Grid,
    pub(crate) solution: Grid,
}

pub(crate) struct Maker {
    pub(super) shape: Shape,
    pub(super) orbits: Vec<Vec<usize>>,
    pub(crate) random: Random,
    solver: Propagate,
    limits: Limits,
    /// The searches so far, which measure its work.
    pub(super) searches: u64,
}

impl Maker {
    pub(crate) fn new(shape: Shape, symmetry: Symmetry, random: Random, cancel: Cancel) -> Self {
        let limits = Limits { cancel, ..Limits::default() };
        Self {
            shape,
            orbits: symmetry.orbits(shape),
            random,
            solver: Propagate::default(),
            limits,
            searches: 0,
        }
    }

    pub(crate) fn minimal(&mut self) -> Result<Made> {
        let mut made = self.full()?;
        self.dig(&mut made.puzzle, 0)?;
        Ok(made)
    }

    pub(crate) fn with_clues(&mut self, clues: usize) -> Result<Made> {
        let cells = self.shape.cells();
        let attempts = if cells > 81 { 4000 / cells } else { PATIENCE / (81 * cells) };
        let mut fewest = cells;
        for _ in 0..attempts {
            let mut made = self.full()?;
            self.dig(&mut made.puzzle, clues)?;
            fewest = fewest.min(made.puzzle.clues());
            if fewest == clues {
                return Ok(made);
            }
        }
        Err(Error::request(format!(
            "found no unique puzzle with {clues} clues in {attempts} attempts, and the best had {fewest}; ask for more clues"
        )))
    }

    /// A full grid with all but so many cells blanked at random. It may have several solutions.
    pub(super) fn blanked_to(&mut self, clues: usize) -> Result<Made> {
        let Made { solution, .. } = self.full()?;
        // Under a symmetry, a random order of orbits may pass over the number. Another will not.
        loop {
            let (mut puzzle, mut left) = (solution.clone(), self.shape.cells());
            for orbit in self.shuffled_orbits(&solution, true) {
                if left >= clues + self.orbits[orbit].len() {
                    self.orbits[orbit].iter().for_each(|&cell| puzzle.set(cell, 0));
                    left -= self.orbits[orbit].len();
                }
            }
            if left == clues {
                return Ok(Made { puzzle, solution });
            }
        }
    }

    /// Searches a copy of `puzzle` for up to that many solutions, within a budget above 9x9.
    pub(super) fn search(&mut self, puzzle: &Grid, solutions: u64) -> Result<(Answer, Grid)> {
        let budget = if solutions == 1 { 20 * self.shape.cells() as u64 } else { LARGE_BUDGET };
        (self.limits.solutions, self.limits.max_calls) =
            (solutions, (self.shape.side() > 9).then_some(budget));
        self.searches += 1;
        let mut grid = puzzle.clone();
        let answer = self.solver.solve(grid.view_mut(), &self.limits);
        let is_cancelled =
            answer.stopped == Some(Stop::Cancelled) || self.limits.cancel.is_cancelled();
        if is_cancelled { Err(Error::Interrupted) } else { Ok((answer, grid)) }
    }

    pub(super) fn is_unique(&mut self, puzzle: &Grid) -> Result<bool> {
        let (answer, _) = self.search(puzzle, 2)?;
        Ok(answer.solutions == 1 && answer.stopped.is_none())
    }

    /// One of a puzzle's solutions. Solving a random isomorph hides the solver's own preferences.
    pub(super) fn any_solution(&mut self, puzzle: &Grid) -> Result<Option<Grid>> {
        let transform = Transform::random(self.shape, &mut self.random);
        let (answer, grid) = self.search(&transform.apply(puzzle.view()), 1)?;
        Ok((answer.solutions > 0).then(|| transform.inverse().apply(grid.view())))
    }

    /// A random full grid. The boxes on the diagonal share no line, so they can be filled freely.
    pub(super) fn full(&mut self) -> Result<Made> {
        let shape = self.shape;
        if !shape.is_classic() {
            return self.full_variant();
        }
        loop {
            let mut seed = Grid::empty(shape);
            for step in 0..shape.box_rows().min(shape.box_columns()) {
                let mut digits: Vec<u8> = (1..=shape.side() as u8).collect();
                self.random.shuffle(&mut digits);
                for (place, digit) in digits.into_iter().enumerate() {
                    seed.set(shape.box_cell(step * (shape.box_rows() + 1), place), digit);
                }
            }
            if let Some(grid) = self.any_solution(&seed)? {
                let solution = Transform::random(shape, &mut self.random).apply(grid.view());
                return Ok(Made { puzzle: solution.clone(), solution });
            }
        }
    }

    /// A random full grid under further rules, which no shuffle would keep. Each cell in random order
    /// takes the first of its shuffled digits that leaves a solution. So up to 9x9, where no search has
    /// a budget, the result does not depend on which solutions the solver happens to find.
    fn full_variant(&mut self) -> Result<Made> {
        let shape = self.shape;
        let (mut filled, mut solution) =
            (Grid::empty(shape), practice::solved_grid(shape, &self.limits.cancel)?);
        let (mut cells, mut digits) =
            (Vec::from_iter(0..shape.cells()), Vec::from_iter(1..=shape.side() as u8));
        self.random.shuffle(&mut cells);
        // On a large grid, searches grow far slower as it fills, and a few cells vary it enough.
        cells.truncate(if shape.side() > 9 { 2 * shape.side() } else { usize::MAX });
        'cells: for cell in cells {
            self.random.shuffle(&mut digits);
            for &digit in &digits {
                filled.set(cell, digit);
                if solution.cells()[cell] == digit {
                    break;
                }
                match self.search(&filled, 1)? {
                    (Answer { solutions: 1.., .. }, found) => {
                        solution = found;
                        break;
                    }
                    (Answer { stopped: Some(_), .. }, _) => break 'cells,
                    _ => {}
                }
            }
        }
        // If even the first search was too slow, only this makes one seed's grid differ from another's.
        self.random.shuffle(&mut digits);
        solution.cells_mut().iter_mut().for_each(|cell| *cell = digits[usize::from(*cell) - 1]);
        Ok(Made { puzzle: solution.clone(), solution })
    }

    /// Tries once to remove each orbit, in random order, without going under `floor` clues.
    pub(super) fn dig(&mut self, puzzle: &mut Grid, floor: usize) -> Result<()> {
        for orbit in self.shuffled_orbits(puzzle, true) {
            let mut fewer = puzzle.clone();
            self.orbits[orbit].iter().for_each(|&cell| fewer.set(cell, 0));
            if fewer.clues() >= floor && self.is_unique(&fewer)? {
                *puzzle = fewer;
            }
        }
        Ok(())
    }

    /// The indices of the orbits that are given, or of those that are blank, in random order.
    pub(super) fn shuffled_orbits(&mut self, puzzle: &Grid, given: bool) -> Vec<usize> {
        let is_wanted = |&index: &usize| (puzzle.cells()[self.orbits[index][0]] != 0) == given;
        let mut indices: Vec<usize> = (0..self.orbits.len()).filter(is_wanted).collect();
        self.random.shuffle(&mut indices);
        indices
    }
}
