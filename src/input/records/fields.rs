//! Splitting a delimited record into fields.
//!
//! Workers start in the middle of a file, so the ends of fields are found here. A field that is
//! bare or merely wrapped in quotes is borrowed as it stands. The `csv` crate reads any other.

use std::borrow::Cow;
use std::cell::RefCell;
use std::io::{Cursor, SeekFrom};
use std::ops::Range;

use csv::{ByteRecord, Position, Reader, ReaderBuilder};

/// The fields of a record. A space as `delimiter` means runs of blank space.
#[inline]
pub(crate) fn fields(record: &[u8], delimiter: Option<u8>) -> FieldIter<'_> {
    FieldIter { record, delimiter, start: 0, open_quote: None }
}

pub(crate) struct FieldIter<'a> {
    record: &'a [u8],
    delimiter: Option<u8>,
    start: usize,
    /// Where the last field starts, if it opened a quote and never closed it.
    pub(super) open_quote: Option<usize>,
}

impl<'a> Iterator for FieldIter<'a> {
    /// The field's span in the record, and its value without quotes or surrounding space.
    type Item = (Range<usize>, Cow<'a, [u8]>);

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        let is_spaces = self.delimiter == Some(b' ');
        let is_padding = |byte: &&u8| **byte == b' ' || (is_spaces && **byte == b'\t');
        let start =
            self.start + self.record.get(self.start..)?.iter().take_while(is_padding).count();
        let rest = &self.record[start..];
        let (length, value) = match rest {
            [] if is_spaces => return None,
            [b'"', ..] => self.quoted_at(start),
            // `="..."` keeps a spreadsheet from taking digits for a number.
            [b'=', b'"', ..] => {
                let (length, value) = self.quoted_at(start + 1);
                (length + 1, value)
            }
            _ => {
                let end = match self.delimiter {
                    Some(b' ') => memchr::memchr2(b' ', b'\t', rest),
                    delimiter => delimiter.and_then(|delimiter| memchr::memchr(delimiter, rest)),
                };
                let field = &rest[..end.unwrap_or(rest.len())];
                (field.len(), field.trim_ascii().into())
            }
        };
        self.start = start + length + 1;
        Some((start..start + length, value))
    }
}

impl<'a> FieldIter<'a> {
    fn quoted_at(&mut self, start: usize) -> (usize, Cow<'a, [u8]>) {
        let rest = &self.record[start..];
        match quoted(rest, self.delimiter) {
            Some(field) => (field.length, field.value),
            None => {
                self.open_quote = Some(start);
                (rest.len(), rest.into())
            }
        }
    }
}

pub(super) struct Quoted<'a> {
    pub(super) length: usize,
    value: Cow<'a, [u8]>,
    /// Whether only space follows its closing quote. `csv` takes anything else as more of the field.
    pub(super) is_valid: bool,
}

/// Reads the quoted field that `text` starts with. `None` means that its quote stays open.
pub(super) fn quoted(text: &[u8], delimiter: Option<u8>) -> Option<Quoted<'_>> {
    let next_quote = |from: usize| Some(from + memchr::memchr(b'"', &text[from..])?);
    let first = next_quote(1)?;
    let mut closing = first;
    // Two quotes in a row stand for one, and do not close the field.
    while text.get(closing + 1) == Some(&b'"') {
        closing = next_quote(closing + 2)?;
    }
    let is_in_field = |byte: &&u8| Some(**byte) != delimiter && !b"\r\n".contains(byte);
    let length = closing + 1 + text[closing + 1..].iter().take_while(is_in_field).count();
    let value = match length == first + 1 {
        true => text[1..first].trim_ascii().into(),
        false => read_with_csv(&text[..length]).expect("memory can always be read").into(),
    };
    Some(Quoted { length, value, is_valid: text[closing + 1..length].trim_ascii().is_empty() })
}

fn read_with_csv(field: &[u8]) -> csv::Result<Vec<u8>> {
    thread_local! {
        // A reader takes far longer to build than a field to read, so each thread keeps one. Its
        // input is always one field, so its delimiter is a byte that cannot occur outside quotes.
        static READER: RefCell<Reader<Cursor<Vec<u8>>>> =
            ReaderBuilder::new().delimiter(b'\n').flexible(true).from_reader(Cursor::default()).into();
    }
    READER.with_borrow_mut(|reader| {
        field.clone_into(reader.get_mut().get_mut());
        reader.seek_raw(SeekFrom::Start(0), Position::new())?;
        let mut record = ByteRecord::with_capacity(field.len(), 1);
        reader.read_byte_record(&mut record)?;
        Ok(record.as_slice().trim_ascii().into())
    })
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::seeded_cases(256))]

        #[test]
        fn splits_whatever_the_csv_crate_writes(values in prop::collection::vec("[a1,;\"\n]{0,6}", 2..6)) {
            let mut writer = csv::Writer::from_writer(Vec::new());
            writer.write_record(&values).unwrap();
            let written = writer.into_inner().unwrap();
            let record = written.strip_suffix(b"\n").unwrap();
            let read: Vec<_> = fields(record, Some(b',')).map(|field| field.1).collect();
            let expected: Vec<&[u8]> = values.iter().map(|value| value.trim().as_bytes()).collect();
            prop_assert_eq!(read, expected);
        }
    }
}
