//! Splitting a delimited record into fields.
//!
//! The `csv` crate's reader is not used here. It cannot start in mid-file on another thread, it
//! copies every field, and an unclosed quote makes it swallow the rest of the file. The tests hold
//! this splitter to its answers.

use std::ops::Range;

/// The fields of a record, with their quotes. A space as `delimiter` means runs of blank space.
#[inline]
pub(crate) fn fields(record: &[u8], delimiter: Option<u8>) -> FieldSplitter<'_> {
    FieldSplitter { record, delimiter, start: 0, has_open_quote: false }
}

pub(crate) struct FieldSplitter<'a> {
    record: &'a [u8],
    delimiter: Option<u8>,
    start: usize,
    /// Whether the last field opened a quote and never closed it.
    pub(super) has_open_quote: bool,
}

impl Iterator for FieldSplitter<'_> {
    type Item = Range<usize>;

    #[inline]
    fn next(&mut self) -> Option<Range<usize>> {
        let is_spaces = self.delimiter == Some(b' ');
        let is_padding = |byte: &&u8| **byte == b' ' || (is_spaces && **byte == b'\t');
        let start =
            self.start + self.record.get(self.start..)?.iter().take_while(is_padding).count();
        if is_spaces && start == self.record.len() {
            return None;
        }
        let mut end = start;
        if self.record.get(start) == Some(&b'"') {
            let closing = closing_quote(&self.record[start + 1..]);
            self.has_open_quote = closing.is_none();
            end = closing.map_or(self.record.len(), |at| start + at + 2);
        }
        let rest = &self.record[end..];
        let found = match self.delimiter {
            Some(b' ') => memchr::memchr2(b' ', b'\t', rest),
            delimiter => delimiter.and_then(|delimiter| memchr::memchr(delimiter, rest)),
        };
        end += found.unwrap_or(rest.len());
        self.start = end + 1;
        Some(start..end)
    }
}

/// Finds the quote that ends a quoted field, in text that starts inside one.
pub(super) fn closing_quote(text: &[u8]) -> Option<usize> {
    let mut quotes = memchr::memchr_iter(b'"', text);
    loop {
        let at = quotes.next()?;
        if text.get(at + 1) != Some(&b'"') {
            return Some(at);
        }
        quotes.next();
    }
}

/// A field without the space and the quotes around it. `="..."`, which keeps a spreadsheet from
/// taking digits for a number, counts as quoting.
pub(crate) fn unquote(field: &[u8]) -> &[u8] {
    match field.trim_ascii() {
        [b'"', inside @ .., b'"'] | [b'=', b'"', inside @ .., b'"'] => inside.trim_ascii(),
        bare => bare,
    }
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
            let read = |span: Range<usize>| str::from_utf8(unquote(&record[span])).unwrap().replace("\"\"", "\"");
            let expected: Vec<&str> = values.iter().map(|value| value.trim()).collect();
            prop_assert_eq!(fields(record, Some(b',')).map(read).collect::<Vec<_>>(), expected);
        }
    }
}
