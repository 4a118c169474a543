//! How a dataset is written.

use std::fmt;
use std::ops::Range;

use super::delimited::Delimited;
use super::grids::Grids;
use super::json::{Framing, Json, unescape};
use super::lines::{Cursor, Record};
use super::notation::{Located, Notation};
use crate::grid::{Alphabet, Shape};

#[derive(Clone, Debug)]
pub(crate) struct Layout {
    pub(crate) shape: Shape,
    pub(crate) alphabet: Alphabet,
    pub(crate) form: Form,
}

#[derive(Clone, Debug)]
pub(crate) enum Form {
    Delimited(Delimited),
    Grids(Grids),
    Json(Json),
}

impl Layout {
    fn notation(&self) -> Notation<'_> {
        Notation { shape: self.shape, alphabet: &self.alphabet }
    }

    /// Steps over the next whole record. On `None` the cursor is left where a partial one starts.
    #[inline]
    pub(crate) fn next_record(&self, cursor: &mut Cursor<'_>, may_quote: bool) -> Option<Record> {
        match &self.form {
            Form::Delimited(table) => table.next_record(self.notation(), cursor, may_quote),
            Form::Grids(grids) => grids.next_record(self.notation(), cursor),
            Form::Json(json) => json.next_record(cursor),
        }
    }

    pub(crate) fn records<'a>(
        &'a self,
        cursor: &'a mut Cursor<'_>,
    ) -> impl Iterator<Item = Record> {
        let may_quote = has_quote(cursor.text);
        std::iter::from_fn(move || self.next_record(cursor, may_quote))
    }

    /// Whether every record in `text` is one line, so that it can be cut without being understood.
    pub(crate) fn is_line_by_line(&self, text: &[u8]) -> bool {
        match &self.form {
            Form::Delimited(table) => !table.has_titles && !has_quote(text),
            Form::Grids(_) => false,
            Form::Json(json) => json.framing == Framing::Lines,
        }
    }

    /// Reads a record's puzzle into `cells`, and returns where its solution lies.
    #[inline]
    pub(crate) fn read_puzzle(
        &self,
        record: &[u8],
        cells: &mut [u8],
    ) -> Result<Range<usize>, String> {
        let Located { puzzle, solution } = match &self.form {
            Form::Delimited(table) => table.locate(record, cells.len())?,
            Form::Json(json) => json.locate(record)?,
            Form::Grids(grids) => return grids.read(self.notation(), record, cells).map(|()| 0..0),
        };
        self.read_field(&record[puzzle], cells).map(|()| solution)
    }

    /// Reads the text of one grid, or says what is wrong with it.
    #[inline]
    pub(crate) fn read_field(&self, text: &[u8], cells: &mut [u8]) -> Result<(), String> {
        if self.alphabet.read_packed(text, cells) { Ok(()) } else { self.read_slowly(text, cells) }
    }

    fn read_slowly(&self, text: &[u8], cells: &mut [u8]) -> Result<(), String> {
        match &self.form {
            Form::Delimited(table) => table.read_field(self.notation(), text, cells),
            Form::Grids(_) => self.notation().read(text, None, cells),
            Form::Json(_) => self.notation().read(&unescape(text), None, cells),
        }
    }

    /// The line that names the columns, if there is one.
    pub(crate) fn header(&self) -> Option<&[u8]> {
        match &self.form {
            Form::Delimited(table) => table.header.as_deref(),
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
            (Form::Delimited(a), Form::Delimited(b)) => a.has_columns_of(b),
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
            Form::Delimited(table) => write!(f, ", {table}"),
            Form::Grids(_) => write!(f, ", grids of {} lines", shape.side()),
            Form::Json(json) => write!(f, ", {json}"),
        }
    }
}
