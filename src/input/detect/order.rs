//! Learning the order of a dataset's records: whether solutions follow puzzles, and which captions
//! come with each.

use std::collections::BTreeMap;

use super::brief::Brief;
use super::guess::Guess;
use crate::input::records::json::plan::Text;
use crate::input::records::{
    Caption, Chunk, Cursor, Form, Kind, Pairing, Reason, Record, caption_of,
};

pub(super) fn learn(
    guess: &mut Guess,
    sample: Cursor<'_>,
    whole: Option<&Text>,
    brief: &Brief<'_>,
) {
    let chunk = guess.records(sample, whole);
    let is_full = |record| {
        guess.puzzle_in(record, &chunk.text).is_ok_and(|grid| grid.clues() == grid.cells().len())
    };
    let fullness: Vec<bool> =
        chunk.records.iter().filter(|record| record.is_row()).map(is_full).collect();
    let pairs = fullness.windows(2).filter(|pair| pair == &[false, true]).count();
    let puzzles = fullness.iter().filter(|&&is_full| !is_full).count();
    if may_pair(guess, &chunk) && !brief.seeks_solutions {
        let is_likely = pairs > 1 || fullness.last() == Some(&true);
        let alternates = pairs > 0 && 3 * pairs + usize::from(is_likely) > fullness.len();
        guess.layout.pairing = if alternates { Pairing::Always } else { Pairing::WhereItFits };
    }
    guess.layout.has_blanks = puzzles > 0;
    guess.layout.captions =
        captions(guess, &chunk, if puzzles > 0 { puzzles } else { fullness.len() });
}

/// Where records have named columns, each is a row whatever it holds.
fn may_pair(guess: &Guess, chunk: &Chunk) -> bool {
    let has_columns = match &guess.layout.form {
        Form::Delimited(table) => {
            table.width_of_header().is_some_and(|width| width > table.puzzle.len())
        }
        Form::Json(json) => {
            let first = chunk.records.iter().find(|record| record.kind == Kind::Row);
            first.is_some_and(|record| json.has_more_than_grid(&chunk.text[record.span.clone()]))
        }
        Form::Grids(_) => false,
        Form::Packed(_) => true,
    };
    !has_columns && !guess.layout.has_solution_column()
}

fn captions(guess: &Guess, chunk: &Chunk, puzzles: usize) -> Vec<Caption> {
    if matches!(&guess.layout.form, Form::Delimited(table) if table.has_titles) {
        return vec![Caption { text: Vec::new(), is_above: true }];
    }
    // For each caption, how many rows lie before each of its places.
    let mut seen: BTreeMap<&[u8], Vec<usize>> = BTreeMap::new();
    let mut rows = 0;
    for record in &chunk.records {
        rows += usize::from(record.is_row());
        if let Kind::Skipped(Reason::Title | Reason::Note) = record.kind {
            seen.entry(caption_of(&chunk.text[record.span.clone()])).or_default().push(rows);
        }
    }
    // A bare number or date has no caption, and then stands for any title.
    let is_long = |record: &Record| !record.is_row() && record.span.len() > 6;
    let is_alone = seen.len() == 1 && (puzzles > 1 || chunk.records.iter().any(is_long));
    let comes_with_each = |(text, places): &(&[u8], Vec<usize>)| {
        let repeats = places.windows(2).filter(|pair| pair[0] == pair[1]).count();
        (!text.is_empty() || is_alone)
            && places.len() > 1
            && 4 * places.len() >= 3 * puzzles
            && 2 * repeats <= puzzles + 1
    };
    let caption = |(text, places): (&[u8], Vec<usize>)| Caption {
        text: text.into(),
        is_above: places[0] == 0,
    };
    seen.into_iter().filter(comes_with_each).map(caption).collect()
}
