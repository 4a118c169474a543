//! The rows of one chunk, each with what a job made of it.

use std::fmt;
use std::sync::Arc;

use crate::grid::{Alphabet, Grid, GridList, GridRef};
use crate::input::{Column, Layout, ParsedRow, ParsedRows, Source};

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

impl Content {
    pub(super) fn file(&self) -> &str {
        self.rows.origin.as_ref().map_or(&self.source.name, |origin| &origin.name)
    }

    fn layout(&self) -> &Layout {
        self.rows.origin.as_ref().map_or(&self.source.layout, |origin| &origin.layout)
    }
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

    /// The file or archive member. In a combined dataset it changes from page to page.
    pub(crate) fn file(&self) -> &str {
        self.content.file()
    }

    /// That file's layout.
    pub(crate) fn layout(&self) -> &Layout {
        self.content.layout()
    }

    /// The rows before they had values, with the account of the lines between them.
    pub(crate) fn parsed(&self) -> &ParsedRows {
        &self.content.rows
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
        self.content.file()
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
        &self.content.layout().alphabet
    }

    /// The solutions that the row supplies, usually one or none, or why they cannot be read.
    #[inline]
    pub(crate) fn supplied_solutions(
        &self,
    ) -> Result<impl ExactSizeIterator<Item = GridRef<'a>> + use<'a, T>, &'a str> {
        self.parsed.solutions()
    }

    /// The first of those, if it can be read.
    pub(crate) fn supplied_solution(&self) -> Option<GridRef<'a>> {
        self.parsed.solutions().ok()?.next()
    }

    pub(crate) fn layout(&self) -> &'a Layout {
        self.content.layout()
    }

    /// Only a corpus that is [copied](crate::Corpus::copied_if) has them all.
    pub(crate) fn columns(&self) -> Vec<Column<'a>> {
        self.parsed.columns(self.layout())
    }

    pub(crate) fn prediction_beside(&self) -> Option<Grid> {
        self.parsed.prediction_beside(self.layout(), self.puzzle().ok()?)
    }

    /// The row as it was written, with all its columns, and then any solution that followed it.
    #[inline]
    pub(crate) fn records(&self) -> impl Iterator<Item = &'a [u8]> + use<'a, T> {
        self.parsed.records()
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
