//! Writing a whole Parquet row as a line of JSON, so that it can be copied to a text file.

use parquet::record::{Field, Row};
use serde_json::Value;

/// The seconds from 1970 to the end of 9999. The crate panics on a date that it cannot spell.
const MAX_SECONDS: u64 = 253_402_300_799;

/// Keeps the columns in their order.
pub(super) fn to_json(row: &Row) -> String {
    let member =
        |(name, field): (&String, &Field)| format!("{}:{}", Value::from(&**name), spell(field));
    format!("{{{}}}", row.get_column_iter().map(member).collect::<Vec<_>>().join(","))
}

fn spell(field: &Field) -> String {
    let is_far = |seconds: i64| seconds.unsigned_abs() > MAX_SECONDS;
    match *field {
        Field::Group(ref row) => to_json(row),
        Field::ListInternal(ref list) => {
            format!("[{}]", list.elements().iter().map(spell).collect::<Vec<_>>().join(","))
        }
        // Older writers store text as plain bytes. Bytes that are not text are written as Base64.
        Field::Bytes(ref bytes) => {
            bytes.as_utf8().map_or_else(|_| field.to_json_value(), Value::from).to_string()
        }
        Field::Date(days) if is_far(i64::from(days) * 86_400) => days.to_string(),
        Field::TimestampMillis(time) if is_far(time / 1_000) => time.to_string(),
        Field::TimestampMicros(time) if is_far(time / 1_000_000) => time.to_string(),
        // JSON has no word for infinity, but readers take a number this large for it.
        Field::Double(number) if number.is_infinite() => format!("{}e999", number.signum()),
        Field::Float(number) if number.is_infinite() => format!("{}e999", number.signum()),
        _ => field.to_json_value().to_string(),
    }
}
