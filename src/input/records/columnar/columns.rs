//! What a file of columns has to supply.

use std::io;

/// A source can [`start`](Columns::start) over after as many rows as this.
pub(crate) const SAMPLE_ROWS: usize = 1024;

#[derive(Clone, Copy)]
pub(crate) enum Value<'a> {
    Null,
    Text(&'a [u8]),
    /// One number, or a list of them however nested. NaN stands for a null.
    Numbers(&'a [f32]),
}

/// The columns to read.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Wanted {
    /// One column, or one for each cell.
    pub(crate) puzzle: Vec<String>,
    /// Likewise, or none.
    pub(crate) solution: Vec<String>,
    /// Whether to read the others that could hold a grid.
    pub(crate) watches_others: bool,
    /// Whether none were found, although the user has not said that there are none.
    pub(crate) lacks_solutions: bool,
    /// Whether rows are to be copied, with all their columns.
    pub(crate) copies: bool,
}

pub(crate) trait Columns: Send {
    /// Passes on the next row's values in order, each with its column's name, or returns `false`.
    fn next_row(&mut self, each: &mut dyn FnMut(&str, Value<'_>)) -> io::Result<bool>;

    /// Goes back to the first row after the sample, and from now on may leave out what is unwanted.
    fn start(&mut self, wanted: &Wanted) -> io::Result<()>;

    /// Whether rows can be copied as text.
    fn has_text(&self) -> bool {
        false
    }

    /// The row last read as a line of text, if it is wanted.
    fn text(&mut self) -> io::Result<Option<String>> {
        Ok(None)
    }

    fn rows(&self) -> u64;
}

/// A number as [`Value::Numbers`] holds it. One that is not whole stays so.
pub(super) fn narrow(number: f64) -> f32 {
    match number as f32 {
        short if short.fract() == 0.0 && f64::from(short) != number => short.next_up(),
        short => short,
    }
}
