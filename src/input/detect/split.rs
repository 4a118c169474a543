//! The sample cut into fields at one delimiter.

use std::borrow::Cow;

use crate::grid::{Alphabet, Shape};
use crate::input::records::{Delimited, Form, Kind, Layout, Reason, Record, TextCursor, fields};

/// The widest record has a field for each cell of a puzzle and its solution, and some fields more.
const MAX_COLUMNS: usize = 4096;

pub(super) struct Split<'a> {
    pub(super) sample: TextCursor<'a>,
    /// The table that is being guessed. So far only its delimiter is known.
    pub(super) table: Delimited,
    /// The records that could be a header or a row, which are all but the comments.
    pub(super) records: Vec<Record>,
    pub(super) comments: Vec<Record>,
    /// The fields of each record.
    pub(super) fields: Vec<Vec<Cow<'a, [u8]>>>,
}

impl<'a> Split<'a> {
    pub(super) fn new(sample: TextCursor<'a>, delimiter: Option<u8>, has_hash_rows: bool) -> Self {
        let table = Delimited { delimiter, puzzle: 0..1, has_hash_rows, ..Delimited::default() };
        let alphabet = Alphabet::standard(Shape::NINE);
        let layout = Layout::new(Shape::NINE, alphabet, Form::Delimited(table.clone()));
        let (records, mut comments): (Vec<_>, Vec<_>) =
            layout.records(&mut { sample }).into_iter().partition(Record::is_row);
        comments.retain(|record| record.kind == Kind::Skipped(Reason::Comment));
        let cut = |record: &Record| {
            let all = fields(sample.text_of(record), delimiter);
            all.take(MAX_COLUMNS).map(|field| field.1).collect()
        };
        Self { sample, fields: records.iter().map(cut).collect(), records, comments, table }
    }

    pub(super) fn text(&self, index: usize) -> &'a [u8] {
        self.sample.text_of(&self.records[index])
    }

    /// The number of a record's fields, not counting empty ones at its end.
    pub(super) fn filled(&self, index: usize) -> usize {
        self.fields[index].iter().rposition(|field| !field.is_empty()).map_or(0, |last| last + 1)
    }

    pub(super) fn is_words(&self) -> bool {
        self.table.delimiter == Some(b' ')
    }

    pub(super) fn names_in(&self, header: &Record) -> Vec<String> {
        Delimited::names(self.sample.text_of(header), self.table.delimiter)
    }
}

/// The usual width of a record. Each counts by its width, so that long rows outweigh short titles.
pub(super) fn usual(values: impl Iterator<Item = usize>) -> usize {
    let mut values: Vec<usize> = values.collect();
    values.sort_unstable();
    values.chunk_by(usize::eq).max_by_key(|run| run.len() * run[0]).map_or(0, |run| run[0])
}
