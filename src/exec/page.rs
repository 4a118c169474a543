//! The rows of one chunk, each with what a job made of it.

use std::fmt;
use std::num::NonZeroU32;
use std::sync::Arc;

use crate::grid::{Alphabet, GridList, GridRef};
use crate::input::{Column, ColumnValue, GridField, Layout, ParsedRow, ParsedRows, Role, Source};

pub(crate) struct Page<T> {
    pub(super) data: Arc<PageData>,
    /// One for each row, up to any at which the job was cancelled.
    pub(super) values: Vec<T>,
}

pub(super) struct PageData {
    pub(super) source: Arc<Source>,
    pub(super) rows: ParsedRows,
    pub(super) puzzles: GridList,
    /// The puzzles as a solver left them, if the job wanted solutions.
    pub(super) solved: Option<GridList>,
}

impl PageData {
    pub(super) fn file(&self) -> &str {
        self.rows.file.as_ref().map_or(&self.source.name, |file| &file.name)
    }

    fn layout(&self) -> &Layout {
        self.rows.file.as_ref().map_or(&self.source.layout, |file| &file.layout)
    }
}

/// One row of a dataset, and the `T` that a job made of it.
pub struct Row<'a, T> {
    pub(super) data: &'a PageData,
    pub(super) parsed: ParsedRow<'a>,
    pub(super) value: &'a T,
}

impl<T> Page<T> {
    pub(crate) fn source(&self) -> &Source {
        &self.data.source
    }

    /// The file or archive member. In a combined dataset it changes from page to page.
    pub(crate) fn file(&self) -> &str {
        self.data.file()
    }

    /// That file's layout.
    pub(crate) fn layout(&self) -> &Layout {
        self.data.layout()
    }

    /// The rows before they had values, with the account of the lines between them.
    pub(crate) fn parsed(&self) -> &ParsedRows {
        &self.data.rows
    }

    pub(crate) fn len(&self) -> usize {
        self.values.len()
    }

    pub(crate) fn values(&self) -> &[T] {
        &self.values
    }

    pub(crate) fn rows(&self) -> impl Iterator<Item = Row<'_, T>> {
        let rows = self.data.rows.iter().zip(&self.values);
        rows.map(|(parsed, value)| Row { data: &self.data, parsed, value })
    }

    /// The same rows with other values.
    pub(crate) fn map<U>(&self, value: impl FnMut(Row<'_, T>) -> U) -> Page<U> {
        Page { data: self.data.clone(), values: self.rows().map(value).collect() }
    }
}

impl<'a, T> Row<'a, T> {
    /// The file or archive member.
    pub fn file(&self) -> &'a str {
        self.data.file()
    }

    /// The physical line where the row starts, counted from 1.
    pub fn line(&self) -> u64 {
        self.parsed.line()
    }

    /// Which row it is, if others start on the same line, as they do in a JSON file of one line:
    /// `record 63`, or `record 63, key "a17"` if it has a key.
    pub fn place(&self) -> Option<String> {
        let number = self.number()?;
        let key = self.column("key").filter(|key| !key.is_empty());
        Some(format!(
            "record {number}{}",
            key.map_or(String::new(), |key| format!(", key \"{key:.60}\""))
        ))
    }

    /// The number in its [`place`](Self::place).
    pub(crate) fn number(&self) -> Option<NonZeroU32> {
        self.parsed.number()
    }

    /// A message about the row, with any [`place`](Self::place) before it.
    pub(crate) fn placed(&self, cause: impl fmt::Display) -> String {
        self.place().map_or(cause.to_string(), |place| format!("{place}: {cause}"))
    }

    /// The row's puzzle.
    ///
    /// # Errors
    /// Why none could be read, for people.
    #[inline]
    pub fn puzzle(&self) -> Result<GridRef<'a>, &'a str> {
        self.parsed.puzzle().map(|index| self.data.puzzles.get(index))
    }

    /// What the job made of the row.
    pub fn value(&self) -> &'a T {
        self.value
    }

    /// The puzzle as the job's solver left it.
    #[inline]
    pub(crate) fn solved(&self) -> Option<GridRef<'a>> {
        Some(self.data.solved.as_ref()?.get(self.parsed.puzzle().ok()?))
    }

    /// The symbols that its dataset is written in.
    pub(crate) fn alphabet(&self) -> &'a Alphabet {
        &self.data.layout().alphabet
    }

    /// The solutions that the row supplies, usually one or none, or why they cannot be read.
    #[inline]
    pub(crate) fn supplied_solutions(
        &self,
    ) -> Result<impl ExactSizeIterator<Item = GridRef<'a>> + use<'a, T>, &'a str> {
        self.parsed.solutions()
    }

    /// The solution that the file supplies for this row, if it has one that can be read. It has not
    /// been checked. Of several, this is the first.
    pub fn supplied_solution(&self) -> Option<GridRef<'a>> {
        self.parsed.solutions().ok()?.next()
    }

    /// The name and the text of each of the row's columns, in their order. A null is empty, and a
    /// list or an object is its JSON text. Parquet and NumPy files give columns other than their
    /// grids only with [`Corpus::keep_columns`](crate::Corpus::keep_columns).
    pub fn columns(&self) -> Vec<(String, String)> {
        let pair = |column: &Column<'_>| {
            (column.name.to_string(), String::from_utf8_lossy(column.text()).into())
        };
        self.columns_as_text().iter().map(pair).collect()
    }

    /// The text of one of those columns, given by its name, its number from 1, or a path into
    /// its JSON such as `meta.rating`.
    pub fn column(&self, name: &str) -> Option<String> {
        Some(String::from_utf8_lossy(&Column::find(&self.columns_as_text(), name)?).into())
    }

    fn columns_as_text(&self) -> Vec<Column<'a>> {
        let mut columns = self.typed_columns();
        for column in columns.iter_mut().filter(|one| matches!(one.value, ColumnValue::Grid(_))) {
            let grid = if column.role == Role::Puzzle {
                self.puzzle().ok()
            } else {
                self.supplied_solution()
            };
            let mut text = Vec::new();
            grid.inspect(|grid| self.alphabet().write(grid.cells(), &mut text));
            column.value = ColumnValue::Text(text.into());
        }
        columns
    }

    pub(crate) fn layout(&self) -> &'a Layout {
        self.data.layout()
    }

    /// As [`columns`](Self::columns), but borrowed, and with the row's own grids left unspelled.
    pub(crate) fn typed_columns(&self) -> Vec<Column<'a>> {
        self.parsed.columns(self.layout())
    }

    /// The layout of the file that is read beside the puzzles, and this row's field in it.
    pub(crate) fn second_field(&self) -> Option<(&'a Layout, GridField<'a>)> {
        let layout = self.layout().second_file.as_deref()?;
        Some((layout, self.parsed.second_field(layout)?))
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
