//! A row, as much as any format needs to know of it.

use std::borrow::Cow;

use crate::grid::{Alphabet, GridRef};

#[derive(Clone)]
pub(crate) enum Value<'a> {
    /// It does not apply, or was not measured.
    Absent,
    Flag(bool),
    Count(u64),
    /// Text of our own, which is written as it is. In CSV it must need no quotes.
    Verbatim(Cow<'a, str>),
    /// Any text, which stays text in every format.
    Text(Cow<'a, str>),
    Grid(GridRef<'a>, &'a Alphabet),
}

/// A column's name, and a row's value in it.
pub(crate) type Field<'a> = (&'static str, Value<'a>);

pub(crate) trait Fields {
    /// JSON has them all, and CSV those that its writer names.
    fn fields(&self) -> impl AsRef<[Field<'_>]>;

    /// What stands for the row in the formats that hold one value: lines and boards.
    fn headline(&self) -> Value<'_> {
        self.fields().as_ref().last().map_or(Value::Absent, |(_, value)| value.clone())
    }
}

impl<'a> Value<'a> {
    pub(crate) fn verbatim(text: impl Into<Cow<'a, str>>) -> Self {
        Self::Verbatim(text.into())
    }

    pub(crate) fn text(text: impl Into<Cow<'a, str>>) -> Self {
        Self::Text(text.into())
    }

    pub(crate) fn count(count: Option<u64>) -> Self {
        count.map_or(Self::Absent, Self::Count)
    }

    pub(crate) fn grid(grid: Option<GridRef<'a>>, alphabet: &'a Alphabet) -> Self {
        grid.map_or(Self::Absent, |grid| Self::Grid(grid, alphabet))
    }
}
