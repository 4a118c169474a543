//! The rows that `generate` yields.

use std::sync::Arc;

use crate::base::error::{Error, Result};
use crate::exec::{self, Sink};
use crate::grid::{Alphabet, GridList, GridRef, Shape};
use crate::input::Column;
use crate::output::{Carried, Encoder, Field, Fields, Value};

/// A new puzzle, or an isomorph of one from a corpus.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Generated<'a> {
    /// The puzzle.
    pub puzzle: GridRef<'a>,
    /// Its solution, or one of several. An isomorph has one only if its row supplied one, which is not checked.
    pub solution: Option<GridRef<'a>>,
}

/// Some generated puzzles, and the symbols to write them in.
pub(crate) struct Sheet {
    puzzles: GridList,
    solutions: GridList,
    /// For each puzzle, its place among the solutions.
    places: Vec<Option<usize>>,
    /// For each puzzle, the columns of the row that it comes from, if they are kept.
    pub(super) columns: Vec<Arc<[Column<'static>]>>,
    alphabet: Alphabet,
}

impl Sheet {
    pub(super) fn new(shape: Shape, alphabet: &Alphabet, capacity: usize) -> Self {
        let [puzzles, solutions] = [capacity; 2].map(|grids| GridList::with_capacity(shape, grids));
        Self {
            puzzles,
            solutions,
            places: Vec::with_capacity(capacity),
            columns: Vec::new(),
            alphabet: alphabet.clone(),
        }
    }

    pub(super) fn len(&self) -> usize {
        self.places.len()
    }

    pub(super) fn push(&mut self, Generated { puzzle, solution }: Generated<'_>) {
        self.puzzles.push(puzzle);
        self.places.push(solution.map(|_| self.solutions.len()));
        if let Some(solution) = solution {
            self.solutions.push(solution);
        }
    }

    pub(super) fn get(&self, index: usize) -> Generated<'_> {
        let solution = self.places[index].map(|place| self.solutions.get(place));
        Generated { puzzle: self.puzzles.get(index), solution }
    }

    pub(crate) fn encode(&self, out: &mut Encoder<'_>) {
        (0..self.len()).for_each(|index| out.add(&(self.get(index), &self.alphabet)));
    }

    /// For a sheet that has kept its columns.
    pub(crate) fn rows(&self, each: &mut dyn FnMut(Carried<'_>)) {
        for (index, columns) in self.columns.iter().enumerate() {
            let Generated { puzzle, solution } = self.get(index);
            each(Carried {
                columns,
                grids: [Some(puzzle), solution],
                alphabet: &self.alphabet,
                added: &[],
            });
        }
    }

    pub(super) fn filtered(&self, mut keeps: impl FnMut(GridRef<'_>) -> bool) -> Self {
        let mut kept = Self::new(self.puzzles.shape(), &self.alphabet, self.len());
        for index in (0..self.len()).filter(|&index| keeps(self.puzzles.get(index))) {
            kept.push(self.get(index));
            kept.columns.extend(self.columns.get(index).cloned());
        }
        kept
    }

    /// A sink that shows a function every puzzle, in order.
    pub(super) fn try_each<T, E: From<Error> + Send>(
        mut each: impl FnMut(Generated<'_>) -> Result<(), E> + Send,
        job: impl FnOnce(&dyn Sink<Self>) -> Result<T>,
    ) -> Result<T, E> {
        let mut show = |sheet: &Self| (0..sheet.len()).try_for_each(|index| each(sheet.get(index)));
        exec::with_callback(|check| job(&exec::in_order(|sheet: &Self| check(show(sheet)))))
    }
}

pub(crate) const COLUMNS: &[&str] = &["puzzle", "solution", "clues"];

impl Fields for (Generated<'_>, &Alphabet) {
    fn fields(&self) -> impl AsRef<[Field<'_>]> {
        let (Generated { puzzle, solution }, alphabet) = self;
        [
            ("puzzle", self.headline()),
            ("solution", Value::grid(*solution, alphabet)),
            ("clues", Value::Count(puzzle.clues() as u64)),
        ]
    }

    fn headline(&self) -> Value<'_> {
        Value::Grid(self.0.puzzle, self.1)
    }
}
