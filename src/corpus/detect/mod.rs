//! Working out a layout from the first lines of a dataset.
//!
//! Each family of layouts proposes its best reading, and the real reader then tries that reading on
//! the sample. The first under which most records are puzzles wins; failing that, the one with the
//! most cells read. Where the evidence fits two readings, the user is asked.

mod cells;
mod columns;
mod grids;
mod json;
mod split;
mod symbols;
mod table;

use super::damage::{Diagnosis, diagnose};
use super::layout::Layout;
use super::lines::Cursor;
use super::{Format, LayoutKind};
use crate::grid::{Grid, Shape};

/// A layout, and the place where its rows start.
pub(super) struct Reading {
    pub(super) layout: Layout,
    pub(super) offset: usize,
    pub(super) line: u64,
    /// The lines of text before the rows that are neither the header nor comments.
    pub(super) titles: usize,
}

/// A reading if the family has one, or a question for the user.
type Proposal = Result<Option<Reading>, String>;

/// What a reading makes of the sample.
struct Trial {
    puzzles: Vec<Grid>,
    /// The line and the fault of each record that is no puzzle.
    faults: Vec<(u64, String)>,
}

impl Reading {
    fn whole(layout: Layout) -> Self {
        Self { layout, offset: 0, line: 1, titles: 0 }
    }

    fn try_on(&self, sample: Cursor<'_>) -> Trial {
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
    fn cells(&self) -> usize {
        self.puzzles.iter().map(|puzzle| puzzle.cells().len()).sum()
    }
}

/// A reading, and whether it rests on enough rows that a longer sample would not change it.
pub(super) fn detect(sample: Cursor<'_>, format: &Format) -> Result<(Reading, bool), Diagnosis> {
    let ask = |question| Diagnosis::damage(None, question);
    let sniffer = symbols::Sniffer::new(format).map_err(ask)?;
    let has_columns = format.puzzle_column.is_some() || format.solution_column.is_some();
    let families = match format.layout {
        Some(kind) => vec![kind],
        None if json::leads(sample) && has_columns => vec![LayoutKind::Json],
        None if json::leads(sample) => vec![LayoutKind::Json, LayoutKind::Grid],
        None if format.puzzle_column.is_some() => vec![LayoutKind::Table],
        None => vec![LayoutKind::Table, LayoutKind::Grid],
    };
    let (mut best, mut as_grid): (Option<(Reading, usize)>, _) = (None, None);
    for family in families {
        let proposal = match family {
            LayoutKind::Table => table::propose(sample, format, &sniffer),
            LayoutKind::Grid => grids::propose(sample, format, &sniffer),
            LayoutKind::Json => json::propose(sample, format, &sniffer),
        };
        let Some(reading) = proposal.map_err(ask)? else { continue };
        let trial = reading.try_on(sample);
        if trial.puzzles.len() > trial.faults.len() {
            return Ok((reading, trial.puzzles.len() >= 16));
        }
        if trial.cells() > best.as_ref().map_or(0, |best| best.1) {
            best = Some((reading, trial.cells()));
        } else if let Some((line, cause)) = trial.faults.first() {
            as_grid = Some(Diagnosis::damage(Some(*line), format!("no puzzle found: {cause}")));
        }
    }
    let cells = format.shape.unwrap_or(Shape::NINE).cells();
    best.map(|(reading, _)| (reading, false)).ok_or_else(|| diagnose(sample, cells, as_grid))
}
