//! One *leaf* of a Parquet schema: a field of plain values, which is named by its path.
//!
//! A list of plain values is one field. A list of structs is a column for each place in it, as in
//! `input.2.content`.

use parquet::basic::{ConvertedType, Repetition, Type as Physical};
use parquet::column::reader::ColumnReader::{self, *};
use parquet::column::reader::ColumnReaderImpl;
use parquet::data_type::{ByteArray, DataType};
use parquet::errors::{ParquetError, Result};
use parquet::file::metadata::{ColumnChunkMetaData, ParquetMetaData, RowGroupMetaData};
use parquet::file::reader::RowGroupReader;
use parquet::schema::types::Type;

use crate::input::records::columnar::columns::{Datum, narrow};

/// Bytes that are not marked as text, and are on average longer than this, are an image or the like.
const MAX_BINARY: i64 = 1 << 12;
/// pyarrow writes empty pages when it is asked for pages smaller than a row.
const MAX_EMPTY_PAGES: usize = 1024;

pub(super) struct Leaf {
    index: usize,
    path: LeafPath,
    /// Its size in all row groups, once unpacked.
    pub(super) bytes: u64,
    is_text: bool,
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
    definitions: Vec<i16>,
    repetitions: Vec<i16>,
    numbers: Vec<f32>,
    texts: Vec<ByteArray>,
    /// The indices of the next level and of the next value.
    next: (usize, usize),
}

/// The leaves that are text or numbers.
pub(super) fn possible_grids(metadata: &ParquetMetaData, named: &[&str]) -> Vec<Leaf> {
    let (schema, mut paths) = (metadata.file_metadata().schema_descr(), Vec::new());
    for field in schema.root_schema().get_fields() {
        walk(field, LeafPath::default(), true, &mut paths);
    }
    let leaf = |(index, path): (usize, LeafPath)| {
        let column = schema.column(index);
        let is_text = match column.physical_type() {
            Physical::BYTE_ARRAY | Physical::FIXED_LEN_BYTE_ARRAY => true,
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
        let leaf = Leaf { index, path, bytes, is_text, is_numbered, levels, reader, batch };
        is_wanted.then_some(leaf)
    };
    paths.into_iter().enumerate().filter_map(leaf).collect()
}

/// Adds the path of each leaf under `field`. The levels that only make up a list have no name.
fn walk(field: &Type, mut path: LeafPath, is_named: bool, paths: &mut Vec<LeafPath>) {
    let info = field.get_basic_info();
    if is_named {
        let end = path.after.as_mut().unwrap_or(&mut path.before);
        *end = [end, field.name()].join(if end.is_empty() { "" } else { "." });
    }
    let is_repeated = info.has_repetition() && info.repetition() == Repetition::REPEATED;
    if is_repeated {
        path.after.get_or_insert_default();
    }
    if field.is_primitive() {
        return paths.push(path);
    }
    let is_list = matches!(info.converted_type(), ConvertedType::LIST | ConvertedType::MAP);
    let wraps_element = is_repeated && !is_named && field.get_fields().len() == 1;
    for inner in field.get_fields() {
        walk(inner, path.clone(), !is_list && !wraps_element, paths);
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

    pub(super) fn open(&mut self, group: &dyn RowGroupReader) -> Result<()> {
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
        let (level, value) = self.batch.next;
        let has_value =
            self.batch.definitions.get(level).is_none_or(|&level| level == self.levels.0);
        self.batch.texts.get(value).filter(|_| has_value && self.is_flat()).map(ByteArray::data)
    }

    /// Steps over the text that was peeked at.
    #[inline]
    pub(super) fn pass_text(&mut self) {
        self.batch.next = (self.batch.next.0 + 1, self.batch.next.1 + 1);
    }

    pub(super) fn load(&mut self, rows: usize) -> Result<()> {
        let batch = &mut self.batch;
        *batch = Decoded::default();
        let Some(reader) = &mut self.reader else { return Ok(()) };
        match reader {
            Int32ColumnReader(from) => batch.numbers = batch.read(from, rows, |n| n as f32)?,
            Int64ColumnReader(from) => batch.numbers = batch.read(from, rows, |n| n as f32)?,
            FloatColumnReader(from) => batch.numbers = batch.read(from, rows, |n| n)?,
            DoubleColumnReader(from) => batch.numbers = batch.read(from, rows, narrow)?,
            ByteArrayColumnReader(from) => batch.texts = batch.read(from, rows, Into::into)?,
            FixedLenByteArrayColumnReader(raw) => {
                batch.texts = batch.read(raw, rows, Into::into)?
            }
            _ => {}
        }
        Ok(())
    }

    pub(super) fn next_row(&mut self, each: &mut dyn FnMut(&str, Datum<'_>)) {
        if self.path.after.is_none() {
            let value = self.batch.take(self.levels).map(|index| self.batch.value(index));
            return each(&self.path.before, value.unwrap_or(Datum::Null));
        }
        // A repetition level of 0 starts a row, and one of 1 a place in the outermost list.
        let ends_field = if self.is_numbered { 1 } else { 0 };
        for place in 1.. {
            let mut members = Vec::new();
            let following = loop {
                let is_member = self.batch.definitions[self.batch.next.0] >= self.levels.1;
                members.extend(Some(self.batch.take(self.levels)).filter(|_| is_member));
                match self.batch.repetitions.get(self.batch.next.0) {
                    Some(&level) if level > ends_field => {}
                    level => break level.copied().unwrap_or(0),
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
                let text =
                    |member: &Option<usize>| member.map_or(&[][..], |index| texts[index].data());
                let joined = members.iter().map(text).collect::<Vec<_>>().join(&b"\",\""[..]);
                take(Datum::Text(&[b"[\"", &joined[..], b"\"]"].concat()));
            }
            _ => {
                let number =
                    |member: &Option<usize>| member.map_or(f32::NAN, |index| numbers[index]);
                take(Datum::Numbers(&members.iter().map(number).collect::<Vec<_>>()));
            }
        }
    }
}

impl Decoded {
    fn read<T: DataType, V>(
        &mut self,
        reader: &mut ColumnReaderImpl<T>,
        rows: usize,
        convert: impl Fn(T::T) -> V,
    ) -> Result<Vec<V>> {
        let (mut values, Self { definitions, repetitions, .. }) = (Vec::new(), self);
        let (mut read, mut idle) = (0, 0);
        // The reader stops at an empty page just as it does at the end.
        while read < rows {
            let levels = (Some(&mut *definitions), Some(&mut *repetitions));
            let (records, _, levels) =
                reader.read_records(rows - read, levels.0, levels.1, &mut values)?;
            (read, idle) = (read + records, if records + levels == 0 { idle + 1 } else { 0 });
            if idle > MAX_EMPTY_PAGES {
                return Err(ParquetError::General("a column has too few rows".into()));
            }
        }
        Ok(values.into_iter().map(convert).collect())
    }

    /// Steps over one level, and returns the index of its value unless it is a null.
    fn take(&mut self, (defined, _): (i16, i16)) -> Option<usize> {
        let (level, value) = self.next;
        let has_value = self.definitions.get(level).is_none_or(|&level| level == defined);
        self.next = (level + 1, value + usize::from(has_value));
        has_value.then_some(value)
    }

    fn value(&self, index: usize) -> Datum<'_> {
        match self.texts.get(index) {
            Some(text) => Datum::Text(text.data()),
            None => Datum::Numbers(&self.numbers[index..=index]),
        }
    }
}
