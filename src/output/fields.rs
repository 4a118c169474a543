//! A row, as much as any format needs to know of it.

use std::borrow::Cow;

use crate::grid::{Alphabet, GridRef, RuleSet};

#[derive(Clone)]
pub(crate) enum Value<'a> {
    /// It does not apply, or was not measured.
    Absent,
    Flag(bool),
    Count(u64),
    /// A finite one.
    Number(f64),
    /// Text of our own, which is written as it is. In CSV it must need no quotes.
    Verbatim(Cow<'a, str>),
    /// A name or a message, which stays on its line and stays text in every format.
    Text(Cow<'a, str>),
    /// What a column of the user's holds, kept as exactly as the format allows.
    Copied(Cow<'a, [u8]>),
    /// Likewise, where that is a number, a flag, a list or an object of JSON.
    Json(Cow<'a, [u8]>),
    Grid(GridRef<'a>, &'a Alphabet),
}

/// A column's name, and a row's value in it.
pub(crate) type Field<'a> = (&'a str, Value<'a>);

pub(crate) trait Fields {
    /// Whether JSON keeps the order of the fields.
    const IS_ORDERED: bool = false;

    /// JSON has them all, and CSV those that its writer names.
    fn fields(&self) -> impl AsRef<[Field<'_>]>;

    /// What stands for the row in the formats that hold one value: lines, boards and `.npy`.
    fn headline(&self) -> Value<'_> {
        self.fields().as_ref().last().map_or(Value::Absent, |(_, value)| value.clone())
    }

    /// Its puzzle and its solution, for the format that holds those two.
    fn grids(&self) -> [Option<GridRef<'_>>; 2] {
        let fields = self.fields();
        let named = |wanted| fields.as_ref().iter().find(|(name, _)| *name == wanted)?.1.as_grid();
        ["puzzle", "solution"].map(named)
    }

    /// The symbol that its input had for a blank, if that is to be kept.
    fn blank(&self) -> Option<u8> {
        None
    }
}

/// A row, and after its own fields the regions, the cages and the sums of its puzzle.
pub(crate) struct WithRules<'a, R> {
    pub(crate) row: &'a R,
    /// A malformed row has no puzzle, and these say which of its columns are then empty.
    pub(crate) rules: RuleSet,
    pub(crate) puzzle: Option<GridRef<'a>>,
}

impl<R: Fields> Fields for WithRules<'_, R> {
    fn fields(&self) -> impl AsRef<[Field<'_>]> {
        let mut fields = self.row.fields().as_ref().to_vec();
        fields.extend(rule_fields(self.rules, self.puzzle));
        fields
    }

    fn headline(&self) -> Value<'_> {
        self.row.headline()
    }
}

pub(super) fn rule_fields<'a>(
    rules: RuleSet,
    puzzle: Option<GridRef<'a>>,
) -> impl Iterator<Item = Field<'a>> {
    let mut texts = puzzle.map(|puzzle| puzzle.rule_columns()).unwrap_or_default().into_iter();
    rules
        .column_names()
        .map(move |name| (name, texts.next().map_or(Value::Absent, |own| Value::verbatim(own.1))))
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

    /// As [`grid`](Self::grid), except that a puzzle of pencilmarks is written as those.
    #[inline]
    pub(crate) fn puzzle(puzzle: Option<GridRef<'a>>, alphabet: &'a Alphabet) -> Self {
        let pencilmarks = puzzle.and_then(|puzzle| puzzle.pencilmarks_text());
        pencilmarks.map_or(Self::grid(puzzle, alphabet), Self::verbatim)
    }

    pub(super) fn as_grid(&self) -> Option<GridRef<'a>> {
        if let Self::Grid(grid, _) = self { Some(*grid) } else { None }
    }

    pub(super) fn to_static(&self) -> Value<'static> {
        match self {
            Self::Absent => Value::Absent,
            Self::Flag(flag) => Value::Flag(*flag),
            Self::Count(count) => Value::Count(*count),
            Self::Number(number) => Value::Number(*number),
            Self::Verbatim(text) | Self::Text(text) => Value::text(text.to_string()),
            Self::Copied(text) => Value::Copied(text.to_vec().into()),
            Self::Json(text) => Value::Json(text.to_vec().into()),
            Self::Grid(grid, alphabet) => Value::verbatim(grid.line_in(alphabet)),
        }
    }
}
