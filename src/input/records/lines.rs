//! Physical lines, ended by LF, CRLF or CR in any mixture.

use super::Record;

/// A position in some text. The text starts at the start of a record.
#[derive(Clone, Copy)]
pub(crate) struct TextCursor<'a> {
    pub(crate) text: &'a [u8],
    pub(crate) offset: usize,
    /// The number of the line at `offset`.
    pub(crate) line: u64,
    /// Whether the text runs to the end of the dataset. If not, more may follow a partial record.
    pub(crate) is_last: bool,
}

impl<'a> TextCursor<'a> {
    pub(crate) fn new(text: &'a [u8], line: u64, is_last: bool) -> Self {
        Self { text, offset: 0, line, is_last }
    }

    /// Steps over the next whole line, and returns it without its line end.
    #[inline]
    pub(crate) fn next_line(&mut self) -> Option<Record> {
        let rest = &self.text[self.offset..];
        let (length, ending) = match memchr::memchr2(b'\n', b'\r', rest) {
            Some(length) => match rest[length..] {
                [b'\r', b'\n', ..] => (length, 2),
                // The LF of a CRLF may be the first byte of the next read.
                [b'\r'] if !self.is_last => return None,
                _ => (length, 1),
            },
            None if self.is_last && !rest.is_empty() => (rest.len(), 0),
            None => return None,
        };
        let line = Record::new(self.line, self.offset..self.offset + length);
        self.offset += length + ending;
        self.line += 1;
        Some(line)
    }

    pub(crate) fn text_of(&self, record: &Record) -> &'a [u8] {
        &self.text[record.span.clone()]
    }

    /// The remaining whole lines.
    pub(crate) fn lines(mut self) -> impl Iterator<Item = &'a [u8]> {
        std::iter::from_fn(move || self.next_line().map(|line| self.text_of(&line)))
    }

    /// Moves forward to `offset`, which must not split a CRLF.
    pub(crate) fn skip_to(&mut self, offset: usize) {
        self.line += line_ends(&self.text[self.offset..offset]);
        self.offset = offset;
    }

    /// Steps over every whole line at once.
    pub(crate) fn skip_lines(&mut self) {
        let settled = self.text.strip_suffix(b"\r").unwrap_or(self.text);
        let end = memchr::memrchr2(b'\n', b'\r', settled).map_or(0, |at| at + 1);
        self.skip_to(if self.is_last { self.text.len() } else { end.max(self.offset) });
    }
}

pub(crate) fn line_ends(text: &[u8]) -> u64 {
    let is_alone = |&at: &usize| text.get(at + 1) != Some(&b'\n');
    let returns = memchr::memchr_iter(b'\r', text).filter(is_alone).count();
    (memchr::memchr_iter(b'\n', text).count() + returns) as u64
}

/// Whether a line is a comment, or the fence around text copied from a web page or a chat.
#[inline]
pub(crate) fn is_comment(line: &[u8]) -> bool {
    // A spreadsheet's error values stand where a field was.
    const ERRORS: [&[u8]; 7] = [b"N/A", b"VALUE!", b"REF!", b"NUM!", b"NAME?", b"DIV/0!", b"NULL!"];
    match line.trim_ascii_start() {
        [b'#', rest @ ..] => !ERRORS.iter().any(|error| rest.starts_with(error)),
        rest => matches!(rest, [b'/', b'/', ..] | [b'`', b'`', b'`', ..]),
    }
}
