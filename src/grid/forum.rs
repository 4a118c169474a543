//! The form in which forums write a 9x9 Killer puzzle: one character for each cell.
//!
//! One cell of each cage holds its sum: `0`-`9`, then `A`-`Z` for 10 to 35, and `a`-`j` for 36 to
//! 45. Each other cell is an arrow that points to a neighbour in the same cage.

use super::{Grid, Shape, cell_name};

const SUMS: &str = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghij";
/// The arrows, laid out as they point from the middle of a 3x3 square.
const ARROWS: [&str; 3] = ["`^'", "< >", ",v."];

impl Grid {
    /// Reads a Killer puzzle in the forums' form of 81 characters. A sum of 0 means that the cage has
    /// none.
    ///
    /// # Errors
    /// If a character is neither a sum nor an arrow, or some arrows never lead to a sum.
    pub fn parse_killer(text: &str) -> Result<Self, String> {
        let symbols: Vec<char> = text.chars().filter(|c| !c.is_whitespace()).collect();
        if symbols.len() != 81 {
            let found = symbols.len();
            return Err(format!("a Killer in the forums' form has 81 characters, not {found}"));
        }
        let (mut numbers, mut heads, mut sums) = (Vec::new(), Vec::new(), Vec::new());
        for cell in 0..81 {
            let (head, sum) = follow(&symbols, cell)?;
            if !heads.contains(&head) {
                heads.push(head);
                sums.push(sum);
            }
            numbers.extend((1..).zip(&heads).find(|known| *known.1 == head).map(|known| known.0));
        }
        Self::empty(Shape::NINE).with_numbered_cages(numbers, sums)
    }
}

/// The cell that the arrows lead to, and the sum that it holds.
fn follow(symbols: &[char], start: usize) -> Result<(usize, u16), String> {
    let (mut cell, name) = (start, |cell| cell_name(Shape::NINE, cell));
    for _ in symbols {
        let symbol = symbols[cell];
        if let Some(sum) = SUMS.find(symbol) {
            return Ok((cell, sum as u16));
        }
        let Some((down, across)) = direction(symbol) else {
            return Err(format!("{symbol:?} at {} is neither a sum nor an arrow", name(cell)));
        };
        cell = match (cell / 9 + down, cell % 9 + across) {
            (row @ 1..=9, column @ 1..=9) => 9 * (row - 1) + column - 1,
            _ => return Err(format!("the arrow at {} points out of the grid", name(cell))),
        };
    }
    Err(format!("the arrows from {} go round in a circle, and reach no sum", name(start)))
}

/// The row and the column of an arrow in [`ARROWS`].
fn direction(symbol: char) -> Option<(usize, usize)> {
    ARROWS.iter().enumerate().find_map(|(row, arrows)| Some((row, arrows.find(symbol)?)))
}

/// Whether a field is in that form. Digits and dots alone are an ordinary puzzle.
pub(crate) fn is_forum_killer(text: &[u8]) -> bool {
    let is_arrow = |&byte: &u8| byte != b' ' && direction(byte.into()).is_some();
    let is_symbol = |byte: &u8| is_arrow(byte) || SUMS.as_bytes().contains(byte);
    let has_arrow = || text.iter().any(|byte| is_arrow(byte) && !b".,".contains(byte));
    text.len() == 81 && text.iter().all(is_symbol) && has_arrow()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn padded(rows: &[&str]) -> Result<Grid, String> {
        Grid::parse_killer(&format!(
            "{:0<81}",
            String::from_iter(rows.iter().map(|row| format!("{row:0<9}")))
        ))
    }

    #[test]
    fn each_of_the_eight_arrows_joins_the_cage_that_it_points_to() {
        let cages = padded(&[".v,", ">j<", "'^`Z<"]).unwrap().cages();
        assert_eq!(
            (&cages[0].cells, cages[0].sum),
            (&vec![0, 1, 2, 9, 10, 11, 18, 19, 20], Some(45))
        );
        assert!(cages.iter().any(|cage| cage.cells == [21, 22] && cage.sum == Some(35)));
        assert_eq!(cages[1].sum, None);
    }

    #[test]
    fn each_fault_is_named_with_its_cell() {
        let error = |rows: &[&str]| padded(rows).unwrap_err();
        assert_eq!(error(&["5^"]), "the arrow at r1c2 points out of the grid");
        assert_eq!(error(&["00000000>"]), "the arrow at r1c9 points out of the grid");
        assert_eq!(error(&["5k"]), "'k' at r1c2 is neither a sum nor an arrow");
        assert!(error(&["", "><"]).starts_with("the arrows from r2c1 go round"));
        assert!(error(&["j<<<<<<<<", "^"]).starts_with("the cage at r1c1 has 10 cells"));
    }
}
