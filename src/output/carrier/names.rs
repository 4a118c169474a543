//! The columns of a table, as its first rows decide them.

use super::row::Carried;
use crate::input::{Column, Role};
use crate::output::{RowFormat, Value};

/// The most names that a warning lists.
pub(super) const LISTED: usize = 10;

#[derive(Default)]
pub(super) struct Names {
    /// Files may differ in what they call their grids, so those go by their role.
    own: Vec<(Role, String)>,
    added: Vec<String>,
    /// The name of each of those in the output.
    pub(super) written: Vec<String>,
}

impl Names {
    fn place_of(&self, column: &Column<'_>, likely: usize) -> Option<usize> {
        let is_it = |(role, name): &(Role, String)| {
            *role == column.role && (*role != Role::Other || *name == column.name)
        };
        self.own
            .get(likely)
            .is_some_and(is_it)
            .then_some(likely)
            .or_else(|| self.own.iter().position(is_it))
    }

    pub(super) fn learn(&mut self, row: &Carried<'_>) {
        for (index, column) in row.columns.iter().enumerate() {
            if self.place_of(column, index).is_none() {
                self.own.push((column.role, column.name.to_string()));
            }
        }
        if self.added.is_empty() {
            self.added = row.added.iter().map(|field| field.0.into()).collect();
        }
    }

    /// A user's column keeps its name. Returns a remark for each added one that had to give way.
    pub(super) fn settle(&mut self) -> Vec<String> {
        for (_, name) in &self.own {
            self.written.push(unused(name, &self.written));
        }
        let mut remarks = Vec::new();
        for name in &self.added {
            let mut written = name.clone();
            if self.written.iter().any(|taken| taken.eq_ignore_ascii_case(name)) {
                written = unused(&format!("computed_{name}"), &self.written);
                remarks.push(format!("the input has a column {name}, so the new one is {written}"));
            }
            self.written.push(written);
        }
        remarks
    }

    /// A list of the columns that a format of grids alone cannot hold.
    pub(super) fn left_out(&self, format: RowFormat) -> Option<String> {
        let held: &[Role] = match format {
            RowFormat::Csv | RowFormat::JsonLines | RowFormat::Parquet => return None,
            RowFormat::Npz => &[Role::Puzzle, Role::Solution],
            RowFormat::Line | RowFormat::Board | RowFormat::Npy => &[Role::Puzzle],
        };
        let own = self.own.iter().filter(|(role, _)| !held.contains(role)).map(|own| &own.1);
        let added =
            self.added.iter().filter(|name| format != RowFormat::Npz || *name != "solution");
        let names: Vec<&str> =
            own.chain(added).map(|name| if name.is_empty() { "\"\"" } else { name }).collect();
        let more = if names.len() > LISTED { " and more" } else { "" };
        Some(names[..names.len().min(LISTED)].join(", ") + more)
    }

    /// The row's values in the order of the names, and its columns that have no place among those.
    pub(super) fn arrange<'r>(&self, row: &Carried<'r>) -> (Vec<Value<'r>>, Vec<&'r Column<'r>>) {
        let (mut values, mut late) = (vec![Value::Absent; self.own.len()], Vec::new());
        for (index, column) in row.columns.iter().enumerate() {
            match self.place_of(column, index).map(|place| &mut values[place]) {
                Some(value @ Value::Absent) => *value = row.value(column),
                _ => late.push(column),
            }
        }
        values.extend(row.added.iter().map(|field| field.1.clone()));
        (values, late)
    }
}

/// That name, or the first of `name_2`, `name_3` and so on that is not taken.
pub(super) fn unused(name: &str, taken: &[String]) -> String {
    let mut names = [name.into()].into_iter().chain((2..).map(|number| format!("{name}_{number}")));
    names.find(|name| !taken.contains(name)).expect("numbers do not run out")
}
