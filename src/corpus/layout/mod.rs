//! How a dataset is written. Each form knows where its records end and where their grids lie.

mod fields;
mod grids;
mod json;
mod table;

use std::fmt;
use std::ops::Range;

pub(super) use fields::{fields, unquote};
pub(super) use grids::{Grids, is_spacer};
pub(super) use json::{Framing, Json, members, unescape};
pub(super) use table::Table;

use super::damage;
use super::lines::{Cursor, Record};
use crate::grid::{Alphabet, Shape, read_cells};

#[derive(Clone, Debug)]
pub(crate) struct Layout {
    pub(crate) shape: Shape,
    pub(crate) alphabet: Alphabet,
    pub(super) form: Form,
}

#[derive(Clone, Debug)]
pub(super) enum Form {
    Table(Table),
    Grids(Grids),
    Json(Json),
}

/// Where a record's grids lie within it.
pub(super) struct Located {
    pub(super) puzzle: Range<usize>,
    /// Empty if the record supplies none.
    pub(super) solution: Range<usize>,
}

impl Layout {
    /// Steps over the next whole record. On `None` the cursor is left where a partial one starts.
    #[inline]
    pub(super) fn next_record(&self, cursor: &mut Cursor<'_>, may_quote: bool) -> Option<Record> {
        match &self.form {
            Form::Table(table) => table.next_record(self, cursor, may_quote),
            Form::Grids(grids) => grids.next_record(self, cursor),
            Form::Json(json) => json.next_record(cursor),
        }
    }

    pub(super) fn records<'a>(
        &'a self,
        cursor: &'a mut Cursor<'_>,
    ) -> impl Iterator<Item = Record> {
        let may_quote = has_quote(cursor.text);
        std::iter::from_fn(move || self.next_record(cursor, may_quote))
    }

    /// Whether every record in `text` is one line, so that it can be cut without being understood.
    pub(super) fn is_line_by_line(&self, text: &[u8]) -> bool {
        match &self.form {
            Form::Table(table) => !table.has_titles && !has_quote(text),
            Form::Grids(_) => false,
            Form::Json(json) => json.framing == Framing::Lines,
        }
    }

    /// Reads a record's puzzle into `cells`, and returns where its solution lies.
    #[inline]
    pub(super) fn read_puzzle(
        &self,
        record: &[u8],
        cells: &mut [u8],
    ) -> Result<Range<usize>, String> {
        let Located { puzzle, solution } = match &self.form {
            Form::Table(table) => table.locate(record, cells.len())?,
            Form::Json(json) => json.locate(record)?,
            Form::Grids(grids) => return grids.read(self, record, cells).map(|()| 0..0),
        };
        self.read_field(&record[puzzle], cells).map(|()| solution)
    }

    /// Reads the text of one grid, or says what is wrong with it.
    #[inline]
    pub(super) fn read_field(&self, text: &[u8], cells: &mut [u8]) -> Result<(), String> {
        if self.alphabet.read_packed(text, cells) { Ok(()) } else { self.read_slowly(text, cells) }
    }

    fn read_slowly(&self, text: &[u8], cells: &mut [u8]) -> Result<(), String> {
        let (text, separator) = match &self.form {
            Form::Table(table) if table.puzzle.len() > 1 => (text.into(), table.cell_separator()),
            Form::Json(_) => (unescape(text), None),
            _ => (unquote(text).into(), None),
        };
        read_cells(&text, separator, (self.shape, &self.alphabet), cells)
            .map_err(|error| damage::explain(&text, &error))
    }

    /// The line that names the columns, if there is one.
    pub(crate) fn header(&self) -> Option<&[u8]> {
        match &self.form {
            Form::Table(table) => table.header.as_deref(),
            _ => None,
        }
    }

    /// What must follow a record for the next to be read apart from it.
    pub(crate) fn record_end(&self) -> &'static [u8] {
        match &self.form {
            Form::Grids(grids) if !grids.has_spacers => b"\n\n",
            _ => b"\n",
        }
    }

    /// Whether rows of both layouts can share one file.
    pub(crate) fn matches(&self, other: &Self) -> bool {
        let same_form = match (&self.form, &other.form) {
            (Form::Table(a), Form::Table(b)) => a.has_columns_of(b),
            (Form::Grids(a), Form::Grids(b)) => a == b,
            (Form::Json(a), Form::Json(b)) => a == b,
            _ => false,
        };
        same_form && (self.shape, &self.alphabet) == (other.shape, &other.alphabet)
    }
}

fn has_quote(text: &[u8]) -> bool {
    memchr::memchr(b'"', text).is_some()
}

/// Describes the layout in a phrase.
impl fmt::Display for Layout {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let shape = self.shape;
        write!(f, "{shape}")?;
        if shape != Shape::NINE || self.alphabet != Alphabet::standard(shape) {
            write!(
                f,
                " in {} with {}x{} boxes",
                self.alphabet,
                shape.box_rows(),
                shape.box_columns()
            )?;
        }
        match &self.form {
            Form::Table(table) => write!(f, ", {table}"),
            Form::Grids(_) => write!(f, ", grids of {} lines", shape.side()),
            Form::Json(json) => write!(f, ", {json}"),
        }
    }
}
