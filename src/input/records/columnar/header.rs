//! The header of a NumPy array.

use std::io::{self, Read};

use npyz::{DType, Endianness, NpyHeader, Order, TypeChar};

use crate::input::container::{Bytes, damaged};

/// NumPy's own limit is 10,000 bytes.
const MAX_HEADER: usize = 1 << 14;
/// The longest string that is read: a 25x25 grid written as numbers, with room for some prose.
const MAX_TEXT: u64 = 1 << 14;

const PICKLE: &str = "holds pickled objects, which are never loaded; save it as integers";
const RECORDS: &str = "holds records, which are not read; save the grids as an array of integers";

/// What the header says.
#[derive(Clone)]
pub(super) struct ArrayHeader {
    pub(super) shape: Vec<u64>,
    pub(super) kind: TypeChar,
    /// The bytes of one element.
    pub(super) size: usize,
    pub(super) is_big_endian: bool,
    pub(super) is_fortran: bool,
    pub(super) length: u64,
}

/// An array of a type that is never read.
pub(super) struct Unreadable {
    /// Words that follow "the array".
    pub(super) cause: &'static str,
    /// Whether it is a single object, such as a dict of settings, and so has no rows.
    pub(super) is_single: bool,
}

impl ArrayHeader {
    pub(super) fn read(bytes: &mut Bytes<'_>) -> io::Result<Result<Self, Unreadable>> {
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
            return Ok(Err(Unreadable { cause: RECORDS, is_single: false }));
        }
        let number = |digits| Some(str::from_utf8(digits).ok()?.parse::<f64>().ok()?.max(1.0));
        if head.split(|byte| !byte.is_ascii_digit()).filter_map(number).product::<f64>() > 1e18 {
            return Err(damaged("NumPy", "its header claims more than any disk holds"));
        }
        let header = NpyHeader::from_reader(&head[..]).map_err(|error| damaged("NumPy", error))?;
        let unreadable =
            |cause| Ok(Err(Unreadable { cause, is_single: header.shape().is_empty() }));
        if header.uses_pickled_array() {
            return unreadable(PICKLE);
        }
        let DType::Plain(element) = header.dtype() else { return unreadable(RECORDS) };
        let size = element.num_bytes().unwrap_or(usize::MAX);
        let claimed = header.len().saturating_mul(size as u64).saturating_add(length as u64);
        if let Some(actual) = bytes.size()?.filter(|&actual| actual < claimed) {
            let cause = format!("its header claims {claimed} bytes, and it has {actual}");
            return Err(damaged("NumPy", cause));
        }
        Ok(Ok(Self {
            shape: header.shape().into(),
            kind: element.type_char(),
            size,
            is_big_endian: element.endianness() == Endianness::Big,
            is_fortran: header.order() == Order::Fortran && header.shape().len() > 1,
            length: length as u64,
        }))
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
