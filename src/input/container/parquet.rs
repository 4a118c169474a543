//! Parquet, presented as JSON Lines so that the rest of the reader applies. Row `n` is line `n`.

use std::fs::File;
use std::io::{self, Cursor, Read};
use std::panic::{AssertUnwindSafe, catch_unwind};

use parquet::file::reader::SerializedFileReader;
use parquet::record::reader::RowIter;
use parquet::record::{Field, Row};

use super::stream::{Reader, damaged};

pub(super) fn as_json_lines(file: File) -> io::Result<Reader<'static>> {
    let reader = guarded(|| SerializedFileReader::new(file))?;
    let rows = RowIter::from_file_into(Box::new(reader));
    Ok(Box::new(JsonLines { rows, line: Cursor::default() }))
}

/// The `parquet` crate panics on some damaged files and on column types that it cannot convert.
fn guarded<T>(step: impl FnOnce() -> parquet::errors::Result<T>) -> io::Result<T> {
    match catch_unwind(AssertUnwindSafe(step)) {
        Ok(result) => result.map_err(|error| damaged("Parquet", error)),
        Err(_) => Err(damaged("Parquet", "it cannot be decoded")),
    }
}

struct JsonLines {
    rows: RowIter<'static>,
    line: Cursor<Vec<u8>>,
}

impl Read for JsonLines {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.line.position() == self.line.get_ref().len() as u64 {
            let line = guarded(|| Ok(self.rows.next().transpose()?.map(|row| to_line(&row))))?;
            self.line = Cursor::new(line.unwrap_or_default().into_bytes());
        }
        self.line.read(buffer)
    }
}

/// Keeps the columns in their order, and treats bytes as text as older writers intend.
fn to_line(row: &Row) -> String {
    let members = row.get_column_iter().map(|(name, field)| {
        let value = match field {
            Field::Bytes(bytes) => String::from_utf8_lossy(bytes.data()).into(),
            _ => field.to_json_value(),
        };
        format!("{}:{value}", serde_json::Value::from(name.as_str()))
    });
    format!("{{{}}}\n", members.collect::<Vec<_>>().join(","))
}
