//! Grids written one row a line: plain, titled, drawn, delimited or stacked.

use super::framed::read_framed;
use super::sequence::says_solution;
use super::{Kind, Reason, Record, RowFault, TextCursor, is_comment};
use crate::grid::damage::resembles_cells;
use crate::grid::{MAX_SIDE, Notation, ParseError, count_cells, is_rule};

/// A file may start with a count, a size and a version. More short lines in a row are a broken grid.
const MAX_SHORT_TITLES: usize = 3;

#[derive(Clone, Default, PartialEq)]
pub(crate) struct GridLines {
    /// The byte between cells, if it is an unusual one. Spaces and commas are always understood.
    pub(crate) separator: Option<u8>,
    /// Whether rows end in a separator, which would otherwise add an empty cell.
    pub(crate) has_trailing_separator: bool,
    /// An empty line is allowed after each group of this many rows. Anywhere else it ends the grid
    /// early, so that a missing row does not shift all the grids that follow.
    pub(crate) gap_every: usize,
    /// The symbol for a blank, if it is also used to draw borders, as `-` is. A line of it is then
    /// a row.
    pub(crate) stroke_blank: Option<u8>,
    /// Whether a line of bare separators follows each grid, as a spreadsheet's empty row does.
    pub(crate) has_spacers: bool,
    /// Whether rows are drawn between bars, with spaces for blanks.
    pub(crate) has_space_blanks: bool,
}

#[derive(PartialEq)]
enum LineKind {
    Gap,
    Decoration,
    Comment,
    Title,
    /// Too few cells for a row. Alone it is a title, such as a count, and among rows it is a
    /// damaged one.
    Short,
    /// Enough cells for a whole grid.
    Long,
    /// A row, or something meant to be one.
    Row,
}

impl GridLines {
    pub(super) fn next_record(
        &self,
        notation: Notation<'_>,
        cursor: &mut TextCursor<'_>,
    ) -> Option<Record> {
        let mut ahead = *cursor;
        let mut record = loop {
            let line = ahead.next_line()?;
            let kind = match self.classify(notation, ahead.text_of(&line)) {
                _ if labelled_line(notation, ahead.text_of(&line)).is_some() => Some(Kind::Row),
                LineKind::Row => break line,
                LineKind::Short if self.starts_damaged_grid(notation, &line, ahead)? => break line,
                LineKind::Short | LineKind::Title => Some(Kind::Skipped(Reason::Title)),
                LineKind::Comment => Some(Kind::Skipped(Reason::Comment)),
                LineKind::Long => Some(Kind::Malformed(RowFault::OnOneLine)),
                LineKind::Gap | LineKind::Decoration => None,
            };
            *cursor = ahead;
            if let Some(kind) = kind {
                return Some(line.of_kind(kind));
            }
        };
        let (mut rows, mut end) = (1, ahead);
        while rows < notation.shape.side() {
            let Some(line) = ahead.next_line() else {
                ahead.is_last.then_some(())?;
                break;
            };
            let text = ahead.text_of(&line);
            match self.classify(notation, text) {
                LineKind::Row | LineKind::Short => {
                    (record.span.end, rows, end) = (line.span.end, rows + 1, ahead);
                }
                LineKind::Gap if rows.is_multiple_of(self.gap_every) => {}
                LineKind::Decoration => {}
                LineKind::Comment if !resembles_cells(text, notation.shape.cells()) => {}
                LineKind::Gap | LineKind::Title | LineKind::Comment | LineKind::Long => break,
            }
        }
        ahead = end;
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

    /// Whether a short line starts a damaged grid: it is cut off by the end of the file, or too
    /// many short lines follow for them to be titles. `None` means that more text is needed to
    /// tell.
    fn starts_damaged_grid(
        &self,
        notation: Notation<'_>,
        line: &Record,
        mut ahead: TextCursor<'_>,
    ) -> Option<bool> {
        if line.span.end == ahead.text.len() {
            return Some(true);
        }
        for _ in 0..MAX_SHORT_TITLES {
            let Some(next) = ahead.next_line() else { return ahead.is_last.then_some(false) };
            if self.classify(notation, ahead.text_of(&next)) != LineKind::Short {
                return Some(false);
            }
        }
        Some(true)
    }

    pub(super) fn read(
        &self,
        notation: Notation<'_>,
        record: &[u8],
        cells: &mut [u8],
    ) -> Result<(), String> {
        if let Some(solution) = labelled_line(notation, record) {
            return notation.read(solution, None, cells);
        }
        let side = notation.shape.side();
        let lines = TextCursor::new(record, 1, true).lines();
        let mut rows = lines.filter(|line| {
            matches!(self.classify(notation, line), LineKind::Row | LineKind::Short)
        });
        for (index, cells) in cells.chunks_exact_mut(side).enumerate() {
            let row =
                rows.next().ok_or_else(|| format!("the grid has {index} rows, expected {side}"))?;
            if self.has_space_blanks && read_framed(notation, row, cells) {
                continue;
            }
            if let Err(mut error) = notation.read_cells(self.row_text(row), self.separator, cells) {
                if let ParseError::Symbol { cell, .. } = &mut error {
                    *cell += index * side;
                }
                return Err(format!("row {} of the grid: {error}", index + 1));
            }
        }
        Ok(())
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

    pub(crate) fn is_framed_row(&self, notation: Notation<'_>, line: &[u8]) -> bool {
        self.has_space_blanks
            && read_framed(notation, line, &mut [0; MAX_SIDE][..notation.shape.side()])
    }

    fn classify(&self, notation: Notation<'_>, line: &[u8]) -> LineKind {
        let side = notation.shape.side();
        let is_drawn = is_rule(line);
        if is_comment(line) {
            return LineKind::Comment;
        }
        if self.is_framed_row(notation, line) {
            return LineKind::Row;
        }
        if is_drawn && !self.stroke_blank.is_some_and(|blank| line.contains(&blank)) {
            return LineKind::Decoration;
        }
        let text = self.row_text(line);
        if notation.read_cells(text, self.separator, &mut [0; MAX_SIDE][..side]).is_ok() {
            return LineKind::Row;
        }
        if line.trim_ascii().is_empty() {
            return LineKind::Gap;
        }
        // A damaged row may have lost two cells. Fewer than three could be any short number.
        let count = count_cells(text, self.separator).symbols;
        let is_short = count < (side - 2).max(3);
        let is_foreign =
            |byte: &&u8| byte.is_ascii_alphabetic() && notation.alphabet.value(**byte).is_none();
        // One unknown letter, however often it occurs, is more likely an unusual blank than a word.
        let mut foreign = text.iter().filter(is_foreign);
        let first = foreign.next();
        let has_words = foreign.filter(|&letter| Some(letter) != first).count() > 1;
        let may_be_cell = |byte: &u8| byte.is_ascii_alphanumeric() || b".,;_".contains(byte);
        let is_date = side == 9 && starts_with_date(line);
        if is_drawn || count == 0 || !line.iter().any(may_be_cell) {
            LineKind::Decoration
        } else if has_words || is_date || (first.is_some() && is_short) {
            LineKind::Title
        } else if is_short {
            LineKind::Short
        } else if count >= notation.shape.cells() * 3 / 4 && count > 3 * side {
            LineKind::Long
        } else {
            LineKind::Row
        }
    }
}

/// The grid of a line such as `Solution: 534678912...`, which may follow a drawn puzzle.
fn labelled_line<'a>(notation: Notation<'_>, line: &'a [u8]) -> Option<&'a [u8]> {
    let colon = says_solution(line).then(|| memchr::memchr(b':', line))??;
    let (is_count, grid) = (line[..colon].ends_with(b"s"), line[colon + 1..].trim_ascii());
    let is_cut_short = !is_count && !grid.is_empty() && grid.iter().all(u8::is_ascii_digit);
    (grid.len() >= notation.least_text() || is_cut_short).then_some(grid)
}

fn starts_with_date(line: &[u8]) -> bool {
    let pattern = line.iter().take(10).map(|&byte| if byte.is_ascii_digit() { b'0' } else { byte });
    pattern.eq(*b"0000-00-00")
}

pub(crate) fn is_spacer(line: &[u8]) -> bool {
    !line.is_empty() && line.iter().all(|byte| b",;\t".contains(byte))
}
