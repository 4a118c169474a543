//! Parquet, a row group at a time. The first group decides each column's type.

use std::sync::Arc;

use parquet::basic::{Compression, LogicalType, Repetition, Type as Physical};
use parquet::data_type::{BoolType, ByteArray, ByteArrayType, DataType, DoubleType, Int64Type};
use parquet::errors::ParquetError;
use parquet::file::properties::WriterProperties;
use parquet::file::writer::{SerializedColumnWriter, SerializedFileWriter};
use parquet::schema::types::Type;

use super::Value;
use super::plain::write_bare;
use crate::base::error::{Error, Result};

/// About the memory that the values of one row group take.
const GROUP_BYTES: usize = 8 << 20;

/// Any float can be written in this many figures, with room for a `.0` at its end.
const FLOAT_FIGURES: usize = 18;

#[derive(Default)]
pub(super) struct ParquetWriter {
    /// One row after another.
    held: Vec<Value<'static>>,
    held_bytes: usize,
    file: Option<(SerializedFileWriter<Vec<u8>>, Vec<ColumnType>)>,
}

#[derive(Clone, Copy, PartialEq)]
enum ColumnType {
    Flag,
    Whole,
    Number,
    Text,
}

impl ParquetWriter {
    /// Returns the bytes of the file that are now ready.
    pub(super) fn add(&mut self, names: &[String], values: Vec<Value<'static>>) -> Result<Vec<u8>> {
        self.held_bytes +=
            values.iter().map(|value| size_of_val(value) + text(value).len()).sum::<usize>();
        self.held.extend(values);
        if self.held_bytes < GROUP_BYTES {
            return Ok(Vec::new());
        }
        Ok(std::mem::take(self.write_group(names).map_err(failed)?.inner_mut()))
    }

    pub(super) fn finish(mut self, names: &[String]) -> Result<Vec<u8>> {
        self.write_group(names).map_err(failed)?;
        self.file.map_or(Ok(Vec::new()), |(file, _)| file.into_inner().map_err(failed))
    }

    fn write_group(
        &mut self,
        names: &[String],
    ) -> Result<&mut SerializedFileWriter<Vec<u8>>, ParquetError> {
        let held = std::mem::take(&mut self.held);
        self.held_bytes = 0;
        let column = |index: usize| held.iter().skip(index).step_by(names.len());
        let (file, kinds) = match &mut self.file {
            Some(started) => started,
            none => {
                let kinds: Vec<ColumnType> =
                    (0..names.len()).map(|index| ColumnType::of_all(column(index))).collect();
                none.insert((start(names, &kinds)?, kinds))
            }
        };
        if held.is_empty() {
            return Ok(file);
        }
        let mut group = file.next_row_group()?;
        for (index, kind) in kinds.iter().enumerate() {
            let Some(mut writer) = group.next_column()? else { break };
            let values = (&*names[index], column(index));
            match kind {
                ColumnType::Flag => write::<BoolType>(&mut writer, values, flag),
                ColumnType::Whole => write::<Int64Type>(&mut writer, values, whole),
                ColumnType::Number => write::<DoubleType>(&mut writer, values, number),
                ColumnType::Text => {
                    write::<ByteArrayType>(&mut writer, values, |value| Some(spelled(value)))
                }
            }?;
            writer.close()?;
        }
        group.close()?;
        Ok(file)
    }
}

fn failed(error: ParquetError) -> Error {
    Error::request(error.to_string())
}

fn start(
    names: &[String],
    kinds: &[ColumnType],
) -> Result<SerializedFileWriter<Vec<u8>>, ParquetError> {
    let field = |(name, kind): (&String, &ColumnType)| {
        let (physical, logical) = match kind {
            ColumnType::Flag => (Physical::BOOLEAN, None),
            ColumnType::Whole => (Physical::INT64, None),
            ColumnType::Number => (Physical::DOUBLE, None),
            ColumnType::Text => (Physical::BYTE_ARRAY, Some(LogicalType::String)),
        };
        let field = Type::primitive_type_builder(name, physical).with_logical_type(logical);
        field.with_repetition(Repetition::OPTIONAL).build().map(Arc::new)
    };
    let fields = names.iter().zip(kinds).map(field).collect::<Result<_, _>>()?;
    let schema = Type::group_type_builder("schema").with_fields(fields).build()?;
    let properties = WriterProperties::builder().set_compression(Compression::SNAPPY).build();
    SerializedFileWriter::new(Vec::new(), schema.into(), properties.into())
}

fn write<'v, T: DataType>(
    writer: &mut SerializedColumnWriter<'_>,
    (name, values): (&str, impl Iterator<Item = &'v Value<'static>>),
    typed: fn(&Value<'_>) -> Option<T::T>,
) -> Result<(), ParquetError> {
    let (mut present, mut levels) = (Vec::new(), Vec::new());
    for value in values {
        levels.push(i16::from(!is_null(value)));
        if !is_null(value) {
            present.push(typed(value).ok_or_else(|| misfit(name, value))?);
        }
    }
    writer.typed::<T>().write_batch(&present, Some(&levels), None).map(drop)
}

fn misfit(name: &str, value: &Value<'_>) -> ParquetError {
    let value = String::from_utf8_lossy(spelled(value).data()).into_owned();
    ParquetError::General(format!(
        "column {name:.60} holds {value:.40}, which is of another type than its first rows; write JSON Lines or CSV instead"
    ))
}

impl ColumnType {
    fn of_all<'v>(values: impl Iterator<Item = &'v Value<'static>> + Clone) -> Self {
        let of_one = |value: &Value<'_>| match value {
            _ if flag(value).is_some() => Self::Flag,
            _ if whole(value).is_some() => Self::Whole,
            _ if number(value).is_some() => Self::Number,
            _ => Self::Text,
        };
        let wider = |a, b| match (a, b) {
            _ if a == b => a,
            (Self::Whole | Self::Number, Self::Whole | Self::Number) => Self::Number,
            _ => Self::Text,
        };
        let mut present = values.filter(|value| !is_null(value));
        match present.clone().map(of_one).reduce(wider) {
            Some(Self::Number) if present.any(|value| number(value).is_none()) => Self::Text,
            kind => kind.unwrap_or(Self::Text),
        }
    }
}

fn text<'v>(value: &'v Value<'_>) -> &'v [u8] {
    match value {
        Value::Verbatim(text) | Value::Text(text) => text.as_bytes(),
        Value::Copied(text) | Value::Json(text) => text,
        _ => &[],
    }
}

fn json<T: std::str::FromStr>(value: &Value<'_>) -> Option<T> {
    let Value::Json(text) = value else { return None };
    str::from_utf8(text).ok()?.parse().ok()
}

fn is_null(value: &Value<'_>) -> bool {
    matches!(value, Value::Absent)
}

fn flag(value: &Value<'_>) -> Option<bool> {
    if let Value::Flag(flag) = value { Some(*flag) } else { json(value) }
}

fn whole(value: &Value<'_>) -> Option<i64> {
    if let Value::Count(count) = value { (*count).try_into().ok() } else { json(value) }
}

/// A number that a float could not tell from its neighbours is none, and so stays text.
fn number(value: &Value<'_>) -> Option<f64> {
    if let Value::Number(number) = value {
        return Some(*number);
    }
    let (number, text) = (json::<f64>(value)?, text(value));
    let figures = text.iter().take_while(|byte| !b"eE".contains(byte));
    let figures = figures.filter(|byte| byte.is_ascii_digit()).skip_while(|&&digit| digit == b'0');
    let is_exact = match figures.count() {
        _ if text.iter().all(|byte| byte.is_ascii_digit() || *byte == b'-') => {
            whole(value).is_some_and(|whole| whole.unsigned_abs() <= 1 << f64::MANTISSA_DIGITS)
        }
        0 => true,
        // Infinity is written `1e999`.
        figures => {
            figures <= FLOAT_FIGURES
                && number != 0.0
                && (number.is_finite() || text.ends_with(b"1e999"))
        }
    };
    is_exact.then_some(number)
}

fn spelled(value: &Value<'_>) -> ByteArray {
    let mut bytes = String::from_utf8_lossy(text(value)).into_owned().into_bytes();
    if bytes.is_empty() {
        write_bare(&mut bytes, value);
    }
    bytes.into()
}
