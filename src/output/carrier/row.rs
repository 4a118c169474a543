//! One row with its own columns.

use crate::exec::Row;
use crate::grid::{Alphabet, GridRef};
use crate::input::{Column, ColumnValue, Role, unescape};
use crate::output::{Field, Fields, RowFormat, Value};

/// A row with its own columns.
pub(crate) struct Carried<'a> {
    pub(crate) columns: &'a [Column<'a>],
    /// What its columns of a puzzle and of a solution stand for.
    pub(crate) grids: [Option<GridRef<'a>>; 2],
    pub(crate) alphabet: &'a Alphabet,
    /// The values of the columns that the job adds. Any that it leaves out at the end are absent.
    pub(crate) added: &'a [Value<'a>],
}

impl<T> Row<'_, T> {
    pub(crate) fn carry(&self, added: &[Value<'_>], each: &mut dyn FnMut(Carried<'_>)) {
        let grids = [self.puzzle().ok(), self.supplied_solution()];
        each(Carried { columns: &self.typed_columns(), grids, alphabet: self.alphabet(), added });
    }
}

impl<'a> Carried<'a> {
    pub(super) fn value(&self, column: &'a Column<'a>, format: RowFormat) -> Value<'a> {
        match &column.value {
            ColumnValue::Grid(_) => {
                Value::grid(self.grids[usize::from(column.role == Role::Solution)], self.alphabet)
            }
            ColumnValue::Json(text) if **text == *b"null" => Value::Absent,
            ColumnValue::Json(text)
                if text.starts_with(b"\"") && format != RowFormat::JsonLines =>
            {
                Value::Copied(unescape(text))
            }
            ColumnValue::Json(text) => Value::Json((**text).into()),
            ColumnValue::Text(text) => Value::Copied((**text).into()),
        }
    }

    pub(super) fn bytes(&self) -> usize {
        let bytes = |column: &Column<'_>| match &column.value {
            ColumnValue::Text(text) | ColumnValue::Json(text) => text.len(),
            ColumnValue::Grid(_) => 0,
        };
        self.columns.iter().map(bytes).sum()
    }
}

/// A row with its fields in the order of the table.
pub(super) struct Arranged<'r> {
    pub(super) fields: Vec<Field<'r>>,
    pub(super) row: &'r Carried<'r>,
    /// The solution that the job has added, if it adds one.
    pub(super) solution: Option<&'r Value<'r>>,
}

impl Fields for Arranged<'_> {
    const IS_ORDERED: bool = true;

    fn fields(&self) -> impl AsRef<[Field<'_>]> {
        &self.fields[..]
    }

    fn headline(&self) -> Value<'_> {
        match self.row.grids[0] {
            None => Value::verbatim("malformed"),
            puzzle => Value::puzzle(puzzle, self.row.alphabet),
        }
    }

    fn grids(&self) -> [Option<GridRef<'_>>; 2] {
        [self.headline().as_grid(), self.solution.map_or(self.row.grids[1], Value::as_grid)]
    }

    fn blank(&self) -> Option<u8> {
        let blank = |column: &Column<'_>| {
            if let ColumnValue::Grid(blank) = column.value { blank } else { None }
        };
        self.row.columns.iter().find_map(blank)
    }
}
