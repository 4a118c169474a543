//! What detection is asked to find.

use super::symbols::Sniffer;
use crate::input::options::Format;

pub(crate) struct Brief<'a> {
    pub(super) format: &'a Format,
    pub(super) sniffer: Sniffer,
    /// Whether the file is one of solutions, whose full grids then stand where puzzles would.
    pub(super) seeks_solutions: bool,
    /// Whether the sample is all that there is, so that no column can appear later.
    pub(crate) is_whole: bool,
}

impl<'a> Brief<'a> {
    pub(crate) fn new(format: &'a Format, seeks_solutions: bool) -> Result<Self, String> {
        Ok(Self { format, sniffer: Sniffer::new(format)?, seeks_solutions, is_whole: false })
    }

    pub(super) fn puzzle_column(&self) -> Option<&'a str> {
        self.format.puzzle_column.as_deref().map(str::trim)
    }

    pub(super) fn solution_column(&self) -> Option<&'a str> {
        self.format
            .solution_column
            .as_deref()
            .filter(|_| !self.format.ignores_solutions())
            .map(str::trim)
    }

    /// Whether the file is one of predictions, which are sought as solutions are.
    pub(super) fn seeks_predictions(&self) -> bool {
        self.seeks_solutions && self.format.predictions.is_some()
    }

    /// The columns that the user has named.
    pub(crate) fn named(&self) -> Vec<&'a str> {
        self.puzzle_column().into_iter().chain(self.solution_column()).collect()
    }

    pub(crate) fn sides(&self) -> Vec<usize> {
        self.sniffer.shapes().map(|shape| shape.side()).collect()
    }
}
