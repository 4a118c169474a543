//! A record, cut into the fields that matter.

use std::borrow::Cow;

/// What a record holds in the place of one grid.
pub(crate) enum Field<'a> {
    Text(Cow<'a, [u8]>),
    /// Several fields of one cell each, with that byte between them.
    Separated(&'a [u8], Option<u8>),
    /// A grid of several lines, in the layout's style.
    Lines(&'a [u8]),
    /// The values of the cells, all within range.
    Cells(&'a [u8]),
    /// Why a source of numbers found no grid.
    Fault(&'a [u8]),
}

pub(crate) struct Cut<'a> {
    pub(crate) puzzle: Field<'a>,
    pub(crate) solution: Option<Field<'a>>,
    /// The other columns that are long enough for a grid, each with what a flag would call it.
    pub(crate) others: Vec<(String, Cow<'a, [u8]>)>,
}

impl<'a> Cut<'a> {
    #[inline]
    pub(super) fn of(puzzle: Field<'a>) -> Self {
        Self { puzzle, solution: None, others: Vec::new() }
    }
}
