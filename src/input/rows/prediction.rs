//! Reading what a model has answered.

use std::borrow::Cow;

use super::parsed::ParsedRow;
use crate::grid::Grid;
use crate::input::records::{Field, Layout, sightings};

/// The grid that a text is, finished or not, or else the last full grid in it.
pub(crate) fn read_prediction(layout: &Layout, text: &[u8]) -> Option<Grid> {
    read(layout, &Field::Text(Cow::Borrowed(text.trim_ascii())))
}

fn read(layout: &Layout, field: &Field<'_>) -> Option<Grid> {
    let mut grid = Grid::empty(layout.shape);
    match (layout.read(field, grid.cells_mut()), field) {
        (Ok(()), _) => Some(grid),
        (Err(_), Field::Text(text)) => {
            let mut found = sightings(text, layout.notation());
            found.sort_by_key(|sighting| sighting.at);
            let mut full = found.iter().rev().filter(|sighting| sighting.is_full());
            full.find_map(|sighting| Some(sighting.grid(layout.notation())?.to_grid()))
        }
        (Err(_), _) => None,
    }
}

impl ParsedRow<'_> {
    /// The prediction in the file that is read beside the puzzles.
    pub(crate) fn prediction_beside(self, layout: &Layout) -> Option<Grid> {
        let theirs = layout.beside.as_deref()?;
        read(theirs, &theirs.cut(self.records().nth(1)?).ok()?.puzzle)
    }
}
