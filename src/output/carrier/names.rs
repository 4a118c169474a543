//! The columns of a table, as its first rows decide them.

use std::collections::{HashMap, HashSet};

use super::row::Carried;
use crate::base::text::{distinct_names, unused_name};
use crate::input::{Column, Role};
use crate::output::{Field, RowFormat, Value};

/// The most names that a warning lists.
pub(super) const LISTED: usize = 10;

/// A name that one row has more often than this is no longer looked for under its numbers.
const MOST_REPEATS: usize = 16;

#[derive(Default)]
pub(super) struct Names {
    /// The rows' own columns, in the order in which they first came.
    own: Vec<(Role, String)>,
    /// The place of each in that list. Files may differ in what they call their grids, so the
    /// puzzle and the solution are known by their role.
    grids: [Option<usize>; 2],
    others: HashMap<String, usize>,
    /// The columns that the job adds.
    added: Vec<String>,
    /// The name of each of all those in the output.
    pub(super) written: Vec<String>,
    taken: HashSet<String>,
}

impl Names {
    pub(super) fn new(added: Vec<String>) -> Self {
        Self { added, ..Self::default() }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.own.is_empty()
    }

    /// Most rows have their columns in the same order, so the `likely` place is tried first.
    fn place_of(&self, role: Role, name: &str, likely: usize) -> Option<usize> {
        match self.own.get(likely) {
            _ if role != Role::Other => self.grids[role as usize],
            Some((Role::Other, known)) if known == name => Some(likely),
            _ => self.others.get(name).copied(),
        }
    }

    /// A row may have two columns of one name. The second is then learnt with a number.
    pub(super) fn learn_row(&mut self, columns: &[Column<'_>]) {
        let names = distinct_names(columns.iter().map(|column| &column.name));
        columns.iter().zip(names).for_each(|(column, name)| self.learn(column.role, &name));
    }

    pub(super) fn learn(&mut self, role: Role, name: &str) {
        if self.place_of(role, name, 0).is_none() {
            match role {
                Role::Other => drop(self.others.insert(name.into(), self.own.len())),
                _ => self.grids[role as usize] = Some(self.own.len()),
            }
            self.own.push((role, name.into()));
        }
    }

    /// A user's column keeps its name. Returns a remark for each added one that had to give way.
    pub(super) fn settle(&mut self) -> Vec<String> {
        self.written = distinct_names(self.own.iter().map(|(_, name)| name));
        let mut remarks = Vec::new();
        for name in &self.added {
            let mut written = name.clone();
            if self.written.iter().any(|taken| taken.eq_ignore_ascii_case(name)) {
                let is_taken = |name: &String| self.written.contains(name);
                written = unused_name(&format!("computed_{name}"), &mut 1, is_taken);
                remarks.push(format!("the input has a column {name}, so the new one is {written}"));
            }
            self.written.push(written);
        }
        self.taken = self.written.iter().cloned().collect();
        remarks
    }

    /// A list of the columns that a format of grids alone cannot hold.
    pub(super) fn left_out(&self, format: RowFormat) -> Option<String> {
        let held: &[Role] = match format {
            _ if format.has_columns() => return None,
            RowFormat::Npz => &[Role::Puzzle, Role::Solution],
            _ => &[Role::Puzzle],
        };
        let own = self.own.iter().filter(|(role, _)| !held.contains(role)).map(|own| &own.1);
        let added =
            self.added.iter().filter(|name| format != RowFormat::Npz || *name != "solution");
        let names: Vec<&str> =
            own.chain(added).map(|name| if name.is_empty() { "\"\"" } else { name }).collect();
        let more = if names.len() > LISTED { " and more" } else { "" };
        Some(names[..names.len().min(LISTED)].join(", ") + more)
    }

    pub(super) fn is_puzzle(&self, place: usize) -> bool {
        self.grids[0] == Some(place)
    }

    /// The value that the job has added as the row's solution, if it adds one.
    pub(super) fn added_solution<'r>(&self, row: &Carried<'r>) -> Option<&'r Value<'r>> {
        row.added.get(self.added.iter().position(|name| name == "solution")?)
    }

    /// The columns of a row that have no place among the names, and the values of the others, each
    /// with its place.
    pub(super) fn place<'r>(
        &self,
        row: &Carried<'r>,
        format: RowFormat,
    ) -> (Vec<(usize, Value<'r>)>, Vec<&'r Column<'r>>) {
        let (mut placed, mut late) = (Vec::with_capacity(row.columns.len()), Vec::new());
        let mut is_filled = vec![false; self.own.len()];
        for (index, column) in row.columns.iter().enumerate() {
            let numbered = |number| self.others.get(&format!("{}_{number}", column.name)).copied();
            let first = self.place_of(column.role, &column.name, index);
            let repeats =
                (2..MOST_REPEATS).map_while(|number| first.and_then(|_| numbered(number)));
            match first.into_iter().chain(repeats).find(|&place| !is_filled[place]) {
                Some(place) => {
                    is_filled[place] = true;
                    placed.push((place, row.value(column, format)));
                }
                None => late.push(column),
            }
        }
        let added = |index| row.added.get(index).cloned().unwrap_or(Value::Absent);
        placed.extend((0..self.added.len()).map(|index| (self.own.len() + index, added(index))));
        (placed, late)
    }

    /// A field for every name. One that the row has no value for is absent.
    pub(super) fn all_fields<'r>(&'r self, placed: Vec<(usize, Value<'r>)>) -> Vec<Field<'r>> {
        let mut fields: Vec<_> = self.written.iter().map(|name| (&**name, Value::Absent)).collect();
        placed.into_iter().for_each(|(place, value)| fields[place].1 = value);
        fields
    }

    /// Names for the columns that came too late, which differ from all the others.
    pub(super) fn for_late(&self, late: &[&Column<'_>]) -> Vec<String> {
        let free = |column: &&Column<'_>| {
            unused_name(&column.name, &mut 1, |name| self.taken.contains(name))
        };
        distinct_names(late.iter().map(free))
    }
}
