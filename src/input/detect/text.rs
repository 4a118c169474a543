//! Choosing among the families of text layouts.

use super::brief::Brief;
use super::choice::Choice;
use super::diagnose::{Diagnosis, diagnose};
use super::guess::Guess;
use super::{flags, grids, json, order, table};
use crate::grid::Shape;
use crate::input::options::LayoutKind::{self, Grid, Json, Table};
use crate::input::records::Cursor;
use crate::input::records::json::plan::Text;

pub(super) fn detect_puzzles(
    sample: Cursor<'_>,
    whole: Option<&Text>,
    brief: &Brief<'_>,
) -> Result<(Guess, bool), Diagnosis> {
    let mut choice = Choice::new(sample, whole);
    for family in families(sample, brief) {
        let proposal = match family {
            Table => table::propose(sample, brief),
            Grid => grids::propose(sample, brief),
            Json => json::propose(sample, whole, brief),
        };
        let obeying_flags =
            |mut guess: Guess| flags::apply(&mut guess.layout, brief).map(|()| guess);
        let proposal = proposal.and_then(|guess| Ok(guess.map(obeying_flags).transpose()?));
        if choice.consider(proposal)? {
            break;
        }
    }
    let has_puzzles = choice.has_puzzles();
    let Some(mut guess) = choice.best.filter(|_| has_puzzles) else {
        let cells = brief.format.shape.unwrap_or(Shape::NINE).cells();
        let explain =
            |(line, cause)| Diagnosis::damage(Some(line), format!("no puzzle found: {cause}"));
        return Err(match choice.fault.map(explain) {
            Some(fault) if brief.puzzle_column().is_some() => fault,
            fault => diagnose(sample, cells, fault),
        });
    };
    order::learn(&mut guess, sample, whole, brief);
    Ok((guess, choice.is_sure))
}

fn families(sample: Cursor<'_>, brief: &Brief<'_>) -> Vec<LayoutKind> {
    match brief.format.layout {
        Some(kind) => vec![kind],
        None if json::leads(sample) && !json::comes_first(sample) => vec![Json, Table, Grid],
        None if json::leads(sample) && !brief.named().is_empty() => vec![Json],
        None if json::leads(sample) => vec![Json, Grid],
        None if json::is_xml(sample) => vec![Json, Table, Grid],
        None => vec![Table, Grid],
    }
}
