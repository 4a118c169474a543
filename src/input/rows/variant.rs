//! Reading a puzzle that has rules of its own: regions, cages or pencilmarks.

use super::columns::{Column, columns_in};
use super::prose::read_puzzle;
use crate::grid::damage::is_absent;
use crate::grid::{Grid, Rule, is_pencilmarks};
use crate::input::records::{GridField, Layout, PuzzleField};

/// Reads the puzzle's own field, which is all that detection tries.
pub(crate) fn read_field(layout: &Layout, field: &GridField<'_>) -> Result<Grid, String> {
    let (rules, mut grid) = (&layout.rules, Grid::empty(layout.shape));
    if let GridField::Text(text) = field {
        let as_text = || String::from_utf8_lossy(text);
        // A row of a file of pencilmarks may also be an ordinary puzzle, which is far shorter.
        let is_long = || text.len() > 5 * layout.shape.cells() || is_pencilmarks(text);
        match rules.puzzle_field {
            PuzzleField::ForumKiller => return Grid::parse_killer(&as_text()),
            _ if rules.may_lack_givens() && is_absent(text) => return Ok(grid),
            PuzzleField::Cells
                if rules.set.has(Rule::Pencilmarks) && is_long() && layout.shape.side() == 9 =>
            {
                return Grid::parse_pencilmarks(&as_text());
            }
            _ => {}
        }
    }
    if rules.puzzle_field == PuzzleField::Cells {
        read_puzzle(layout, field, grid.cells_mut())?;
    }
    Ok(grid)
}

/// Reads the whole puzzle of a record, whose puzzle's field that is. It also returns the texts that
/// its rules came from.
pub(super) fn read(
    layout: &Layout,
    record: &[u8],
    field: &GridField<'_>,
) -> Result<(Grid, Vec<String>), String> {
    let rules = &layout.rules;
    let (mut grid, mut texts) = (read_field(layout, field)?.with_rules(rules.set)?, Vec::new());
    if rules.regions.is_none() && rules.cages.is_none() {
        return Ok((grid, texts));
    }
    let columns = columns_in(record, layout, false);
    let text = |name: &str, noun: &str| match Column::find(&columns, name).unwrap_or_default() {
        text if is_absent(&text) => {
            Err(format!("column {name:.30} is empty, and should hold the {noun}"))
        }
        text => Ok(String::from_utf8_lossy(&text).into_owned()),
    };
    if let Some(name) = &rules.regions {
        let map = text(name, "regions")?;
        grid = grid.with_regions(&map)?;
        texts.push(map);
    }
    if let Some([cages, sums]) = &rules.cages {
        let (map, sums) = (text(cages, "cages")?, text(sums, "sums")?);
        grid = grid.with_cages(&map, &sums)?;
        texts.extend([map, sums]);
    }
    Ok((grid, texts))
}
