//! The geometry of a grid.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::{Rule, RuleSet};

pub(crate) const MAX_SIDE: usize = 25;
pub(crate) const MAX_CELLS: usize = MAX_SIDE * MAX_SIDE;
/// The cells of a 4x4 grid, which is the smallest.
pub(crate) const MIN_CELLS: usize = 16;
/// A grid keeps each cell's pencilmarks in 16 bits.
const MAX_PENCILMARK_SIDE: usize = 16;

/// The size of a grid, given by the rows and columns of one box, and the [`Rule`]s that it is under.
///
/// Shapes with different rules are different shapes. With `serde`, only the size is kept.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "[usize; 2]", into = "[usize; 2]")]
pub struct Shape {
    box_rows: u8,
    box_columns: u8,
    rules: RuleSet,
}

impl Shape {
    /// The usual 9x9 grid.
    pub const NINE: Self = Self { box_rows: 3, box_columns: 3, rules: RuleSet::CLASSIC };

    /// The sides that are recognised without being named.
    pub(crate) const USUAL_SIDES: [usize; 7] = [4, 6, 8, 9, 12, 16, 25];

    /// The shape with such boxes, if both sides of a box are at least 2 and the grid's side is at
    /// most 25.
    pub fn new(box_rows: usize, box_columns: usize) -> Option<Self> {
        let fits = box_rows.min(box_columns) >= 2 && box_rows.checked_mul(box_columns)? <= MAX_SIDE;
        fits.then_some(Self {
            box_rows: box_rows as u8,
            box_columns: box_columns as u8,
            ..Self::NINE
        })
    }

    /// The shape of that side whose boxes are square, or else the least wide: 2x3 for 6.
    pub fn with_side(side: usize) -> Option<Self> {
        let rows = (2..=side.min(MAX_SIDE).isqrt()).rfind(|&rows| side.is_multiple_of(rows))?;
        Self::new(rows, side / rows)
    }

    /// The usual shape that has that many cells.
    pub(crate) fn with_cells(cells: usize) -> Option<Self> {
        Self::USUAL_SIDES.into_iter().find(|side| side * side == cells).and_then(Self::with_side)
    }

    /// The same size, under those rules as well as its own.
    ///
    /// # Errors
    /// If they do not fit the size or each other.
    pub fn with_rules(self, rules: RuleSet) -> Result<Self, String> {
        let (rules, Self { box_rows, box_columns, .. }) = (self.rules.union(rules), self);
        if rules.has(Rule::Windoku) && box_rows != box_columns {
            Err(format!(
                "the rule windoku needs square boxes, as at 4x4, 9x9 and 16x16, and these are {box_rows}x{box_columns}"
            ))
        } else if rules.has(Rule::Disjoint) && rules.has(Rule::Jigsaw) {
            Err("the rule disjoint is about boxes, and a jigsaw puzzle has none".into())
        } else if rules.has(Rule::Pencilmarks) && self.side() > MAX_PENCILMARK_SIDE {
            Err(format!("pencilmarks are for grids up to 16x16, and these are {self}"))
        } else {
            Ok(Self { rules, ..self })
        }
    }

    /// The rules beyond rows, columns and boxes.
    pub const fn rules(self) -> RuleSet {
        self.rules
    }

    /// Whether there are no such rules.
    pub const fn is_classic(self) -> bool {
        self.rules.is_classic()
    }

    /// The same size under classic rules.
    pub const fn classic(self) -> Self {
        Self { rules: RuleSet::CLASSIC, ..self }
    }

    /// The same shape without regions, cages and pencilmarks.
    pub(crate) const fn with_fixed_rules(self) -> Self {
        Self { rules: self.rules.fixed(), ..self }
    }

    /// Its size and any rules, for a sentence: `9x9 under the rule diagonal`.
    pub(crate) fn phrase(self) -> String {
        match self.is_classic() {
            true => self.to_string(),
            false => format!("{self} under {}", self.rules.phrase()),
        }
    }

    /// The rows in a box.
    pub const fn box_rows(self) -> usize {
        self.box_rows as usize
    }

    /// The columns in a box.
    pub const fn box_columns(self) -> usize {
        self.box_columns as usize
    }

    /// The cells in a row, which is also the largest digit.
    pub const fn side(self) -> usize {
        self.box_rows() * self.box_columns()
    }

    /// The cells in the grid.
    pub const fn cells(self) -> usize {
        self.side() * self.side()
    }

    /// The row, the column and the box of a cell, each counted from 0 in reading order.
    pub const fn units(self, cell: usize) -> [usize; 3] {
        let (row, column) = (cell / self.side(), cell % self.side());
        [row, column, row - row % self.box_rows() + column / self.box_columns()]
    }

    /// The cell at a place in a box, both counted in reading order.
    pub(crate) const fn box_cell(self, index: usize, place: usize) -> usize {
        let row = index - index % self.box_rows() + place / self.box_columns();
        let column = index % self.box_rows() * self.box_columns() + place % self.box_columns();
        row * self.side() + column
    }

    /// Reads a box size written `2x3`.
    pub(crate) fn from_box(text: &str) -> Result<Self, String> {
        let (rows, columns) = text.split_once(['x', 'X']).ok_or("write a box as in 2x3")?;
        let numbers = rows.parse().ok().zip(columns.parse().ok());
        Self::try_from(<[usize; 2]>::from(numbers.ok_or("write a box as in 2x3")?))
    }
}

/// Reads a side, written `9` or `9x9`.
impl FromStr for Shape {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (rows, columns) = text.split_once(['x', 'X']).unwrap_or((text, text));
        let side = rows.parse().ok().filter(|_| rows == columns);
        side.and_then(Self::with_side).ok_or_else(|| "use 4, 6, 8, 9, 12, 16 or 25".into())
    }
}

/// Writes the grid's size: `9x9`.
impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{0}x{0}", self.side())
    }
}

impl TryFrom<[usize; 2]> for Shape {
    type Error = String;

    fn try_from([rows, columns]: [usize; 2]) -> Result<Self, String> {
        Self::new(rows, columns)
            .ok_or_else(|| format!("a box is at least 2x2 and has at most {MAX_SIDE} cells"))
    }
}

impl From<Shape> for [usize; 2] {
    fn from(shape: Shape) -> Self {
        [shape.box_rows(), shape.box_columns()]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn boxes_default_to_the_wide_shape() {
        let boxes =
            Shape::USUAL_SIDES.map(|side| <[usize; 2]>::from(Shape::with_side(side).unwrap()));
        assert_eq!(boxes, [[2, 2], [2, 3], [2, 4], [3, 3], [3, 4], [4, 4], [5, 5]]);
        assert_eq!([0, 1, 7, 26, 36].map(Shape::with_side), [None; 5]);
    }

    #[test]
    fn boxes_are_numbered_in_reading_order() {
        let six = Shape::with_side(6).unwrap();
        assert_eq!([0, 3, 12, 35].map(|cell| six.units(cell)[2]), [0, 1, 2, 5]);
        assert_eq!([0, 2, 3, 5].map(|place| six.box_cell(3, place)), [15, 17, 21, 23]);
    }
}
