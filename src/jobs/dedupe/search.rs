//! Looking each row up among those before it, which only one worker can do at a time.

use std::collections::HashMap;
use std::num::NonZeroU32;
use std::sync::{Arc, Mutex};

use super::index::{Hit, Index, Keys, Place};
use super::matched::{Earlier, Matched};
use super::summary::{Leakage, Summary};
use crate::base::error::Result;
use crate::base::sync::lock;
use crate::exec::{self, Delivery, Page, Row, Sink};
use crate::grid::{CanonicalForm, Shape};
use crate::input::Source;

/// A malformed row has no keys.
pub(super) type Keyed = Option<Keys>;

/// All the rows so far.
#[derive(Default)]
pub(super) struct Seen {
    /// Every file, of both corpora.
    names: Vec<Arc<str>>,
    own: HashMap<Shape, Index>,
    other: HashMap<Shape, Index>,
    pub(super) summary: Summary,
}

impl Seen {
    pub(super) fn new(has_other: bool) -> Self {
        let mut seen = Self::default();
        seen.summary.leakage = has_other.then(Leakage::default);
        seen
    }

    fn begin(&mut self, source: &Source) {
        let size = source.layout.puzzle_shape().phrase();
        if !CanonicalForm::exists_at(source.layout.puzzle_shape())
            && !self.summary.exact_only.contains(&size)
        {
            self.summary.exact_only.push(size);
        }
    }

    fn turn_to(&mut self, page: &Page<Keyed>) {
        if self.names.last().is_none_or(|last| **last != *page.file()) {
            self.names.push(page.file().into());
        }
    }

    fn place(&self, row: Row<'_, Keyed>) -> (Place, Option<NonZeroU32>) {
        (Place::new(self.names.len() - 1, row.line()), row.number())
    }

    fn add_other(&mut self, row: Row<'_, Keyed>) {
        let place = self.place(row);
        let leakage = self.summary.leakage.get_or_insert_default();
        leakage.against_rows += 1;
        match (row.puzzle(), row.value()) {
            (Ok(puzzle), Some(keys)) => {
                index_for(&mut self.other, puzzle.shape()).add(puzzle, keys, place);
            }
            _ => leakage.against_malformed += 1,
        }
    }

    fn add_own(&mut self, row: Row<'_, Keyed>) -> Matched {
        let (Ok(puzzle), Some(keys)) = (row.puzzle(), row.value()) else {
            return Matched::default();
        };
        let (shape, place) = (puzzle.shape(), self.place(row));
        let leak = self.other.get(&shape).and_then(|other| other.find(puzzle, keys));
        let repeat = index_for(&mut self.own, shape).add(puzzle, &keys.without_solution(), place);
        let named = |Hit { likeness, earlier, number, proof }| {
            let (file, line) = (self.names[earlier.file()].clone(), earlier.line());
            Box::new(Earlier { likeness, file, line, number, proof })
        };
        let form = keys.form.and_then(|form| form.grid().to_grid9());
        Matched { is_puzzle: true, form, repeat: repeat.map(named), leak: leak.map(named) }
    }
}

fn index_for(indices: &mut HashMap<Shape, Index>, shape: Shape) -> &mut Index {
    indices.entry(shape).or_insert_with(|| Index::new(shape))
}

/// The sink for the other corpus, which is only remembered.
pub(super) struct Remember<'a>(pub(super) &'a Mutex<Seen>);

impl Sink<Page<Keyed>> for Remember<'_> {
    fn begin(&self, source: &Source) -> Result<()> {
        lock(self.0).begin(source);
        Ok(())
    }

    fn prepare(&self, page: &Arc<Page<Keyed>>) -> Delivery<'_> {
        let page = page.clone();
        Box::new(move || {
            let mut seen = lock(self.0);
            seen.turn_to(&page);
            page.rows().for_each(|row| seen.add_other(row));
            Ok(())
        })
    }
}

/// The sink for the corpus itself. It passes each row on to further sinks, with its matches.
pub(super) struct LookUp<'a> {
    pub(super) seen: &'a Mutex<Seen>,
    pub(super) sinks: &'a [&'a dyn Sink<Page<Matched>>],
}

impl Sink<Page<Keyed>> for LookUp<'_> {
    fn begin(&self, source: &Source) -> Result<()> {
        lock(self.seen).begin(source);
        self.sinks.iter().try_for_each(|sink| sink.begin(source))
    }

    fn prepare(&self, page: &Arc<Page<Keyed>>) -> Delivery<'_> {
        let page = page.clone();
        Box::new(move || {
            let mut seen = lock(self.seen);
            seen.turn_to(&page);
            let matched = page.map(|row| seen.add_own(row));
            matched.rows().for_each(|row| seen.summary.add(row));
            exec::deliver(exec::prepare(self.sinks, matched))
        })
    }
}
