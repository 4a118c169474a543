//! A guess at a layout, and a trial of that guess by the real reader.

use super::Diagnosis;
use crate::grid::Grid;
use crate::input::FileKind;
use crate::input::records::json::plan::Text;
use crate::input::records::{
    Chunk, Form, Kind, Layout, MAX_RECORD, Record, Records, TextCursor, records_in,
};
use crate::input::rows::{ParsedRows, read_field};

/// A layout, and the place where its rows start.
pub(crate) struct Guess {
    pub(crate) layout: Layout,
    pub(crate) offset: usize,
    pub(crate) line: u64,
    /// The titles and comments above that place.
    pub(crate) skipped: Vec<Record>,
}

/// The best guess of one family of layouts, if it has one, or a question for the user.
pub(super) type Proposal = Result<Option<Guess>, Diagnosis>;

/// The result of reading the sample under a guess.
#[derive(Default)]
pub(super) struct Trial {
    pub(super) puzzles: Vec<Grid>,
    /// What is wrong with each malformed row.
    pub(super) faults: Vec<Diagnosis>,
}

impl Guess {
    /// A guess whose rows start on the first line.
    pub(crate) fn from_start(layout: Layout) -> Self {
        Self { layout, offset: 0, line: 1, skipped: Vec::new() }
    }

    /// The records of the sample, or the first records of the `whole` JSON document.
    pub(super) fn records(&self, sample: TextCursor<'_>, whole: Option<&Text>) -> Chunk {
        let Self { ref layout, offset, line, .. } = *self;
        if layout.has_lines() {
            let records = layout.records(&mut TextCursor { offset, line, ..sample });
            return Chunk { text: sample.text.into(), records, ..Chunk::default() };
        }
        let reader = whole.map_or_else(|| Box::new(sample.text) as _, |text| text.at(0));
        first_records(&mut *records_in("", reader.into(), layout, 1, 0), layout)
    }

    /// How many grids lie in the lines that the guess takes for titles or comments.
    pub(super) fn grids_skipped(&self, sample: TextCursor<'_>) -> usize {
        if !self.layout.has_lines() {
            return 0;
        }
        let mut chunk = self.records(sample, None);
        chunk.records.splice(..0, self.skipped.iter().cloned());
        chunk.records.retain(|record| !record.is_row());
        ParsedRows::parse(chunk, &self.layout).0.unread.len()
    }

    pub(super) fn try_on(&self, sample: TextCursor<'_>, whole: Option<&Text>) -> Trial {
        let (chunk, mut trial) = (self.records(sample, whole), Trial::default());
        for record in chunk.records.iter().filter(|record| record.is_row()) {
            match puzzle_in(&self.layout, record, &chunk) {
                Ok(puzzle) => trial.puzzles.push(puzzle),
                Err(cause) => trial.faults.push(Diagnosis::damage(Some(record.line), &cause)),
            }
        }
        trial
    }
}

pub(super) fn puzzle_in(layout: &Layout, record: &Record, chunk: &Chunk) -> Result<Grid, String> {
    if let Kind::Malformed(fault) = record.kind {
        return Err(fault.to_string());
    }
    let fields = layout.cut(chunk.text_of(record))?;
    // In a column of predictions, any text is an answer.
    let is_spaced = matches!(&layout.form, Form::Delimited(table) if table.delimiter == Some(b' '));
    let is_answer = layout.kind == FileKind::Predictions && layout.has_columns() && !is_spaced;
    match read_field(layout, &fields.puzzle) {
        Err(_) if is_answer => Ok(Grid::empty(layout.shape)),
        read => read,
    }
}

/// The records in about the first megabyte. An error only ends the list, because a sample may have
/// been cut off in the middle of a record.
pub(super) fn first_records(source: &mut dyn Records, layout: &Layout) -> Chunk {
    let mut all = Chunk::default();
    while all.text.len() < MAX_RECORD
        && let Ok(Some(chunk)) = source.next(layout, true)
    {
        chunk.records.iter().for_each(|record| all.copy(record, &chunk.text));
    }
    all
}

impl Trial {
    /// The number of cells in all its puzzles. This lets guesses of different sizes be compared.
    pub(super) fn cells(&self) -> usize {
        self.puzzles.iter().map(|puzzle| puzzle.cells().len()).sum()
    }
}
