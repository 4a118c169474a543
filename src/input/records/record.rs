//! A *record* is a piece of a dataset: a row, or a line that is no row but must still be counted.

use std::borrow::Cow;
use std::num::NonZeroU32;
use std::ops::Range;

use crate::base::names::named;
use crate::base::options::SOLUTIONS;

/// The longest record. A 25x25 puzzle with its solution takes about 4 KB.
pub(crate) const MAX_RECORD: usize = 1 << 20;

/// The usual bytes in a chunk: enough to be worth a worker's while, and few enough for its cache.
pub(crate) const CHUNK_SIZE: usize = 1 << 16;

pub(crate) fn too_long() -> String {
    format!("the record is longer than the limit of {} MiB", MAX_RECORD >> 20)
}

#[derive(Clone, Debug)]
pub(crate) struct Record {
    /// The line where it starts. It may span several lines.
    pub(crate) line: u64,
    pub(crate) span: Range<usize>,
    /// The span of its solution, if that is a separate record. Otherwise it is empty.
    pub(crate) follower: Range<usize>,
    pub(crate) kind: Kind,
    /// Which row of its file it is, if its line does not tell.
    pub(crate) number: Option<NonZeroU32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Row,
    /// A row that is malformed whatever it holds.
    Malformed(RowFault),
    /// A malformed row that stands for a whole file. Its text says what is wrong.
    UnreadableFile,
    Skipped(Reason),
    /// A part of a document that lies outside its records.
    Outside,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum RowFault {
    #[error("a quote is never closed")]
    UnclosedQuote,
    #[error("a puzzle is missing or broken here, among its titles or notes")]
    MissingPuzzle,
    #[error(
        "a solution that does not follow its puzzle; if they are in two files, use {SOLUTIONS}"
    )]
    LoneSolution,
    #[error("a grid on one line, among grids of several lines; give each layout its own file")]
    OnOneLine,
}

/// Why a line that is not empty is skipped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Reason {
    Comment,
    /// Text above the rows or between them.
    Title,
    /// A line such as `Clues: 25`, which every puzzle has.
    Note,
    RepeatedHeader,
    EmptyFields,
}

impl Record {
    #[inline]
    pub(crate) fn new(line: u64, span: Range<usize>) -> Self {
        Self { line, span, follower: 0..0, kind: Kind::Row, number: None }
    }

    #[inline]
    pub(crate) fn of_kind(self, kind: Kind) -> Self {
        Self { kind, ..self }
    }

    /// Whether it counts as a row, whether or not it can be read.
    #[inline]
    pub(crate) fn is_row(&self) -> bool {
        matches!(self.kind, Kind::Row | Kind::Malformed(_) | Kind::UnreadableFile)
    }
}

/// The part of a row that holds one grid.
pub(crate) enum GridField<'a> {
    Text(Cow<'a, [u8]>),
    /// Several fields of one cell each, with that byte between them.
    Separated(&'a [u8], Option<u8>),
    /// A grid of several lines, in the layout's style.
    Lines(&'a [u8]),
    /// The values of the cells, all within range.
    Cells(&'a [u8]),
    /// A message that says why some numbers from NumPy or Parquet do not make a grid.
    Fault(&'a [u8]),
}

/// A row, cut into the fields that matter.
pub(crate) struct RowFields<'a> {
    pub(crate) puzzle: GridField<'a>,
    pub(crate) solution: Option<GridField<'a>>,
    /// The name and the text of each other column that is long enough to hide a grid.
    pub(crate) others: Vec<(String, Cow<'a, [u8]>)>,
}

impl<'a> RowFields<'a> {
    #[inline]
    pub(super) fn of(puzzle: GridField<'a>) -> Self {
        Self { puzzle, solution: None, others: Vec::new() }
    }
}

named!(Reason, "reasons":
    Comment = "comment", Title = "title", Note = "note", RepeatedHeader = "repeated header",
    EmptyFields = "empty fields",
);
