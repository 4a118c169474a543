//! The lines above a table's rows: its titles and its header.

use std::borrow::Cow;

use super::guess::Guess;
use super::names::{names_puzzles, names_solutions};
use super::split::Split;
use crate::grid::Shape;
use crate::input::records::damage::{is_missing, resembles_cells};
use crate::input::records::{Kind, Layout, Reason, Record, caption_of, is_comment};

#[derive(Clone, Default)]
pub(super) struct Preamble {
    pub(super) header: Option<Record>,
    /// The index of the first row.
    pub(super) first: usize,
}

impl Preamble {
    /// Whatever looks like a damaged row is a row, and so is everything after a header. In doubt a
    /// line counts as a row, because a false finding is seen and a dropped row is not.
    pub(super) fn of(
        split: &Split<'_>,
        shape: Shape,
        is_row: impl Fn(&[Cow<'_, [u8]>]) -> bool,
    ) -> Self {
        let starts_rows = |&index: &usize| {
            is_missing(split.text(index))
                || has_start_of_grid(&split.fields[index])
                || is_row(&split.fields[index])
                || resembles_cells(split.text(index), shape.cells())
        };
        let Some(sound) = (0..split.records.len()).find(starts_rows) else {
            return Self::default();
        };
        let first = (0..sound)
            .rev()
            .take_while(|&index| is_failed_row(split, index, sound))
            .last()
            .unwrap_or(sound);
        let telling = |&index: &usize| telling_names(&split.names_in(&split.records[index]));
        let could_be_header = |&index: &usize| {
            let (ours, rows) = (split.filled(index), split.filled(sound));
            let has_letters =
                split.text(index).iter().any(|byte| byte.is_ascii_alphabetic() || !byte.is_ascii());
            // A row may have a note in a column with no name.
            let is_short_header = || ours > 1 && index + 1 == first && telling(&index) > 0;
            let fits = ours == rows || (!split.is_words() && (ours > rows || is_short_header()));
            fits && (ours > 1 || has_letters)
        };
        let header_at = |index: usize| Some(split.records[index].clone());
        // The first of the most telling. Above a single column, any title could pass for a header.
        let candidates = || (0..first).filter(could_be_header);
        match candidates().rev().max_by_key(telling) {
            Some(header) if telling(&header) > 0 || !split.is_words() => {
                Self { header: header_at(header), first: header + 1 }
            }
            _ => {
                let header = candidates().next_back().and_then(header_at);
                Self { header: header.or_else(|| commented_header(split, first, sound)), first }
            }
        }
    }

    pub(super) fn names(&self, split: &Split<'_>) -> Vec<String> {
        self.header.as_ref().map_or(Vec::new(), |header| split.names_in(header))
    }

    pub(super) fn header_text(&self, split: &Split<'_>) -> Option<Vec<u8>> {
        self.header.as_ref().map(|header| split.sample.text_of(header).into())
    }

    /// The rows start right after the last title, in case a line that starts with `#` is one.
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

/// Whether some figures are too many or too dotted for a count, a date or a version.
fn has_start_of_grid(fields: &[Cow<'_, [u8]>]) -> bool {
    let is_start = |text: &[u8]| {
        text.iter().all(|byte| byte.is_ascii_digit() || *byte == b'.')
            && text.iter().any(u8::is_ascii_digit)
            && (text.len() > 20 || text.windows(2).any(|pair| pair == b".."))
    };
    let are_cells = fields.iter().all(|field| field.len() <= 1);
    fields.iter().any(|field| is_start(field)) || (are_cells && is_start(&fields.concat()))
}

fn telling_names(names: &[String]) -> usize {
    names
        .iter()
        .filter(|name| name.len() < 24 && (names_puzzles(name) || names_solutions(name)))
        .count()
}

/// Whether a line above the `sound` row is a row too, although it holds no grid. It is if it has
/// that row's fields with a number where the row has one, says the same twice, as names do not,
/// starts with that row's label, or is all that follows that row's first field.
fn is_failed_row(split: &Split<'_>, index: usize, sound: usize) -> bool {
    let (ours, theirs) = (&split.fields[index], &split.fields[sound]);
    let is_number =
        |field: &[u8]| (1..16).contains(&field.len()) && field.iter().all(u8::is_ascii_digit);
    let is_twin = |other: usize| {
        other < sound
            && split.fields[other].last() == ours.last()
            && split.fields[other].len() == ours.len()
    };
    // A data frame with no names numbers its columns.
    let has_id = !ours.iter().all(|field| field.is_empty() || is_number(field))
        && ours.len() > 1
        && ours.iter().zip(theirs).any(|(ours, theirs)| is_number(ours) && is_number(theirs))
        && ours.len() < 16;
    let is_repeated = split.filled(index) == ours.len()
        && (is_twin(index + 1) || index.checked_sub(1).is_some_and(is_twin))
        && split.text(index).iter().any(u8::is_ascii_alphabetic);
    let repeats_itself =
        ours.windows(2).any(|pair| pair[0] == pair[1] && pair[0].len() > 1) && ours.len() < 16;
    let is_lost = |field: &Cow<'_, [u8]>| is_missing(field);
    let is_rest_of_row = split.text(index).starts_with(b" ")
        && ours.len() + 1 == theirs.len()
        && ours
            .iter()
            .zip(&theirs[1..])
            .all(|(ours, theirs)| caption_of(ours) == caption_of(theirs))
        && !ours.iter().all(|field| is_number(field));
    let has_label = ours.len() > 1
        && ours[0].len() > 2
        && split.fields[sound..]
            .iter()
            .take(2)
            .any(|row| row.first() == ours.first() && row != ours);
    let is_like_row = telling_names(&split.names_in(&split.records[index])) == 0
        && (is_repeated
            || (!split.is_words() && (has_id || repeats_itself || ours.iter().any(is_lost))));
    is_rest_of_row || has_label || (ours.len() == theirs.len() && is_like_row)
}

/// NumPy writes the header as the last comment above the rows.
fn commented_header(split: &Split<'_>, first: usize, sound: usize) -> Option<Record> {
    let above =
        split.comments.iter().rfind(|comment| comment.line + 1 == split.records[first].line)?;
    let names = split.names_in(above);
    let is_telling = telling_names(&names) > 0 || (names.len() > 1 && !split.is_words());
    let text = split.sample.text_of(above);
    let is_names = !resembles_cells(text, 16) || names.len() >= 16;
    (names.len() == split.fields[sound].len() && is_telling && is_names && text.starts_with(b"#"))
        .then(|| above.clone())
}
