//! Climbing towards puzzles that need many guesses, or that no rule solves.
//!
//! A step drops a clue or two, picks one of the many solutions that this opens up, and adds its
//! clues until it is the only one. Puzzles are scored on random isomorphs, so that the climb cannot
//! merely find an orientation that is unlucky for the solver.

use super::maker::{Made, Maker};
use crate::base::error::Result;
use crate::grid::{Grid, Transform};
use crate::solver::resistance;

/// A step may lose up to this share of the score, in percent, which gets the climb off small peaks.
const SLACK: usize = 25;
/// The same for a climb towards `beyond`.
const BEYOND_SLACK: usize = 15;
/// In hundredths. A puzzle that needs fewer guesses is not worth the trials that would score it.
const FEW_GUESSES: u64 = 1500;

pub(super) fn hard(maker: &mut Maker, steps: u32) -> Result<Made> {
    let mut current = maker.minimal()?;
    let mut score = guesses(maker, &current.puzzle, 16)?;
    let mut best = (score, current.clone());
    for _ in 0..steps {
        let Some(mut next) = neighbour(maker, &current)? else { continue };
        // Most steps are far worse, and one solve is enough to see it.
        if next.puzzle == current.puzzle || 2 * guesses(maker, &next.puzzle, 1)? < score / 2 {
            continue;
        }
        maker.dig(&mut next.puzzle, 0)?;
        let needed = score * (100 - maker.random.below(SLACK) as u64) / 100;
        if 10 * guesses(maker, &next.puzzle, 3)? < 8 * needed {
            continue;
        }
        let found = guesses(maker, &next.puzzle, 16)?;
        if found >= needed {
            (score, current) = (found, next);
            if score > best.0 {
                best = (score, current.clone());
            }
        }
    }
    Ok(best.1)
}

/// Many guesses seldom make a puzzle `beyond`, so after a short start this climbs by resistance to
/// trials. It returns where it stopped, which may be short of that grade.
pub(super) fn beyond(maker: &mut Maker, steps: u32) -> Result<Made> {
    let (mut score, mut current) = (0, hard(maker, steps / 10)?);
    for _ in 0..8 * u64::from(steps) {
        let Some(mut next) = neighbour(maker, &current)? else { continue };
        if next.puzzle == current.puzzle || guesses(maker, &next.puzzle, 1)? < FEW_GUESSES / 2 {
            continue;
        }
        maker.dig(&mut next.puzzle, 0)?;
        if next.puzzle == current.puzzle || guesses(maker, &next.puzzle, 3)? < FEW_GUESSES {
            continue;
        }
        let Some(found) = resistance(next.puzzle.view()) else { return Ok(next) };
        if found >= score * (100 - maker.random.below(BEYOND_SLACK) as u64) / 100 {
            (score, current) = (found, next);
        }
    }
    Ok(current)
}

/// The mean guesses that prove some isomorphs unique, in hundredths.
fn guesses(maker: &mut Maker, puzzle: &Grid, isomorphs: u64) -> Result<u64> {
    let mut total = 0;
    for _ in 0..isomorphs {
        let isomorph = Transform::random(puzzle.shape(), &mut maker.random).apply(puzzle.view());
        total += maker.search(&isomorph, 2)?.0.counters.calls.map_or(0, |calls| calls - 1);
    }
    Ok(100 * total / isomorphs)
}

fn neighbour(maker: &mut Maker, from: &Made) -> Result<Option<Made>> {
    let mut puzzle = from.puzzle.clone();
    let dropped = 1 + maker.random.below(2);
    for orbit in maker.shuffled_orbits(&puzzle, true).into_iter().take(dropped) {
        maker.orbits[orbit].iter().for_each(|&cell| puzzle.set(cell, 0));
    }
    let Some(solution) = maker.any_solution(&puzzle)? else { return Ok(None) };
    // Each clue added rules out a rival solution, so none is wasted on a cell that is already forced.
    while !maker.is_unique(&puzzle)? {
        let Some(rival) = maker.any_solution(&puzzle)? else { return Ok(None) };
        let differs = |orbit: &Vec<usize>| {
            orbit.iter().any(|&cell| rival.cells()[cell] != solution.cells()[cell])
        };
        let blanks = maker.shuffled_orbits(&puzzle, false);
        let orbit =
            blanks.iter().find(|&&orbit| differs(&maker.orbits[orbit])).unwrap_or(&blanks[0]);
        maker.orbits[*orbit].iter().for_each(|&cell| puzzle.set(cell, solution.cells()[cell]));
    }
    Ok(Some(Made { puzzle, solution }))
}
