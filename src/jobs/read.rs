//! Reading a whole corpus into memory.

use crate::base::error::{Error, Problem, Result};
use crate::exec::{self, Row, Runtime, Task};
use crate::grid::Shape;
use crate::input::Corpus;

/// The grids of a corpus, one after another. A cell is one byte, with 0 for a blank.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Arrays {
    /// The size of every grid.
    pub shape: Shape,
    /// One grid for each row.
    pub puzzles: Vec<u8>,
    /// The same for the solutions that the rows supply, unless none does. They have not been
    /// checked, and a row with none has a blank grid.
    pub solutions: Option<Vec<u8>>,
}

/// Reads all the puzzles of a corpus, and their solutions.
///
/// ```
/// let corpus = ninebench::Corpus::memory("one", "1.....2..3.....4,1243342143122134\n");
/// let arrays = ninebench::read(&corpus, &ninebench::Runtime::default())?;
/// assert_eq!(arrays.puzzles[..4], [1, 0, 0, 0]);
/// assert_eq!(arrays.solutions.unwrap()[..4], [1, 2, 4, 3]);
/// # Ok::<(), ninebench::Error>(())
/// ```
///
/// # Errors
/// If a dataset or any grid of a row cannot be read, if the grids differ in size, or on a cancel.
pub fn read(corpus: &Corpus, runtime: &Runtime) -> Result<Arrays> {
    let mut arrays = Arrays { shape: Shape::NINE, puzzles: Vec::new(), solutions: None };
    exec::try_each_row(
        |row| arrays.add(row),
        |sink| exec::for_each_row(corpus, runtime, &|_: Task<'_>| (), &[sink]),
    )?;
    if runtime.cancel.is_cancelled() { Err(Error::Interrupted) } else { Ok(arrays) }
}

impl Arrays {
    fn add(&mut self, row: Row<'_, ()>) -> Result<()> {
        let refuse =
            |cause: &str| Problem::Damaged.at(row.file(), Some(row.line()), row.placed(cause));
        let puzzle = row.puzzle().map_err(refuse)?;
        if puzzle.shape().rules().is_per_puzzle() {
            let rules = puzzle.shape().rules().phrase();
            return Err(refuse(&format!(
                "an array has one digit for each cell, and cannot hold a puzzle under {rules}"
            )));
        } else if self.puzzles.is_empty() {
            self.shape = puzzle.shape();
        } else if puzzle.shape() != self.shape {
            let (own, others) = (puzzle.shape(), self.shape);
            return Err(refuse(&format!(
                "this puzzle is {own}, but the earlier ones are {others}"
            )));
        }
        let start = self.puzzles.len();
        self.puzzles.extend(puzzle.cells());
        if let Some(solution) = row.supplied_solutions().map_err(refuse)?.next() {
            self.solutions.get_or_insert_with(|| vec![0; start]).extend(solution.cells());
        }
        self.solutions.iter_mut().for_each(|solutions| solutions.resize(self.puzzles.len(), 0));
        Ok(())
    }
}
