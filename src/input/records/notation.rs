//! How a dataset's grids are written.

use std::borrow::Cow;

use super::damage;
use crate::grid::{Alphabet, MAX_SIDE, Shape, read_cells};

#[derive(Clone, Copy)]
pub(crate) struct Notation<'a> {
    pub(crate) shape: Shape,
    pub(crate) alphabet: &'a Alphabet,
}

impl Notation<'_> {
    /// Reads the text of one grid, or says what is wrong with it.
    pub(crate) fn read(
        self,
        text: &[u8],
        separator: Option<u8>,
        cells: &mut [u8],
    ) -> Result<(), String> {
        let text = respell(text);
        read_cells(&text, separator, (self.shape, self.alphabet), cells)
            .map_err(|error| damage::explain(&text, &error))
    }

    /// The shortest text in which to look for a grid that nobody has read.
    #[inline]
    pub(crate) fn least_text(self) -> usize {
        self.shape.cells().min(Shape::NINE.cells() * 3 / 4)
    }
}

/// Two spellings that only a whole field can have: one byte a cell that is the cell's value, and
/// HoDoKu's `+` before a digit that the player has placed.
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
