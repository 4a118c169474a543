//! The interface that NumPy and Parquet files share.

use std::io;

use crate::grid::Notation;

/// The rows that detection samples. A source must be able to [`start`](Columns::start) again after
/// them.
pub(crate) const SAMPLE_ROWS: usize = 1024;

#[derive(Clone, Copy)]
pub(crate) enum Datum<'a> {
    Null,
    Text(&'a [u8]),
    /// One number, or a list of them however nested. NaN stands for a null.
    Numbers(&'a [f32]),
}

/// The byte that fills an array's row if that row has no grid. Zeros would look like the empty
/// puzzle.
pub(crate) const NO_GRID: u8 = u8::MAX;

impl Datum<'_> {
    pub(super) fn or_null(self) -> Self {
        match self {
            Self::Numbers(cells @ [_, _, ..])
                if cells.iter().all(|&cell| cell == f32::from(NO_GRID)) =>
            {
                Self::Null
            }
            value => value,
        }
    }
}

/// The columns to read.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct WantedColumns {
    /// One column, or one for each cell.
    pub(crate) puzzle: Vec<String>,
    /// The same for the solution. It is empty if there are no solutions.
    pub(crate) solution: Vec<String>,
    /// Whether to read the other columns that could hold a grid, so that no grid goes unnoticed.
    pub(crate) watches_others: bool,
    /// The grids that a column which cannot be read might hold, and the option that rules it out.
    pub(crate) sought: Option<(&'static str, String)>,
    /// Whether rows are to be copied, with all their columns.
    pub(crate) copies: bool,
}

/// Where the grids of some rows lie among the cells that were appended.
#[derive(Default)]
pub(crate) struct Bare {
    pub(crate) rows: usize,
    /// From one row's puzzle to the next row's.
    pub(crate) stride: usize,
    /// From a puzzle to its solution, if there are solutions.
    pub(crate) to_solution: usize,
}

pub(crate) trait Columns: Send {
    /// Passes on the next row's values in order, each with its column's name, or returns `false`.
    fn next_row(&mut self, each: &mut dyn FnMut(&str, Datum<'_>)) -> io::Result<bool>;

    /// Goes back to the first row. From now on, columns that are not wanted may be left out.
    fn start(&mut self, wanted: &WantedColumns) -> io::Result<()>;

    /// Appends the cells of the next rows, as long as those hold well-formed grids and nothing
    /// else. This is far quicker than [`next_row`](Self::next_row), which must be called if this
    /// takes no row.
    fn next_bare(&mut self, notation: Notation<'_>, cells: &mut Vec<u8>) -> io::Result<Bare>;

    /// Whether some rows can be [split off](Self::split_off).
    fn can_split(&self) -> bool;

    /// The next rows, for another thread to read. After this, the rest must be split off too.
    fn split_off(&mut self) -> io::Result<Option<Box<dyn Columns>>>;

    /// Whether rows can be copied as text.
    fn has_text(&self) -> bool {
        false
    }

    /// The columns that are never read or copied.
    fn unread_names(&self) -> Vec<&str> {
        Vec::new()
    }

    /// The names of the columns in that text.
    fn copied_names(&self) -> Option<Vec<String>> {
        None
    }

    /// The row last read as a line of text, if it is wanted.
    fn text(&mut self) -> io::Result<Option<String>> {
        Ok(None)
    }

    fn rows(&self) -> u64;

    /// The name of the format, for the description of a layout.
    fn format(&self) -> &'static str;
}

/// Converts to `f32` without ever rounding a fraction to a whole number, which would pass as a
/// digit.
pub(super) fn narrow(number: f64) -> f32 {
    match number as f32 {
        short if short.fract() == 0.0 && f64::from(short) != number => short.next_up(),
        short => short,
    }
}
