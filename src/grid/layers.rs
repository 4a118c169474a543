//! Where a puzzle keeps the rules that are its own: its regions, its cages and its pencilmarks.
//!
//! They follow the cells in the grid's storage, as *layers* of one 16-bit number for each cell. So
//! whatever copies, lists or compares grids does the same with their rules. The grid's shape says
//! which layers it has, and a layer of zeros restricts nothing.

use super::{Grid, Rule, Shape};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Layer {
    /// Each cell's region, numbered from 1 in reading order. Zero stands for the cell's box.
    Regions,
    /// Each cell's cage, numbered likewise, or zero if it is in none.
    Cages,
    /// The sum of the first cage, of the second, and so on. Zero means that any sum will do.
    Sums,
    /// The digits that each cell may not hold, with bit `d - 1` for digit `d`.
    Struck,
}

impl Layer {
    const ALL: [Self; 4] = [Self::Regions, Self::Cages, Self::Sums, Self::Struck];

    fn rule(self) -> Rule {
        [Rule::Jigsaw, Rule::Killer, Rule::Killer, Rule::Pencilmarks][self as usize]
    }
}

impl Shape {
    /// The bytes that a grid takes: one for each cell, and then its layers.
    #[inline]
    pub(crate) fn stored_bytes(self) -> usize {
        if self.rules().is_per_puzzle() { self.bytes_before(None) } else { self.cells() }
    }

    fn bytes_before(self, layer: Option<Layer>) -> usize {
        let earlier = Layer::ALL.into_iter().take_while(|&other| Some(other) != layer);
        self.cells() * (1 + 2 * earlier.filter(|other| self.rules().has(other.rule())).count())
    }

    /// The bytes of a layer, which are none if grids of this shape lack it.
    fn span_of(self, layer: Layer) -> std::ops::Range<usize> {
        let start = self.bytes_before(Some(layer));
        start..start + if self.rules().has(layer.rule()) { 2 * self.cells() } else { 0 }
    }
}

impl<Cells: AsRef<[u8]>> Grid<Cells> {
    /// The cells and the layers. Two puzzles of one shape are the same if these are.
    #[inline]
    pub(crate) fn stored(&self) -> &[u8] {
        self.cells.as_ref()
    }

    /// A number for each cell. They are all zero if the grid lacks that layer.
    pub(super) fn layer(&self, layer: Layer) -> impl Iterator<Item = u16> + Clone {
        let numbers = self.stored()[self.shape.span_of(layer)].as_chunks().0.iter();
        let numbers = numbers.map(|&bytes| u16::from_le_bytes(bytes));
        numbers.chain(std::iter::repeat(0)).take(self.shape.cells())
    }

    /// The same grid under the rules of `shape`, with the layers that both have.
    pub(super) fn reshaped(&self, shape: Shape) -> Grid {
        let mut grid = Grid::empty(shape);
        grid.cells_mut().copy_from_slice(self.cells());
        Layer::ALL.into_iter().for_each(|layer| grid.set_layer(layer, self.layer(layer)));
        grid
    }
}

impl Grid {
    pub(super) fn set_layer(&mut self, layer: Layer, numbers: impl IntoIterator<Item = u16>) {
        let slots = self.cells[self.shape.span_of(layer)].as_chunks_mut().0.iter_mut();
        let numbers = numbers.into_iter().chain(std::iter::repeat(0));
        slots.zip(numbers).for_each(|(slot, number)| *slot = number.to_le_bytes());
    }

    /// The grid whose [`stored`](Self::stored) bytes those are.
    pub(crate) fn from_stored(shape: Shape, cells: Vec<u8>) -> Self {
        assert_eq!(cells.len(), shape.stored_bytes());
        Self { shape, cells }
    }
}
