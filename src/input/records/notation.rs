//! What every form of layout needs to know about the grids in its records.

use std::ops::Range;

use super::damage;
use crate::grid::{Alphabet, Shape, read_cells};

/// How a dataset's grids are written.
#[derive(Clone, Copy)]
pub(crate) struct Notation<'a> {
    pub(crate) shape: Shape,
    pub(crate) alphabet: &'a Alphabet,
}

/// Where a record's grids lie within it.
pub(crate) struct Located {
    pub(crate) puzzle: Range<usize>,
    /// Empty if the record supplies none.
    pub(crate) solution: Range<usize>,
}

impl Notation<'_> {
    /// Reads the text of one grid, or says what is wrong with it.
    pub(crate) fn read(
        self,
        text: &[u8],
        separator: Option<u8>,
        cells: &mut [u8],
    ) -> Result<(), String> {
        read_cells(text, separator, (self.shape, self.alphabet), cells)
            .map_err(|error| damage::explain(text, &error))
    }
}
