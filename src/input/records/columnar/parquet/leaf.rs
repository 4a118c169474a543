//! One *leaf* of a Parquet schema: a field of plain values, which is named by its path.
//!
//! A list of plain values is one field. A list of structs is a column for each place in it, as in
//! `input.2.content`.

use parquet::basic::{ConvertedType, LogicalType, Repetition, Type as Physical};
use parquet::column::reader::ColumnReader::{self, *};
use parquet::data_type::ByteArray;
use parquet::errors::Result;
use parquet::file::metadata::{ColumnChunkMetaData, ParquetMetaData, RowGroupMetaData};
use parquet::file::reader::RowGroupReader;
use parquet::schema::types::Type;

use super::copy::field_names;
use super::levels::Levels;
use super::limits::Allowance;
use super::spell::quoted;
use crate::input::records::columnar::columns::{Datum, narrow};

/// Bytes that are not marked as text, and are on average longer than this, are an image or the like.
const MAX_BINARY: i64 = 1 << 12;

pub(super) struct Leaf {
    index: usize,
    path: LeafPath,
    /// Its size in all row groups, once unpacked.
    pub(super) bytes: u64,
    is_text: bool,
    /// Whether it holds floats of 16 bits, which Parquet stores as bytes.
    is_half: bool,
    /// What a stored number is divided by: a power of ten for a decimal, and otherwise 1.
    divisor: f64,
    /// Whether each place in its list is a column.
    is_numbered: bool,
    /// Parquet's definition levels for a value that is present, and for a list member that may be
    /// null.
    levels: (i16, i16),
    reader: Option<ColumnReader>,
    batch: Decoded,
}

/// The parts of a leaf's path that come before its outermost list and after it.
#[derive(Clone, Default)]
struct LeafPath {
    before: String,
    after: Option<String>,
}

#[derive(Default)]
struct Decoded {
    levels: Levels,
    numbers: Vec<f32>,
    texts: Vec<ByteArray>,
}

/// The leaves that are text or numbers.
pub(super) fn possible_grids(metadata: &ParquetMetaData, named: &[&str]) -> Vec<Leaf> {
    let (schema, mut paths) = (metadata.file_metadata().schema_descr(), Vec::new());
    for (field, name) in
        schema.root_schema().get_fields().iter().zip(field_names(schema.root_schema()))
    {
        walk(field, LeafPath::default(), Some(&name), &mut paths);
    }
    let leaf = |(index, path): (usize, LeafPath)| {
        let column = schema.column(index);
        let is_half = column.logical_type_ref() == Some(&LogicalType::Float16);
        let is_decimal = column.converted_type() == ConvertedType::DECIMAL;
        let divisor = 10_f64.powi(if is_decimal { column.type_scale() } else { 0 });
        let is_text = match column.physical_type() {
            Physical::BYTE_ARRAY | Physical::FIXED_LEN_BYTE_ARRAY => !is_half && !is_decimal,
            Physical::BOOLEAN | Physical::INT96 => return None,
            _ => false,
        };
        let total = |size: fn(&ColumnChunkMetaData) -> i64| {
            let of_group = |group: &RowGroupMetaData| size(group.column(index));
            metadata.row_groups().iter().map(of_group).fold(0, i64::saturating_add)
        };
        let bytes = total(ColumnChunkMetaData::uncompressed_size);
        let is_image = bytes / total(ColumnChunkMetaData::num_values).max(1) > MAX_BINARY
            && column.converted_type() != ConvertedType::UTF8;
        let is_picked = |name: &&str| name.starts_with(&format!("{}.", path.before));
        let has_places = |after: &String| !after.is_empty() || named.iter().any(is_picked);
        let is_numbered = path.after.as_ref().is_some_and(has_places);
        let levels = (column.max_def_level(), column.repeated_ancestor_def_level());
        let (bytes, reader, batch) = (bytes.unsigned_abs(), None, Decoded::default());
        let is_wanted = !is_image || named.contains(&&*path.before);
        let leaf = Leaf {
            index,
            path,
            bytes,
            is_text,
            is_half,
            divisor,
            is_numbered,
            levels,
            reader,
            batch,
        };
        is_wanted.then_some(leaf)
    };
    paths.into_iter().enumerate().filter_map(leaf).collect()
}

/// Adds the path of each leaf under `field`. The levels that only make up a list have no name.
fn walk(field: &Type, mut path: LeafPath, name: Option<&str>, paths: &mut Vec<LeafPath>) {
    let info = field.get_basic_info();
    if let Some(name) = name {
        let end = path.after.as_mut().unwrap_or(&mut path.before);
        *end = [end, name].join(if end.is_empty() { "" } else { "." });
    }
    let is_repeated = info.has_repetition() && info.repetition() == Repetition::REPEATED;
    if is_repeated {
        path.after.get_or_insert_default();
    }
    if field.is_primitive() {
        return paths.push(path);
    }
    let is_list = matches!(info.converted_type(), ConvertedType::LIST | ConvertedType::MAP);
    let wraps_element = is_repeated && name.is_none() && field.get_fields().len() == 1;
    for (inner, name) in field.get_fields().iter().zip(field_names(field)) {
        walk(inner, path.clone(), (!is_list && !wraps_element).then_some(&name), paths);
    }
}

impl Leaf {
    fn name(&self, place: &str) -> String {
        let parts = [&self.path.before, place, self.path.after.as_deref().unwrap_or_default()];
        parts.join(".").trim_end_matches('.').into()
    }

    /// Whether a column with that name comes from this leaf.
    pub(super) fn gives(&self, name: &str) -> bool {
        let place = name.strip_prefix(&self.path.before).and_then(|rest| rest.split('.').nth(1));
        match place {
            Some(place) if self.is_numbered => self.name(place) == name,
            _ => self.path.before == name,
        }
    }

    pub(super) fn is_flat(&self) -> bool {
        self.path.after.is_none()
    }

    pub(super) fn may_hold_a_grid(&self) -> bool {
        self.is_text || self.path.after.is_some()
    }

    pub(super) fn open(&mut self, group: &dyn RowGroupReader, allowance: &Allowance) -> Result<()> {
        allowance.check_column(group.metadata().column(self.index), &self.path.before)?;
        group.get_column_reader(self.index).map(|reader| self.reader = Some(reader))
    }

    /// A copy of the leaf that has read nothing yet, for another worker.
    pub(super) fn fresh(&self) -> Self {
        Self { path: self.path.clone(), reader: None, batch: Decoded::default(), ..*self }
    }

    /// The rows in each of its pages in a row group, or nothing if their headers do not say.
    pub(super) fn pages(&self, group: &dyn RowGroupReader) -> Result<Vec<u64>> {
        let (mut reader, mut pages) = (group.get_column_page_reader(self.index)?, Vec::new());
        while let Some(page) = reader.peek_next_page()? {
            match page.num_rows.or(page.num_levels.filter(|_| self.path.after.is_none())) {
                _ if page.is_dict => {}
                Some(rows) => pages.push(rows as u64),
                None => return Ok(Vec::new()),
            }
            reader.skip_next_page()?;
        }
        Ok(pages)
    }

    pub(super) fn skip(&mut self, rows: usize) -> Result<()> {
        let skipped = match &mut self.reader {
            Some(Int32ColumnReader(reader)) => reader.skip_records(rows),
            Some(Int64ColumnReader(reader)) => reader.skip_records(rows),
            Some(FloatColumnReader(reader)) => reader.skip_records(rows),
            Some(DoubleColumnReader(reader)) => reader.skip_records(rows),
            Some(ByteArrayColumnReader(reader)) => reader.skip_records(rows),
            Some(FixedLenByteArrayColumnReader(reader)) => reader.skip_records(rows),
            _ => Ok(0),
        };
        skipped.map(drop)
    }

    /// The next row's text, if this is a plain column of text and that is no null.
    #[inline]
    pub(super) fn peek_text(&self) -> Option<&[u8]> {
        let index = self.batch.levels.peek(self.levels.0).filter(|_| self.is_flat())?;
        self.batch.texts.get(index).map(ByteArray::data)
    }

    /// Steps over the text that was peeked at.
    #[inline]
    pub(super) fn pass_text(&mut self) {
        self.batch.levels.take(self.levels.0);
    }

    pub(super) fn load(&mut self, rows: usize, allowance: &Allowance) -> Result<()> {
        let Some(reader) = &mut self.reader else { return Ok(()) };
        let (Decoded { levels, numbers, texts }, batch) =
            (&mut self.batch, (rows, &*self.path.before));
        let scaled = |number: f64| narrow(number / self.divisor);
        match reader {
            Int32ColumnReader(from) => *numbers = levels.read(from, batch, |n| scaled(n.into()))?,
            Int64ColumnReader(from) => *numbers = levels.read(from, batch, |n| scaled(n as f64))?,
            FloatColumnReader(from) => *numbers = levels.read(from, batch, |n| n)?,
            DoubleColumnReader(from) => *numbers = levels.read(from, batch, narrow)?,
            ByteArrayColumnReader(from) => *texts = levels.read(from, batch, Into::into)?,
            FixedLenByteArrayColumnReader(from) => *texts = levels.read(from, batch, Into::into)?,
            _ => {}
        }
        if !self.is_text && !texts.is_empty() {
            let number = |bytes: ByteArray| match *bytes.data() {
                [low, high] if self.is_half => half::f16::from_le_bytes([low, high]).to_f32(),
                ref decimal => scaled(signed(decimal)),
            };
            *numbers = texts.drain(..).map(number).collect();
        }
        allowance.check_lengths(texts.iter().map(ByteArray::len), &self.path.before)
    }

    pub(super) fn next_row(&mut self, each: &mut dyn FnMut(&str, Datum<'_>)) {
        let (present, in_list) = self.levels;
        if self.path.after.is_none() {
            let value = self.batch.levels.take(present).map(|index| self.batch.value(index));
            return each(&self.path.before, value.unwrap_or(Datum::Null));
        }
        // A repetition level of 0 starts a row, and one of 1 a place in the outermost list.
        let ends_field = if self.is_numbered { 1 } else { 0 };
        for place in 1.. {
            let mut members = Vec::new();
            let following = loop {
                let levels = &mut self.batch.levels;
                let is_member = levels.is_defined(in_list);
                members.extend(Some(levels.take(present)).filter(|_| is_member));
                if levels.repetition() <= ends_field {
                    break levels.repetition();
                }
            };
            let name = self.is_numbered.then(|| self.name(&place.to_string()));
            self.give(&members, |value| each(name.as_ref().unwrap_or(&self.path.before), value));
            if following == 0 {
                break;
            }
        }
    }

    /// Makes one value of the members of a list, which are indices into the batch or nulls.
    fn give(&self, members: &[Option<usize>], take: impl FnOnce(Datum<'_>)) {
        let Decoded { numbers, texts, .. } = &self.batch;
        match members {
            [] | [None] => take(Datum::Null),
            [Some(only)] => take(self.batch.value(*only)),
            _ if self.is_text => {
                let text = |member: &Option<usize>| {
                    quoted(String::from_utf8_lossy(member.map_or(&[], |index| texts[index].data())))
                };
                let list = format!("[{}]", members.iter().map(text).collect::<Vec<_>>().join(","));
                take(Datum::Text(list.as_bytes()));
            }
            _ => {
                let number =
                    |member: &Option<usize>| member.map_or(f32::NAN, |index| numbers[index]);
                take(Datum::Numbers(&members.iter().map(number).collect::<Vec<_>>()));
            }
        }
    }
}

/// A whole number of any length, with its highest byte first.
fn signed(bytes: &[u8]) -> f64 {
    let sign = if bytes.first().is_some_and(|&first| first >= 0x80) { -1.0 } else { 0.0 };
    bytes.iter().fold(sign, |number, &byte| number * 256.0 + f64::from(byte))
}

impl Decoded {
    fn value(&self, index: usize) -> Datum<'_> {
        match self.texts.get(index) {
            Some(text) => Datum::Text(text.data()),
            None => Datum::Numbers(&self.numbers[index..=index]),
        }
    }
}
