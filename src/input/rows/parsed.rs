//! The rows of one chunk, with a count of the lines between them that were skipped.

use std::num::NonZeroU32;
use std::ops::Range;
use std::sync::Arc;

use super::UnreadGrid;
use crate::grid::{GridList, GridRef};
use crate::input::records::{GridField, Layout, Reason, SourceFile};

/// The puzzles are kept in a separate list, because that list is handed over to a solver.
pub(crate) struct ParsedRows {
    pub(super) text: Vec<u8>,
    pub(super) rows: Vec<Stored>,
    pub(super) solutions: GridList,
    /// A message for each malformed row, and for each solution that cannot be read.
    pub(super) faults: Vec<String>,
    /// The number of lines that were skipped for each reason, in the order of [`Reason::ALL`].
    pub(crate) skipped: [u64; Reason::ALL.len()],
    pub(crate) unread: Vec<UnreadGrid>,
    pub(crate) file: Option<Arc<SourceFile>>,
}

/// A chunk is at most a few megabytes, so its offsets are stored small.
pub(super) struct Stored {
    pub(super) line: u64,
    pub(super) number: Option<NonZeroU32>,
    pub(super) record: Range<u32>,
    pub(super) follower: Range<u32>,
    pub(super) puzzle: OrFault<u32>,
    pub(super) solutions: OrFault<Range<u32>>,
}

/// Indices into a list of grids, or else the index of the fault that kept them from being read.
pub(super) type OrFault<T> = Result<T, u32>;

/// One row of a dataset.
#[derive(Clone, Copy)]
pub(crate) struct ParsedRow<'a> {
    rows: &'a ParsedRows,
    stored: &'a Stored,
}

impl ParsedRows {
    pub(crate) fn len(&self) -> usize {
        self.rows.len()
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = ParsedRow<'_>> {
        self.rows.iter().map(|stored| ParsedRow { rows: self, stored })
    }

    pub(crate) fn supplies_solutions(&self) -> bool {
        self.rows.iter().any(|row| !row.solutions.as_ref().is_ok_and(Range::is_empty))
    }

    pub(super) fn fault(&mut self, cause: String) -> u32 {
        self.faults.push(cause);
        self.faults.len() as u32 - 1
    }

    fn text(&self, span: &Range<u32>) -> &[u8] {
        &self.text[span.start as usize..span.end as usize]
    }
}

impl<'a> ParsedRow<'a> {
    /// The physical line where the row starts, counted from 1.
    pub(crate) fn line(self) -> u64 {
        self.stored.line
    }

    /// Which row of its file it is, if its line does not tell.
    pub(crate) fn number(self) -> Option<NonZeroU32> {
        self.stored.number
    }

    pub(super) fn record(self) -> &'a [u8] {
        self.rows.text(&self.stored.record)
    }

    /// The row as it was written, with all its columns, and then any solution that followed it.
    #[inline]
    pub(crate) fn records(self) -> impl Iterator<Item = &'a [u8]> {
        let follower = Some(self.rows.text(&self.stored.follower)).filter(|text| !text.is_empty());
        [self.record()].into_iter().chain(follower)
    }

    /// The field of the second file that holds this row's solution or prediction.
    pub(crate) fn second_field(self, second_file: &Layout) -> Option<GridField<'a>> {
        Some(second_file.cut(self.records().nth(1)?).ok()?.puzzle)
    }

    /// The index of the row's puzzle among those of its chunk, or why the row is malformed.
    #[inline]
    pub(crate) fn puzzle(self) -> Result<usize, &'a str> {
        match self.stored.puzzle {
            Ok(index) => Ok(index as usize),
            Err(index) => Err(&self.rows.faults[index as usize]),
        }
    }

    /// The solutions that the row supplies, usually one or none, or why they cannot be read.
    #[inline]
    pub(crate) fn solutions(self) -> Result<impl ExactSizeIterator<Item = GridRef<'a>>, &'a str> {
        match &self.stored.solutions {
            Ok(indices) => Ok(indices.clone().map(|index| self.rows.solutions.get(index as usize))),
            Err(index) => Err(&self.rows.faults[*index as usize]),
        }
    }
}
