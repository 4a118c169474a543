//! Choosing among guesses by reading the whole sample with each, so that one odd row cannot decide.

use super::{Diagnosis, Guess, Proposal};
use crate::input::records::TextCursor;
use crate::input::records::json::plan::Text;

/// A guess that reads this many rows is not tried again on a longer sample.
const SURE_ROWS: usize = 16;

/// Takes the first guess that reads most of its rows, or failing that, the one that reads the most
/// cells.
pub(super) struct Choice<'a> {
    sample: TextCursor<'a>,
    whole: Option<&'a Text>,
    pub(super) best: Option<Guess>,
    /// How many cells the best guess reads, and how many of its rows are malformed.
    pub(super) cells: usize,
    faults: usize,
    /// Whether it rests on enough rows that a longer sample would not change it.
    pub(super) is_sure: bool,
    /// What went wrong under the last guess that had a fault.
    pub(super) fault: Option<Diagnosis>,
}

impl<'a> Choice<'a> {
    pub(super) fn new(sample: TextCursor<'a>, whole: Option<&'a Text>) -> Self {
        Self { sample, whole, best: None, cells: 0, faults: 0, is_sure: false, fault: None }
    }

    /// Returns whether the choice is now made. A question is passed on, unless an earlier guess
    /// has found puzzles.
    pub(super) fn consider(&mut self, proposal: Proposal) -> Result<bool, Diagnosis> {
        let guess = match proposal {
            Ok(Some(guess)) => guess,
            Err(question) if self.cells == 0 => return Err(question),
            _ => return Ok(false),
        };
        let trial = guess.try_on(self.sample, self.whole);
        let read = trial.puzzles.len();
        let is_made = read > trial.faults.len() + guess.grids_skipped(self.sample)
            && trial.cells() >= self.cells;
        let is_better = (trial.cells(), self.faults) > (self.cells, trial.faults.len());
        if is_made || is_better || self.best.is_none() {
            self.faults = trial.faults.len();
            (self.best, self.cells, self.is_sure) =
                (Some(guess), trial.cells(), is_made && read >= SURE_ROWS);
        }
        // One bad row is a damaged puzzle. If several are bad and none is good, the guess is wrong.
        let is_wrong = read == 0 && trial.faults.len() > 1;
        let fault = trial.faults.into_iter().next();
        let fault = fault.map(|fault| if is_wrong { fault.in_every_row() } else { fault });
        self.fault = fault.or(self.fault.take());
        Ok(is_made)
    }
}
