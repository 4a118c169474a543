//! JSON Lines, and JSON documents of objects, strings or nested lists.

use std::borrow::Cow;
use std::fmt;
use std::ops::Range;

use serde::de::{Deserializer, MapAccess, SeqAccess, Visitor};
use serde_json::value::RawValue;

use super::Located;
use crate::corpus::lines::{Cursor, Record, is_comment};

#[derive(Clone, Debug, PartialEq)]
pub(in crate::corpus) struct Json {
    pub(in crate::corpus) framing: Framing,
    /// The key of the puzzle, if records are objects.
    pub(in crate::corpus) puzzle: Option<String>,
    pub(in crate::corpus) solution: Option<String>,
    /// Whether to take a solution under one of the usual keys, if the first objects had none.
    pub(in crate::corpus) expects_solutions: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::corpus) enum Framing {
    /// A record is a line, so a broken one cannot damage the next.
    Lines,
    /// A record is a value that opens with this many `[`: 2 for rows of cells, 1 for a flat list,
    /// and 0 for an object or a string. Lists around the records are passed over.
    Values(usize),
}

impl Json {
    pub(in crate::corpus) fn next_record(&self, cursor: &mut Cursor<'_>) -> Option<Record> {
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
pub(in crate::corpus) fn members(
    object: &[u8],
    each: impl FnMut(&str, Range<usize>),
) -> Result<(), String> {
    struct Members<'a, F>(&'a str, F);

    impl<F: FnMut(&str, Range<usize>)> Members<'_, F> {
        fn report(&mut self, key: &str, value: &RawValue) {
            let start = value.get().as_ptr().addr() - self.0.as_ptr().addr();
            self.1(key, start..start + value.get().len());
        }
    }

    impl<'a, F: FnMut(&str, Range<usize>)> Visitor<'a> for Members<'a, F> {
        type Value = ();

        fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            f.write_str("an object")
        }

        fn visit_map<M: MapAccess<'a>>(mut self, mut map: M) -> Result<(), M::Error> {
            while let Some((key, value)) = map.next_entry::<&RawValue, &RawValue>()? {
                self.report(&String::from_utf8_lossy(&unescape(key.get().as_bytes())), value);
            }
            Ok(())
        }

        fn visit_seq<S: SeqAccess<'a>>(mut self, mut list: S) -> Result<(), S::Error> {
            for number in 1_usize.. {
                let Some(value) = list.next_element()? else { break };
                self.report(&number.to_string(), value);
            }
            Ok(())
        }
    }

    // A stray byte is replaced by exactly one other, so that the offsets still hold.
    let text: Cow<'_, str> = str::from_utf8(object).map_or_else(
        |_| {
            object
                .iter()
                .map(|&byte| if byte.is_ascii() { char::from(byte) } else { '?' })
                .collect()
        },
        Cow::from,
    );
    let mut parser = serde_json::Deserializer::from_str(text.trim_end().trim_end_matches(','));
    let result = parser.deserialize_any(Members(&text, each)).and_then(|()| parser.end());
    result.map_err(|error| {
        let message = error.to_string();
        format!("broken JSON: {}", message.split(" at line ").next().unwrap_or_default())
    })
}

/// The content of a JSON string, or any other value as it is.
pub(in crate::corpus) fn unescape(value: &[u8]) -> Cow<'_, [u8]> {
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
