//! Choosing among the families of text layouts.

use super::brief::Brief;
use super::diagnose::{Diagnosis, diagnose};
use super::guess::Guess;
use super::{flags, grids, json, order, table};
use crate::grid::Shape;
use crate::input::options::LayoutKind::{self, Grid, Json, Table};
use crate::input::records::Cursor;
use crate::input::records::json::plan::Text;

/// A guess, and whether it rests on enough rows that a longer sample would not change it.
///
/// The first family under which most records are puzzles wins; failing that, the one with the most
/// cells read. `whole` is the document, if its records cannot be told from its start.
pub(crate) fn detect_text(
    sample: Cursor<'_>,
    whole: Option<&Text>,
    brief: &Brief<'_>,
) -> Result<(Guess, bool), Diagnosis> {
    let (mut best, mut is_sure): (Option<(Guess, usize)>, _) = (None, false);
    let mut first_fault = None;
    for family in families(sample, brief) {
        let proposal = match family {
            Table => table::propose(sample, brief),
            Grid => grids::propose(sample, brief),
            Json => json::propose(sample, whole, brief),
        };
        let Some(mut guess) = proposal? else { continue };
        flags::apply(&mut guess.layout, brief)?;
        let trial = guess.try_on(sample, whole);
        if trial.puzzles.len() > trial.faults.len() {
            (best, is_sure) = (Some((guess, 0)), trial.puzzles.len() >= 16);
            break;
        }
        if trial.cells() > best.as_ref().map_or(0, |best| best.1) {
            best = Some((guess, trial.cells()));
        } else if let Some((line, cause)) = trial.faults.first() {
            first_fault = Some(Diagnosis::damage(Some(*line), format!("no puzzle found: {cause}")));
        }
    }
    let Some((mut guess, _)) = best else {
        let cells = brief.format.shape.unwrap_or(Shape::NINE).cells();
        return Err(match first_fault {
            Some(fault) if brief.puzzle_column().is_some() => fault,
            _ => diagnose(sample, cells, first_fault),
        });
    };
    order::learn(&mut guess, sample, whole, brief);
    Ok((guess, is_sure))
}

fn families(sample: Cursor<'_>, brief: &Brief<'_>) -> Vec<LayoutKind> {
    match brief.format.layout {
        Some(kind) => vec![kind],
        None if json::leads(sample) && !brief.named().is_empty() => vec![Json],
        None if json::leads(sample) => vec![Json, Grid],
        None if json::is_xml(sample) => vec![Json, Table, Grid],
        None => vec![Table, Grid],
    }
}
