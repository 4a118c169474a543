//! Seeing more of a puzzle's solutions than the first.

use super::{Limits, Propagate, Solver, Stop};
use crate::grid::{Grid, GridRef};

/// A cell in which two solutions differ, and its digit in each.
pub(crate) struct Difference {
    pub(crate) cell: usize,
    pub(crate) digits: [u8; 2],
}

enum Solutions {
    Nothing,
    Only(Grid),
    Several(Difference),
}

/// `limits` apply to each of its searches.
fn look(solver: &mut Propagate, puzzle: GridRef<'_>, limits: &Limits) -> Result<Solutions, Stop> {
    let limits = Limits { solutions: 2, ..limits.clone() };
    let (mut first, mut second) = (puzzle.to_grid(), puzzle.to_grid());
    let answer = solver.solve(first.view_mut(), &limits);
    match (answer.stopped, answer.solutions) {
        (Some(stop), _) => return Err(stop),
        (None, 0) => return Ok(Solutions::Nothing),
        (None, 1) => return Ok(Solutions::Only(first)),
        (None, _) => {}
    }
    if let Some(stop) = solver.solve_keeping(1, second.view_mut(), &limits).stopped {
        return Err(stop);
    }
    let pairs = first.cells().iter().zip(second.cells()).enumerate();
    let mut cells = pairs.map(|(cell, (&a, &b))| Difference { cell, digits: [a.min(b), a.max(b)] });
    let differs = |Difference { digits: [a, b], .. }: &Difference| a != b;
    Ok(Solutions::Several(cells.find(differs).expect("a search meets no solution twice")))
}

/// Where two of a puzzle's solutions differ, if it has two that can be found within the limits.
pub(crate) fn difference(puzzle: GridRef<'_>, limits: &Limits) -> Option<Difference> {
    match look(&mut Propagate::default(), puzzle, limits) {
        Ok(Solutions::Several(difference)) => Some(difference),
        _ => None,
    }
}

/// Each solution once, in the same order on every machine. A puzzle with several is split at a cell
/// in which two differ, until every part has one or none.
pub(crate) fn solutions(
    puzzle: GridRef<'_>,
    limits: &Limits,
) -> impl Iterator<Item = Result<Grid, Stop>> {
    let (mut solver, mut parts) = (Propagate::default(), vec![puzzle.to_grid()]);
    std::iter::from_fn(move || {
        loop {
            let mut part = parts.pop()?;
            match look(&mut solver, part.view(), limits) {
                Err(stop) => return Some(Err(stop)),
                Ok(Solutions::Nothing) => {}
                Ok(Solutions::Only(solution)) => return Some(Ok(solution)),
                Ok(Solutions::Several(Difference { cell, .. })) => {
                    for digit in (1..=part.shape().side() as u8).rev() {
                        part.set(cell, digit);
                        parts.extend(part.conflict().is_none().then(|| part.clone()));
                    }
                }
            }
        }
    })
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::grid::Shape;

    #[test]
    fn the_empty_4x4_lists_its_288_grids_once_each() {
        let empty = Grid::empty(Shape::with_side(4).unwrap());
        let all: Vec<Grid> =
            solutions(empty.view(), &Limits::default()).map(Result::unwrap).collect();
        assert!(all.iter().all(|grid| grid.check_solves(&empty).is_ok()));
        assert_eq!((all.len(), all.iter().collect::<HashSet<_>>().len()), (288, 288));
    }
}
