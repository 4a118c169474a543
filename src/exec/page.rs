//! The rows of one chunk, each with what a job made of it.

use std::fmt;
use std::sync::Arc;

use crate::grid::{Alphabet, GridList, GridRef};
use crate::input::{ParsedRow, ParsedRows, Source};

pub(crate) struct Page<T> {
    pub(super) content: Arc<Content>,
    /// One for each row, up to any at which the job was cancelled.
    pub(super) values: Vec<T>,
}

pub(super) struct Content {
    pub(super) source: Arc<Source>,
    pub(super) rows: ParsedRows,
    pub(super) puzzles: GridList,
    /// The puzzles as a solver left them, if the job wanted solutions.
    pub(super) solved: Option<GridList>,
}

/// One row of a dataset, and the `T` that a job made of it.
pub struct Row<'a, T> {
    pub(super) content: &'a Content,
    pub(super) parsed: ParsedRow<'a>,
    pub(super) value: &'a T,
}

impl<T> Page<T> {
    pub(crate) fn source(&self) -> &Source {
        &self.content.source
    }

    pub(crate) fn len(&self) -> usize {
        self.values.len()
    }

    pub(crate) fn values(&self) -> &[T] {
        &self.values
    }

    pub(crate) fn rows(&self) -> impl Iterator<Item = Row<'_, T>> {
        let rows = self.content.rows.iter().zip(&self.values);
        rows.map(|(parsed, value)| Row { content: &self.content, parsed, value })
    }

    /// The same rows with other values.
    pub(crate) fn map<U>(&self, value: impl FnMut(Row<'_, T>) -> U) -> Page<U> {
        Page { content: self.content.clone(), values: self.rows().map(value).collect() }
    }
}

impl<'a, T> Row<'a, T> {
    /// The file or archive member.
    pub fn file(&self) -> &'a str {
        &self.content.source.name
    }

    /// The physical line where the row starts, counted from 1.
    pub fn line(&self) -> u64 {
        self.parsed.line()
    }

    /// The row's puzzle.
    ///
    /// # Errors
    /// Why none could be read, for people.
    #[inline]
    pub fn puzzle(&self) -> Result<GridRef<'a>, &'a str> {
        self.parsed.puzzle().map(|index| self.content.puzzles.get(index))
    }

    /// What the job made of the row.
    pub fn value(&self) -> &'a T {
        self.value
    }

    /// The puzzle as the job's solver left it.
    #[inline]
    pub(crate) fn solved(&self) -> Option<GridRef<'a>> {
        Some(self.content.solved.as_ref()?.get(self.parsed.puzzle().ok()?))
    }

    /// The symbols that its dataset is written in.
    pub(crate) fn alphabet(&self) -> &'a Alphabet {
        &self.content.source.layout.alphabet
    }

    /// The row as it was written, with all its columns.
    #[inline]
    pub(crate) fn text(&self) -> &'a [u8] {
        self.parsed.text()
    }
}

impl<T> Clone for Row<'_, T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Row<'_, T> {}

impl<T: fmt::Debug> fmt::Debug for Row<'_, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Row({}:{}, {:?}, {:?})", self.file(), self.line(), self.puzzle(), self.value)
    }
}
