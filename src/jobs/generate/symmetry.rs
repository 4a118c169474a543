//! Symmetric patterns of clues.

use crate::base::names::named;
use crate::grid::{GridRef, Shape};

/// A motion of the grid that leaves the pattern of clues as it is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Symmetry {
    /// Any pattern.
    #[default]
    None,
    /// By 180 degrees.
    HalfTurn,
    /// By 90 degrees.
    QuarterTurn,
    /// Left to right.
    Mirror,
    /// Top to bottom.
    Flip,
    /// Rows for columns.
    Diagonal,
}

named!(Symmetry, "symmetries":
    None = "none", HalfTurn = "half-turn" | "rotational", QuarterTurn = "quarter-turn",
    Mirror = "mirror", Flip = "flip", Diagonal = "diagonal",
);

impl Symmetry {
    /// Those of a puzzle's pattern, or `None` alone. A quarter turn stands for the half turn too.
    pub(crate) fn all_of(puzzle: GridRef<'_>) -> Vec<Self> {
        let (shape, cells) = (puzzle.shape(), puzzle.cells());
        let holds = |symmetry: &Self| {
            (0..cells.len())
                .all(|cell| (cells[cell] == 0) == (cells[symmetry.image(shape, cell)] == 0))
        };
        let turn = [Self::QuarterTurn, Self::HalfTurn].into_iter().find(holds);
        let reflections = [Self::Mirror, Self::Flip, Self::Diagonal].into_iter().filter(holds);
        let all: Vec<Self> = turn.into_iter().chain(reflections).collect();
        if all.is_empty() { vec![Self::None] } else { all }
    }

    fn image(self, shape: Shape, cell: usize) -> usize {
        let (side, last) = (shape.side(), shape.side() - 1);
        let (row, column) = (cell / side, cell % side);
        let (row, column) = match self {
            Self::None => (row, column),
            Self::HalfTurn => (last - row, last - column),
            Self::QuarterTurn => (column, last - row),
            Self::Mirror => (row, last - column),
            Self::Flip => (last - row, column),
            Self::Diagonal => (column, row),
        };
        row * side + column
    }

    /// The sets of cells that must be given, or blank, together.
    pub(super) fn orbits(self, shape: Shape) -> Vec<Vec<usize>> {
        let orbit = |start: usize| -> Vec<usize> {
            std::iter::successors(Some(start), |&cell| {
                Some(self.image(shape, cell)).filter(|&next| next != start)
            })
            .collect()
        };
        (0..shape.cells()).map(orbit).filter(|orbit| orbit.iter().min() == orbit.first()).collect()
    }

    /// Whether some orbits add up to exactly that many cells.
    pub(super) fn allows(self, shape: Shape, clues: usize) -> bool {
        let mut reachable = vec![false; clues + 1];
        reachable[0] = true;
        for orbit in self.orbits(shape) {
            for total in (orbit.len()..=clues).rev() {
                reachable[total] |= reachable[total - orbit.len()];
            }
        }
        reachable[clues]
    }
}
