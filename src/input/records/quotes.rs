//! Records that run on over line ends inside quotes, and recovery from a quote that never closes.

use super::fields::quoted;
use super::{Kind, MAX_RECORD, Record, RowFault, TextCursor, fields};

/// Extends a line to the end of its record, or returns `None` if that needs more text.
///
/// A quote counts as unclosed if its field is not valid CSV, or is longer than any record may be.
/// The malformed row then ends with that line. If this file's rows usually `span_lines`, it also
/// takes the lines up to the next quote, which are probably the rest of it.
pub(super) fn extend(
    mut record: Record,
    cursor: &mut TextCursor<'_>,
    delimiter: Option<u8>,
    span_lines: bool,
) -> Option<Record> {
    let limit = record.span.start + MAX_RECORD;
    let is_all_there = cursor.is_last || cursor.text.len() >= limit;
    let text = &cursor.text[..cursor.text.len().min(limit)];
    let (mut ahead, mut at) = (*cursor, record.span.start);
    while let Some(opening) = open_quote(&text[at..record.span.end.min(limit)], delimiter) {
        let opening = at + opening;
        let field = quoted(&text[opening..], delimiter);
        let end = field.as_ref().map_or(text.len(), |field| opening + field.length);
        if end == text.len() && !is_all_there {
            return None;
        }
        let (mut whole, mut after) = (record.clone(), ahead);
        while whole.span.end < end
            && let Some(line) = after.next_line()
        {
            whole.span.end = line.span.end;
        }
        if whole.span.end < end && !is_all_there {
            return None;
        }
        if whole.span.end < end || !field.is_some_and(|field| field.is_valid) {
            if span_lines {
                take_unquoted_lines(&mut record, &mut ahead);
            }
            record.kind = Kind::Malformed(RowFault::UnclosedQuote);
            break;
        }
        (record, ahead, at) = (whole, after, end);
    }
    *cursor = ahead;
    Some(record)
}

fn open_quote(line: &[u8], delimiter: Option<u8>) -> Option<usize> {
    memchr::memchr(b'"', line)?;
    let mut fields = fields(line, delimiter);
    fields.by_ref().for_each(drop);
    fields.open_quote
}

fn take_unquoted_lines(record: &mut Record, cursor: &mut TextCursor<'_>) {
    let mut ahead = *cursor;
    while let Some(line) = ahead.next_line()
        && line.span.end - record.span.start < MAX_RECORD / 2
        && !ahead.text_of(&line).contains(&b'"')
    {
        (record.span.end, *cursor) = (line.span.end, ahead);
    }
}
