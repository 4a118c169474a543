//! The symmetries of Sudoku: changes that turn a puzzle into the same puzzle.

use std::array::from_fn;
use std::fmt;

use super::{Grid, GridMut, GridRef, MAX_SIDE, Shape};
use crate::base::random::Random;

/// An order of rows, columns or digits. Entries past the shape's side are unused.
pub(super) type Order = [u8; MAX_SIDE + 1];

pub(super) const IN_ORDER: Order = {
    let (mut order, mut index) = ([0; MAX_SIDE + 1], 0);
    while index <= MAX_SIDE {
        order[index] = index as u8;
        index += 1;
    }
    order
};

/// Transposes or not, then reorders rows and columns, then relabels digits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Transform {
    pub(super) shape: Shape,
    pub(super) transpose: bool,
    /// Row `i` of the result is row `rows[i]` of the (transposed) source.
    pub(super) rows: Order,
    pub(super) columns: Order,
    /// Digit `d` becomes `digits[d]`, and a blank stays a blank.
    pub(super) digits: Order,
}

impl Transform {
    /// Draws uniformly from the shape's symmetries.
    pub(crate) fn random(shape: Shape, random: &mut Random) -> Self {
        assert!(shape.is_classic(), "shuffling keeps only the classic rules");
        let mut lines = |group_size: usize| {
            let mut groups = IN_ORDER;
            random.shuffle(&mut groups[..shape.side() / group_size]);
            let mut order = IN_ORDER;
            for (lines, group) in order[..shape.side()].chunks_mut(group_size).zip(groups) {
                lines.copy_from_slice(&IN_ORDER[usize::from(group) * group_size..][..group_size]);
                random.shuffle(lines);
            }
            order
        };
        let (rows, columns) = (lines(shape.box_rows()), lines(shape.box_columns()));
        let mut digits = IN_ORDER;
        random.shuffle(&mut digits[1..=shape.side()]);
        let transpose = shape.box_rows() == shape.box_columns() && random.below(2) == 1;
        Self { shape, transpose, rows, columns, digits }
    }

    pub(crate) fn apply(&self, source: GridRef<'_>) -> Grid {
        let mut image = Grid::empty(self.shape);
        self.apply_into(source, image.view_mut());
        image
    }

    pub(crate) fn apply_into(&self, source: GridRef<'_>, image: GridMut<'_>) {
        let side = self.shape.side();
        let (row_step, column_step) = if self.transpose { (1, side) } else { (side, 1) };
        for (cells, row) in image.cells.chunks_exact_mut(side).zip(self.rows) {
            for (cell, column) in cells.iter_mut().zip(self.columns) {
                let from = usize::from(row) * row_step + usize::from(column) * column_step;
                *cell = self.digits[usize::from(source.cells[from])];
            }
        }
    }

    pub(crate) fn inverse(&self) -> Self {
        let invert = |order: Order| {
            let mut inverse = IN_ORDER;
            (0..).zip(order).for_each(|(index, entry)| inverse[usize::from(entry)] = index);
            inverse
        };
        let (rows, columns) = self.lines_after(self.transpose);
        Self { rows: invert(rows), columns: invert(columns), digits: invert(self.digits), ..*self }
    }

    /// This transform followed by `next`.
    pub(crate) fn then(&self, next: &Self) -> Self {
        let chain = |outer: Order, inner: Order| from_fn(|i| outer[usize::from(inner[i])]);
        let (rows, columns) = self.lines_after(next.transpose);
        Self {
            shape: self.shape,
            transpose: self.transpose != next.transpose,
            rows: chain(rows, next.rows),
            columns: chain(columns, next.columns),
            digits: chain(next.digits, self.digits),
        }
    }

    /// The orders of rows and of columns, which a transposition exchanges.
    fn lines_after(&self, transpose: bool) -> (Order, Order) {
        if transpose { (self.columns, self.rows) } else { (self.rows, self.columns) }
    }
}

/// Writes steps that a person can follow: `transpose; rows 213456789; columns ...; digits ...`.
impl fmt::Display for Transform {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let side = self.shape.side();
        let list = |order: &[u8], offset: u8| -> String {
            order[..side].iter().map(|entry| (entry + offset).to_string()).collect()
        };
        let transpose = if self.transpose { "transpose; " } else { "" };
        let (rows, columns) = (list(&self.rows, 1), list(&self.columns, 1));
        write!(
            f,
            "{transpose}rows {rows}; columns {columns}; digits {}",
            list(&self.digits[1..], 0)
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn transforms_keep_the_rules_and_form_a_group() {
        let mut random = Random::new(7, 0);
        for shape in Shape::USUAL_SIDES.map(|side| Shape::with_side(side).unwrap()) {
            let grid = Grid::shifted_rows(shape);
            for _ in 0..20 {
                let [a, b] = from_fn(|_| Transform::random(shape, &mut random));
                let image = a.apply(grid.view());
                assert_eq!(image.check_solves(&Grid::empty(shape)), Ok(()));
                assert_eq!(a.inverse().apply(image.view()), grid);
                assert_eq!(a.then(&b).apply(grid.view()), b.apply(image.view()));
            }
        }
    }
}
