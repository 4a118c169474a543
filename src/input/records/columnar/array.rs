//! One NumPy array, read some rows at a time.

use std::io::{self, Read};

use npyz::{DType, Endianness, NpyHeader, Order, TypeChar};

use super::columns::{SAMPLE_ROWS, Value, narrow};
use crate::input::container::{Bytes, Reader, damaged};
use crate::sys::file_view::FileView;

/// NumPy's own limit is 10,000 bytes.
const MAX_HEADER: usize = 1 << 14;
/// A 25x25 grid of numbers, with room for prose.
const MAX_TEXT: u64 = 1 << 14;

/// What the header says.
pub(super) struct Header {
    pub(super) shape: Vec<u64>,
    kind: TypeChar,
    /// The bytes of one element.
    size: usize,
    is_big_endian: bool,
    is_fortran: bool,
    length: u64,
}

impl Header {
    pub(super) fn read(bytes: &mut Bytes<'_>) -> io::Result<Self> {
        let mut head = vec![0; 12];
        bytes.reader.read_exact(&mut head).map_err(|error| damaged("NumPy", error))?;
        let length = match head[6..] {
            [1, _, a, b, ..] => 10 + usize::from(u16::from_le_bytes([a, b])),
            _ => 12 + u32::from_le_bytes([head[8], head[9], head[10], head[11]]) as usize,
        };
        // The parser would allocate whatever a header claims, and recurse into any nesting.
        if length > MAX_HEADER {
            return Err(io::Error::other("the array's header is longer than the limit of 16 KiB"));
        }
        head.resize(length.max(12), 0);
        bytes.reader.read_exact(&mut head[12..]).map_err(|error| damaged("NumPy", error))?;
        if head[10..].iter().filter(|byte| b"([{".contains(byte)).count() > 4 {
            return Err(unsupported("arrays of records"));
        }
        let numbers =
            head.split(|byte| !byte.is_ascii_digit()).map(|digits| str::from_utf8(digits));
        let claimed: f64 = numbers
            .filter_map(|digits| digits.ok()?.parse::<f64>().ok())
            .map(|n| n.max(1.0))
            .product();
        if claimed > 1e18 {
            return Err(damaged("NumPy", "its header claims more than any disk holds"));
        }
        let header = NpyHeader::from_reader(&head[..]).map_err(|error| damaged("NumPy", error))?;
        if header.uses_pickled_array() {
            return Err(io::Error::other(
                "the array holds pickled objects, which are never loaded; save it as integers",
            ));
        }
        let DType::Plain(element) = header.dtype() else {
            return Err(unsupported("arrays of records"));
        };
        let size = element.num_bytes().unwrap_or(usize::MAX);
        let claimed = header.len().saturating_mul(size as u64).saturating_add(length as u64);
        if let Some(actual) = bytes.size()?.filter(|&actual| actual < claimed) {
            return Err(damaged(
                "NumPy",
                format!("its header claims {claimed} bytes, and it has {actual}"),
            ));
        }
        Ok(Self {
            shape: header.shape().into(),
            kind: element.type_char(),
            size,
            is_big_endian: element.endianness() == Endianness::Big,
            is_fortran: header.order() == Order::Fortran && header.shape().len() > 1,
            length: length as u64,
        })
    }

    pub(super) fn is_text(&self) -> bool {
        matches!(self.kind, TypeChar::ByteStr | TypeChar::UnicodeStr)
            && (1..=MAX_TEXT).contains(&(self.size as u64))
    }

    pub(super) fn is_numbers(&self) -> bool {
        match self.kind {
            TypeChar::Int | TypeChar::Uint => [1, 2, 4, 8].contains(&self.size),
            TypeChar::Float => [2, 4, 8].contains(&self.size),
            _ => false,
        }
    }
}

fn unsupported(what: &str) -> io::Error {
    io::Error::other(format!("{what} are not read; save the grids as an array of integers"))
}

pub(super) struct Array<'a> {
    header: Header,
    data: Data<'a>,
    pub(super) rows: u64,
    /// The elements in a row.
    pub(super) width: usize,
    /// The rows before the batch, and those in it.
    first: u64,
    count: usize,
    raw: Vec<u8>,
    /// The batch, if it is numbers.
    pub(super) numbers: Vec<f32>,
    /// What is taken from every number.
    shift: f32,
}

enum Data<'a> {
    ByRows(Reader<'a>),
    /// In Fortran's order, each cell has a plane of its own. These are their numbers, cell by cell.
    ByPlanes(FileView, Vec<u64>),
}

impl<'a> Array<'a> {
    /// `row` is the shape of one row, which is the header's without the axis that counts rows.
    pub(super) fn open(header: Header, bytes: Bytes<'a>, row: &[u64]) -> io::Result<Self> {
        let width: u64 = row.iter().product();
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
            Self { header, data, rows, width, first: 0, count: 0, raw, numbers, shift: 0.0 };
        array.load(0)?;
        Ok(array)
    }

    /// Makes one row of all that there are.
    pub(super) fn join_rows(&mut self) {
        (self.width, self.rows, self.count) = (self.width * self.count, 1, 1);
    }

    /// From now on, 1 is a blank and 2 is the first digit.
    pub(super) fn shift(&mut self) {
        self.shift = 1.0;
        self.numbers.iter_mut().for_each(|number| *number -= 1.0);
    }

    /// A part of a row, as so many equal `parts` make it up. Rows are asked for in order.
    pub(super) fn with_value(
        &mut self,
        row: u64,
        (part, parts): (usize, usize),
        take: impl FnOnce(Value<'_>),
    ) -> io::Result<()> {
        if row >= self.first + self.count as u64 {
            self.load(row)?;
        }
        let length = self.width / parts;
        let start = (row - self.first) as usize * self.width + part * length;
        if self.header.is_numbers() {
            take(Value::Numbers(&self.numbers[start..start + length]));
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
        take(Value::Text(
            &text[..text.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1)],
        ));
        Ok(())
    }

    fn load(&mut self, first: u64) -> io::Result<()> {
        let (size, count) =
            (self.header.size, (self.rows - first).min(SAMPLE_ROWS as u64) as usize);
        let ends_early = |error: io::Error| match error.kind() {
            io::ErrorKind::UnexpectedEof => damaged(
                "NumPy",
                format!("it ends before the {} rows that its header claims", self.rows),
            ),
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
        self.decode();
        Ok(())
    }

    fn decode(&mut self) {
        let Header { kind, size, is_big_endian, .. } = self.header;
        if is_big_endian {
            let unit = if kind == TypeChar::UnicodeStr { 4 } else { size };
            self.raw.chunks_exact_mut(unit).for_each(<[u8]>::reverse);
        }
        self.numbers.clear();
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
        self.numbers.extend(elements.map(|&bytes| number(bytes) - self.shift));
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
