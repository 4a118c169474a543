//! A guess at a layout, and what the real reader makes of the sample under it.

use super::diagnose::Diagnosis;
use crate::grid::Grid;
use crate::input::records::json::plan::Text;
use crate::input::records::{Chunk, Cursor, Kind, Layout, MAX_RECORD, Record, Records, records_in};
use crate::input::rows::{ParsedRows, read_puzzle};

/// A layout, and the place where its rows start.
pub(crate) struct Guess {
    pub(crate) layout: Layout,
    pub(crate) offset: usize,
    pub(crate) line: u64,
    /// The lines before that place that hold something, apart from the header.
    pub(crate) skipped: Vec<Record>,
}

/// A guess if the family has one, or a question for the user.
pub(super) type Proposal = Result<Option<Guess>, Diagnosis>;

/// What a guess makes of the sample.
pub(super) struct Trial {
    pub(super) puzzles: Vec<Grid>,
    /// The line and the fault of each row that is no puzzle.
    pub(super) faults: Vec<(u64, String)>,
}

impl Guess {
    pub(super) fn whole(layout: Layout) -> Self {
        Self { layout, offset: 0, line: 1, skipped: Vec::new() }
    }

    /// The records of the sample, or the first of the `whole` document.
    pub(super) fn records(&self, sample: Cursor<'_>, whole: Option<&Text>) -> Chunk {
        if !self.layout.has_lines() {
            let reader = whole.map_or_else(|| Box::new(sample.text) as _, |text| text.at(0));
            return first_records(
                &mut *records_in("", reader.into(), &self.layout, 1, 0),
                &self.layout,
            );
        }
        let records =
            self.layout.records(&mut Cursor { offset: self.offset, line: self.line, ..sample });
        Chunk { text: sample.text.into(), records, ..Chunk::default() }
    }

    pub(super) fn puzzle_in(&self, record: &Record, text: &[u8]) -> Result<Grid, String> {
        if let Kind::Flawed(flaw) = record.kind {
            return Err(flaw.cause().into());
        }
        let (mut puzzle, cut) =
            (Grid::empty(self.layout.shape), self.layout.cut(&text[record.span.clone()])?);
        read_puzzle(&self.layout, &cut.puzzle, puzzle.cells_mut()).map(|()| puzzle)
    }

    /// The grids in the lines that it takes for titles or comments.
    pub(super) fn grids_skipped(&self, sample: Cursor<'_>) -> usize {
        if !self.layout.has_lines() {
            return 0;
        }
        let mut chunk = self.records(sample, None);
        chunk.records.splice(..0, self.skipped.iter().cloned());
        chunk.records.retain(|record| !record.is_row());
        ParsedRows::parse(chunk, &self.layout).0.unread.len()
    }

    pub(super) fn try_on(&self, sample: Cursor<'_>, whole: Option<&Text>) -> Trial {
        let Chunk { text, records, .. } = self.records(sample, whole);
        let mut trial = Trial { puzzles: Vec::new(), faults: Vec::new() };
        for record in records.iter().filter(|record| record.is_row()) {
            match self.puzzle_in(record, &text) {
                Ok(puzzle) => trial.puzzles.push(puzzle),
                Err(cause) => trial.faults.push((record.line, cause)),
            }
        }
        trial
    }
}

/// A sample's worth of records. A sample ends anywhere, so an error is only its end.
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
    pub(super) fn cells(&self) -> usize {
        self.puzzles.iter().map(|puzzle| puzzle.cells().len()).sum()
    }
}
