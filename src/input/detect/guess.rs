//! A guess at a layout, and what the real reader makes of the sample under it.

use crate::grid::Grid;
use crate::input::records::{Cursor, Layout};

/// A layout, and the place where its rows start.
pub(crate) struct Guess {
    pub(crate) layout: Layout,
    pub(crate) offset: usize,
    pub(crate) line: u64,
    /// The lines of text before the rows that are neither the header nor comments.
    pub(crate) titles: usize,
}

/// A guess if the family has one, or a question for the user.
pub(super) type Proposal = Result<Option<Guess>, String>;

/// What a guess makes of the sample.
pub(super) struct Trial {
    pub(super) puzzles: Vec<Grid>,
    /// The line and the fault of each record that is no puzzle.
    pub(super) faults: Vec<(u64, String)>,
}

impl Guess {
    pub(super) fn whole(layout: Layout) -> Self {
        Self { layout, offset: 0, line: 1, titles: 0 }
    }

    pub(super) fn try_on(&self, sample: Cursor<'_>) -> Trial {
        let mut cursor = Cursor { offset: self.offset, line: self.line, ..sample };
        let mut trial = Trial { puzzles: Vec::new(), faults: Vec::new() };
        for record in self.layout.records(&mut cursor) {
            let mut puzzle = Grid::empty(self.layout.shape);
            match self.layout.read_puzzle(sample.text_of(&record), puzzle.cells_mut()) {
                Ok(_) => trial.puzzles.push(puzzle),
                Err(cause) => trial.faults.push((record.line, cause)),
            }
        }
        trial
    }
}

impl Trial {
    pub(super) fn cells(&self) -> usize {
        self.puzzles.iter().map(|puzzle| puzzle.cells().len()).sum()
    }
}
