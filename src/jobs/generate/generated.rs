//! The rows that `generate` yields.

use crate::exec::{self, Sink};
use crate::grid::{Alphabet, Grid};
use crate::output::{Encoder, Field, Fields, Value};

/// A new puzzle, or an isomorph of one from a corpus.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Generated {
    /// The puzzle.
    pub puzzle: Grid,
    /// Its solution. An isomorph has one only if its row supplied one, which is not checked.
    pub solution: Option<Grid>,
}

/// Some generated puzzles, and the symbols to write them in.
pub(crate) struct Sheet {
    pub(super) puzzles: Vec<Generated>,
    pub(super) alphabet: Alphabet,
}

impl Sheet {
    pub(crate) fn encode(&self, out: &mut Encoder) {
        self.puzzles.iter().for_each(|generated| out.add(&(generated, &self.alphabet)));
    }

    /// A sink that shows a function every puzzle, in order.
    pub(super) fn each(mut each: impl FnMut(&Generated) + Send) -> impl Sink<Self> {
        exec::in_order(move |sheet: &Self| {
            sheet.puzzles.iter().for_each(&mut each);
            Ok(())
        })
    }
}

pub(crate) const COLUMNS: &[&str] = &["puzzle", "solution", "clues"];

impl Fields for (&Generated, &Alphabet) {
    fn fields(&self) -> impl AsRef<[Field<'_>]> {
        let (Generated { puzzle, solution }, alphabet) = self;
        [
            ("puzzle", self.headline()),
            ("solution", Value::grid(solution.as_ref().map(Grid::view), alphabet)),
            ("clues", Value::Count(puzzle.clues() as u64)),
        ]
    }

    fn headline(&self) -> Value<'_> {
        Value::Grid(self.0.puzzle.view(), self.1)
    }
}
