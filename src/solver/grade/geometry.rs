//! Which cells see each other, worked out once for each shape.

use std::sync::OnceLock;

use crate::grid::{MAX_SIDE, Shape};

pub(super) struct Geometry {
    pub(super) shape: Shape,
    /// The cells of each row, then of each column, then of each box.
    pub(super) units: Vec<Vec<usize>>,
    /// For each cell, the others that share a unit with it.
    pub(super) peers: Vec<Vec<usize>>,
    pub(super) crossings: Vec<Crossing>,
}

/// Where a row or a column passes through a box.
pub(super) struct Crossing {
    pub(super) shared: Vec<usize>,
    pub(super) rest_of_line: Vec<usize>,
    pub(super) rest_of_box: Vec<usize>,
}

impl Geometry {
    pub(super) fn of(shape: Shape) -> &'static Self {
        const SIZES: usize = MAX_SIDE / 2 + 1;
        static KNOWN: [[OnceLock<Geometry>; SIZES]; SIZES] =
            [const { [const { OnceLock::new() }; SIZES] }; SIZES];
        KNOWN[shape.box_rows()][shape.box_columns()].get_or_init(|| Self::new(shape))
    }

    fn new(shape: Shape) -> Self {
        let (side, cells) = (shape.side(), 0..shape.cells());
        let unit = |index: usize| -> Vec<usize> {
            cells.clone().filter(|&cell| shape.units(cell)[index / side] == index % side).collect()
        };
        let units: Vec<_> = (0..3 * side).map(unit).collect();
        let peers_of = |cell| cells.clone().filter(|&other| sees(shape, cell, other)).collect();
        let (lines, boxes) = units.split_at(2 * side);
        let crossings_of = |line| boxes.iter().filter_map(move |cells| Crossing::of(line, cells));
        let crossings = lines.iter().map(Vec::as_slice).flat_map(crossings_of).collect();
        Self { shape, peers: cells.clone().map(peers_of).collect(), crossings, units }
    }

    pub(super) fn rows(&self) -> &[Vec<usize>] {
        &self.units[..self.shape.side()]
    }

    pub(super) fn columns(&self) -> &[Vec<usize>] {
        &self.units[self.shape.side()..2 * self.shape.side()]
    }
}

/// Whether two different cells share a unit.
pub(super) fn sees(shape: Shape, a: usize, b: usize) -> bool {
    a != b && shape.units(a).into_iter().zip(shape.units(b)).any(|(a, b)| a == b)
}

impl Crossing {
    fn of(line: &[usize], box_cells: &[usize]) -> Option<Self> {
        let (shared, rest_of_line): (Vec<_>, _) =
            line.iter().partition(|cell| box_cells.contains(cell));
        let rest_of_box = box_cells.iter().copied().filter(|cell| !line.contains(cell)).collect();
        (!shared.is_empty()).then_some(Self { shared, rest_of_line, rest_of_box })
    }
}
