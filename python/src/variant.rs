//! Further rules for puzzles in memory.

use ninebench::many::Grids;
use ninebench::{Grid, Shape};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedStr;

use crate::job::{parsed, refusal};
use crate::puzzles::Read;

/// Each list has an item for each puzzle.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub(crate) struct Variant {
    rules: Option<String>,
    regions: Option<Vec<PyBackedStr>>,
    /// A map of cages, and their sums.
    cages: Option<Vec<(PyBackedStr, PyBackedStr)>>,
}

impl Variant {
    /// The puzzles that `read` gives, or else those that are written as `pencilmarks`, under the rules.
    pub(crate) fn grids<'a>(
        &self,
        shape: Shape,
        count: usize,
        read: Read<'a>,
        pencilmarks: Option<&'a [PyBackedStr]>,
    ) -> PyResult<Grids<Read<'a>>> {
        let rules = parsed(self.rules.clone())?.unwrap_or_default();
        let under_named_rules = shape.with_rules(rules).map_err(refusal)?;
        if let Some(rule) = rules.iter().find(|rule| rule.is_per_puzzle()) {
            return Err(refusal(format!(
                "{} needs no name: give regions=, cages= and sums=, or strings of 729 pencilmarks",
                rule.name()
            )));
        }
        if self.regions.is_none() && self.cages.is_none() && pencilmarks.is_none() {
            return Ok(Grids::new(under_named_rules, count, read));
        }
        let own_rules = |row: usize| {
            let mut grid = match pencilmarks {
                Some(texts) => Grid::parse_pencilmarks(&texts[row])?,
                None => Grid::empty(shape),
            };
            if let Some(maps) = &self.regions {
                grid = grid.with_regions(&maps[row])?;
            }
            if let Some(cages) = &self.cages {
                grid = grid.with_cages(&cages[row].0, &cages[row].1)?;
            }
            grid.with_rules(rules)
        };
        let each = (0..count)
            .map(|row| own_rules(row).map_err(|cause| refusal(format!("row {row}: {cause}"))));
        // Pencilmarks hold their givens too, which leaves nothing to read.
        let read = if pencilmarks.is_some() { Box::new(|_, _: &mut [u8]| Ok(())) } else { read };
        Grids::new(under_named_rules, count, read)
            .under(each.collect::<PyResult<_>>()?)
            .map_err(refusal)
    }
}
