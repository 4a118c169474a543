//! Detecting the order of a file's records: whether each puzzle is followed by its solution, and
//! which captions (lines such as `Grid 07`) come with it.

use super::captions;
use super::guess::puzzle_in;
use crate::input::records::{Caption, Chunk, Form, Kind, Layout, Pairing};

/// Sets the layout's pairing and captions. `sample` holds the first records, read with that layout.
pub(super) fn learn(layout: &mut Layout, sample: &Chunk) {
    let rows = sample.records.iter().filter(|record| record.is_row());
    let is_full: Vec<bool> =
        rows.map(|row| puzzle_in(layout, row, sample).is_ok_and(|grid| grid.is_full())).collect();
    let pairs = is_full.windows(2).filter(|pair| pair == &[false, true]).count();
    let puzzles = is_full.iter().filter(|&&is_full| !is_full).count();
    let has_columns = has_named_columns(layout, sample) || layout.has_solution_column();
    if !has_columns && !layout.kind.has_full_grids() {
        // The file alternates if two thirds of its rows are in pairs. A tie needs more evidence.
        let breaks_tie = pairs > 1 || is_full.last() == Some(&true);
        let alternates = pairs > 0 && 3 * pairs + usize::from(breaks_tie) > is_full.len();
        layout.pairing = if alternates { Pairing::Always } else { Pairing::WhereItFits };
    }
    layout.has_blanks = puzzles > 0;
    layout.captions = match &layout.form {
        Form::Delimited(table) if table.has_titles => {
            vec![Caption { text: Vec::new(), is_above: true }]
        }
        _ => captions::among_skipped(sample, if puzzles > 0 { puzzles } else { is_full.len() }),
    };
}

/// A record with named columns beside its grid is a row of its own, and never another's solution.
fn has_named_columns(layout: &Layout, sample: &Chunk) -> bool {
    let first = sample.records.iter().find(|record| record.kind == Kind::Row);
    match &layout.form {
        Form::Delimited(table) => table.column_names().len() > table.puzzle.len(),
        Form::Json(json) => {
            first.is_some_and(|first| json.has_more_than_grid(sample.text_of(first)))
        }
        Form::Grids(_) => false,
        Form::Packed(_) => true,
    }
}
