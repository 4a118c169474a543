//! Writing each of Parquet's types as JSON, so that different values stay different.
//! `docs/corpora.md` lists these rules.

use std::fmt::Write;

use chrono::DateTime;
use num_bigint::BigInt;
use parquet::basic::{ConvertedType, LogicalType, TimeUnit};
use parquet::data_type::ByteArray;
use parquet::schema::types::ColumnDescriptor;
use serde_json::Value;

/// The seconds from 1970 to the end of 9999. A date further from 1970 stays a number.
const MAX_SECONDS: u128 = 253_402_300_799;

/// A value as Parquet stores it, before its column's type gives it a meaning.
pub(super) enum Physical {
    Flag(bool),
    /// The same bits, read with a sign and without.
    Whole(i64, u64),
    Float(f64),
    Bytes(ByteArray),
    /// The nanoseconds since 1970, from the old type `INT96`.
    Moment(i128),
}

pub(super) fn to_json(value: &Physical, column: &ColumnDescriptor) -> String {
    use ConvertedType::*;
    let (logical, converted) = (column.logical_type_ref(), column.converted_type());
    match (value, converted) {
        (Physical::Flag(flag), _) => flag.to_string(),
        (Physical::Float(number), _) => float(*number),
        (Physical::Moment(ns), _) => moment(*ns, 9, ""),
        (Physical::Whole(_, number), UINT_8 | UINT_16 | UINT_32 | UINT_64) => number.to_string(),
        (Physical::Whole(number, _), DECIMAL) => decimal(number, column.type_scale()),
        (Physical::Whole(days, _), DATE) => date(i128::from(*days) * 86_400)
            .map_or(days.to_string(), |date| format!("\"{}\"", date.format("%Y-%m-%d"))),
        (Physical::Whole(number, _), _) => time(*number, column),
        (Physical::Bytes(bytes), UTF8 | ENUM | JSON) => {
            quoted(String::from_utf8_lossy(bytes.data()))
        }
        (Physical::Bytes(bytes), DECIMAL) => {
            decimal(&BigInt::from_signed_bytes_be(bytes.data()), column.type_scale())
        }
        (Physical::Bytes(bytes), _) => match (logical, bytes.data().as_chunks()) {
            (_, (&[months, days, ms], [])) if converted == INTERVAL => {
                let [months, days, ms] = [months, days, ms].map(u32::from_le_bytes);
                format!("\"P{months}M{days}DT{}.{:03}S\"", ms / 1000, ms % 1000)
            }
            (Some(LogicalType::Uuid), (&[a, b, c, d], [])) => {
                let [a, b, c, d] = [a, b, c, d].map(u32::from_be_bytes);
                let [b1, b2, c1, c2] = [b >> 16, b & 0xFFFF, c >> 16, c & 0xFFFF];
                format!("\"{a:08x}-{b1:04x}-{b2:04x}-{c1:04x}-{c2:04x}{d:08x}\"")
            }
            (Some(LogicalType::Float16), ([], &[low, high])) => {
                float(half::f16::from_le_bytes([low, high]).to_f64())
            }
            _ => quoted(escaped(bytes.data())),
        },
    }
}

pub(super) fn quoted(text: impl Into<Value>) -> String {
    text.into().to_string()
}

/// JSON has no word for infinity, but readers take so large a number for it. `NaN` is Python's word.
fn float(number: f64) -> String {
    match number {
        _ if number.is_nan() => "NaN".into(),
        _ if number.is_infinite() => format!("{}e999", number.signum()),
        _ => Value::from(number).to_string(),
    }
}

/// A string, because a reader of JSON would round a number.
fn decimal(unscaled: &impl ToString, scale: i32) -> String {
    let (text, scale) = (unscaled.to_string(), scale.unsigned_abs() as usize);
    let digits = format!("{:0>1$}", text.trim_start_matches('-'), scale + 1);
    let (whole, fraction) = digits.split_at(digits.len() - scale);
    let sign = if text.starts_with('-') { "-" } else { "" };
    format!("\"{sign}{whole}{}{fraction}\"", if scale > 0 { "." } else { "" })
}

/// A time of day, a timestamp, or else a plain whole number.
fn time(number: i64, column: &ColumnDescriptor) -> String {
    let places = |unit: &TimeUnit| match unit {
        TimeUnit::MILLIS => 3,
        TimeUnit::MICROS => 6,
        TimeUnit::NANOS => 9,
    };
    let of_day = |places: u32| {
        let (seconds, fraction) = (number / 10_i64.pow(places), number % 10_i64.pow(places));
        let (hours, minutes, places) = (seconds / 3600, seconds / 60 % 60, places as usize);
        format!("\"{hours:02}:{minutes:02}:{:02}.{fraction:0places$}\"", seconds % 60)
    };
    let zone = |is_utc: bool| if is_utc { " +00:00" } else { "" };
    match (column.logical_type_ref(), column.converted_type()) {
        (Some(LogicalType::Timestamp(time)), _) => {
            moment(number.into(), places(&time.unit), zone(time.is_adjusted_to_u_t_c))
        }
        (Some(LogicalType::Time(time)), _) => of_day(places(&time.unit)),
        (_, ConvertedType::TIMESTAMP_MILLIS) => moment(number.into(), 3, zone(true)),
        (_, ConvertedType::TIMESTAMP_MICROS) => moment(number.into(), 6, zone(true)),
        (_, ConvertedType::TIME_MILLIS) => of_day(3),
        (_, ConvertedType::TIME_MICROS) => of_day(6),
        _ => number.to_string(),
    }
}

fn date(seconds: i128) -> Option<DateTime<chrono::Utc>> {
    DateTime::from_timestamp(seconds as i64, 0).filter(|_| seconds.unsigned_abs() <= MAX_SECONDS)
}

/// `ticks` count from 1970, and have so many decimal `places` of a second.
fn moment(ticks: i128, places: u32, zone: &str) -> String {
    let (second, places) = (10_i128.pow(places), places as usize);
    date(ticks.div_euclid(second)).map_or(ticks.to_string(), |date| {
        let (date, fraction) = (date.format("%Y-%m-%d %H:%M:%S"), ticks.rem_euclid(second));
        format!("\"{date}.{fraction:0places$}{zone}\"")
    })
}

/// Older writers store text as plain bytes, so UTF-8 stays as it is. Any other byte becomes `\xNN`,
/// and so does a backslash before an `x`.
fn escaped(bytes: &[u8]) -> String {
    let mut text = String::new();
    for chunk in bytes.utf8_chunks() {
        text += &chunk.valid().replace(r"\x", r"\x5cx");
        chunk.invalid().iter().for_each(|byte| _ = write!(text, r"\x{byte:02x}"));
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn decimals_keep_their_sign_and_their_places() {
        let written = [(42, 0), (72, 1), (-5, 3), (0, 2)].map(|(n, scale)| decimal(&n, scale));
        assert_eq!(written, [r#""42""#, r#""7.2""#, r#""-0.005""#, r#""0.00""#]);
    }

    #[test]
    fn bytes_and_the_text_that_spells_them_stay_different() {
        assert_eq!([&b"a\xff"[..], br"a\xff", br"\n"].map(escaped), [r"a\xff", r"a\x5cxff", r"\n"]);
    }
}
