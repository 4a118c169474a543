//! A puzzle's own rules as text: its pencilmarks, its maps, and one line that holds them all.

use super::layers::Layer;
use super::{Alphabet, Grid, Rule, RuleSet, Shape, cell_name, labels};

/// The characters of a 9x9 puzzle that is written as pencilmarks.
const PENCILMARKS: usize = 9 * 81;

/// Whether a field is written as pencilmarks, though perhaps with some fault among them.
pub(crate) fn is_pencilmarks(text: &[u8]) -> bool {
    let is_in_place = |&(index, &byte): &(usize, &u8)| {
        usize::from(byte) == usize::from(b'1') + index % 9 || b".0".contains(&byte)
    };
    text.len() == PENCILMARKS
        && text.iter().enumerate().filter(is_in_place).count() > PENCILMARKS * 9 / 10
}

impl Grid {
    /// Reads a 9x9 puzzle that is written as 729 pencilmarks, nine for each cell. The mark for a digit
    /// is that digit if the cell may hold it, and otherwise `.` or `0`.
    ///
    /// # Errors
    /// If there is another number of marks, or a digit stands in another's place.
    pub fn parse_pencilmarks(text: &str) -> Result<Self, String> {
        Self::empty(Shape::NINE).with_marks_in(text)
    }

    fn with_marks_in(&self, text: &str) -> Result<Self, String> {
        let (shape, side) = (self.shape, self.shape.side());
        let (alphabet, expected) = (Alphabet::standard(shape), shape.cells() * side);
        let marks: Vec<char> = text.chars().filter(|c| !c.is_whitespace()).collect();
        if marks.len() != expected {
            return Err(format!("{} pencilmarks, expected {expected}", marks.len()));
        }
        let mut allowed = vec![0; shape.cells()];
        for (index, &mark) in marks.iter().enumerate() {
            let (cell, digit) = (index / side, (index % side) as u8 + 1);
            match u8::try_from(mark).ok().and_then(|mark| alphabet.value(mark)) {
                Some(0) => {}
                Some(value) if value == digit => allowed[cell] |= 1 << digit,
                _ => {
                    let cell = cell_name(shape, cell);
                    return Err(format!(
                        "the pencilmark for {digit} at {cell} is {mark:?}, and must be {digit} or a dot"
                    ));
                }
            }
        }
        self.with_pencilmarks(&allowed)
    }

    /// Reads what [`full_line`](Self::full_line) wrote for a grid of that shape.
    pub(crate) fn from_full_line(shape: Shape, line: &str) -> Option<Self> {
        let mut words = line.split(' ');
        let mut grid = match shape.rules().has(Rule::Pencilmarks) {
            true => Self::empty(shape).with_marks_in(words.next()?).ok()?,
            false => Self::parse(shape, words.next()?).ok()?,
        };
        let mut next = || Some(words.next()?.split_once('=')?.1);
        if shape.rules().has(Rule::Jigsaw) {
            grid = grid.with_regions(next()?).ok()?;
        }
        if shape.rules().has(Rule::Killer) {
            let map = Vec::from_iter(
                next()?.split(',').map(|label| if label == "0" { "." } else { label }),
            );
            grid = grid.with_cages(&map.join(" "), next()?).ok()?;
        }
        Some(grid)
    }
}

/// The names under which the maps and sums are written, with the layer that holds each.
fn own_columns(rules: RuleSet) -> impl Iterator<Item = (&'static str, Layer)> {
    let all = [
        (Rule::Jigsaw, "regions", Layer::Regions),
        (Rule::Killer, "cages", Layer::Cages),
        (Rule::Killer, "sums", Layer::Sums),
    ];
    all.into_iter().filter(move |one| rules.has(one.0)).map(|(_, name, layer)| (name, layer))
}

impl RuleSet {
    /// The names of the [columns](Grid::rule_columns) that a puzzle under these rules has.
    pub(crate) fn column_names(self) -> impl Iterator<Item = &'static str> {
        own_columns(self).map(|(name, _)| name)
    }
}

impl<Cells: AsRef<[u8]>> Grid<Cells> {
    /// The puzzle's pencilmarks as they are read, if it is under that rule.
    pub(crate) fn pencilmarks_text(&self) -> Option<String> {
        self.shape.rules().has(Rule::Pencilmarks).then(|| {
            let (digits, mut text) = (1..=self.shape.side() as u8, Vec::new());
            let marks =
                |set: u32| digits.clone().map(move |digit| digit * (set >> digit & 1) as u8);
            let marks: Vec<u8> = self.pencilmarks().flat_map(marks).collect();
            Alphabet::standard(self.shape).write(&marks, &mut text);
            String::from_utf8_lossy(&text).into_owned()
        })
    }

    /// The columns `regions`, `cages` and `sums` of a table, as far as the puzzle has them.
    pub(crate) fn rule_columns(&self) -> Vec<(&'static str, String)> {
        let text = |layer| match layer {
            Layer::Sums => joined(self.numbers_in(layer), " "),
            _ => labels::write(self.numbers_in(layer).into_iter()),
        };
        own_columns(self.shape.rules()).map(|(name, layer)| (name, text(layer))).collect()
    }

    /// The whole puzzle on one line, as an outside solver gets it: its cells or its pencilmarks, and
    /// then any `regions=`, `cages=` and `sums=`, each with numbers that are joined by commas.
    pub fn full_line(&self) -> String {
        let field = |(name, layer)| format!(" {name}={}", joined(self.numbers_in(layer), ","));
        let cells = self.pencilmarks_text().unwrap_or_else(|| self.to_string());
        cells + &String::from_iter(own_columns(self.shape.rules()).map(field))
    }

    fn numbers_in(&self, layer: Layer) -> Vec<u16> {
        match layer {
            Layer::Regions => self.regions().into_iter().map(|index| index as u16 + 1).collect(),
            Layer::Sums => self.layer(layer).take(self.cages().len()).collect(),
            _ => self.layer(layer).collect(),
        }
    }
}

fn joined(numbers: Vec<u16>, separator: &str) -> String {
    Vec::from_iter(numbers.iter().map(u16::to_string)).join(separator)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_full_line_has_every_rule_of_the_puzzle_and_reads_back() {
        let grid: Grid = "1..............4".parse().unwrap();
        let grid = grid.with_regions("xxxy zxyy zzwy zwww").unwrap();
        let grid = grid.with_cages("aa.. ..b. ..b. ....", "3 0").unwrap();
        assert_eq!(
            grid.full_line(),
            "1..............4 regions=1,1,1,2,3,1,2,2,3,3,4,2,3,4,4,4 cages=1,1,0,0,0,0,2,0,0,0,2,0,0,0,0,0 sums=3,0"
        );
        let marked =
            grid.with_pencilmarks(&[[0b00010, 0b10100], [0b11110; 2]].concat().repeat(4)).unwrap();
        assert!(marked.full_line().starts_with("1....2.412341234"));
        for grid in [grid, marked] {
            assert_eq!(Grid::from_full_line(grid.shape(), &grid.full_line()), Some(grid));
        }
    }

    #[test]
    fn a_pencilmark_in_the_wrong_place_is_named() {
        let text = "123456789".repeat(10) + "1.4......" + &"123456789".repeat(70);
        let error = Grid::parse_pencilmarks(&text).unwrap_err();
        assert_eq!(error, "the pencilmark for 3 at r2c2 is '4', and must be 3 or a dot");
    }
}
