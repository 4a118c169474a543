//! Choosing among the families of text layouts.

use super::choice::Choice;
use super::diagnose::diagnose;
use super::{DetectOptions, Diagnosis, Guess, grids, json, order, table};
use crate::grid::Shape;
use crate::input::options::LayoutKind::{self, Grid, Json, Killer, Table};
use crate::input::records::TextCursor;
use crate::input::records::json::plan::Text;

pub(super) fn detect_puzzles(
    sample: TextCursor<'_>,
    whole: Option<&Text>,
    options: &DetectOptions<'_>,
) -> Result<(Guess, bool), Diagnosis> {
    let mut choice = Choice::new(sample, whole);
    for family in families(sample, options) {
        let proposal = match family {
            Table | Killer => table::propose(sample, options),
            Grid => grids::propose(sample, options),
            Json => json::propose(sample, whole, options),
        };
        let apply = |mut guess: Guess| options.apply(&mut guess.layout).map(|()| guess);
        if choice.consider(proposal.and_then(|guess| guess.map(apply).transpose()))? {
            break;
        }
    }
    let Some(mut guess) = choice.best.filter(|_| choice.cells > 0) else {
        let cells = options.format.shape.unwrap_or(Shape::NINE).cells();
        return Err(match choice.fault {
            Some(fault) if options.puzzle_column().is_some() => fault,
            fault => {
                options.unread_killers(sample).unwrap_or_else(|| diagnose(sample, cells, fault))
            }
        });
    };
    let records = guess.records(sample, whole);
    order::learn(&mut guess.layout, &records);
    Ok((guess, choice.is_sure))
}

fn families(sample: TextCursor<'_>, options: &DetectOptions<'_>) -> Vec<LayoutKind> {
    match options.format.layout {
        Some(Killer) if json::is_json(sample) => vec![Json],
        Some(kind) => vec![kind],
        None if json::is_json(sample) && !json::starts_file(sample) => vec![Json, Table, Grid],
        None if json::is_json(sample) && !options.named().is_empty() => vec![Json],
        None if json::is_json(sample) => vec![Json, Grid],
        None if json::is_xml(sample) => vec![Json, Table, Grid],
        None => vec![Table, Grid],
    }
}
