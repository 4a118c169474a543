//! JSON Lines, and JSON documents of objects, strings or nested lists.

use std::borrow::Cow;
use std::fmt;
use std::ops::Range;

use serde::de::IgnoredAny;

use super::lines::{Cursor, Record, is_comment};
use super::notation::Located;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Json {
    pub(crate) framing: Framing,
    /// The key of the puzzle, if records are objects.
    pub(crate) puzzle: Option<String>,
    pub(crate) solution: Option<String>,
    /// Whether to take a solution under one of the usual keys, if the first objects had none.
    pub(crate) expects_solutions: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Framing {
    /// A record is a line, so a broken one cannot damage the next.
    Lines,
    /// A record is a value that opens with this many `[`: 2 for rows of cells, 1 for a flat list,
    /// and 0 for an object or a string. Lists around the records are passed over.
    Values(usize),
}

impl Json {
    pub(crate) fn next_record(&self, cursor: &mut Cursor<'_>) -> Option<Record> {
        match self.framing {
            Framing::Values(depth) => next_value(cursor, depth),
            Framing::Lines => loop {
                let line = cursor.next_line()?;
                let text = cursor.text_of(&line);
                if !text.trim_ascii().is_empty() && !is_comment(text) {
                    return Some(line);
                }
            },
        }
    }

    fn is_solution(&self, key: &str, value: &[u8]) -> bool {
        match &self.solution {
            Some(known) => key == known && !matches!(value, b"null" | b"\"\"" | b"[]"),
            None => {
                self.expects_solutions && matches!(key, "solution" | "answer") && value.len() >= 16
            }
        }
    }

    pub(super) fn locate(&self, record: &[u8]) -> Result<Located, String> {
        let Some(puzzle_key) = &self.puzzle else {
            return Ok(Located { puzzle: 0..record.len(), solution: 0..0 });
        };
        let (mut puzzle, mut solution) = (None, 0..0);
        members(record, |key, value| {
            if key == puzzle_key {
                puzzle = Some(value);
            } else if self.is_solution(key, &record[value.clone()]) {
                solution = value;
            }
        })?;
        Ok(Located { puzzle: puzzle.ok_or_else(|| format!("no {puzzle_key:?} key"))?, solution })
    }
}

fn next_value(cursor: &mut Cursor<'_>, depth: usize) -> Option<Record> {
    let text = cursor.text;
    let start = loop {
        let rest = &text[cursor.offset..];
        let is_between = |byte: &u8| byte.is_ascii_whitespace() || b",]".contains(byte);
        let Some(gap) = rest.iter().position(|byte| !is_between(byte)) else {
            cursor.skip_lines();
            return None;
        };
        cursor.skip_to(cursor.offset + gap);
        // A list that opens more levels than a record has is one of those around the records.
        let mut opening = rest[gap..].iter().filter(|byte| !byte.is_ascii_whitespace());
        match opening.by_ref().take(depth + 1).position(|&byte| byte != b'[') {
            Some(_) => break cursor.offset,
            None if opening.next().is_none() && !cursor.is_last => return None,
            None => cursor.skip_to(cursor.offset + 1),
        }
    };
    let length = value_length(&text[start..]).or(cursor.is_last.then_some(text.len() - start))?;
    let record = Record::new(cursor.line, start..start + length);
    cursor.skip_to(start + length);
    Some(record)
}

/// The length of the value that `text` starts with, going by brackets and quotes alone.
fn value_length(text: &[u8]) -> Option<usize> {
    let (mut depth, mut in_string, mut escaped) = (0_usize, false, false);
    // Bit 0 says whether the innermost bracket is a brace, bit 1 the one around it, and so on.
    let mut braces = 0_u64;
    for (at, &byte) in text.iter().enumerate() {
        match byte {
            b'\n' | b'\r' if depth == 0 => return Some(at),
            _ if escaped => escaped = false,
            b'\\' if in_string => escaped = true,
            b'"' => in_string = !in_string,
            // A string never spans lines, so an unclosed one ends here.
            b'\n' => in_string = false,
            _ if in_string => {}
            // An object cannot follow a comma inside an object, so a closing brace has been lost.
            b'{' if braces & 1 == 1 && text[..at].trim_ascii_end().ends_with(b",") => {
                return Some(text[..at].trim_ascii_end().len() - 1);
            }
            b'[' | b'{' => (depth, braces) = (depth + 1, braces << 1 | u64::from(byte == b'{')),
            b']' | b'}' if depth == 1 => return Some(at + 1),
            b']' | b',' if depth == 0 => return Some(at),
            b']' | b'}' => (depth, braces) = (depth.saturating_sub(1), braces >> 1),
            _ => {}
        }
    }
    None
}

/// Passes each key of an object to `each`, with where its value lies. The keys of a list are the
/// numbers from 1.
pub(crate) fn members(record: &[u8], each: impl FnMut(&str, Range<usize>)) -> Result<(), String> {
    let mut text = record.trim_ascii_end();
    while let [rest @ .., b','] = text {
        text = rest;
    }
    Members { text, at: 0 }.visit(each).ok_or_else(|| {
        let error = serde_json::from_slice::<IgnoredAny>(text).err();
        let message = error.map_or("expected an object".into(), |error| error.to_string());
        format!("broken JSON: {}", message.split(" at line ").next().unwrap_or_default())
    })
}

/// A place among the members of one object or list. serde_json checks each value and finds its end,
/// and does not decode it, so the other columns may hold any bytes.
struct Members<'a> {
    text: &'a [u8],
    at: usize,
}

impl<'a> Members<'a> {
    /// `None` means that the text is not one whole object or list.
    fn visit(mut self, mut each: impl FnMut(&str, Range<usize>)) -> Option<()> {
        let is_object = self.take(b'{').is_some();
        let close = if is_object { b'}' } else { self.take(b'[').map(|()| b']')? };
        let mut number = 1;
        while self.take(close).is_none() {
            if number > 1 {
                self.take(b',')?;
            }
            let key = if is_object { self.key()? } else { number.to_string().into_bytes().into() };
            each(&String::from_utf8_lossy(&key), self.value()?);
            number += 1;
        }
        self.text[self.at..].trim_ascii().is_empty().then_some(())
    }

    fn skip_space(&mut self) {
        self.at = self.text.len() - self.text[self.at..].trim_ascii_start().len();
    }

    fn take(&mut self, mark: u8) -> Option<()> {
        self.skip_space();
        (self.text.get(self.at) == Some(&mark)).then(|| self.at += 1)
    }

    fn value(&mut self) -> Option<Range<usize>> {
        self.skip_space();
        let (start, rest) = (self.at, &self.text[self.at..]);
        let mut values = serde_json::Deserializer::from_slice(rest).into_iter::<IgnoredAny>();
        values.next()?.ok()?;
        self.at += values.byte_offset();
        Some(start..self.at)
    }

    fn key(&mut self) -> Option<Cow<'a, [u8]>> {
        let key = &self.text[self.value()?];
        self.take(b':').filter(|()| key.starts_with(b"\"")).map(|()| unescape(key))
    }
}

/// The content of a JSON string, or any other value as it is.
pub(crate) fn unescape(value: &[u8]) -> Cow<'_, [u8]> {
    match value {
        [b'"', inside @ .., b'"'] if !inside.contains(&b'\\') => inside.into(),
        _ => serde_json::from_slice::<String>(value)
            .map_or(value.into(), |text| text.into_bytes().into()),
    }
}

impl fmt::Display for Json {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self.framing {
            Framing::Lines => "JSON Lines",
            Framing::Values(1..) if self.puzzle.is_none() => "lists of cells",
            Framing::Values(_) => "JSON",
        })?;
        match (&self.puzzle, &self.solution) {
            (Some(puzzle), Some(solution)) => {
                write!(f, ", puzzle in {puzzle:?}, solution in {solution:?}")
            }
            (Some(puzzle), None) => write!(f, ", puzzle in {puzzle:?}, no solutions"),
            (None, _) => Ok(()),
        }
    }
}
