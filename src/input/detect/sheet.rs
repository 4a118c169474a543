//! A sample of records whose fields have names: those of JSON, XML, Parquet and NumPy.

use std::collections::HashMap;

use super::brief::Brief;
use super::cells;
use super::columns::{columns_of, shape_in};
use super::roles::{Roles, assign};

/// A puzzle and a solution of one column a cell, and some more.
const MAX_COLUMNS: usize = 2048;
/// Bounds the memory of a sample whose rows all have different keys.
const MAX_FIELDS: usize = 1 << 20;

#[derive(Default)]
pub(super) struct Sheet {
    pub(super) names: Vec<String>,
    indices: HashMap<String, usize>,
    /// A value that a row lacks is empty.
    rows: Vec<Vec<Vec<u8>>>,
}

impl Sheet {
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

    /// Grids that fill a field come first, then those of one column a cell, then those in prose.
    pub(super) fn roles(&self, brief: &Brief<'_>) -> Result<Option<Roles>, String> {
        let columns = columns_of(&self.names, &self.rows);
        let by_fields = |in_prose| match shape_in(&columns, brief, in_prose) {
            Some((shape, _)) => assign(&columns, shape, brief),
            None => Ok(None),
        };
        let whole = by_fields(false);
        if matches!(&whole, Ok(Some(roles)) if !roles.are_full) {
            return whole;
        }
        for shape in brief.sniffer.shapes().rev().filter(|shape| shape.cells() <= self.names.len())
        {
            let rows = self.rows.iter().filter(|row| cells::is_row(row, shape, brief));
            let widened = rows.map(|row| {
                (0..self.names.len()).map(|at| row.get(at).map_or(&[][..], Vec::as_slice)).collect()
            });
            if let Some(roles) =
                cells::assign(&self.names, &widened.collect::<Vec<_>>(), shape, brief)?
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
