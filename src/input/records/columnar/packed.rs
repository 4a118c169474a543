//! Packing the rows of NumPy and Parquet files into records. Each field is a tag, a length and that
//! many bytes. A row with nothing but good grids is stored *bare*: as its cells, with no tags.

use std::io;

use super::columns::{Columns, Datum, WantedColumns};
use crate::grid::damage::is_absent;
use crate::grid::{MAX_CELLS, Notation, ParseError, Shape, respell};
use crate::input::records::{GridField, RowFields};

/// A row that is copied may hold an image.
const MAX_ROW: usize = 64 << 20;

/// The form of a layout whose records are packed in this way.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Packed {
    pub(crate) wanted: WantedColumns,
    /// Whether each record carries its row as text.
    pub(crate) has_text: bool,
    pub(crate) description: String,
}

/// The high four bits of a tag are the field's role, and the low four say how it is written.
const PUZZLE: u8 = 0x80;
const SOLUTION: u8 = 0x90;
const OTHER_NAME: u8 = 0xA0;
const OTHER: u8 = 0xB0;
const WHOLE_ROW: u8 = 0xC0;
const TEXT: u8 = 0;
const CELLS: u8 = 1;
const FAULT: u8 = 2;

fn put(out: &mut Vec<u8>, tag: u8, bytes: &[u8]) {
    out.push(tag);
    out.extend((bytes.len() as u32).to_le_bytes());
    out.extend_from_slice(bytes);
}

fn unpack(mut record: &[u8]) -> impl Iterator<Item = (u8, &[u8])> {
    std::iter::from_fn(move || {
        let (&[tag, a, b, c, d], rest) = record.split_first_chunk()?;
        let bytes;
        (bytes, record) = rest.split_at_checked(u32::from_le_bytes([a, b, c, d]) as usize)?;
        Some((tag, bytes))
    })
}

impl Packed {
    #[inline]
    pub(crate) fn is_bare(record: &[u8]) -> bool {
        record.first().is_some_and(|&first| first < PUZZLE)
    }

    pub(crate) fn cut(record: &[u8]) -> RowFields<'_> {
        if Self::is_bare(record) {
            return RowFields::of(GridField::Cells(record));
        }
        let (mut cut, mut name) = (RowFields::of(GridField::Text(b"".into())), &[][..]);
        for (tag, bytes) in unpack(record) {
            let field = match tag & 0xF {
                CELLS => GridField::Cells(bytes),
                FAULT => GridField::Fault(bytes),
                _ => GridField::Text(bytes.into()),
            };
            match tag & 0xF0 {
                PUZZLE => cut.puzzle = field,
                SOLUTION => cut.solution = Some(field),
                OTHER_NAME => name = bytes,
                OTHER => cut.others.push((String::from_utf8_lossy(name).into(), bytes.into())),
                _ => {}
            }
        }
        cut
    }

    pub(crate) fn text_of(record: &[u8]) -> &[u8] {
        unpack(record).find(|field| field.0 == WHOLE_ROW).map_or(&[], |field| field.1)
    }
}

/// A value as text, which is how detection and the search for unread grids need it.
pub(crate) fn as_text(value: Datum<'_>) -> Vec<u8> {
    match value {
        Datum::Null => Vec::new(),
        Datum::Text(text) => respell(text).trim_ascii().into(),
        Datum::Numbers(numbers) => {
            let mut text = Vec::with_capacity(2 * numbers.len());
            for &number in numbers {
                match number as u8 {
                    digit @ ..10 if f32::from(digit) == number || number.is_nan() => {
                        text.push(b'0' + digit)
                    }
                    _ => text.extend(number.to_string().bytes()),
                }
                text.push(b',');
            }
            text.pop();
            text
        }
    }
}

/// Gathers the values of a row into a record.
pub(crate) struct Packer<'a> {
    shape: Shape,
    /// What to add to a number to make it a digit: 1 if the alphabet counts from 0.
    first_digit: f32,
    wanted: &'a WantedColumns,
    grids: [Gathered; 2],
}

/// The values of one grid's columns that have been seen so far in this row.
#[derive(Default)]
struct Gathered {
    columns: usize,
    numbers: Vec<f32>,
    texts: Vec<u8>,
    has_text: bool,
    has_value: bool,
}

impl<'a> Packer<'a> {
    pub(crate) fn new(
        Notation { shape, alphabet }: Notation<'_>,
        wanted: &'a WantedColumns,
    ) -> Self {
        let first_digit = f32::from(alphabet.value(b'0').unwrap_or(0));
        Self { shape, first_digit, wanted, grids: Default::default() }
    }

    /// Appends the next row, or returns `false` at the end.
    pub(crate) fn pack(
        &mut self,
        columns: &mut dyn Columns,
        out: &mut Vec<u8>,
    ) -> io::Result<bool> {
        let (Self { wanted, grids: [puzzle, solution], .. }, start) = (&mut *self, out.len());
        let has_row = columns.next_row(&mut |name, value| {
            if wanted.puzzle.get(puzzle.columns).is_some_and(|next| next == name) {
                puzzle.add(value);
            } else if wanted.solution.get(solution.columns).is_some_and(|next| next == name) {
                solution.add(value);
            } else if matches!(value, Datum::Text([_, _, _, _, _, ..]) | Datum::Numbers([_, _, ..]))
            {
                put(out, OTHER_NAME, name.as_bytes());
                put(out, OTHER, &as_text(value));
            }
        })?;
        if has_row {
            self.put_grid(0, out);
            self.put_grid(1, out);
            if let Some(text) = columns.text()? {
                put(out, WHOLE_ROW, text.as_bytes());
            }
        }
        if out.len() - start > MAX_ROW {
            return Err(io::Error::other("a row is longer than the limit of 64 MiB"));
        }
        Ok(has_row)
    }

    fn put_grid(&mut self, index: usize, out: &mut Vec<u8>) {
        let (grid, role) = (&self.grids[index], [PUZZLE, SOLUTION][index]);
        if grid.has_text {
            put(out, role | TEXT, &grid.texts);
        } else if grid.has_value || (role == PUZZLE && grid.columns > 1) {
            let mut cells = [0; MAX_CELLS];
            match self.read(&grid.numbers, &mut cells[..self.shape.cells()]) {
                Ok(()) => put(out, role | CELLS, &cells[..self.shape.cells()]),
                Err(error) => put(out, role | FAULT, error.to_string().as_bytes()),
            }
        }
        let grid = &mut self.grids[index];
        (grid.columns, grid.has_text, grid.has_value) = (0, false, false);
        grid.numbers.clear();
        grid.texts.clear();
    }

    fn read(&self, numbers: &[f32], cells: &mut [u8]) -> Result<(), ParseError> {
        if numbers.len() != cells.len() {
            return Err(ParseError::CellCount { found: numbers.len(), expected: cells.len() });
        }
        for (cell, (&number, value)) in numbers.iter().zip(cells).enumerate() {
            *value = (number + self.first_digit) as u8;
            let is_digit = f32::from(*value) == number + self.first_digit
                && usize::from(*value) <= self.shape.side();
            if !is_digit && number != -1.0 && !number.is_nan() {
                let (text, shape) = (number.to_string(), self.shape);
                return Err(ParseError::Symbol { text, cell, shape });
            }
        }
        Ok(())
    }
}

impl Gathered {
    fn add(&mut self, value: Datum<'_>) {
        if self.columns > 0 {
            self.texts.push(b',');
        }
        self.columns += 1;
        match value {
            Datum::Numbers(numbers) => {
                self.numbers.extend_from_slice(numbers);
                self.has_value = true;
            }
            Datum::Text(text) if !is_absent(text.trim_ascii()) => {
                // Raw cell values such as 9 and 10 are also whitespace codes, so they are not
                // trimmed.
                let is_binary = text.iter().all(u8::is_ascii_control);
                self.texts.extend_from_slice(if is_binary { text } else { text.trim_ascii() });
                self.has_text = true;
            }
            Datum::Text(_) | Datum::Null => self.numbers.push(f32::NAN),
        }
    }
}
