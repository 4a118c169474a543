//! Working out a layout from the first lines of a dataset.
//!
//! Each family of layouts proposes its best guess, and the real reader then tries that guess on
//! the sample. The first under which most records are puzzles wins; failing that, the one with the
//! most cells read. Where the evidence fits two guesses, the user is asked.

mod cells;
mod columns;
mod diagnose;
mod grids;
mod guess;
mod json;
mod split;
mod symbols;
mod table;

use self::diagnose::{Diagnosis, diagnose};
pub(super) use self::guess::Guess;
use super::options::{Format, LayoutKind};
use super::records::Cursor;
use crate::grid::Shape;

/// A guess, and whether it rests on enough rows that a longer sample would not change it.
pub(super) fn detect(sample: Cursor<'_>, format: &Format) -> Result<(Guess, bool), Diagnosis> {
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
    let (mut best, mut as_grid): (Option<(Guess, usize)>, _) = (None, None);
    for family in families {
        let proposal = match family {
            LayoutKind::Table => table::propose(sample, format, &sniffer),
            LayoutKind::Grid => grids::propose(sample, format, &sniffer),
            LayoutKind::Json => json::propose(sample, format, &sniffer),
        };
        let Some(guess) = proposal.map_err(ask)? else { continue };
        let trial = guess.try_on(sample);
        if trial.puzzles.len() > trial.faults.len() {
            return Ok((guess, trial.puzzles.len() >= 16));
        }
        if trial.cells() > best.as_ref().map_or(0, |best| best.1) {
            best = Some((guess, trial.cells()));
        } else if let Some((line, cause)) = trial.faults.first() {
            as_grid = Some(Diagnosis::damage(Some(*line), format!("no puzzle found: {cause}")));
        }
    }
    let cells = format.shape.unwrap_or(Shape::NINE).cells();
    best.map(|(guess, _)| (guess, false)).ok_or_else(|| diagnose(sample, cells, as_grid))
}
