//! Which cells must differ, in the forms that the textbook solvers ask it in.

use super::used::{Masks, Units};
use crate::base::bits::ones;
use crate::grid::{CellGroup, MAX_CELLS, Membership, Rules, Shape};
use crate::solver::cage_bounds;

pub(crate) trait Geometry: Copy {
    type Units: Units;

    fn shape(self) -> Shape;

    /// The groups that a cell is in.
    fn units(self, cell: usize) -> Self::Units;

    /// Masks in which no digit is in use yet.
    fn masks(self) -> Masks;

    /// Scans the groups of an empty cell, and returns whether they can take `digit`.
    fn allows(self, cells: &[u8; MAX_CELLS], cell: usize, digit: u8) -> bool;

    /// Scans a full board, and returns whether it keeps every rule.
    fn is_solved_by(self, cells: &[u8]) -> bool;
}

/// Rows, columns and boxes, and nothing else.
pub(crate) trait Classic: Copy {
    fn size(self) -> Shape;

    /// The row, the column and the box of a cell.
    fn row_column_box(self, cell: usize) -> [usize; 3];
}

impl<C: Classic> Geometry for C {
    type Units = [usize; 3];

    fn shape(self) -> Shape {
        self.size()
    }

    fn units(self, cell: usize) -> [usize; 3] {
        self.row_column_box(cell)
    }

    fn masks(self) -> Masks {
        Masks::new(self.size(), 0)
    }

    // As a call of its own, this makes the scanning solvers half as slow again.
    #[inline(always)]
    fn allows(self, cells: &[u8; MAX_CELLS], cell: usize, digit: u8) -> bool {
        let (shape, [row, column, _]) = (self.size(), self.units(cell));
        let side = shape.side();
        let (top, left) = (row - row % shape.box_rows(), column - column % shape.box_columns());
        let holds = |row: usize, column: usize| cells[row * side + column] == digit;
        !(0..side).any(|column| holds(row, column))
            && !(0..side).any(|row| holds(row, column))
            && !(0..shape.box_rows())
                .any(|down| (0..shape.box_columns()).any(|across| holds(top + down, left + across)))
    }

    fn is_solved_by(self, cells: &[u8]) -> bool {
        let mut seen = [[0_u32; 32]; 3];
        cells.iter().enumerate().all(|(cell, &digit)| {
            seen.iter_mut().zip(self.units(cell)).all(|(units, unit)| {
                let before = units[unit];
                units[unit] |= 1 << digit;
                units[unit] != before
            })
        })
    }
}

/// Classic 9x9, known at compile time.
#[derive(Clone, Copy)]
pub(super) struct Nine;

impl Classic for Nine {
    #[inline]
    fn size(self) -> Shape {
        Shape::NINE
    }

    #[inline]
    fn row_column_box(self, cell: usize) -> [usize; 3] {
        // A table is quicker than dividing.
        static UNITS: [[u8; 3]; 81] = {
            let (mut units, mut cell) = ([[0; 3]; 81], 0);
            while cell < units.len() {
                let [row, column, in_box] = Shape::NINE.units(cell);
                units[cell] = [row as u8, column as u8, in_box as u8];
                cell += 1;
            }
            units
        };
        UNITS[cell].map(usize::from)
    }
}

/// Any other size, with the units of its rules copied into a table that is quick to look up.
pub(super) struct AnySize {
    shape: Shape,
    units: [[u8; 3]; MAX_CELLS],
}

impl AnySize {
    pub(super) fn new(rules: &Rules) -> Self {
        let (shape, mut units) = (rules.shape, [[0; 3]; MAX_CELLS]);
        for (cell, own) in units[..shape.cells()].iter_mut().enumerate() {
            *own = rules.classic_memberships(cell).map(|unit| (unit.group % shape.side()) as u8);
        }
        Self { shape, units }
    }
}

impl Classic for &AnySize {
    #[inline]
    fn size(self) -> Shape {
        self.shape
    }

    #[inline]
    fn row_column_box(self, cell: usize) -> [usize; 3] {
        self.units[cell].map(usize::from)
    }
}

/// A puzzle under further rules, in which a cell may be in any number of groups.
#[derive(Clone, Copy)]
pub(super) struct Variant<'a> {
    pub(super) rules: &'a Rules,
    /// For each cell, the digits that the puzzle lets it hold.
    pub(super) pencilmarks: &'a [u32],
}

impl<'a> Variant<'a> {
    fn groups_of(self, cell: usize) -> impl Iterator<Item = (usize, &'a CellGroup)> {
        let with_cells = |own: &Membership| (own.group, &self.rules.groups[own.group]);
        self.rules.memberships[cell].iter().map(with_cells)
    }
}

impl Geometry for Variant<'_> {
    type Units = (Self, usize);

    fn shape(self) -> Shape {
        self.rules.shape
    }

    fn units(self, cell: usize) -> Self::Units {
        (self, cell)
    }

    fn masks(self) -> Masks {
        Masks::new(self.shape(), self.rules.groups.len())
    }

    fn allows(self, cells: &[u8; MAX_CELLS], cell: usize, digit: u8) -> bool {
        let has_room = |group: &CellGroup| {
            let placed = || cage_bounds::placed_in(&group.cells, cells);
            group.sum.is_none() || cage_bounds::allows(group, self.shape().side(), placed(), digit)
        };
        self.pencilmarks[cell] >> digit & 1 == 1
            && self.groups_of(cell).all(|(_, group)| {
                group.cells.iter().all(|&other| cells[other] != digit) && has_room(group)
            })
    }

    fn is_solved_by(self, cells: &[u8]) -> bool {
        let differs = |group: &CellGroup| {
            cage_bounds::placed_in(&group.cells, cells).count_ones() as usize == group.cells.len()
        };
        self.rules.groups.iter().all(differs)
            && cells.iter().zip(self.pencilmarks).all(|(digit, allowed)| allowed >> digit & 1 == 1)
            && !cage_bounds::has_wrong_sum(&self.rules.groups, cells)
    }
}

impl Units for (Variant<'_>, usize) {
    fn free_digits(self, masks: &Masks) -> u32 {
        let (variant, cell) = self;
        variant.groups_of(cell).fold(variant.pencilmarks[cell], |free, (index, group)| {
            let placed = masks.by_group[index] & !1;
            let fits = |&digit: &usize| {
                cage_bounds::allows(group, variant.shape().side(), placed, digit as u8)
            };
            match group.sum {
                None => free & !placed,
                Some(_) => ones(free & !placed).filter(fits).map(|digit| 1 << digit).sum(),
            }
        })
    }

    fn toggle(self, masks: &mut Masks, digit: u8) {
        self.0.groups_of(self.1).for_each(|(index, _)| masks.by_group[index] ^= 1 << digit);
    }
}
