//! A solution step by step, always by the easiest technique that applies.

use serde::Serialize;

use super::chain::Chain;
use super::marks::{Mark, Marks};
use super::pencil::FirstOnly;
use super::technique::Technique;
use super::wording::{Said, Wording};
use crate::grid::{Alphabet, Grid, GridRef};

/// One step of an explanation. Its JSON form is that of `ninebench explain --json`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Step {
    /// The kind of step.
    pub technique: Technique,
    /// The step in plain words.
    pub text: String,
    /// The cells that justify it, in reading order.
    pub cells: Vec<Cell>,
    /// The digit that it places, if any. That digit then also leaves its row, column and box.
    pub placements: Vec<Candidate>,
    /// The candidates that it rules out, if it places no digit.
    pub eliminations: Vec<Candidate>,
}

/// A cell of a grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
pub struct Cell {
    /// Counted from 1.
    pub row: usize,
    /// Counted from 1.
    pub column: usize,
}

/// A digit in a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
pub struct Candidate {
    /// Counted from 1.
    pub row: usize,
    /// Counted from 1.
    pub column: usize,
    /// Counted from 1, whatever symbols the puzzle is written in.
    pub digit: u8,
}

/// The steps that solve a puzzle. Each is worked out when it is asked for.
pub struct Steps {
    marks: Marks,
    solution: Grid,
    alphabet: Alphabet,
}

impl Steps {
    /// The puzzle must have no other solution. The texts use the symbols of `alphabet`.
    pub(crate) fn of_unique(
        puzzle: GridRef<'_>,
        solution: GridRef<'_>,
        alphabet: Alphabet,
    ) -> Self {
        Self { marks: Marks::of(puzzle), solution: solution.to_grid(), alphabet }
    }

    /// Only the steps up to and including the next placement, as a hint.
    pub fn hint(mut self) -> impl Iterator<Item = Step> {
        let mut has_placed = false;
        std::iter::from_fn(move || {
            let step = if has_placed { None } else { self.next() }?;
            has_placed = !step.placements.is_empty();
            Some(step)
        })
    }

    /// The easiest step, with what it places and what it strikes. A full grid has none.
    fn easiest(&self) -> Option<(Technique, Said, Option<Mark>, Vec<Mark>)> {
        let (marks, solution) = (&self.marks, self.solution.cells());
        let wording = Wording { marks, alphabet: &self.alphabet };
        let open = (0..solution.len()).filter(|&cell| marks.candidates[cell] != 0);
        let tightest = open.min_by_key(|&cell| marks.candidates[cell].count_ones())?;
        for technique in Technique::ALL {
            let mut pencil = FirstOnly { marks, found: None };
            technique.apply(&mut pencil);
            if let Some(found) = pencil.found {
                return Some((technique, wording.deduction(&found), found.placed, found.struck));
            }
        }
        let guess = (tightest, 1 << (solution[tightest] - 1));
        Some(match Chain::shortest(marks, solution) {
            Some(chain) => (Technique::Trial, wording.trial(&chain), None, vec![chain.assumed]),
            None => (Technique::Guess, wording.guess(guess), Some(guess), Vec::new()),
        })
    }
}

impl Iterator for Steps {
    type Item = Step;

    fn next(&mut self) -> Option<Step> {
        let (technique, Said { text, mut cells }, placed, mut struck) = self.easiest()?;
        placed.inspect(|&(cell, digit)| self.marks.fill(cell, digit));
        struck.iter().for_each(|&(cell, digit)| self.marks.remove([cell], digit));
        cells.sort_unstable();
        cells.dedup();
        struck.sort_unstable();
        let side = self.solution.shape().side();
        let cell = |index: usize| Cell { row: index / side + 1, column: index % side + 1 };
        let candidate = |(index, digit): Mark| {
            let Cell { row, column } = cell(index);
            Candidate { row, column, digit: digit.trailing_zeros() as u8 + 1 }
        };
        Some(Step {
            technique,
            text,
            cells: cells.into_iter().map(cell).collect(),
            placements: placed.into_iter().map(candidate).collect(),
            eliminations: struck.into_iter().map(candidate).collect(),
        })
    }
}

impl std::fmt::Debug for Steps {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Steps(towards {})", self.solution)
    }
}
