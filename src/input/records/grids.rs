//! Grids written one row a line: plain, titled, drawn, delimited or stacked.

use super::lines::{Cursor, Record, is_comment};
use super::notation::Notation;
use crate::grid::{MAX_SIDE, ParseError, count_cells, is_rule, read_cells};

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Grids {
    /// The byte between cells, if it is none of those that need no telling.
    pub(crate) separator: Option<u8>,
    /// Whether rows end in a separator, which would otherwise add an empty cell.
    pub(crate) has_trailing_separator: bool,
    /// Empty lines may come after every so many rows. One anywhere else ends a grid that is short,
    /// which keeps the next grid in step.
    pub(crate) gap_every: usize,
    /// Whether `-` is a blank, so that a line of them is a row and not a rule.
    pub(crate) has_dash_blanks: bool,
    /// Whether a line of bare separators follows each grid, as a spreadsheet's empty row does.
    pub(crate) has_spacers: bool,
}

#[derive(PartialEq)]
enum Line {
    Gap,
    Decoration,
    Title,
    /// A row, or something meant to be one.
    Row,
}

impl Grids {
    pub(super) fn next_record(
        &self,
        notation: Notation<'_>,
        cursor: &mut Cursor<'_>,
    ) -> Option<Record> {
        let mut ahead = *cursor;
        let mut record = loop {
            let line = ahead.next_line()?;
            if self.classify(notation, ahead.text_of(&line), false) == Line::Row {
                break line;
            }
            *cursor = ahead;
        };
        let mut rows = 1;
        while rows < notation.shape.side() {
            let Some(line) = ahead.next_line() else {
                ahead.is_last.then_some(())?;
                break;
            };
            match self.classify(notation, ahead.text_of(&line), true) {
                Line::Row => (record.span.end, rows) = (line.span.end, rows + 1),
                Line::Gap if rows.is_multiple_of(self.gap_every) => {}
                Line::Decoration => {}
                Line::Gap | Line::Title => break,
            }
        }
        if self.has_spacers {
            let mut after = ahead;
            match after.next_line() {
                Some(line) if is_spacer(after.text_of(&line)) => ahead = after,
                None if !after.is_last => return None,
                _ => {}
            }
        }
        *cursor = ahead;
        Some(record)
    }

    pub(super) fn read(
        &self,
        notation: Notation<'_>,
        record: &[u8],
        cells: &mut [u8],
    ) -> Result<(), String> {
        let side = notation.shape.side();
        let lines = Cursor::new(record, 1, true).lines();
        let mut rows = lines.filter(|line| self.classify(notation, line, true) == Line::Row);
        for (index, cells) in cells.chunks_exact_mut(side).enumerate() {
            let row =
                rows.next().ok_or_else(|| format!("the grid has {index} rows, expected {side}"))?;
            self.read_row(notation, row, cells).map_err(|mut error| {
                if let ParseError::Symbol { cell, .. } = &mut error {
                    *cell += index * side;
                }
                format!("row {} of the grid: {error}", index + 1)
            })?;
        }
        Ok(())
    }

    fn read_row(
        &self,
        notation: Notation<'_>,
        line: &[u8],
        cells: &mut [u8],
    ) -> Result<(), ParseError> {
        read_cells(self.row_text(line), self.separator, (notation.shape, notation.alphabet), cells)
    }

    /// The part of a line that holds its cells.
    pub(crate) fn row_text<'a>(&self, mut line: &'a [u8]) -> &'a [u8] {
        if let (Some(open), Some(close)) = (memchr::memchr(b'[', line), memchr::memrchr(b']', line))
        {
            return line.get(open..=close).unwrap_or(line);
        }
        if self.separator == Some(b'|')
            && let [b'|', inside @ .., b'|'] = line.trim_ascii()
        {
            return inside;
        }
        while let [rest @ .., b' '] = line {
            line = rest;
        }
        match line {
            [rest @ .., b',' | b';' | b'\t'] if self.has_trailing_separator => rest,
            _ => line,
        }
    }

    fn classify(&self, notation: Notation<'_>, line: &[u8], inside_grid: bool) -> Line {
        let side = notation.shape.side();
        let is_drawn = is_rule(line);
        if is_comment(line) || (is_drawn && !self.has_dash_blanks) {
            return Line::Decoration;
        }
        if self.read_row(notation, line, &mut [0; MAX_SIDE][..side]).is_ok() {
            return Line::Row;
        }
        if line.trim_ascii().is_empty() {
            return Line::Gap;
        }
        let text = self.row_text(line);
        let count = count_cells(text, self.separator).symbols;
        let is_foreign =
            |byte: &&u8| byte.is_ascii_alphabetic() && notation.alphabet.value(**byte).is_none();
        // One strange letter, however often, is more likely a blank of another kind than a word.
        let mut foreign = text.iter().filter(is_foreign);
        let first = foreign.next();
        let has_words = foreign.filter(|&letter| Some(letter) != first).count() > 1;
        if is_drawn
            || !line.iter().any(|byte| byte.is_ascii_alphanumeric() || b".,;_".contains(byte))
            || count == 0
        {
            Line::Decoration
        } else if has_words || (!inside_grid && count < (side - 2).max(3)) {
            Line::Title
        } else {
            Line::Row
        }
    }
}

pub(crate) fn is_spacer(line: &[u8]) -> bool {
    !line.is_empty() && line.iter().all(|byte| b",;\t".contains(byte))
}
