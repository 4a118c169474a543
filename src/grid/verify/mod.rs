//! Checking a grid against the rules. Solvers are judged by this code, so none of them uses it to search.

mod flaw;
mod variant;
#[cfg(target_arch = "x86_64")]
mod x86;

pub use flaw::{Conflict, Flaw};

use super::{Grid, GridRef, MAX_SIDE, Shape};

impl<Cells: AsRef<[u8]>> Grid<Cells> {
    /// The first two filled cells that clash, if any do.
    pub fn conflict(&self) -> Option<Conflict> {
        let (shape, cells) = (self.shape, self.cells());
        if !shape.is_classic() {
            return variant::conflict(cells, self.view());
        }
        let repeats = cells.try_into().map_or_else(|_| repeats(shape, cells), repeats_in_nine);
        if repeats { first_conflict(shape, cells) } else { None }
    }

    /// A rule that the givens break without repeating a digit, as a full cage with a wrong sum does.
    pub(crate) fn flaw_in_givens(&self) -> Option<Flaw> {
        variant::other_flaw(self.cells(), self.view())
    }

    /// Checks that this grid is full, keeps the givens of `puzzle` and breaks none of its rules.
    #[inline]
    pub fn check_solves(&self, puzzle: &Grid<impl AsRef<[u8]>>) -> Result<(), Flaw> {
        check(self.view(), puzzle.view())
    }
}

#[inline]
fn check(solution: GridRef<'_>, puzzle: GridRef<'_>) -> Result<(), Flaw> {
    #[cfg(target_arch = "x86_64")]
    if puzzle.is_classic()
        && let (Ok(solution), Ok(puzzle)) = (solution.cells.try_into(), puzzle.cells.try_into())
        && x86::accepts(solution, puzzle)
    {
        return Ok(());
    }
    find_flaw(solution, puzzle)
}

fn find_flaw(solution: GridRef<'_>, puzzle: GridRef<'_>) -> Result<(), Flaw> {
    let shape = puzzle.shape;
    if solution.shape.classic() != shape.classic() {
        return Err(Flaw::Shape);
    }
    let (digits, givens) = (solution.cells(), puzzle.cells());
    let is_bad = |(&value, &given): (&u8, &u8)| (value == 0) | ((given != 0) & (given != value));
    let pairs = || digits.iter().zip(givens);
    // With a known length and no early exit, the usual case of no flaw runs on vectors.
    let any_bad = |(a, b): (&[u8; 81], &[u8; 81])| {
        (0..81).fold(0, |any, cell| any | u8::from(is_bad((&a[cell], &b[cell])))) != 0
    };
    let nine = digits.try_into().ok().zip(givens.try_into().ok());
    if nine.is_none_or(any_bad)
        && let Some(cell) = pairs().position(is_bad)
    {
        let blank = digits[cell] == 0;
        return Err(if blank {
            Flaw::Blank { cell, shape }
        } else {
            Flaw::ChangedGiven { cell, shape }
        });
    }
    let conflict = match shape.is_classic() {
        true => Grid { shape, cells: digits }.conflict(),
        false => variant::conflict(digits, puzzle),
    };
    let flaw = conflict.map(Flaw::Conflict).or_else(|| variant::other_flaw(digits, puzzle));
    flaw.map_or(Ok(()), Err)
}

/// Whether any row, column or box repeats a digit.
fn repeats(shape: Shape, cells: &[u8]) -> bool {
    let mut seen = [[0_u32; MAX_SIDE]; 3];
    cells.iter().enumerate().filter(|&(_, &digit)| digit != 0).any(|(cell, digit)| {
        seen.iter_mut().zip(shape.units(cell)).any(|(seen, unit)| {
            seen[unit] ^= 1 << digit;
            seen[unit] & 1 << digit == 0
        })
    })
}

/// [`repeats`] without a branch, since every answer of every solver passes through here. Each digit
/// has four bits of a word, so adding up a unit's words counts all its digits at once.
fn repeats_in_nine(cells: &[u8; 81]) -> bool {
    static ONE_OF: [u64; 256] = {
        let (mut words, mut digit) = ([0; 256], 1);
        while digit <= 9 {
            words[digit] = 1 << (4 * digit);
            digit += 1;
        }
        words
    };
    let (mut columns, mut counts) = ([0; 9], 0);
    for band in cells.as_chunks::<9>().0.as_chunks::<3>().0 {
        let mut boxes = [0; 3];
        for row in band {
            let mut in_row = 0;
            for stack in 0..3 {
                let word = |place: usize| ONE_OF[usize::from(row[3 * stack + place])];
                let (a, b, c) = (word(0), word(1), word(2));
                columns[3 * stack] += a;
                columns[3 * stack + 1] += b;
                columns[3 * stack + 2] += c;
                boxes[stack] += a + b + c;
                in_row += a + b + c;
            }
            counts |= in_row;
        }
        counts |= boxes[0] | boxes[1] | boxes[2];
    }
    columns.into_iter().fold(counts, |counts, column| counts | column) & 0xEEEE_EEEE_EEEE_EEEE != 0
}

fn first_conflict(shape: Shape, cells: &[u8]) -> Option<Conflict> {
    let share_a_unit = |a, b| shape.units(a).iter().zip(shape.units(b)).any(|(&a, b)| a == b);
    cells.iter().enumerate().filter(|&(_, &digit)| digit != 0).find_map(|(second, &digit)| {
        let first =
            (0..second).find(|&first| cells[first] == digit && share_a_unit(first, second))?;
        Some(Conflict { cells: [first, second], digit, rule: None, shape })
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
        assert_eq!(flaw("2143341212344321"), Err("r1c1 differs from the puzzle's clue".into()));
        assert_eq!(flaw("1234234134124123"), Err("r1c2 and r2c1 both hold 2".into()));
    }
}
