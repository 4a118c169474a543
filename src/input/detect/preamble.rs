//! The lines above a table's rows: its titles and its header.
//!
//! In doubt a line counts as a row, because a false finding gets noticed and a dropped row does not.

use std::borrow::Cow;

use super::Guess;
use super::names::{names_puzzles, names_solutions};
use super::split::Split;
use crate::grid::damage::{is_absent, resembles_cells};
use crate::grid::{MIN_CELLS, Shape};
use crate::input::records::{Kind, Layout, Reason, Record, caption_of, is_comment};

/// A count, a date or a version has at most as many figures as a 64-bit number. More are a grid's.
const LONGEST_NUMBER: usize = 20;
/// A field is a sentence, and not the name of a column, if it is this long.
const SENTENCE: usize = 24;

#[derive(Clone, Default)]
pub(super) struct Preamble {
    pub(super) header: Option<Record>,
    /// The index of the first row among the sample's lines.
    pub(super) first: usize,
}

impl Preamble {
    /// `is_row` tells whether some fields hold a grid that can be read.
    pub(super) fn of(
        split: &Split<'_>,
        shape: Shape,
        is_row: impl Fn(&[Cow<'_, [u8]>]) -> bool,
    ) -> Self {
        let is_surely_row = |&index: &usize| {
            let (text, fields) = (split.text(index), &split.fields[index]);
            is_lost_value(text)
                || has_start_of_grid(fields)
                || is_row(fields)
                || resembles_cells(text, shape.cells())
        };
        let Some(sure) = (0..split.records.len()).find(is_surely_row) else {
            return Self::default();
        };
        let damaged = (0..sure).rev().take_while(|&index| is_row_without_grid(split, index, sure));
        let first = damaged.last().unwrap_or(sure);
        let grid_names = |&index: &usize| grid_names(split, &split.records[index]);
        let could_be_header = |&index: &usize| {
            let (ours, rows) = (split.filled(index), split.filled(sure));
            let is_letter = |byte: &u8| byte.is_ascii_alphabetic() || !byte.is_ascii();
            // A header is shorter than the rows if they have a remark in a column with no name.
            let is_short_header = || ours > 1 && index + 1 == first && grid_names(&index) > 0;
            let fits = ours == rows || (!split.is_words() && (ours > rows || is_short_header()));
            fits && (ours > 1 || split.text(index).iter().any(is_letter))
        };
        let header_at = |index: usize| Some(split.records[index].clone());
        let candidates = || (0..first).filter(could_be_header);
        // All lines after a header are rows. But where spaces part the fields, any title could pass
        // for a header, so there it has to name a grid.
        match candidates().rev().max_by_key(grid_names) {
            Some(header) if grid_names(&header) > 0 || !split.is_words() => {
                Self { header: header_at(header), first: header + 1 }
            }
            _ => {
                let header = candidates().next_back().and_then(header_at);
                Self { header: header.or_else(|| commented_header(split, first, sure)), first }
            }
        }
    }

    pub(super) fn names(&self, split: &Split<'_>) -> Vec<String> {
        self.header.as_ref().map_or(Vec::new(), |header| split.names_in(header))
    }

    pub(super) fn header_text(&self, split: &Split<'_>) -> Option<Vec<u8>> {
        self.header.as_ref().map(|header| split.sample.text_of(header).into())
    }

    /// Makes a guess whose rows start right after the last title, and not at the first row that was
    /// seen. A line between the two that starts with `#` may turn out to be a row.
    pub(super) fn guess(&self, split: &Split<'_>, layout: Layout) -> Guess {
        let last_title = self.first.checked_sub(1).map(|last| &split.records[last]);
        let end = last_title.into_iter().chain(&self.header).map(|record| record.span.end).max();
        let (mut start, mut skipped) = (split.sample, Vec::new());
        while end.is_some_and(|end| start.offset <= end)
            && let Some(line) = start.next_line()
        {
            let text = start.text_of(&line).trim_ascii();
            let is_header =
                self.header.as_ref().is_some_and(|header| header.span.contains(&line.span.start));
            if !is_header && !text.is_empty() {
                let reason = if is_comment(text) { Reason::Comment } else { Reason::Title };
                skipped.push(line.of_kind(Kind::Skipped(reason)));
            }
        }
        Guess { layout, offset: start.offset, line: start.line, skipped }
    }
}

/// Whether text is what a spreadsheet or a data frame writes for a lost value: `#N/A` or `nan`.
fn is_lost_value(text: &[u8]) -> bool {
    let text = text.trim_ascii();
    (!text.is_empty() && is_absent(text)) || (text.starts_with(b"#") && !is_comment(text))
}

/// Whether some field is digits and dots that can only be a grid that was cut short.
fn has_start_of_grid(fields: &[Cow<'_, [u8]>]) -> bool {
    let is_start = |text: &[u8]| {
        text.iter().all(|byte| byte.is_ascii_digit() || *byte == b'.')
            && text.iter().any(u8::is_ascii_digit)
            && (text.len() > LONGEST_NUMBER || text.windows(2).any(|pair| pair == b".."))
    };
    let are_cells = fields.iter().all(|field| field.len() <= 1);
    fields.iter().any(|field| is_start(field)) || (are_cells && is_start(&fields.concat()))
}

/// How many fields of a line are names such as `puzzle` or `answer`.
fn grid_names(split: &Split<'_>, line: &Record) -> usize {
    let names = split.names_in(line).into_iter().filter(|name| name.len() < SENTENCE);
    names.filter(|name| names_puzzles(name) || names_solutions(name)).count()
}

/// Whether a line above the `sure` row is a row that has lost its grid, and not a title or a header.
fn is_row_without_grid(split: &Split<'_>, index: usize, sure: usize) -> bool {
    let (ours, theirs, text) = (&split.fields[index], &split.fields[sure], split.text(index));
    let is_number = |field: &[u8]| {
        (1..MIN_CELLS).contains(&field.len()) && field.iter().all(u8::is_ascii_digit)
    };

    // The line is only the end of a row, such as ` ED=1.2` where the rows are `GRID ED=1.2`.
    let is_rest_of_row = text.starts_with(b" ")
        && ours.len() + 1 == theirs.len()
        && ours.iter().zip(&theirs[1..]).all(|(a, b)| caption_of(a) == caption_of(b))
        && !ours.iter().all(|field| is_number(field));
    // It has the rows' label, such as `Puzzle: ERROR` where the rows are `Puzzle: GRID`.
    let starts_alike = |row: &Vec<Cow<'_, [u8]>>| row.first() == ours.first() && row != ours;
    let has_label = ours.len() > 1
        && ours[0].len() > 2
        && split.fields[sure..].iter().take(2).any(starts_alike);
    if is_rest_of_row || has_label {
        return true;
    }
    if ours.len() != theirs.len() || grid_names(split, &split.records[index]) > 0 {
        return false;
    }
    // It repeats its neighbour, such as `ERROR` on two lines. A title is written only once.
    let ends_alike =
        |other: &Vec<Cow<'_, [u8]>>| other.last() == ours.last() && other.len() == ours.len();
    let neighbours = &split.fields[index.saturating_sub(1)..sure.min(index + 2)];
    let is_repeated = split.filled(index) == ours.len()
        && neighbours.iter().filter(|line| ends_alike(line)).count() > 1
        && text.iter().any(u8::is_ascii_alphabetic);
    // It has an id, such as `7,oops` above `8,GRID`. Numbers alone, as in `0,1`, are a pandas
    // header.
    let has_id = ours.iter().zip(theirs).any(|(a, b)| is_number(a) && is_number(b))
        && !ours.iter().all(|field| field.is_empty() || is_number(field));
    // It repeats a field, such as `oops,oops`. The names in a header would differ.
    let repeats_itself = ours.windows(2).any(|pair| pair[0] == pair[1] && pair[0].len() > 1);
    let is_like_row = ((has_id || repeats_itself) && ours.len() < MIN_CELLS)
        || ours.iter().any(|field| is_lost_value(field));
    is_repeated || (is_like_row && !split.is_words())
}

/// NumPy writes the header as a comment, on the line above the first row.
fn commented_header(split: &Split<'_>, first: usize, sure: usize) -> Option<Record> {
    let above =
        split.comments.iter().rfind(|comment| comment.line + 1 == split.records[first].line)?;
    let (names, text) = (split.names_in(above).len(), split.sample.text_of(above));
    let has_names = grid_names(split, above) > 0 || (names > 1 && !split.is_words());
    let is_grid = resembles_cells(text, MIN_CELLS) && names < MIN_CELLS;
    (text.starts_with(b"#") && names == split.fields[sure].len() && has_names && !is_grid)
        .then(|| above.clone())
}
