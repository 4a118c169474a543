//! Recognising JSON and XML from their first lines.

use crate::grid::MIN_CELLS;
use crate::input::records::json::members::{is_container, list_depth, members};
use crate::input::records::{TextCursor, is_comment};

pub(super) fn text_lines(sample: TextCursor<'_>) -> impl Iterator<Item = &[u8]> {
    sample.lines().map(<[u8]>::trim_ascii).filter(|line| !line.is_empty() && !is_comment(line))
}

pub(super) fn is_json_lines(sample: TextCursor<'_>) -> bool {
    let is_object =
        |line: &&[u8]| line.starts_with(b"{") && line.ends_with(b"}") && line.contains(&b':');
    text_lines(sample).filter(is_object).count() * 2 >= text_lines(sample).count().max(1)
}

/// Whether the sample is JSON that cannot be read as a table of one list a line.
pub(crate) fn is_json(sample: TextCursor<'_>) -> bool {
    let is_balanced = |line: &&[u8]| {
        let count = |bracket| memchr::memchr_iter(bracket, line).count();
        count(b'[') == count(b']') && count(b'[') > 0
    };
    let (lines, lists) =
        (text_lines(sample).count(), text_lines(sample).filter(is_balanced).count());
    let is_list_a_line = lines > 1
        && lists * 2 > lines
        && text_lines(sample).take(2).any(|line| line.len() > 8 && line.ends_with(b"]"));
    let mut start = sample;
    while let Some(line) = { start }.next_line().filter(|line| is_comment(sample.text_of(line))) {
        start.skip_to(line.span.end);
        start.next_line();
    }
    let bytes = sample.text[start.offset..].iter().copied();
    let opening: Vec<u8> = bytes.filter(|byte| !byte.is_ascii_whitespace()).take(2).collect();
    match opening[..] {
        _ if is_json_lines(sample) => true,
        [b'{', b'"'] | [b'[', b'{'] => true,
        [b'[', _] if text_lines(sample).take(8).any(is_tuple) => true,
        [b'[', b'[' | b'"' | b'0'..=b'9' | b'n'] => {
            let goes_on_after_list = |line| is_balanced(&line) && !line.ends_with(b"]");
            !is_list_a_line && !text_lines(sample).next().is_some_and(goes_on_after_list)
        }
        _ => false,
    }
}

/// Whether there is no title or header above the JSON.
pub(crate) fn starts_file(sample: TextCursor<'_>) -> bool {
    text_lines(sample).next().is_none_or(is_container)
}

/// Whether a line is a list of a few fields, one of which is long enough for a grid.
fn is_tuple(line: &[u8]) -> bool {
    let mut lengths = Vec::new();
    let is_list =
        list_depth(line) > 0 && members(line, |_, field| lengths.push(field.len())).is_ok();
    let longest = lengths.iter().copied().max().unwrap_or(0);
    is_list
        && longest >= MIN_CELLS + 2
        && (lengths.len() < 4 || lengths.iter().any(|length| 2 * length < longest))
}

pub(crate) fn is_xml(sample: TextCursor<'_>) -> bool {
    sample.text.trim_ascii_start().starts_with(b"<")
}
