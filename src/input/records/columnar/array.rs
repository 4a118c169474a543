//! One NumPy array, read some rows at a time.

use std::io::{self, Read};

use npyz::TypeChar;

use super::columns::{Datum, SAMPLE_ROWS, narrow};
use super::header::ArrayHeader;
use crate::input::container::{Bytes, Reader, damaged};
use crate::sys::file_view::FileView;

pub(super) struct Array<'a> {
    header: ArrayHeader,
    data: Data<'a>,
    pub(super) rows: u64,
    /// The elements in a row.
    pub(super) width: usize,
    /// Rows are read in batches. This is the index of the batch's first row, and then its number of
    /// rows.
    first: u64,
    count: usize,
    raw: Vec<u8>,
    /// The batch converted to numbers, which is done only when some row needs it.
    pub(super) numbers: Vec<f32>,
    /// Its data, if that is in a regular file and stored row by row, so that workers can share it
    /// out.
    file: Option<FileView>,
    /// What is subtracted from every number: 1 if the file writes a blank as 1, or else 0.
    shift: u8,
}

enum Data<'a> {
    ByRows(Reader<'a>),
    /// In Fortran's order, one cell of all rows is stored together, as a *plane*. This lists each
    /// cell's.
    ByPlanes(FileView, Vec<u64>),
}

impl<'a> Array<'a> {
    /// `row` is the shape of one row, which is the header's without the axis that counts rows.
    pub(super) fn open(header: ArrayHeader, bytes: Bytes<'a>, row: &[u64]) -> io::Result<Self> {
        let width: u64 = row.iter().product();
        let file =
            bytes.view()?.filter(|_| !header.is_fortran).map(|view| view.after(header.length));
        let data = if header.is_fortran {
            let (is_file, view) = (bytes.size()?.is_some(), bytes.into_view()?);
            let start = if is_file { header.length } else { 0 };
            Data::ByPlanes(view.after(start), (0..width).map(|cell| plane_of(cell, row)).collect())
        } else {
            Data::ByRows(bytes.reader)
        };
        let rows = header.shape.iter().product::<u64>() / width;
        let (raw, numbers, width) = (Vec::new(), Vec::new(), width as usize);
        let mut array =
            Self { header, data, rows, width, first: 0, count: 0, raw, numbers, file, shift: 0 };
        array.load(0)?;
        array.decode();
        Ok(array)
    }

    pub(super) fn can_split(&self) -> bool {
        self.file.is_some()
    }

    /// An array of some of its rows, for another worker to read.
    pub(super) fn part(&self, first: u64, rows: u64) -> Option<Array<'static>> {
        let row_size = (self.width * self.header.size) as u64;
        // The last part is not limited, so that it notices any data after the array.
        let size = if first + rows == self.rows { u64::MAX } else { rows * row_size };
        let data = Data::ByRows(Box::new(self.file.as_ref()?.at(first * row_size).take(size)));
        let (header, raw, numbers) = (self.header.clone(), Vec::new(), Vec::new());
        Some(Array { header, data, rows, first: 0, count: 0, raw, numbers, file: None, ..*self })
    }

    /// Appends the batch that starts at `row` as cells. Returns its number of rows, or `None`
    /// unless all its values are whole numbers up to `side`.
    pub(super) fn append_cells(
        &mut self,
        row: u64,
        side: u8,
        cells: &mut Vec<u8>,
    ) -> io::Result<Option<usize>> {
        self.load(row)?;
        let whole =
            |number: f64| if f64::from(number as u8) == number { number as u8 } else { u8::MAX };
        let start = cells.len();
        // A negative number is too large when it is taken as unsigned.
        let is_integer = matches!(self.header.kind, TypeChar::Int | TypeChar::Uint);
        match self.header.size {
            _ if row != self.first || !self.header.is_numbers() => return Ok(None),
            1 => self.shrink(cells, u8::from_le_bytes),
            2 if is_integer => self.shrink(cells, |raw| u16::from_le_bytes(raw).min(255) as u8),
            4 if is_integer => self.shrink(cells, |raw| u32::from_le_bytes(raw).min(255) as u8),
            8 if is_integer => self.shrink(cells, |raw| u64::from_le_bytes(raw).min(255) as u8),
            4 => self.shrink(cells, |raw| whole(f32::from_le_bytes(raw).into())),
            8 => self.shrink(cells, |raw| whole(f64::from_le_bytes(raw))),
            _ => return Ok(None),
        }
        let most = cells[start..].iter().fold(0, |most, &cell| cell.max(most));
        Ok((most <= side).then_some(self.count))
    }

    fn shrink<const N: usize>(&self, cells: &mut Vec<u8>, value: impl Fn([u8; N]) -> u8) {
        let (elements, shift) = (self.raw.as_chunks().0.iter(), self.shift);
        cells.extend(elements.map(|&bytes| value(bytes).wrapping_sub(shift)));
    }

    /// Joins all its rows into one, for an array that is a single grid.
    pub(super) fn join_rows(&mut self) {
        (self.width, self.rows, self.count) = (self.width * self.count, 1, 1);
    }

    /// From now on, 1 is a blank and 2 is the first digit.
    pub(super) fn shift(&mut self) {
        self.shift = 1;
        self.numbers.iter_mut().for_each(|number| *number -= 1.0);
    }

    /// Passes one of a row's equal `parts` to `take`. Rows must be asked for in order.
    pub(super) fn with_value(
        &mut self,
        row: u64,
        (part, parts): (usize, usize),
        take: impl FnOnce(Datum<'_>),
    ) -> io::Result<()> {
        self.load(row)?;
        let length = self.width / parts;
        let start = (row - self.first) as usize * self.width + part * length;
        if self.header.is_numbers() {
            if self.numbers.is_empty() {
                self.decode();
            }
            take(Datum::Numbers(&self.numbers[start..start + length]));
            return Ok(());
        }
        let bytes = &self.raw[start * self.header.size..][..self.header.size];
        let text: Vec<u8> = if self.header.kind == TypeChar::ByteStr {
            bytes.into()
        } else {
            let symbol =
                |unit: &[u8; 4]| char::from_u32(u32::from_le_bytes(*unit)).unwrap_or('\u{fffd}');
            bytes.as_chunks().0.iter().map(symbol).collect::<String>().into()
        };
        let padding = text.iter().rev().take_while(|&&byte| byte == 0).count();
        take(Datum::Text(&text[..text.len() - padding]));
        Ok(())
    }

    /// Reads the batch of rows that starts at `first`, unless that row is in the present batch.
    fn load(&mut self, first: u64) -> io::Result<()> {
        if first < self.first + self.count as u64 {
            return Ok(());
        }
        let (size, count) =
            (self.header.size, (self.rows - first).min(SAMPLE_ROWS as u64) as usize);
        let cause = || format!("it ends before the {} rows that its header claims", self.rows);
        let ends_early = |error: io::Error| match error.kind() {
            io::ErrorKind::UnexpectedEof => damaged("NumPy", cause()),
            _ => error,
        };
        self.raw.resize(count * self.width * size, 0);
        match &mut self.data {
            Data::ByRows(reader) => {
                reader.read_exact(&mut self.raw).map_err(ends_early)?;
                if first + count as u64 == self.rows && reader.read(&mut [0])? > 0 {
                    return Err(more_data());
                }
            }
            Data::ByPlanes(view, planes) => {
                if view.size() > (self.rows * self.width as u64).saturating_mul(size as u64) {
                    return Err(more_data());
                }
                let mut part = vec![0; count * size];
                for (cell, plane) in planes.iter().enumerate() {
                    let start = (plane * self.rows + first).saturating_mul(size as u64);
                    view.at(start).read_exact(&mut part).map_err(ends_early)?;
                    for (row, element) in part.chunks_exact(size).enumerate() {
                        self.raw[(row * self.width + cell) * size..][..size]
                            .copy_from_slice(element);
                    }
                }
            }
        }
        (self.first, self.count) = (first, count);
        self.numbers.clear();
        if self.header.is_big_endian {
            let unit = if self.header.kind == TypeChar::UnicodeStr { 4 } else { size };
            self.raw.chunks_exact_mut(unit).for_each(<[u8]>::reverse);
        }
        Ok(())
    }

    fn decode(&mut self) {
        let ArrayHeader { kind, size, .. } = self.header;
        match (kind, size) {
            (TypeChar::Uint, 1) => self.convert(|bytes| u8::from_le_bytes(bytes).into()),
            (TypeChar::Uint, 2) => self.convert(|bytes| u16::from_le_bytes(bytes).into()),
            (TypeChar::Uint, 4) => self.convert(|bytes| u32::from_le_bytes(bytes) as f32),
            (TypeChar::Uint, _) => self.convert(|bytes| u64::from_le_bytes(bytes) as f32),
            (TypeChar::Int, 1) => self.convert(|bytes| i8::from_le_bytes(bytes).into()),
            (TypeChar::Int, 2) => self.convert(|bytes| i16::from_le_bytes(bytes).into()),
            (TypeChar::Int, 4) => self.convert(|bytes| i32::from_le_bytes(bytes) as f32),
            (TypeChar::Int, _) => self.convert(|bytes| i64::from_le_bytes(bytes) as f32),
            (TypeChar::Float, 2) => self.convert(|bytes| half::f16::from_le_bytes(bytes).into()),
            (TypeChar::Float, 4) => self.convert(f32::from_le_bytes),
            (TypeChar::Float, _) => self.convert(|bytes| narrow(f64::from_le_bytes(bytes))),
            _ => {}
        }
    }

    fn convert<const N: usize>(&mut self, number: impl Fn([u8; N]) -> f32) {
        let elements = self.raw.as_chunks().0.iter();
        self.numbers.extend(elements.map(|&bytes| number(bytes) - f32::from(self.shift)));
    }
}

fn more_data() -> io::Error {
    io::Error::other("more data follows the array; give each array a file of its own")
}

/// The index in Fortran's order of an element that has that index in C's.
fn plane_of(mut cell: u64, shape: &[u64]) -> u64 {
    let mut plane = 0;
    for length in shape.iter().rev() {
        (plane, cell) = (plane * length + cell % length, cell / length);
    }
    plane
}
