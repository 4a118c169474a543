//! CSV, in which no text can pass for a formula.

use std::borrow::Borrow;

use csv::{ByteRecord, QuoteStyle, Writer, WriterBuilder};

use super::Value;
use super::plain::write_bare;
use crate::input::is_comment;

/// Rows of CSV, gathered in memory.
pub(crate) struct CsvRows {
    writer: Writer<Vec<u8>>,
    quoting: Quoting,
    /// The row and the field that are being written, kept to reuse their memory.
    record: ByteRecord,
    field: Vec<u8>,
}

/// Which fields the writer puts in quotes.
#[derive(Clone, Copy, PartialEq)]
enum Quoting {
    /// Looking for text to quote is most of the writer's work, so it starts only when a row has some.
    None,
    WhereNeeded,
    /// For a row that a reader would otherwise trim, or take for a comment.
    All,
}

impl CsvRows {
    /// Rows that will be appended to `bytes`.
    pub(crate) fn after(bytes: Vec<u8>) -> Self {
        let writer = WriterBuilder::new().quote_style(QuoteStyle::Never).from_writer(bytes);
        Self { writer, quoting: Quoting::None, record: ByteRecord::new(), field: Vec::new() }
    }

    pub(crate) fn with_header(names: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        let mut rows = Self::after(Vec::new());
        rows.add(names.into_iter().map(|name| Value::Copied(Vec::from(name.as_ref()).into())));
        rows
    }

    #[inline]
    pub(crate) fn add<'a>(&mut self, values: impl IntoIterator<Item = impl Borrow<Value<'a>>>) {
        self.record.clear();
        let mut is_fragile = false;
        for value in values {
            let value = value.borrow();
            self.field.clear();
            write_bare(&mut self.field, value);
            // A leading apostrophe keeps a spreadsheet from running the text.
            if matches!(value, Value::Text(_) | Value::Copied(_)) {
                if is_formula(&self.field) {
                    self.field.insert(0, b'\'');
                }
                is_fragile |= self.field.trim_ascii().len() < self.field.len()
                    || (self.record.is_empty() && is_comment(&self.field));
            }
            self.record.push_field(&self.field);
        }
        let is_special = |any, byte: &u8| any | matches!(byte, b',' | b'"' | b'\r' | b'\n');
        let has_special = || self.record.as_slice().iter().fold(false, is_special);
        let (quoting, style) = match self.quoting {
            _ if is_fragile => (Quoting::All, QuoteStyle::Always),
            Quoting::None if !has_special() => (Quoting::None, QuoteStyle::Never),
            _ => (Quoting::WhereNeeded, QuoteStyle::Necessary),
        };
        if std::mem::replace(&mut self.quoting, quoting) != quoting {
            let earlier = std::mem::replace(&mut self.writer, Writer::from_writer(Vec::new()));
            let bytes = earlier.into_inner().expect("memory takes any write");
            self.writer = WriterBuilder::new().quote_style(style).from_writer(bytes);
        }
        self.writer.write_byte_record(&self.record).expect("every row has the same columns");
    }

    pub(crate) fn into_bytes(self) -> Vec<u8> {
        self.writer.into_inner().expect("memory takes any write")
    }
}

/// Whether a spreadsheet would run it. A signed number, or a grid with dashes for blanks, is safe.
pub(super) fn is_formula(text: &[u8]) -> bool {
    let is_number = || str::from_utf8(text).is_ok_and(|text| text.trim().parse::<f64>().is_ok());
    match text.trim_ascii_start() {
        [b'=' | b'@', ..] => true,
        [b'+' | b'-', rest @ ..] => {
            !rest.iter().all(|byte| byte.is_ascii_digit() || b"-.,".contains(byte)) && !is_number()
        }
        _ => false,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_is_quoted_where_it_must_be_and_cannot_be_a_formula() {
        let mut rows = CsvRows::with_header(["plain"]);
        rows.add(["a,b", "say \"no\"", "", "=1+1", " @x", "-1.5", "a\nb"].map(Value::text));
        assert_eq!(
            rows.into_bytes(),
            b"plain\n\"a,b\",\"say \"\"no\"\"\",,'=1+1,' @x,-1.5,a\\nb\n"
        );
    }

    #[test]
    fn a_row_of_one_empty_field_is_not_an_empty_line() {
        assert_eq!(CsvRows::with_header([""]).into_bytes(), b"\"\"\n");
    }
}
