//! The rules of Sudoku. Solvers are judged by this file, so none of them uses it to search.

use super::{Grid, GridRef, MAX_SIDE, Shape, cell_name};

/// Two cells of one row, column or box that hold the same digit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{} and {} both hold {digit}", cell_name(*shape, cells[0]), cell_name(*shape, cells[1]))]
#[non_exhaustive]
pub struct Conflict {
    /// The two cells, as indices in reading order.
    pub cells: [usize; 2],
    /// The digit that they share.
    pub digit: u8,
    shape: Shape,
}

/// Why a grid is not a solution of a puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Flaw {
    /// The two grids have different shapes.
    #[error("its shape differs from the puzzle's")]
    Shape,
    /// A cell is blank.
    #[error("{} is blank", cell_name(*shape, *cell))]
    #[non_exhaustive]
    Blank {
        /// The cell's index in reading order.
        cell: usize,
        /// The shape of the grid.
        shape: Shape,
    },
    /// A cell differs from the puzzle's given.
    #[error("{} differs from the given", cell_name(*shape, *cell))]
    #[non_exhaustive]
    ChangedGiven {
        /// The cell's index in reading order.
        cell: usize,
        /// The shape of the grid.
        shape: Shape,
    },
    /// A digit is repeated.
    #[error(transparent)]
    Conflict(Conflict),
}

impl<Cells: AsRef<[u8]>> Grid<Cells> {
    /// The first two filled cells that clash, if any do.
    pub fn conflict(&self) -> Option<Conflict> {
        let (shape, cells) = (self.shape, self.cells());
        // Naming the usual shape lets the compiler unroll the loops for it.
        let repeats =
            if shape == Shape::NINE { repeats(Shape::NINE, cells) } else { repeats(shape, cells) };
        if repeats { first_conflict(shape, cells) } else { None }
    }

    /// Checks that this grid is full, keeps the givens of `puzzle` and breaks no rule.
    pub fn check_solves(&self, puzzle: &Grid<impl AsRef<[u8]>>) -> Result<(), Flaw> {
        check(self.view(), puzzle.view())
    }
}

fn check(solution: GridRef<'_>, puzzle: GridRef<'_>) -> Result<(), Flaw> {
    let shape = puzzle.shape;
    if solution.shape != shape {
        return Err(Flaw::Shape);
    }
    let is_bad = |(&value, &given): (&u8, &u8)| (value == 0) | ((given != 0) & (given != value));
    let pairs = || solution.cells.iter().zip(puzzle.cells);
    // A fold has no early exit, so the usual case of no flaw runs on vectors.
    if pairs().fold(false, |any, pair| any | is_bad(pair))
        && let Some(cell) = pairs().position(is_bad)
    {
        let blank = solution.cells[cell] == 0;
        return Err(if blank {
            Flaw::Blank { cell, shape }
        } else {
            Flaw::ChangedGiven { cell, shape }
        });
    }
    solution.conflict().map_or(Ok(()), |conflict| Err(Flaw::Conflict(conflict)))
}

/// Whether any unit repeats a digit: the sum of its digits' bits then differs from their union.
#[inline(always)]
fn repeats(shape: Shape, cells: &[u8]) -> bool {
    let (side, cells) = (shape.side(), &cells[..shape.cells()]);
    let mut columns = [0_u32; MAX_SIDE];
    let (mut sum, mut unions) = (0_u64, 0_u64);
    for band in cells.chunks_exact(side * shape.box_rows()) {
        let mut boxes = [0_u32; MAX_SIDE / 2];
        for row in band.chunks_exact(side) {
            let mut in_row = 0;
            for column in 0..side {
                let bit = (1_u32 << (row[column] & 31)) >> 1;
                sum += u64::from(bit);
                in_row |= bit;
                columns[column] |= bit;
                boxes[column / shape.box_columns()] |= bit;
            }
            unions += u64::from(in_row);
        }
        unions += boxes.iter().map(|&union| u64::from(union)).sum::<u64>();
    }
    unions += columns.iter().map(|&union| u64::from(union)).sum::<u64>();
    // No union exceeds its unit's sum, so the totals agree only if every unit's do.
    unions != 3 * sum
}

fn first_conflict(shape: Shape, cells: &[u8]) -> Option<Conflict> {
    let share_a_unit = |a, b| shape.units(a).iter().zip(shape.units(b)).any(|(&a, b)| a == b);
    cells.iter().enumerate().filter(|&(_, &digit)| digit != 0).find_map(|(second, &digit)| {
        let first =
            (0..second).find(|&first| cells[first] == digit && share_a_unit(first, second))?;
        Some(Conflict { cells: [first, second], digit, shape })
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn grid(text: &str) -> Grid {
        text.parse().unwrap()
    }

    #[test]
    fn two_equal_digits_conflict_exactly_when_they_share_a_unit() {
        for (side, rows, columns) in [(4, 2, 2), (6, 2, 3), (9, 3, 3), (12, 3, 4)] {
            for (a, b) in (0..side * side).flat_map(|b| (0..b).map(move |a| (a, b))) {
                let mut grid = Grid::empty(Shape::with_side(side).unwrap());
                grid.set(a, side as u8);
                grid.set(b, side as u8);
                let (ra, ca, rb, cb) = (a / side, a % side, b / side, b % side);
                let clash =
                    ra == rb || ca == cb || (ra / rows, ca / columns) == (rb / rows, cb / columns);
                assert_eq!(grid.conflict().map(|found| found.cells), clash.then_some([a, b]));
            }
        }
    }

    #[test]
    fn each_flaw_of_a_solution_is_named() {
        let puzzle = grid("1...............");
        let flaw = |text| grid(text).check_solves(&puzzle).map_err(|flaw| flaw.to_string());
        assert_eq!(flaw("1234341221434321"), Ok(()));
        assert_eq!(flaw("123434122143432."), Err("r4c4 is blank".into()));
        assert_eq!(flaw("2143341212344321"), Err("r1c1 differs from the given".into()));
        assert_eq!(flaw("1234234134124123"), Err("r1c2 and r2c1 both hold 2".into()));
    }
}
