//! Many grids in one allocation.

use super::{Grid, GridMut, GridRef, Shape};

/// Grids of one shape, back to back.
#[derive(Clone, Debug)]
pub(crate) struct GridList {
    shape: Shape,
    /// The bytes of each grid.
    stride: usize,
    cells: Vec<u8>,
}

impl GridList {
    pub(crate) fn with_capacity(shape: Shape, grids: usize) -> Self {
        let stride = shape.stored_bytes();
        Self { shape, stride, cells: Vec::with_capacity(grids * stride) }
    }

    pub(crate) fn shape(&self) -> Shape {
        self.shape
    }

    pub(crate) fn len(&self) -> usize {
        self.cells.len() / self.stride
    }

    #[inline]
    pub(crate) fn get(&self, index: usize) -> GridRef<'_> {
        Grid { shape: self.shape, cells: &self.cells[index * self.stride..][..self.stride] }
    }

    #[inline]
    pub(crate) fn cells_of(&self, index: usize) -> &[u8] {
        &self.cells[index * self.stride..][..self.shape.cells()]
    }

    #[inline]
    pub(crate) fn get_mut(&mut self, index: usize) -> GridMut<'_> {
        Grid { shape: self.shape, cells: &mut self.cells[index * self.stride..][..self.stride] }
    }

    /// The cells of each grid, if they are 9x9.
    #[inline]
    pub(crate) fn nines(&self) -> &[[u8; 81]] {
        self.cells.as_chunks().0
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = GridRef<'_>> {
        self.cells.chunks_exact(self.stride).map(|cells| Grid { shape: self.shape, cells })
    }

    pub(crate) fn iter_mut(&mut self) -> impl Iterator<Item = GridMut<'_>> {
        let shape = self.shape;
        self.cells.chunks_exact_mut(self.stride).map(move |cells| Grid { shape, cells })
    }

    #[inline]
    pub(crate) fn push(&mut self, grid: GridRef<'_>) {
        assert_eq!(grid.shape, self.shape);
        match <&[u8; 81]>::try_from(grid.cells) {
            // A known length is copied inline, without a call.
            Ok(cells) => self.cells.extend_from_slice(cells),
            Err(_) => self.cells.extend_from_slice(grid.cells),
        }
    }

    /// Adds the grid that `fill` writes, unless it fails. It keeps every value within the side.
    #[inline]
    pub(crate) fn try_push<T, E>(
        &mut self,
        fill: impl FnOnce(&mut [u8]) -> Result<T, E>,
    ) -> Result<T, E> {
        let start = self.cells.len();
        match self.shape {
            Shape::NINE => self.cells.extend_from_slice(&[0; 81]),
            _ => self.cells.resize(start + self.stride, 0),
        }
        fill(&mut self.cells[start..][..self.shape.cells()])
            .inspect_err(|_| self.cells.truncate(start))
    }

    /// Likewise for a list of 9x9 grids, which keeps the grid even if `fill` fails.
    #[inline]
    pub(crate) fn try_push_nine<T>(
        &mut self,
        fill: impl FnOnce(&mut [u8; 81]) -> Option<T>,
    ) -> Option<T> {
        self.cells.extend_from_slice(&[0; 81]);
        fill(self.cells.last_chunk_mut()?)
    }

    /// Adds a grid whose values are all within the side.
    #[inline]
    pub(crate) fn push_cells(&mut self, cells: &[u8]) {
        self.push(Grid { shape: self.shape, cells });
    }

    pub(crate) fn truncate(&mut self, grids: usize) {
        self.cells.truncate(grids * self.stride);
    }

    /// A copy of the grids at those places.
    pub(crate) fn pick(&self, indices: &[usize]) -> Self {
        let mut picked = Self::with_capacity(self.shape, indices.len());
        indices.iter().for_each(|&index| picked.push(self.get(index)));
        picked
    }

    /// A copy of some of the grids.
    pub(crate) fn slice(&self, range: std::ops::Range<usize>) -> Self {
        let cells = self.cells[range.start * self.stride..range.end * self.stride].to_vec();
        Self { cells, ..*self }
    }
}
