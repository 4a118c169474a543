//! The digits that are in use in each group of cells, with bit `d` for digit `d`.

use crate::grid::Shape;

pub(crate) struct Masks {
    all: u32,
    /// For each row, column and box. It is sized so that an index modulo 32 needs no bounds check.
    classic: [[u32; 32]; 3],
    /// Under further rules, this is used instead. It has a mask for each group.
    pub(super) by_group: Vec<u32>,
}

impl Masks {
    pub(super) fn new(shape: Shape, groups: usize) -> Self {
        Self { all: (2 << shape.side()) - 2, classic: [[0; 32]; 3], by_group: vec![0; groups] }
    }
}

/// The groups that one cell is in.
pub(crate) trait Units: Copy {
    /// The digits that all of them can still take.
    fn free_digits(self, masks: &Masks) -> u32;

    fn toggle(self, masks: &mut Masks, digit: u8);
}

/// A row, a column and a box.
impl Units for [usize; 3] {
    #[inline]
    fn free_digits(self, masks: &Masks) -> u32 {
        let ([row, column, in_box], [rows, columns, boxes]) = (self, &masks.classic);
        masks.all & !(rows[row % 32] | columns[column % 32] | boxes[in_box % 32])
    }

    #[inline]
    fn toggle(self, masks: &mut Masks, digit: u8) {
        for (used, unit) in masks.classic.iter_mut().zip(self) {
            used[unit % 32] ^= 1 << digit;
        }
    }
}
