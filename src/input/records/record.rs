//! A piece of a dataset: a row, or something that has to be accounted for although it is none.

use std::ops::Range;

use crate::base::names::named;

/// The longest record. A 25x25 puzzle with its solution takes about 4 KB.
pub(crate) const MAX_RECORD: usize = 1 << 20;

pub(crate) fn too_long() -> String {
    format!("the record is longer than the limit of {} MiB", MAX_RECORD >> 20)
}

#[derive(Clone, Debug)]
pub(crate) struct Record {
    /// Where it starts. It may span several lines.
    pub(crate) line: u64,
    pub(crate) span: Range<usize>,
    /// A further record that is this one's solution, or nothing.
    pub(crate) follower: Range<usize>,
    pub(crate) kind: Kind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Row,
    /// A row that is malformed whatever it holds.
    Flawed(Flaw),
    /// A malformed row that stands for a whole file. Its text says what is wrong.
    Refused,
    Skipped(Reason),
    /// A part of a document that lies outside its records.
    Outside,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Flaw {
    UnclosedQuote,
    MissingPuzzle,
    LoneSolution,
    OnOneLine,
}

/// Why a line that holds something is no row.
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
        Self { line, span, follower: 0..0, kind: Kind::Row }
    }

    #[inline]
    pub(crate) fn of_kind(self, kind: Kind) -> Self {
        Self { kind, ..self }
    }

    /// Whether it counts among the rows, be it readable or not.
    #[inline]
    pub(crate) fn is_row(&self) -> bool {
        matches!(self.kind, Kind::Row | Kind::Flawed(_) | Kind::Refused)
    }
}

impl Flaw {
    pub(crate) fn cause(self) -> &'static str {
        match self {
            Self::UnclosedQuote => "a quote is never closed",
            Self::MissingPuzzle => "a puzzle is missing or broken here, among its titles or notes",
            Self::LoneSolution => {
                "a solution that does not follow its puzzle; if they are apart, use --solutions FILE"
            }
            Self::OnOneLine => {
                "a grid on one line, among grids of several lines; give each layout its own file"
            }
        }
    }
}

named!(Reason, "reasons":
    Comment = "comment", Title = "title", Note = "note", RepeatedHeader = "repeated header",
    EmptyFields = "empty fields",
);
