//! Telling the size and the alphabet of grids.

use crate::grid::{Alphabet, Grid, MAX_CELLS, Shape, count_cells, is_rule, read_cells};
use crate::input::options::Format;
use crate::input::records::{Notation, respell, sightings};

/// The shapes that the user allows, each with the alphabets that it may be written in.
pub(super) struct Sniffer {
    choices: Vec<(Shape, Vec<Alphabet>)>,
}

impl Sniffer {
    pub(super) fn new(format: &Format) -> Result<Self, String> {
        let shapes: Vec<Shape> = match format.shape {
            Some(shape) => vec![shape],
            None => Shape::USUAL_SIDES.into_iter().filter_map(Shape::with_side).collect(),
        };
        let with_alphabets = |shape: Shape| match &format.alphabet {
            Some(alphabet) => alphabet.fits(shape).then(|| (shape, vec![alphabet.clone()])),
            None => Some((shape, Alphabet::usual(shape))),
        };
        let choices: Vec<_> = shapes.into_iter().filter_map(with_alphabets).collect();
        if choices.is_empty() {
            return Err(
                "--alphabet must have as many symbols as --size or --box gives a row".into()
            );
        }
        Ok(Self { choices })
    }

    pub(super) fn shapes(&self) -> impl DoubleEndedIterator<Item = Shape> {
        self.choices.iter().map(|choice| choice.0)
    }

    pub(super) fn alphabets(&self, shape: Shape) -> &[Alphabet] {
        self.choices.iter().find(|choice| choice.0 == shape).map_or(&[], |choice| &choice.1)
    }

    /// The shape of the grid that a field holds, if it holds one.
    pub(super) fn shape_of(&self, field: &[u8]) -> Option<Shape> {
        if field.len() < 16 {
            return None;
        }
        let field = &*respell(field);
        let reads_as = |cells: usize| {
            let (shape, alphabets) =
                self.choices.iter().find(|choice| choice.0.cells() == cells)?;
            let scratch = &mut [0; MAX_CELLS][..cells];
            let mut reads = |alphabet| read_cells(field, None, (*shape, alphabet), scratch).is_ok();
            alphabets.iter().any(&mut reads).then_some(*shape)
        };
        if is_rule(field) && !field.iter().any(u8::is_ascii_digit) {
            return None;
        }
        reads_as(field.len()).or_else(|| {
            let count = count_cells(field, None);
            reads_as(count.words).or_else(|| reads_as(count.symbols))
        })
    }

    /// The shape of a grid that stands somewhere in a field.
    pub(super) fn shape_in_prose(&self, field: &[u8]) -> Option<Shape> {
        let holds = |(shape, alphabets): &&(Shape, Vec<Alphabet>)| {
            field.len() > shape.cells()
                && alphabets
                    .iter()
                    .any(|alphabet| !sight_all(&[field], *shape, alphabet).is_empty())
        };
        self.choices.iter().rfind(holds).map(|choice| choice.0)
    }

    /// Picks the alphabet under which `read` makes the best sense of the sample. `read` returns the
    /// grids that it could read, and `text` is what it reads them from.
    pub(super) fn alphabet(
        &self,
        shape: Shape,
        text: &[impl AsRef<[u8]>],
        read: impl Fn(&Alphabet) -> Vec<Grid>,
    ) -> Result<Alphabet, String> {
        // Where dots mark the blanks, a 0 is more likely a digit than a second kind of blank.
        let has_both =
            text.iter().map(AsRef::as_ref).any(|text| text.contains(&b'0') && text.contains(&b'.'));
        let trials: Vec<_> =
            self.alphabets(shape).iter().map(|alphabet| (alphabet, read(alphabet))).collect();
        let most = trials.iter().map(|trial| trial.1.len()).max().unwrap_or(0);
        let mut best: Vec<_> = trials.iter().filter(|trial| trial.1.len() == most).collect();
        if best.len() > 1 {
            let doubts = |(alphabet, grids): &(&Alphabet, Vec<Grid>)| {
                let conflicts = grids.iter().filter(|grid| grid.conflict().is_some()).count();
                let zero_is_blank = alphabet.value(b'0') == Some(0);
                // At the small sizes 0 is nearly always a blank, whatever conflicts that leaves.
                let is_far_fetched = shape.side() <= 9 && !zero_is_blank && !has_both;
                (is_far_fetched, conflicts, zero_is_blank && has_both)
            };
            let least = best.iter().map(|trial| doubts(trial)).min();
            best.retain(|trial| Some(doubts(trial)) == least);
        }
        match best[..] {
            [(first, these), (second, those), ..] if these != those && shape.side() > 9 => {
                Err(format!("the digits could be {first} or {second}; say which with --alphabet"))
            }
            _ => Ok(best[0].0.clone()),
        }
    }
}

/// The grids in those of `texts` that can be read.
pub(super) fn read_all(texts: &[impl AsRef<[u8]>], shape: Shape, alphabet: &Alphabet) -> Vec<Grid> {
    let read = |text: &[u8]| {
        let mut grid = Grid::empty(shape);
        read_cells(&respell(text), None, (shape, alphabet), grid.cells_mut()).ok().map(|()| grid)
    };
    texts
        .iter()
        .map(AsRef::as_ref)
        .filter(|text| text.len() >= shape.cells() - 1)
        .filter_map(read)
        .collect()
}

/// The whole grids that stand anywhere in `texts`.
pub(super) fn sight_all(
    texts: &[impl AsRef<[u8]>],
    shape: Shape,
    alphabet: &Alphabet,
) -> Vec<Grid> {
    let notation = Notation { shape, alphabet };
    let long = texts.iter().map(AsRef::as_ref).filter(|text| text.len() >= shape.cells());
    let found =
        long.flat_map(|text| sightings(text, notation)).filter(|sighting| sighting.is_varied());
    found.filter_map(|sighting| Grid::from_cells(shape, sighting.cells)).collect()
}
