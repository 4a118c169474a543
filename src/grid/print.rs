//! Cells to text.

use std::fmt;

use super::{Alphabet, Grid, Rule, Shape};

/// Names a cell as Sudoku players do: `r1c1` is the top left.
pub(crate) fn cell_name(shape: Shape, cell: usize) -> String {
    format!("r{}c{}", cell / shape.side() + 1, cell % shape.side() + 1)
}

impl<Cells: AsRef<[u8]>> Grid<Cells> {
    /// Draws the grid over several lines, with rules between the boxes if it has boxes.
    pub fn board(&self) -> String {
        self.board_in(&Alphabet::standard(self.shape))
    }

    pub(crate) fn line_in(&self, alphabet: &Alphabet) -> String {
        let mut line = Vec::with_capacity(self.cells().len());
        alphabet.write(self.cells(), &mut line);
        String::from_utf8_lossy(&line).into_owned()
    }

    pub(crate) fn board_in(&self, alphabet: &Alphabet) -> String {
        let shape = self.shape;
        let width = alphabet.word(shape.side() as u8).len();
        let draw_segment = |cells: &[u8]| {
            let words = cells.iter().map(|&value| format!("{:>width$}", alphabet.word(value)));
            words.collect::<Vec<_>>().join(" ")
        };
        if shape.rules().has(Rule::Jigsaw) {
            return self.cells().chunks(shape.side()).map(|row| draw_segment(row) + "\n").collect();
        }
        let draw_row = |row: &[u8]| {
            row.chunks(shape.box_columns()).map(draw_segment).collect::<Vec<_>>().join(" | ") + "\n"
        };
        let dashes = "-".repeat((width + 1) * shape.box_columns() - 1);
        let rule = vec![dashes; shape.box_rows()].join("-+-") + "\n";
        let bands = self.cells().chunks(shape.side() * shape.box_rows());
        let bands: Vec<String> =
            bands.map(|band| band.chunks(shape.side()).map(draw_row).collect()).collect();
        bands.join(&rule)
    }
}

/// Writes the grid on one line, in `1`-`9` then letters, with `.` for a blank.
impl<Cells: AsRef<[u8]>> fmt::Display for Grid<Cells> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.line_in(&Alphabet::standard(self.shape)))
    }
}

impl<Cells: AsRef<[u8]>> fmt::Debug for Grid<Cells> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.is_classic() {
            true => write!(f, "Grid({self})"),
            false => write!(f, "Grid({}, {})", self.full_line(), self.shape.rules()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_board_has_rules_between_its_boxes() {
        let grid: Grid = "1.....2..3.....4".parse().unwrap();
        assert_eq!(grid.board(), "1 . | . .\n. . | 2 .\n----+----\n. 3 | . .\n. . | . 4\n");
    }
}
