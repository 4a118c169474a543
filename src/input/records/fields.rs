//! Splitting a delimited record into fields. A field that opens with a quote is left to `csv-core`,
//! the parser of the `csv` crate, which unlike its reader can start anywhere and on any thread.

use std::borrow::Cow;
use std::cell::RefCell;
use std::ops::Range;

use csv_core::{ReadFieldResult, Reader, ReaderBuilder};

/// The fields of a record. A space as `delimiter` means runs of blank space.
#[inline]
pub(crate) fn fields(record: &[u8], delimiter: Option<u8>) -> Fields<'_> {
    Fields { record, delimiter, start: 0, open_quote: None }
}

pub(crate) struct Fields<'a> {
    record: &'a [u8],
    delimiter: Option<u8>,
    start: usize,
    /// Where the last field starts, if it opened a quote and never closed it.
    pub(super) open_quote: Option<usize>,
}

impl<'a> Iterator for Fields<'a> {
    /// Where the field is written, and what it holds, without space around it.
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

impl<'a> Fields<'a> {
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
    /// Whether it ends at its closing quote, as RFC 4180 demands. The parser forgives what follows.
    pub(super) is_valid: bool,
}

/// Parses the quoted field that `text` starts with. `None` means that its quote stays open.
pub(super) fn quoted(text: &[u8], delimiter: Option<u8>) -> Option<Quoted<'_>> {
    thread_local! {
        // A parser takes far longer to build than a field to parse.
        static PARSER: RefCell<(u8, Reader, Vec<u8>)> = RefCell::new((b',', Reader::new(), Vec::new()));
    }
    let delimiter = delimiter.unwrap_or(0);
    // The parser takes a byte at a time, and a field with no quote inside leaves it nothing to do.
    let closing = 1 + memchr::memchr(b'"', &text[1..])?;
    if text.get(closing + 1).is_none_or(|&next| next == delimiter) {
        let value = text[1..closing].trim_ascii().into();
        return Some(Quoted { length: closing + 1, value, is_valid: true });
    }
    PARSER.with_borrow_mut(|(built_for, parser, value)| {
        if *built_for != delimiter {
            (*built_for, *parser) = (delimiter, ReaderBuilder::new().delimiter(delimiter).build());
        }
        parser.reset();
        value.resize(value.len().max(text.len() + 1), 0);
        let (result, read, written) = parser.read_field(text, value);
        let length = match result {
            ReadFieldResult::Field { .. } => read - 1,
            // The text ends here, and a delimiter shows whether the field does.
            _ => match parser.read_field(&[delimiter], &mut value[written..]).0 {
                ReadFieldResult::Field { .. } => read,
                _ => return None,
            },
        };
        let (written_as, value) = (&text[..length], &value[..written]);
        let inner_quotes = memchr::memchr_iter(b'"', value).count();
        let is_valid = length == value.len() + inner_quotes + 2
            && written_as.trim_ascii_end().ends_with(b"\"");
        let value = match written_as {
            [_, inside @ .., b'"'] if inside == value => inside.trim_ascii().into(),
            _ => value.trim_ascii().to_vec().into(),
        };
        Some(Quoted { length, value, is_valid })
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
