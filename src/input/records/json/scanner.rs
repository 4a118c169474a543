//! Stepping through a JSON document of any size, a member at a time.
//!
//! serde_json can stream only through callbacks, which cannot pause when a chunk is full. So this
//! scanner finds where values end, by brackets and quotes alone, and serde_json checks each record.

use std::io::Read;

use super::members::unescape;
use crate::base::error::{Error, Problem, Result};
use crate::input::container::Reader;
use crate::input::records::cutter::{MAX_NON_ROWS, no_rows};
use crate::input::records::{MAX_RECORD, line_ends, too_long};

/// Deeper nesting is refused, so that one bit of a `u64` can stand for each open bracket.
pub(super) const MAX_DEPTH: usize = 64;

pub(crate) struct Scanner<'a> {
    pub(super) name: String,
    reader: Reader<'a>,
    buffer: Vec<u8>,
    /// The index in the buffer of the next byte, and that byte's place in the document.
    at: usize,
    pub(crate) offset: u64,
    pub(crate) line: u64,
    is_exhausted: bool,
    /// The closing bracket of each container that has been entered.
    open: Vec<u8>,
}

/// The key of an object's member. The member of a list has none.
pub(crate) type MemberKey = Option<String>;

/// What comes next in the innermost container.
pub(crate) enum Next {
    /// A member, whose value the scanner now stands before. In an object it has a key.
    Member(MemberKey),
    Close,
    /// The end of the document, outside all containers.
    End,
}

impl<'a> Scanner<'a> {
    pub(crate) fn new(name: &str, reader: Reader<'a>, offset: u64, line: u64) -> Self {
        let (buffer, open) = (Vec::new(), Vec::new());
        Self { name: name.into(), reader, buffer, at: 0, offset, line, is_exhausted: false, open }
    }

    pub(crate) fn step(&mut self) -> Result<Next> {
        let Some(byte) = self.skip_separators()? else {
            return if self.open.is_empty() { Ok(Next::End) } else { Err(self.cut_short()) };
        };
        if byte == b']' || byte == b'}' {
            if self.open.pop() != Some(byte) {
                return Err(self.refuse(format!("broken JSON: a stray `{}`", char::from(byte))));
            }
            self.advance(1);
            return Ok(Next::Close);
        }
        if self.open.last() != Some(&b'}') {
            return Ok(Next::Member(None));
        }
        let Some(key) = self.value()?.filter(|_| byte == b'"') else {
            return Err(self.refuse("broken JSON: expected a key"));
        };
        let (length, key) = (key.len(), String::from_utf8_lossy(&unescape(key)).into());
        self.advance(length);
        match self.skip_separators()? {
            None => Err(self.cut_short()),
            Some(b']' | b'}') => Err(self.refuse("broken JSON: a key has no value")),
            Some(_) => Ok(Next::Member(Some(key))),
        }
    }

    /// The first byte of the member's value.
    pub(crate) fn first_byte(&self) -> u8 {
        self.buffer[self.at]
    }

    /// The member's value, or `None` if it is a container that is too long or is never closed.
    pub(crate) fn value(&mut self) -> Result<Option<&[u8]>> {
        loop {
            let rest = &self.buffer[self.at..];
            let within = &rest[..rest.len().min(MAX_RECORD)];
            let found =
                value_length(within, MAX_DEPTH - self.open.len()).ok_or_else(|| self.too_deep())?;
            let is_container = matches!(rest[0], b'[' | b'{');
            let length = match found {
                Some(length) => length,
                None if within.len() < MAX_RECORD && !self.is_exhausted => {
                    self.read_more()?;
                    continue;
                }
                None if is_container => return Ok(None),
                None if self.open.is_empty() && rest[0] != b'"' && rest.len() < MAX_RECORD => {
                    rest.len()
                }
                None => return Err(self.not_whole()),
            };
            return Ok(Some(&self.buffer[self.at..][..length]));
        }
    }

    /// Steps over the member's value, whatever its size.
    pub(crate) fn skip(&mut self) -> Result<()> {
        if let Some(length) = self.value()?.map(<[u8]>::len) {
            self.advance(length);
            return Ok(());
        }
        self.enter()?;
        while let Next::Member(_) = self.step()? {
            self.skip()?;
        }
        Ok(())
    }

    /// Steps into the member's value, which is a container.
    pub(crate) fn enter(&mut self) -> Result<()> {
        if self.open.len() == MAX_DEPTH {
            return Err(self.too_deep());
        }
        self.open.push(if self.first_byte() == b'[' { b']' } else { b'}' });
        self.advance(1);
        Ok(())
    }

    pub(crate) fn advance(&mut self, count: usize) {
        self.line += line_ends(&self.buffer[self.at..][..count]);
        (self.at, self.offset) = (self.at + count, self.offset + count as u64);
    }

    /// Steps over space and punctuation, and returns the byte after them.
    fn skip_separators(&mut self) -> Result<Option<u8>> {
        let is_separator = |byte: &u8| byte.is_ascii_whitespace() || matches!(byte, b',' | b':');
        loop {
            let rest = &self.buffer[self.at..];
            if let Some(length) = rest.iter().position(|byte| !is_separator(byte)) {
                self.advance(length);
                return Ok(Some(self.first_byte()));
            }
            if rest.len() > MAX_NON_ROWS {
                return Err(self.over_limit(no_rows()));
            }
            if self.is_exhausted {
                return Ok(None);
            }
            self.read_more()?;
        }
    }

    /// The read doubles for a long value, so that the value is rescanned rarely.
    fn read_more(&mut self) -> Result<()> {
        self.buffer.drain(..std::mem::take(&mut self.at));
        let wanted = self.buffer.len().max(1 << 16);
        self.buffer.reserve(wanted);
        let read = self.reader.by_ref().take(wanted as u64).read_to_end(&mut self.buffer);
        self.is_exhausted = read.map_err(|error| Error::io(&self.name, error))? < wanted;
        Ok(())
    }

    /// The error for a [`value`](Self::value) that is cut off or is too long.
    pub(crate) fn not_whole(&self) -> Error {
        if self.buffer.len() - self.at < MAX_RECORD {
            self.cut_short()
        } else {
            self.over_limit(too_long())
        }
    }

    fn cut_short(&self) -> Error {
        self.refuse("the JSON document is truncated: it ends before its brackets are closed")
    }

    fn too_deep(&self) -> Error {
        self.over_limit(format!("the JSON is nested deeper than the limit of {MAX_DEPTH} levels"))
    }

    pub(crate) fn refuse(&self, cause: impl ToString) -> Error {
        Problem::Damaged.at(&self.name, Some(self.line), cause)
    }

    fn over_limit(&self, cause: String) -> Error {
        Problem::OverLimit.at(&self.name, Some(self.line), cause)
    }
}

/// The length of the value that `text` starts with, if it ends within `text`. The outer `None` is
/// for one that is nested deeper than `max_depth`.
fn value_length(text: &[u8], max_depth: usize) -> Option<Option<usize>> {
    if !matches!(text[0], b'"' | b'[' | b'{') {
        let is_comment = matches!(text[0], b'#' | b'/');
        let ends = |byte: &u8| b"\n\r".contains(byte) || (!is_comment && b",]}".contains(byte));
        return Some(text.iter().position(ends).map(|end| text[..end].trim_ascii_end().len()));
    }
    let is_after_comma = |at: usize| text[..at].trim_ascii_end().ends_with(b",");
    // Bit 0 says whether the innermost bracket is a brace, bit 1 the one around it, and so on.
    let (mut depth, mut braces, mut at) = (0, 0_u64, 0);
    while let Some(&byte) = text.get(at) {
        match byte {
            b'"' => match string_length(&text[at..]) {
                Some(length) => at += length - 1,
                None => break,
            },
            // Neither can follow a comma inside an object, so a closing brace has been lost.
            b'{' | b']' if depth == 1 && braces == 1 && is_after_comma(at) => {
                return Some(Some(text[..at].trim_ascii_end().len() - 1));
            }
            b'{' if braces & 1 == 1 && is_after_comma(at) => {}
            b']' if braces & 3 == 1 && is_after_comma(at) => {
                (depth, braces) = (depth - 2, braces >> 2)
            }
            b'[' | b'{' if depth == max_depth => return None,
            b'[' | b'{' => (depth, braces) = (depth + 1, braces << 1 | u64::from(byte == b'{')),
            b']' | b'}' => (depth, braces) = (depth - 1, braces >> 1),
            _ => {}
        }
        at += 1;
        if depth == 0 {
            return Some(Some(at));
        }
    }
    Some(None)
}

/// A string never spans lines, so one that is not closed ends with its line.
fn string_length(text: &[u8]) -> Option<usize> {
    let mut at = 1;
    loop {
        at += memchr::memchr3(b'"', b'\\', b'\n', text.get(at..)?)?;
        match text[at] {
            b'"' => return Some(at + 1),
            b'\\' => at += 2,
            _ => return Some(text[..at].trim_ascii_end().len()),
        }
    }
}
