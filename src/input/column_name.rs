//! Which column an option means.

use std::ops::Range;

use crate::base::options::OptionName;

/// A column as the user gave it: a name, a number from 1, or a range of numbers such as `2-82`.
///
/// If a column is named `3`, the text `3` could mean two columns. The options that locate grids
/// then take the third column, and other options take the named one. Users rely on both.
#[derive(Clone, Copy)]
pub(crate) struct ColumnName<'a> {
    pub(crate) text: &'a str,
    prefers_number: bool,
}

impl<'a> ColumnName<'a> {
    /// The column of the puzzles or of the solutions.
    pub(super) fn of_grids(text: &'a str) -> Self {
        Self { text, prefers_number: true }
    }

    /// A column that a job looks up in each row, such as the one to group by.
    pub(crate) fn of_values(text: &'a str) -> Self {
        Self { text, prefers_number: false }
    }

    pub(super) fn number(self) -> Option<usize> {
        self.text.parse().ok()
    }

    /// The indices, counted from 0, of a range of columns.
    pub(super) fn range(self) -> Option<Range<usize>> {
        let (first, last) = self.text.split_once('-')?;
        Some(first.parse::<usize>().ok()?.checked_sub(1)?..last.parse().ok()?)
    }

    /// Finds it in a list of each column's number and name. An exact match beats one that ignores
    /// case.
    pub(super) fn position<'n>(
        self,
        columns: impl Iterator<Item = (usize, &'n str)> + Clone,
    ) -> Option<usize> {
        let by_number = || columns.clone().position(|column| Some(column.0) == self.number());
        let by_name = || columns.clone().position(|column| column.1 == self.text);
        let exact = if self.prefers_number {
            by_number().or_else(by_name)
        } else {
            by_name().or_else(by_number)
        };
        exact
            .or_else(|| columns.clone().position(|column| column.1.eq_ignore_ascii_case(self.text)))
    }

    /// A warning, if it is the number of one of the columns and the name of another.
    pub(super) fn ambiguity<'n>(
        self,
        columns: impl Iterator<Item = (usize, &'n str)> + Clone,
        option: OptionName,
    ) -> Option<String> {
        let (named, text) = columns.clone().find(|column| column.1 == self.text)?;
        let (number, name) = columns.into_iter().find(|column| Some(column.0) == self.number())?;
        let both =
            [format!("the column named {text:?}"), format!("column number {number} ({name:.30})")];
        let [taken, other] =
            [self.prefers_number, !self.prefers_number].map(|at| &both[usize::from(at)]);
        let instead =
            option.set_to(if self.prefers_number { named.to_string() } else { name.into() });
        let given = option.set_to(text);
        (named != number).then(|| format!("{given} means {taken}; for {other}, use {instead}"))
    }

    /// Says that `option` names none of the `columns`.
    pub(crate) fn not_among(self, columns: &str, option: OptionName) -> String {
        format!("{option}: there is no column {:?}; the columns are {columns}", self.text)
    }
}
