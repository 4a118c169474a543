//! Levels of difficulty, and digging a puzzle towards one.

use super::maker::{Made, Maker};
use crate::base::error::{Error, Result};
use crate::base::names::named;
use crate::base::options::CLUES;
use crate::base::text::grouped;
use crate::grid::Grid;
use crate::solver::Rating;

/// A level is given up after this many attempts at one 9x9 puzzle, which take a few seconds.
const PATIENCE: usize = 4000;

/// A range of [ratings](Rating), as puzzles in print are labelled.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Level {
    /// Under 1.5.
    Easy,
    /// From 1.5 to under 2.5.
    Medium,
    /// From 2.5 to 4.4.
    Hard,
    /// Above 4.4.
    Expert,
}

named!(Level, "levels": Easy = "easy", Medium = "medium", Hard = "hard", Expert = "expert");

impl Level {
    /// The level of a puzzle with one solution, which has no rating if that is above 4.4.
    pub fn of(rating: Option<Rating>) -> Self {
        let fits = |level: &Self| rating.is_some() && rating <= level.ceiling();
        Self::ALL.into_iter().find(fits).unwrap_or(Self::Expert)
    }

    fn ceiling(self) -> Option<Rating> {
        [Some(Rating(14)), Some(Rating(24)), Some(Rating::HIGHEST), None][self as usize]
    }

    /// The clues at which digging stops, once the puzzle is hard enough. They are 36 and 29 at 9x9,
    /// as in newspapers. The harder levels go on for as long as they can.
    fn usual_clues(self, cells: usize) -> usize {
        cells * [36, 29, 0, 0][self as usize] / 81
    }

    fn is_that_of(self, puzzle: &Grid) -> bool {
        Self::of(Rating::of_unique(puzzle.view())) == self
    }

    /// Makes a puzzle of this level, with exactly so many clues if they are given.
    pub(super) fn make(self, maker: &mut Maker, clues: Option<usize>) -> Result<Made> {
        let shape = maker.shape;
        // The work of an attempt grows about as the fourth power of the cells.
        let attempts = (PATIENCE * 81_usize.pow(4) / shape.cells().pow(4)).clamp(4, 4 * PATIENCE);
        let mut has_met_level = false;
        for _ in 0..attempts {
            let mut made = maker.full()?;
            if self.dig(
                maker,
                &mut made.puzzle,
                clues.unwrap_or(self.usual_clues(shape.cells())),
            )? {
                has_met_level = true;
                if clues.is_none_or(|clues| self.refill(maker, &mut made, clues)) {
                    return Ok(made);
                }
            }
        }
        let (name, attempts) = (self.name(), grouped(attempts as u64));
        Err(Error::Request(match clues.filter(|_| has_met_level) {
            Some(clues) => format!(
                "found no {name} {shape} puzzle with exactly {clues} clues in {attempts} attempts; leave out {CLUES} to see how many this level usually has"
            ),
            None => format!(
                "found no {name} {shape} puzzle in {attempts} attempts; ask for an easier level or a larger grid"
            ),
        }))
    }

    /// Removes clues in random order, and puts back each that makes the puzzle too hard. It stops
    /// early if the puzzle is of this level with `enough` clues or fewer. Returns whether it is of
    /// this level.
    fn dig(self, maker: &mut Maker, puzzle: &mut Grid, enough: usize) -> Result<bool> {
        for orbit in maker.shuffled_orbits(puzzle, true) {
            if puzzle.clues() <= enough && self.is_that_of(puzzle) {
                return Ok(true);
            }
            let mut fewer = puzzle.clone();
            maker.orbits[orbit].iter().for_each(|&cell| fewer.set(cell, 0));
            // Techniques that fill the grid prove it unique, but a search refutes that sooner.
            if maker.is_unique(&fewer)?
                && self.ceiling().is_none_or(|most| most.or_less(fewer.view()).is_some())
            {
                *puzzle = fewer;
            }
        }
        Ok(self.is_that_of(puzzle))
    }

    /// Gives clues back wherever the level stays, and returns whether that led to exactly `clues`.
    fn refill(self, maker: &mut Maker, Made { puzzle, solution }: &mut Made, clues: usize) -> bool {
        for orbit in maker.shuffled_orbits(puzzle, false) {
            let mut more = puzzle.clone();
            maker.orbits[orbit].iter().for_each(|&cell| more.set(cell, solution.cells()[cell]));
            if more.clues() <= clues && self.is_that_of(&more) {
                *puzzle = more;
            }
        }
        puzzle.clues() == clues
    }
}
