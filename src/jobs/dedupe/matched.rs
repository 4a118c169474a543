//! What a search for duplicates finds about one row.

use std::num::NonZeroU32;
use std::sync::Arc;

use serde::Serialize;

use crate::exec::Row;
use crate::grid::{Grid9, GridRef, Transform};
use crate::output::{Field, Fields, Value};

/// How two rows are the same, from the closest to the loosest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Likeness {
    /// Cell for cell.
    Exact,
    /// After reordering lines, transposing and relabelling digits.
    Isomorphic,
    /// The puzzles differ, and their unique solutions are equal or isomorphic.
    SharedSolution,
}

impl Likeness {
    /// The word for it in files.
    pub fn name(self) -> &'static str {
        ["exact", "isomorphic", "shared_solution"][self as usize]
    }
}

/// What a row matches. [`Row::repeat`] and [`Row::leak`] say which rows those are.
#[derive(Clone, Debug, Default)]
pub struct Matched {
    pub(super) is_puzzle: bool,
    pub(super) form: Option<Grid9>,
    /// In the same corpus.
    pub(super) repeat: Option<Box<Earlier>>,
    /// In the other one.
    pub(super) leak: Option<Box<Earlier>>,
}

#[derive(Clone, Debug)]
pub(super) struct Earlier {
    pub(super) likeness: Likeness,
    pub(super) file: Arc<str>,
    pub(super) line: u64,
    pub(super) number: Option<NonZeroU32>,
    pub(super) proof: Option<Transform>,
}

impl Matched {
    /// Whether it is a copy or an isomorph of a row of the other corpus.
    pub fn has_leaked(&self) -> bool {
        self.leak.as_ref().is_some_and(|leak| leak.likeness != Likeness::SharedSolution)
    }

    /// Whether a clean file keeps it: it is the first of its class, and has not leaked.
    pub fn is_kept(&self) -> bool {
        self.is_puzzle && self.repeat.is_none() && !self.has_leaked()
    }

    /// Whether it is kept, and shares no solution with the other corpus either.
    pub(super) fn is_wholly_new(&self) -> bool {
        self.is_kept() && self.leak.is_none()
    }
}

/// A row, and the earlier row or the row of the other corpus that it matches.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Duplicate {
    /// The row's dataset.
    pub file: String,
    /// The row's line.
    pub line: u64,
    /// How the two are the same.
    pub kind: Likeness,
    /// Whether the other row is in the other corpus.
    pub against: bool,
    /// The other row's dataset.
    pub other_file: String,
    /// The other row's line.
    pub other_line: u64,
    /// The steps that turn the one into the other, for people, unless they are equal.
    pub transformation: Option<String>,
    /// Which record of its file the row is, counted from 1, if others start on the same line.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub record: Option<u32>,
    /// The same for the other row.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub other_record: Option<u32>,
}

impl<'a> Row<'a, Matched> {
    /// The grid that the puzzle shares with all its isomorphs. At sizes other than 9x9 that is the
    /// puzzle itself; [`Grid::canonical`](crate::Grid::canonical) also serves 4x4 and 6x6.
    pub fn canonical_form(&self) -> Option<GridRef<'a>> {
        self.value().form.as_ref().map(Grid9::view).or(self.puzzle().ok())
    }

    /// The earlier row of the same corpus that it repeats, if any.
    pub fn repeat(&self) -> Option<Duplicate> {
        self.duplicate(&self.value().repeat, false)
    }

    /// The row of the other corpus that it matches, if any.
    pub fn leak(&self) -> Option<Duplicate> {
        self.duplicate(&self.value().leak, true)
    }

    fn duplicate(&self, found: &Option<Box<Earlier>>, against: bool) -> Option<Duplicate> {
        found.as_ref().map(|found| Duplicate {
            file: self.file().into(),
            line: self.line(),
            kind: found.likeness,
            against,
            other_file: found.file.to_string(),
            other_line: found.line,
            transformation: found.proof.map(|proof| proof.to_string()),
            record: self.number().map(u32::from),
            other_record: found.number.map(u32::from),
        })
    }
}

impl Fields for Row<'_, Matched> {
    fn fields(&self) -> impl AsRef<[Field<'_>]> {
        let form = self.canonical_form().map(|form| match form.shape().rules().is_per_puzzle() {
            true => Value::verbatim(form.full_line()),
            false => Value::Grid(form, self.alphabet()),
        });
        [("canonical", form.unwrap_or(Value::verbatim("malformed")))]
    }
}

pub(super) const PAIR_COLUMNS: &[&str] =
    &["file", "line", "kind", "against", "other_file", "other_line", "transformation"];

impl Fields for Duplicate {
    fn fields(&self) -> impl AsRef<[Field<'_>]> {
        [
            ("file", Value::text(&self.file)),
            ("line", Value::Count(self.line)),
            ("kind", Value::verbatim(self.kind.name())),
            ("against", Value::Flag(self.against)),
            ("other_file", Value::text(&self.other_file)),
            ("other_line", Value::Count(self.other_line)),
            ("transformation", self.transformation.as_ref().map_or(Value::Absent, Value::text)),
        ]
    }
}
