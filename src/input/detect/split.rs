//! The sample cut into fields at one delimiter, and the lines above its rows.

use super::columns::{Column, names_puzzles, names_solutions};
use super::guess::Guess;
use crate::grid::{Alphabet, Shape};
use crate::input::records::damage::{is_missing, resembles_cells};
use crate::input::records::{Cursor, Delimited, Form, Layout, Record, fields, unquote};

/// A record has at most a puzzle and a solution of one field a cell, and a few fields more.
const MAX_COLUMNS: usize = 4096;

pub(super) struct Split<'a> {
    sample: Cursor<'a>,
    /// The table so far, which knows only its delimiter.
    pub(super) table: Delimited,
    records: Vec<Record>,
    /// The fields of each record, without their quotes.
    pub(super) fields: Vec<Vec<&'a [u8]>>,
}

/// The indices of the header, if there is one, and of the first row.
#[derive(Clone, Copy, Default)]
pub(super) struct Preamble {
    pub(super) header: Option<usize>,
    pub(super) first: usize,
}

impl<'a> Split<'a> {
    pub(super) fn new(sample: Cursor<'a>, delimiter: Option<u8>, has_hash_rows: bool) -> Self {
        let table = Delimited { delimiter, puzzle: 0..1, has_hash_rows, ..Delimited::default() };
        let (shape, mut cursor) = (Shape::NINE, sample);
        let layout = Layout {
            shape,
            alphabet: Alphabet::standard(shape),
            form: Form::Delimited(table.clone()),
        };
        let records: Vec<Record> = if has_hash_rows {
            std::iter::from_fn(|| cursor.next_line()).collect()
        } else {
            layout.records(&mut cursor).collect()
        };
        let cut = |record: &Record| {
            let text = sample.text_of(record);
            fields(text, delimiter).take(MAX_COLUMNS).map(|span| unquote(&text[span])).collect()
        };
        Self { sample, fields: records.iter().map(cut).collect(), records, table }
    }

    pub(super) fn text(&self, index: usize) -> &'a [u8] {
        self.sample.text_of(&self.records[index])
    }

    /// The fields of a record, up to its last that is not empty.
    pub(super) fn filled(&self, index: usize) -> usize {
        self.fields[index].iter().rposition(|field| !field.is_empty()).map_or(0, |last| last + 1)
    }

    pub(super) fn columns(&self, Preamble { header, first }: Preamble) -> Vec<Column<'a>> {
        let names = header.map_or(&[][..], |header| &self.fields[header]);
        let width = self.fields[first..].iter().map(Vec::len).fold(names.len(), usize::max);
        let mut columns: Vec<Column<'a>> = (0..width).map(|_| Column::default()).collect();
        for (column, name) in columns.iter_mut().zip(names) {
            column.name = String::from_utf8_lossy(name).into();
        }
        for fields in &self.fields[first..] {
            for (column, &field) in columns.iter_mut().zip(fields) {
                if !field.is_empty() {
                    column.values.push(field.into());
                }
            }
        }
        columns
    }

    /// Whatever looks like a damaged row is a row, and so is everything after a header. In doubt a
    /// line counts as a row, because a false finding is seen and a dropped row is not.
    pub(super) fn preamble(&self, shape: Shape, is_row: impl Fn(&[&[u8]]) -> bool) -> Preamble {
        let starts_rows = |&index: &usize| {
            is_missing(self.text(index))
                || is_row(&self.fields[index])
                || resembles_cells(self.text(index), shape.cells())
        };
        let first = (0..self.records.len()).find(starts_rows).unwrap_or(0);
        let is_words = self.table.delimiter == Some(b' ');
        let could_be_header = |&index: &usize| {
            let (ours, rows) = (self.filled(index), self.filled(first));
            let has_letters =
                self.text(index).iter().any(|byte| byte.is_ascii_alphabetic() || !byte.is_ascii());
            (ours == rows || (ours > rows && !is_words)) && (ours > 1 || has_letters)
        };
        let telling_names = |&index: &usize| {
            let names = self.fields[index].iter().map(|name| String::from_utf8_lossy(name));
            names
                .filter(|name| name.len() < 24 && (names_puzzles(name) || names_solutions(name)))
                .count()
        };
        // The first of the most telling. Above a single column, any title could pass for a header.
        let candidates = || (0..first).filter(could_be_header);
        match candidates().rev().max_by_key(telling_names) {
            Some(header) if telling_names(&header) > 0 || !is_words => {
                Preamble { header: Some(header), first: header + 1 }
            }
            _ => Preamble { header: candidates().next_back(), first },
        }
    }

    pub(super) fn guess(
        &self,
        shape: Shape,
        alphabet: Alphabet,
        mut table: Delimited,
        Preamble { header, first }: Preamble,
    ) -> Guess {
        table.header = header.map(|header| self.text(header).to_vec());
        // The rows start right after the last title, in case a line that starts with `#` is one.
        let mut start = self.sample;
        if let Some(last) = first.checked_sub(1) {
            start.skip_to(self.records[last].span.end);
            start.next_line();
        }
        let titles = first - usize::from(header.is_some());
        let layout = Layout { shape, alphabet, form: Form::Delimited(table) };
        Guess { layout, offset: start.offset, line: start.line, titles }
    }
}

/// The value that makes up most of the sum, so that long rows outweigh short titles.
pub(super) fn usual(values: impl Iterator<Item = usize>) -> usize {
    let mut values: Vec<usize> = values.collect();
    values.sort_unstable();
    values.chunk_by(usize::eq).max_by_key(|run| run.len() * run[0]).map_or(0, |run| run[0])
}
