//! A sample of records whose fields have names: those of JSON, XML, Parquet and NumPy.

use std::collections::HashMap;

use super::names::names_solutions;
use super::roles::Roles;
use super::{DetectOptions, Diagnosis};
use crate::input::records::json::members::{below, is_container, members, unescape, walk};

/// This allows a column for each cell of a 25x25 puzzle and its solution, and some more.
const MAX_COLUMNS: usize = 2048;
/// Bounds the memory of a sample whose rows all have different keys.
const MAX_FIELDS: usize = 1 << 20;

/// Keys that are nested more deeply than this are not searched for grids.
const MAX_NESTING: usize = 8;

#[derive(Default)]
pub(super) struct NamedSample {
    pub(super) names: Vec<String>,
    indices: HashMap<String, usize>,
    /// A value that a row lacks is empty.
    rows: Vec<Vec<Vec<u8>>>,
}

impl NamedSample {
    /// Makes a column of each path in some JSON records. Bare grids make one column with no name.
    pub(super) fn of_json<'a>(
        records: impl Iterator<Item = &'a [u8]>,
        are_bare: bool,
        options: &DetectOptions<'_>,
    ) -> Self {
        let mut table = Self::default();
        for record in records {
            if !table.add_row() {
                break;
            } else if are_bare {
                table.set("", unescape(record).into());
                continue;
            }
            // A broken record adds no evidence here. It becomes a malformed row when it is read.
            _ = walk(record, &mut String::new(), &mut |path, value| {
                let is_entered =
                    path.matches('.').count() < MAX_NESTING && has_columns(path, value, options);
                if !is_entered {
                    table.set(path, unescape(value).into());
                }
                is_entered
            });
        }
        table
    }

    /// Starts a row, unless there are enough.
    pub(super) fn add_row(&mut self) -> bool {
        let has_room = self.rows.len() * self.names.len() < MAX_FIELDS;
        self.rows.extend(has_room.then(Vec::new));
        has_room
    }

    pub(super) fn set(&mut self, name: &str, value: Vec<u8>) {
        if !self.indices.contains_key(name) && self.names.len() < MAX_COLUMNS {
            self.indices.insert(name.into(), self.names.len());
            self.names.push(name.into());
        }
        if let Some((&index, row)) = self.indices.get(name).zip(self.rows.last_mut()) {
            row.resize(row.len().max(index + 1), Vec::new());
            row[index] = value;
        }
    }

    /// Finds the columns of grids. It prefers whole fields, then a column for each cell, and then
    /// prose.
    pub(super) fn roles(&self, options: &DetectOptions<'_>) -> Result<Option<Roles>, Diagnosis> {
        let columns = options.columns_of(&self.names, &self.rows);
        let by_fields = |in_prose| match options.shape_among(&columns, in_prose) {
            Some((shape, _)) => Roles::of_fields(&columns, shape, options),
            None => Ok(None),
        };
        let whole = by_fields(false);
        if matches!(&whole, Ok(Some(roles)) if !roles.are_full) {
            return whole;
        }
        for shape in options.shapes().rev().filter(|shape| shape.cells() <= self.names.len()) {
            let rows = self.rows.iter().filter(|row| options.has_cells(row, shape));
            let widened = rows.map(|row| {
                (0..self.names.len()).map(|at| row.get(at).map_or(&[][..], Vec::as_slice)).collect()
            });
            if let Some(roles) =
                Roles::of_cells(&self.names, &widened.collect::<Vec<_>>(), shape, options)?
            {
                return Ok(Some(roles));
            }
        }
        whole?.map_or_else(|| by_fields(true), |roles| Ok(Some(roles)))
    }

    /// The names of the puzzle's columns, and of the solution's.
    pub(super) fn names_for(&self, roles: &Roles) -> (Vec<String>, Vec<String>) {
        let solution = self.names[roles.solution.clone()].iter().chain(&roles.awaited);
        (self.names[roles.puzzle.clone()].into(), solution.cloned().collect())
    }

    pub(super) fn values(&self) -> impl Iterator<Item = &[u8]> {
        self.rows.iter().flatten().map(Vec::as_slice)
    }
}

/// Whether the members of a JSON value are columns. Those of a grid or a list of solutions are not.
fn has_columns(path: &str, value: &[u8], options: &DetectOptions<'_>) -> bool {
    let is_grid = |text: &[u8]| options.grid_in(&unescape(text)).is_some();
    let holds_grid = || {
        let mut found = false;
        members(value, |_, member| found = found || is_grid(member)).is_ok() && found
    };
    match options.named().iter().find_map(|named| below(named, path)) {
        _ if !is_container(value) => false,
        Some(rest) => !rest.is_empty(),
        None => {
            value.contains(&b'{') || (!names_solutions(path) && !is_grid(value) && holds_grid())
        }
    }
}
