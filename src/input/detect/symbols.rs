//! Detecting the size and the alphabet of grids.

use super::{DetectOptions, Diagnosis};
use crate::base::options::ALPHABET;
use crate::grid::{Alphabet, Grid, MIN_CELLS, Notation, Shape, count_cells, is_rule, respell};

impl DetectOptions<'_> {
    /// The grid that a field holds, if the field is one grid and no more.
    pub(super) fn grid_in(&self, field: &[u8]) -> Option<Grid> {
        if field.len() < MIN_CELLS {
            return None;
        }
        let field = &*respell(self.stand_in(field));
        let read_as = |cells: usize| {
            let shape = self.shapes().find(|shape| shape.cells() == cells)?;
            self.notations(shape).find_map(|notation| notation.grid_in_field(field))
        };
        if is_rule(field) && !field.iter().any(u8::is_ascii_digit) {
            return None;
        }
        read_as(field.len()).or_else(|| {
            let count = count_cells(field, None);
            read_as(count.words).or_else(|| read_as(count.symbols))
        })
    }

    /// A grid of the largest size that stands somewhere in a longer text.
    pub(super) fn grid_in_prose(&self, field: &[u8]) -> Option<Grid> {
        let shapes = self.shapes().rev().filter(|shape| field.len() > shape.cells());
        let mut notations = shapes.flat_map(|shape| self.notations(shape));
        notations.find_map(|notation| grids_in_prose(&[field], notation).into_iter().next())
    }

    /// Picks the alphabet in which `read` finds the most grids, and then the fewest conflicts.
    pub(super) fn alphabet(
        &self,
        shape: Shape,
        text: &[&[u8]],
        read: &dyn Fn(Notation<'_>) -> Vec<Grid>,
    ) -> Result<Alphabet, Diagnosis> {
        // Where dots mark the blanks, a 0 is more likely a digit than a second kind of blank.
        let has_both = text.iter().any(|text| text.contains(&b'0') && text.contains(&b'.'));
        let mut best: Vec<_> = self.notations(shape).map(|one| (one.alphabet, read(one))).collect();
        let most = best.iter().map(|trial| trial.1.len()).max();
        best.retain(|trial| Some(trial.1.len()) == most);
        if best.len() > 1 {
            let doubts = |(alphabet, grids): &(&Alphabet, Vec<Grid>)| {
                let conflicts = grids.iter().filter(|grid| grid.conflict().is_some()).count();
                let zero_is_blank = alphabet.value(b'0') == Some(0);
                // Up to 9x9, a 0 is nearly always a blank, even if that reading has conflicts.
                let is_far_fetched = shape.side() <= 9 && !zero_is_blank && !has_both;
                (is_far_fetched, conflicts, zero_is_blank && has_both)
            };
            let least = best.iter().map(doubts).min();
            best.retain(|trial| Some(doubts(trial)) == least);
        }
        match &best[..] {
            [(first, these), (second, those), ..] if these != those && shape.side() > 9 => {
                let cause =
                    format!("the digits could be {first} or {second}; say which with {ALPHABET}");
                Err(Diagnosis::question(cause))
            }
            _ => Ok(best[0].0.clone()),
        }
    }
}

/// The grid of each field that is one.
pub(super) fn grids_in_fields(fields: &[&[u8]], notation: Notation<'_>) -> Vec<Grid> {
    let long = fields.iter().filter(|field| field.len() >= notation.shape.cells() - 1);
    long.filter_map(|field| notation.grid_in_field(&respell(field))).collect()
}

/// The whole grids that stand anywhere in some texts.
pub(super) fn grids_in_prose(texts: &[&[u8]], notation: Notation<'_>) -> Vec<Grid> {
    let long = texts.iter().filter(|text| text.len() >= notation.shape.cells());
    let found = long.flat_map(|text| notation.find_grids(text)).filter(|grid| grid.is_varied());
    found.filter_map(|grid| Grid::from_cells(notation.shape, grid.cells)).collect()
}
