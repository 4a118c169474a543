//! Reading a field of a file that is one grid and no more.

use std::borrow::Cow;

use super::{Grid, MAX_SIDE, Notation, Shape, damage};

impl Notation<'_> {
    /// Fills `cells` from a field, or says what is wrong with the field and how that came about.
    pub(crate) fn read(
        self,
        text: &[u8],
        separator: Option<u8>,
        cells: &mut [u8],
    ) -> Result<(), String> {
        let text = respell(text);
        self.read_cells(&text, separator, cells).map_err(|error| damage::explain(&text, &error))
    }

    pub(crate) fn grid_in_field(self, text: &[u8]) -> Option<Grid> {
        let mut grid = Grid::empty(self.shape);
        self.read_cells(text, None, grid.cells_mut()).is_ok().then_some(grid)
    }

    /// The length from which a text could hold a grid, even a damaged one.
    #[inline]
    pub(crate) fn least_text(self) -> usize {
        self.shape.cells().min(Shape::NINE.cells() * 3 / 4)
    }
}

/// Rewrites two unusual spellings as ordinary text: raw bytes that are the cells' values, and the
/// `+` that the program HoDoKu puts before a digit that the player has placed.
pub(crate) fn respell(text: &[u8]) -> Cow<'_, [u8]> {
    let is_value = |byte: &u8| usize::from(*byte) <= MAX_SIDE;
    let marks_digit = |at: usize| text.get(at + 1).is_some_and(|next| matches!(next, b'1'..=b'9'));
    let is_marked = || {
        text.contains(&b'+')
            && text.iter().enumerate().all(|(at, &byte)| match byte {
                b'+' => marks_digit(at),
                _ => byte.is_ascii_digit() || byte == b'.',
            })
    };
    if text.iter().all(is_value) && !text.trim_ascii().is_empty() {
        text.iter().map(u8::to_string).collect::<Vec<_>>().join(",").into_bytes().into()
    } else if is_marked() {
        text.iter().copied().filter(|&byte| byte != b'+').collect()
    } else {
        text.into()
    }
}
