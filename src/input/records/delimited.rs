//! One puzzle a record, alone or among delimited fields.

use std::fmt;
use std::ops::Range;

use super::damage::resembles_cells;
use super::fields::{closing_quote, fields, unquote};
use super::lines::{Cursor, Record, is_comment};
use super::notation::{Located, Notation};
use crate::grid::MAX_CELLS;

/// A quote that stays open for more bytes than this is taken to be unclosed.
const MAX_QUOTED: usize = 1 << 18;

#[derive(Clone, Debug, Default)]
pub(crate) struct Delimited {
    /// `None` makes each record one field.
    pub(crate) delimiter: Option<u8>,
    /// The fields of the puzzle: one, or one for each cell.
    pub(crate) puzzle: Range<usize>,
    /// Likewise, or no fields at all.
    pub(crate) solution: Range<usize>,
    /// The fields in a record, where cells are fields: one too many would shift them.
    pub(crate) width: Option<usize>,
    /// The fields in most records, where a field is a whole grid. A further grid after them shows a
    /// lost line end, or a column of solutions that the first rows lacked.
    pub(crate) usual_width: Option<usize>,
    pub(crate) header: Option<Vec<u8>>,
    /// Whether each puzzle has a title on a line of its own.
    pub(crate) has_titles: bool,
    /// Whether records usually have line breaks inside quotes.
    pub(crate) is_multiline: bool,
    /// Whether rows start with `#`, so that such a line may not be a comment.
    pub(crate) has_hash_rows: bool,
}

impl Delimited {
    #[inline]
    pub(super) fn next_record(
        &self,
        notation: Notation<'_>,
        cursor: &mut Cursor<'_>,
        may_quote: bool,
    ) -> Option<Record> {
        let mut title = None;
        let mut before = *cursor;
        let record = loop {
            let Some(line) = cursor.next_line() else {
                // A title with nothing after it has lost its puzzle.
                break title.filter(|_| cursor.is_last);
            };
            let text = cursor.text_of(&line);
            if self.is_filler(notation, text) {
                before = if title.is_none() { *cursor } else { before };
            } else if self.has_titles
                && title.is_none()
                && !resembles_cells(text, notation.shape.cells())
            {
                title = Some(line);
            } else if may_quote && self.leaves_quote_open(text) {
                break self.extend(notation, line, cursor);
            } else {
                return Some(line);
            }
        };
        if record.is_none() {
            *cursor = before;
        }
        record
    }

    /// Whether a line between records is no row.
    #[inline]
    fn is_filler(&self, notation: Notation<'_>, line: &[u8]) -> bool {
        if is_comment(line) {
            // `#12` in a column before the puzzle does not make a comment.
            let may_be_row =
                self.has_hash_rows || (self.puzzle.start > 0 && self.delimiter != Some(b' '));
            let is_grid =
                |found: Located| resembles_cells(&line[found.puzzle], notation.shape.cells());
            return !(may_be_row && self.locate(line, usize::MAX).is_ok_and(is_grid));
        }
        // Where cells are fields, a line of bare delimiters is the empty grid.
        let is_bare = |byte: &u8| {
            byte.is_ascii_whitespace()
                || *byte == 0x1A
                || (Some(*byte) == self.delimiter && self.width.is_none())
        };
        line.iter().all(is_bare) || self.header.as_deref() == Some(line)
    }

    fn holds_puzzle(&self, notation: Notation<'_>, record: &[u8]) -> bool {
        let cells = &mut [0; MAX_CELLS][..notation.shape.cells()];
        self.locate(record, cells.len())
            .is_ok_and(|found| self.read_field(notation, &record[found.puzzle], cells).is_ok())
    }

    fn leaves_quote_open(&self, text: &[u8]) -> bool {
        let mut fields = fields(text, self.delimiter);
        fields.by_ref().for_each(drop);
        fields.has_open_quote
    }

    /// Extends a line that ends inside quotes to the end of its record, or returns `None` if that
    /// needs more text. A quote counts as unclosed rather than swallow a line that is a row itself.
    #[cold]
    fn extend(
        &self,
        notation: Notation<'_>,
        first: Record,
        cursor: &mut Cursor<'_>,
    ) -> Option<Record> {
        let (mut ahead, mut record) = (*cursor, first.clone());
        loop {
            let before = ahead;
            let line = match ahead.next_line() {
                Some(line) if line.span.end - first.span.start <= MAX_QUOTED => line,
                None if !ahead.is_last && ahead.text.len() - first.span.start <= MAX_QUOTED + 1 => {
                    return None;
                }
                None if self.is_multiline
                    && ahead.text.len() - first.span.start <= MAX_QUOTED + 1 =>
                {
                    *cursor = ahead;
                    return Some(Record { unclosed_quote: true, ..record });
                }
                _ => return Some(Record { unclosed_quote: true, ..first }),
            };
            let text = ahead.text_of(&line);
            let after_quote = closing_quote(text).map(|at| &text[at + 1..]);
            let ends_field = |after: &[u8]| {
                after.first().copied() == self.delimiter
                    || after
                        .iter()
                        .find(|&&byte| byte != b' ')
                        .is_none_or(|&byte| Some(byte) == self.delimiter)
            };
            let is_row = !self.leaves_quote_open(text) && self.holds_puzzle(notation, text);
            let ends_previous = self.puzzle.start > 0 && after_quote.is_some_and(ends_field);
            if (is_row && !ends_previous) || after_quote.is_some_and(|after| !ends_field(after)) {
                // Where records span lines, the lines so far are the rest of the broken one.
                if !self.is_multiline {
                    return Some(Record { unclosed_quote: true, ..first });
                }
                *cursor = before;
                return Some(Record { unclosed_quote: true, ..record });
            }
            record.span.end = line.span.end;
            if after_quote.is_some_and(|after| !self.leaves_quote_open(after)) {
                *cursor = ahead;
                return Some(record);
            }
        }
    }

    #[inline]
    pub(super) fn locate(&self, record: &[u8], cells: usize) -> Result<Located, String> {
        let needed = self.width.map_or(self.puzzle.end.max(self.solution.end), |_| usize::MAX);
        let mut located = Located { puzzle: 0..0, solution: 0..0 };
        let (mut count, mut last) = (0, 0..0);
        for field in fields(record, self.delimiter).take(needed) {
            for (columns, span) in
                [(&self.puzzle, &mut located.puzzle), (&self.solution, &mut located.solution)]
            {
                if columns.contains(&count) {
                    *span =
                        if count == columns.start { field.start } else { span.start }..field.end;
                }
            }
            (count, last) = (count + 1, field);
        }
        if let Some(width) = self.width {
            let is_trailing_delimiter = count == width + 1 && last.is_empty();
            if count != width && !is_trailing_delimiter {
                let noun = if width == self.puzzle.len() { "cells" } else { "fields" };
                return Err(format!("{count} {noun}, expected {width}"));
            }
        } else if count < self.puzzle.end {
            return Err(format!(
                "the row ends before column {}, which holds the puzzle",
                self.puzzle.end
            ));
        }
        if record.len().saturating_sub(last.end) > cells {
            self.check_surplus(record, count, cells)?;
        }
        let is_absent = |byte: &u8| Some(*byte) == self.delimiter;
        if unquote(&record[located.solution.clone()]).iter().all(is_absent) {
            located.solution = 0..0;
        }
        Ok(located)
    }

    /// Refuses a record that is wider than the others and has a grid among its unused fields.
    fn check_surplus(&self, record: &[u8], used: usize, cells: usize) -> Result<(), String> {
        let Some(usual) = self.usual_width else { return Ok(()) };
        let rest = || {
            fields(record, self.delimiter).map(|span| unquote(&record[span])).enumerate().skip(used)
        };
        let is_wider = rest().any(|(index, field)| index >= usual && !field.is_empty());
        let is_grid = |(_, field): &(usize, &[u8])| {
            field.len() >= cells && !field.contains(&b' ') && resembles_cells(field, 3 * cells)
        };
        match rest().take_while(|_| is_wider).find(is_grid) {
            Some((index, _)) => Err(format!(
                "column {0} holds a grid where other rows have none; two rows may be joined, or else use --solution-column {0}",
                index + 1
            )),
            None => Ok(()),
        }
    }

    /// Reads a grid from its one field, or from its run of one-cell fields.
    pub(super) fn read_field(
        &self,
        notation: Notation<'_>,
        text: &[u8],
        cells: &mut [u8],
    ) -> Result<(), String> {
        if self.puzzle.len() > 1 {
            notation.read(text, self.delimiter.filter(|&delimiter| delimiter != b' '), cells)
        } else {
            notation.read(unquote(text), None, cells)
        }
    }

    pub(super) fn has_columns_of(&self, other: &Self) -> bool {
        (self.delimiter, &self.puzzle, &self.solution, &self.header)
            == (other.delimiter, &other.puzzle, &other.solution, &other.header)
    }

    fn describe(&self, columns: &Range<usize>) -> String {
        let header = self.header.as_deref().unwrap_or_default();
        let name =
            fields(header, self.delimiter).nth(columns.start).map(|span| unquote(&header[span]));
        match name.filter(|name| !name.is_empty()) {
            _ if columns.len() > 1 => format!("columns {}-{}", columns.start + 1, columns.end),
            Some(name) => format!("column {} ({:.30})", columns.end, String::from_utf8_lossy(name)),
            None => format!("column {}", columns.end),
        }
    }
}

impl fmt::Display for Delimited {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let header = if self.header.is_some() { " with a header" } else { "" };
        let delimiter = match self.delimiter {
            Some(b' ') if self.puzzle == (0..1) && self.solution.is_empty() => None,
            Some(b',') => Some("comma".into()),
            Some(b';') => Some("semicolon".into()),
            Some(b'\t') => Some("tab".into()),
            Some(b' ') => Some("space".into()),
            other => other.map(|byte| format!("`{}`", byte.escape_ascii())),
        };
        let Some(delimiter) = delimiter else {
            let titles = if self.has_titles { " between titles" } else { "" };
            return write!(f, "one puzzle a line{titles}{header}");
        };
        write!(f, "{delimiter}-separated{header}, puzzle in {}", self.describe(&self.puzzle))?;
        if self.solution.is_empty() {
            return write!(f, ", no solutions");
        }
        write!(f, ", solution in {}", self.describe(&self.solution))
    }
}
