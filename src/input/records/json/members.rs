//! The members of one JSON value that is in memory.

use std::borrow::Cow;

use serde::de::{Deserializer, IgnoredAny, Visitor};

use crate::grid::Shape;

/// Passes each key of an object to `each`, with the text of its value. The keys of a list are the
/// numbers from 1.
pub(crate) fn members<'a>(
    record: &'a [u8],
    mut each: impl FnMut(&str, &'a [u8]),
) -> Result<(), String> {
    let mut text = record.trim_ascii_end();
    while let [rest @ .., b','] = text {
        text = rest.trim_ascii_end();
    }
    let mut all = Members { text, at: 0, depth: 0 };
    all.visit(&mut each).filter(|()| all.at == text.len()).ok_or_else(|| {
        let error = serde_json::from_slice::<IgnoredAny>(text).err();
        let message = error.map_or("expected an object".into(), |error| error.to_string());
        format!("broken JSON: {}", message.split(" at line ").next().unwrap_or_default())
    })
}

/// Shows `visit` each member with its path, such as `meta.grid`. If `visit` returns `true`, the
/// members inside that one come next. `path` starts as the path of `value`, with a dot after it.
pub(crate) fn walk<'a>(
    value: &'a [u8],
    path: &mut String,
    visit: &mut dyn FnMut(&str, &'a [u8]) -> bool,
) -> Result<(), String> {
    let length = path.len();
    members(value, |key, member| {
        path.replace_range(length.., key);
        if visit(path, member) {
            path.push('.');
            // This cannot fail, because the member was checked as a part of `value`.
            _ = walk(member, path, visit);
        }
    })
}

/// A position among the members of one object or list. serde_json checks each value and finds its
/// end, but does not decode it, so the other columns may hold any bytes.
struct Members<'a> {
    text: &'a [u8],
    at: usize,
    depth: usize,
}

impl<'a> Members<'a> {
    /// Steps over one object or list, unless it is broken.
    fn visit(&mut self, each: &mut dyn FnMut(&str, &'a [u8])) -> Option<()> {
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
        Some(())
    }

    fn skip_space(&mut self) {
        self.at = self.text.len() - self.text[self.at..].trim_ascii_start().len();
    }

    fn take(&mut self, mark: u8) -> Option<()> {
        self.skip_space();
        (self.text.get(self.at) == Some(&mark)).then(|| self.at += 1)
    }

    fn value(&mut self) -> Option<&'a [u8]> {
        self.skip_space();
        let (start, rest) = (self.at, &self.text[self.at..]);
        let mut values = serde_json::Deserializer::from_slice(rest).into_iter::<IgnoredAny>();
        match values.next()? {
            Ok(_) => self.at += values.byte_offset(),
            Err(_) => self.python_value()?,
        }
        Some(&self.text[start..self.at])
    }

    /// Steps over `NaN` or `Infinity`, which Python writes and JSON lacks, or a container that has
    /// one.
    #[cold]
    fn python_value(&mut self) -> Option<()> {
        let numbers: [&[u8]; 3] = [b"NaN", b"Infinity", b"-Infinity"];
        if let Some(number) = numbers.iter().find(|number| self.text[self.at..].starts_with(number))
        {
            self.at += number.len();
            return Some(());
        }
        let mut inner = Self { depth: Some(self.depth + 1).filter(|&depth| depth < 8)?, ..*self };
        inner.visit(&mut |_, _| {}).map(|()| self.at = inner.at)
    }

    fn key(&mut self) -> Option<Cow<'a, [u8]>> {
        let key = self.value()?;
        self.take(b':').filter(|()| key.starts_with(b"\"")).map(|()| unescape(key))
    }
}

/// The content of a JSON string, or any other value as it is. Half of a surrogate pair, which UTF-8
/// cannot hold, becomes the replacement character.
pub(crate) fn unescape(value: &[u8]) -> Cow<'_, [u8]> {
    match value {
        [b'"', inside @ .., b'"'] if !inside.contains(&b'\\') => inside.into(),
        [b'"', .., b'"'] => {
            let text = serde_json::Deserializer::from_slice(value).deserialize_bytes(StringBytes);
            text.map_or(value.into(), Cow::Owned)
        }
        _ => value.into(),
    }
}

/// Takes a string as bytes, so that one bad character does not cost the rest.
struct StringBytes;

impl Visitor<'_> for StringBytes {
    type Value = Vec<u8>;

    fn expecting(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("a string")
    }

    fn visit_bytes<E>(self, bytes: &[u8]) -> Result<Vec<u8>, E> {
        let mut text = bytes.to_vec();
        for at in memchr::memchr_iter(0xED, bytes) {
            if let Some(half @ [_, 0xA0..=0xBF, 0x80..=0xBF]) = text.get_mut(at..at + 3) {
                half.copy_from_slice("\u{FFFD}".as_bytes());
            }
        }
        Ok(text)
    }
}

/// The part of `path` below `key`. It is empty if the two are equal, and `None` if the path lies
/// elsewhere. A key may itself hold dots.
pub(crate) fn below<'p>(path: &'p str, key: &str) -> Option<&'p str> {
    let rest = path.strip_prefix(key)?;
    if rest.is_empty() { Some(rest) } else { rest.strip_prefix('.') }
}

/// The value at a path such as `input.2.content`.
pub(crate) fn lookup<'a>(value: &'a [u8], path: &str) -> Option<&'a [u8]> {
    let mut found = None;
    let visited = members(value, |key, member| match below(path, key) {
        Some("") => found = Some(member),
        Some(rest) => found = found.or_else(|| lookup(member, rest)),
        None => {}
    });
    visited.ok().and(found)
}

pub(crate) fn is_container(value: &[u8]) -> bool {
    matches!(value.first(), Some(b'{' | b'['))
}

/// Whether to look for records inside a value. One that has lost its closing bracket is a broken
/// record itself, unless it is the whole document.
pub(crate) fn is_entered(value: &[u8], is_outermost: bool) -> bool {
    matches!(value, [b'{', .., b'}'] | [b'[', .., b']']) || (is_outermost && is_container(value))
}

/// How many lists a value opens with: 2 for rows of cells, 1 for a flat list, 0 for a string.
pub(crate) fn list_depth(value: &[u8]) -> usize {
    let marks = value.iter().filter(|byte| !byte.is_ascii_whitespace());
    marks.take_while(|&&byte| byte == b'[').count()
}

/// Whether a list has one grid's rows or cells as its members. A list of whole grids does not.
pub(crate) fn has_rows_or_cells(value: &[u8], shape: Shape) -> bool {
    list_depth(value) == 0 || [shape.side(), shape.cells()].contains(&length_of(value))
}

/// The number of members in a list. NumPy prints lists without commas, so those are optional.
fn length_of(list: &[u8]) -> usize {
    let inside = list.get(1..list.len() - 1).unwrap_or_default().trim_ascii();
    if inside.starts_with(b"[") {
        return memchr::memchr_iter(b'[', inside).count();
    }
    let is_between =
        |byte: &u8| *byte == b',' || (!inside.contains(&b',') && byte.is_ascii_whitespace());
    inside.split(is_between).filter(|member| !member.trim_ascii().is_empty()).count()
}

pub(super) fn quote(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}
