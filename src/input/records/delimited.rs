//! Tables such as CSV: each record holds one puzzle, alone or among delimited fields.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::OnceLock;

use super::{
    GridField, Kind, Reason, Record, RowFault, RowFields, TextCursor, fields, is_comment, note_key,
    quotes,
};
use crate::base::options::SOLUTION_COLUMN;
use crate::base::text::distinct_names;
use crate::grid::Notation;
use crate::grid::damage::{is_absent, resembles_cells};

#[derive(Clone, Debug, Default)]
pub(crate) struct Delimited {
    /// `None` makes each record one field.
    pub(crate) delimiter: Option<u8>,
    /// The fields of the puzzle: one, or one for each cell.
    pub(crate) puzzle: Range<usize>,
    /// The fields of the solution. The range is empty if there is none.
    pub(crate) solution: Range<usize>,
    /// If each cell is a field, the exact number of fields in a row. One more would shift the
    /// cells.
    pub(crate) width: Option<usize>,
    /// If a grid is one field, the usual number of fields in a row. A grid beyond those means that
    /// a line end was lost, or that later rows have a column of solutions which the first rows
    /// lack.
    pub(crate) usual_width: Option<usize>,
    pub(crate) header: Option<Vec<u8>>,
    /// Whether each puzzle has a title on a line of its own.
    pub(crate) has_titles: bool,
    /// The keys of the `key: value` lines that come with each puzzle.
    pub(crate) notes: Vec<Vec<u8>>,
    /// Whether records usually have line breaks inside quotes.
    pub(crate) is_multiline: bool,
    /// Whether rows start with `#`, so that such a line may not be a comment.
    pub(crate) has_hash_rows: bool,
    /// Whether every line is a row, even an empty one.
    pub(crate) has_only_rows: bool,
    /// The names in the header, which are worked out when they are first needed.
    pub(crate) names: OnceLock<Vec<String>>,
}

impl Delimited {
    #[inline]
    pub(super) fn next_record(
        &self,
        notation: Notation<'_>,
        cursor: &mut TextCursor<'_>,
        may_quote: bool,
    ) -> Option<Record> {
        loop {
            let before = *cursor;
            let line = cursor.next_line()?;
            let text = cursor.text_of(&line);
            // DOS ends a file with the byte 0x1A.
            let is_blank = |byte: &u8| byte.is_ascii_whitespace() || *byte == 0x1A;
            if !self.has_only_rows {
                if text.iter().all(is_blank) {
                    continue;
                } else if let Some(reason) = self.reason_to_skip(notation, text) {
                    return Some(line.of_kind(Kind::Skipped(reason)));
                }
            }
            if !may_quote || (self.has_only_rows && !self.is_multiline) {
                return Some(line);
            }
            let record = quotes::extend(line, cursor, self.delimiter, self.is_multiline);
            if record.is_none() {
                *cursor = before;
            }
            return record;
        }
    }

    #[inline]
    fn reason_to_skip(&self, notation: Notation<'_>, line: &[u8]) -> Option<Reason> {
        let is_text = || !resembles_cells(line, notation.shape.cells());
        let is_bare = |byte: &u8| byte.is_ascii_whitespace() || Some(*byte) == self.delimiter;
        let is_note = |known: &Vec<u8>| note_key(line) == Some(known);
        if self.header.as_deref() == Some(line) {
            Some(Reason::RepeatedHeader)
        } else if is_comment(line) {
            (!self.is_hash_row(notation, line)).then_some(Reason::Comment)
        } else if self.width.is_none() && line.iter().all(is_bare) {
            // If each cell is a field, a line of bare delimiters is the empty grid, and so is a
            // row.
            Some(Reason::EmptyFields)
        } else if is_markdown_rule(line) {
            Some(Reason::Title)
        } else if self.notes.iter().any(is_note) && is_text() {
            Some(Reason::Note)
        } else {
            (self.has_titles && is_text()).then_some(Reason::Title)
        }
    }

    /// Whether a line that starts with `#` is a row with an id such as `#12`, and not a comment.
    #[cold]
    fn is_hash_row(&self, notation: Notation<'_>, line: &[u8]) -> bool {
        // A quoted field that goes on in the next line may hide the rest of the row.
        let mut rest = fields(line, self.delimiter);
        let is_one_word = rest.next().is_some_and(|(_, first)| !first.contains(&b' '));
        rest.by_ref().for_each(drop);
        if is_one_word && rest.open_quote.is_some() && self.delimiter != Some(b' ') {
            return true;
        }
        if !self.has_hash_rows && (self.puzzle.start == 0 || self.delimiter == Some(b' ')) {
            return false;
        }
        let values: Vec<_> = fields(line, self.delimiter).map(|field| field.1).collect();
        let is_id = |id: &[u8]| !id.contains(&b' ') && id.iter().any(u8::is_ascii_digit);
        let puzzle = values.get(self.puzzle.clone());
        let has_id = values.first().is_some_and(|first| is_id(first));
        let has_map = || {
            values.first().is_some_and(|first| crate::grid::is_map(first, notation.shape.cells()))
        };
        (has_id && (self.has_hash_rows || puzzle.is_some()))
            || (self.has_hash_rows && has_map())
            || puzzle
                .is_some_and(|puzzle| resembles_cells(&puzzle.join(&b','), notation.shape.cells()))
    }

    #[inline]
    pub(super) fn cut<'a>(
        &self,
        notation: Notation<'_>,
        record: &'a [u8],
    ) -> Result<RowFields<'a>, String> {
        if let Some(width) = self.width {
            return self.cut_cells(notation, record, width);
        }
        let (mut puzzle, mut solution, mut others) = (None, None, Vec::new());
        let needed = self.puzzle.end.max(self.solution.end);
        for (index, (span, value)) in fields(record, self.delimiter).enumerate() {
            if index == needed + notation.shape.cells() * 3 / 4 {
                others.push(self.rest(record, 0));
            }
            if index == self.puzzle.start {
                // Where spaces part the fields, a lost puzzle leaves its solution in its place.
                if self.delimiter == Some(b' ')
                    && self.solution.start == index + 1
                    && span.end == record.trim_ascii_end().len()
                    && notation.alphabet.most_digits(&value) == value.len()
                {
                    return Err(RowFault::LoneSolution.to_string());
                }
                puzzle = Some(GridField::Text(value));
            } else if self.solution.contains(&index) {
                solution = (!is_absent(&value)).then_some(GridField::Text(value));
            } else if value.len() >= notation.least_text() {
                self.check_surplus(index, &value, notation.shape.cells())?;
                others.push(((index + 1).to_string(), value));
            }
            if index + 1 == needed && record.len() - span.end < notation.least_text() {
                break;
            }
        }
        let ends_early =
            || format!("the row ends before column {}, which holds the puzzle", self.puzzle.end);
        Ok(RowFields { puzzle: puzzle.ok_or_else(ends_early)?, solution, others })
    }

    fn cut_cells<'a>(
        &self,
        notation: Notation<'_>,
        record: &'a [u8],
        width: usize,
    ) -> Result<RowFields<'a>, String> {
        let (mut puzzle, mut solution, mut others) = (0..0, 0..0, Vec::new());
        let (mut count, mut is_last_empty, mut has_solution) = (0, false, false);
        for (field, value) in fields(record, self.delimiter) {
            let take = |columns: &Range<usize>, span: &mut Range<usize>| {
                *span = if count == columns.start { field.start } else { span.start }..field.end;
            };
            if self.puzzle.contains(&count) {
                take(&self.puzzle, &mut puzzle);
            } else if self.solution.contains(&count) {
                take(&self.solution, &mut solution);
                has_solution |= !is_absent(&value);
            } else if value.len() >= notation.least_text() {
                others.push(((count + 1).to_string(), value));
            }
            (count, is_last_empty) = (count + 1, field.is_empty());
        }
        if count != width && !(count == width + 1 && is_last_empty) {
            let noun = if width == self.puzzle.len() { "cells" } else { "fields" };
            return Err(format!("{count} {noun}, expected {width}"));
        }
        let separator = self.delimiter.filter(|&delimiter| delimiter != b' ');
        let field = |span: Range<usize>, columns: &Range<usize>| {
            let whole =
                fields(&record[span.clone()], self.delimiter).next().filter(|_| columns.len() == 1);
            let cells = GridField::Separated(&record[span], separator);
            whole.map_or(cells, |field| GridField::Text(field.1))
        };
        if self.solution.is_empty() && width >= 2 * self.puzzle.len() {
            others.push(self.rest(record, puzzle.end));
        }
        let solution = has_solution.then(|| field(solution, &self.solution));
        Ok(RowFields { puzzle: field(puzzle, &self.puzzle), solution, others })
    }

    /// The rest of the record as one column, so that a grid with one field for each cell is
    /// noticed.
    fn rest<'a>(&self, record: &'a [u8], start: usize) -> (String, Cow<'a, [u8]>) {
        (format!("{} and on", self.puzzle.end + 1), record[start..].into())
    }

    /// Refuses a record that has a grid beyond the columns of all the others.
    fn check_surplus(&self, index: usize, value: &[u8], cells: usize) -> Result<(), String> {
        let is_surplus = self.usual_width.is_some_and(|usual| index >= usual);
        let is_one_word = || value.len() >= cells && !value.contains(&b' ');
        if is_surplus && is_one_word() && resembles_cells(value, 3 * cells) {
            let (column, option) = (index + 1, SOLUTION_COLUMN.set_to(index + 1));
            return Err(format!(
                "column {column} holds a grid where other rows have none; two rows may be joined, or else use {option}"
            ));
        }
        Ok(())
    }

    /// The names in the header. NumPy writes one as a comment.
    pub(crate) fn names(header: &[u8], delimiter: Option<u8>) -> Vec<String> {
        let header = header.strip_prefix(b"# ").unwrap_or(header);
        let name = |name: &[u8]| match name {
            [b'#', rest @ ..] if !rest.is_empty() => String::from_utf8_lossy(rest).into(),
            _ => String::from_utf8_lossy(name).into(),
        };
        fields(header, delimiter).map(|field| name(&field.1)).collect()
    }

    /// The names in the header, with a number added to any that repeats an earlier one.
    pub(crate) fn column_names(&self) -> &[String] {
        self.names.get_or_init(|| {
            let names = self.header.iter().flat_map(|header| Self::names(header, self.delimiter));
            let names: Vec<String> = names.collect();
            let is_bar_at_edge = |name: &String| name.is_empty() && self.delimiter == Some(b'|');
            let pick =
                |(name, distinct)| if is_bar_at_edge(name) { String::new() } else { distinct };
            names.iter().zip(distinct_names(&names)).map(pick).collect()
        })
    }

    /// Whether it is a real table, and not just a puzzle on each line with perhaps a remark after
    /// it.
    pub(crate) fn has_columns(&self) -> bool {
        let is_line =
            self.delimiter == Some(b' ') && self.puzzle == (0..1) && self.solution.is_empty();
        self.delimiter.is_some() && !is_line
    }

    pub(super) fn has_columns_of(&self, other: &Self) -> bool {
        (self.delimiter, &self.puzzle, &self.solution, &self.header)
            == (other.delimiter, &other.puzzle, &other.solution, &other.header)
    }

    /// Describes the table in a phrase. `noun` is what its grids are called, such as `puzzle`.
    pub(super) fn describe(&self, noun: &str) -> String {
        let header = if self.header.is_some() { " with a header" } else { "" };
        let delimiter = match self.delimiter.filter(|_| self.has_columns()) {
            Some(b',') => "comma".into(),
            Some(b';') => "semicolon".into(),
            Some(b'\t') => "tab".into(),
            Some(b' ') => "space".into(),
            Some(other) => format!("`{}`", other.escape_ascii()),
            None if self.has_titles => return format!("one {noun} a line between titles{header}"),
            None => return format!("one {noun} a line{header}"),
        };
        let names = Self::names(self.header.as_deref().unwrap_or_default(), self.delimiter);
        let place =
            |noun: &str, Range::<usize> { start, end }| match (end - start, names.get(start)) {
                (0, _) => String::new(),
                (1, Some(name)) if !name.is_empty() => {
                    format!(", {noun} in column {end} ({name:.30})")
                }
                (1, _) => format!(", {noun} in column {end}"),
                _ => format!(", {noun} in columns {}-{end}", start + 1),
            };
        let (puzzle, solution) = (self.puzzle.clone(), self.solution.clone());
        let (puzzle, solution) = (place(noun, puzzle), place("solution", solution));
        format!("{delimiter}-separated{header}{puzzle}{solution}")
    }
}

/// The line under the header of a table in Markdown.
#[inline]
fn is_markdown_rule(line: &[u8]) -> bool {
    line.starts_with(b"|")
        && line.iter().all(|byte| b"|-: ".contains(byte))
        && line.windows(2).any(|pair| pair == b"--")
}
