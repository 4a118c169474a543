//! Looking for grids in all that is not read as one: skipped lines, other columns and other keys.

use crate::grid::{Alphabet, Shape};
use crate::input::records::{Layout, Notation, Sighting, line_ends, sightings};

/// Something like a grid, in a place that the layout does not explain.
pub(crate) struct Unread {
    pub(crate) line: u64,
    pub(crate) cause: String,
}

fn grids_in(text: &[u8], layout: &Layout) -> Vec<Sighting> {
    if text.len() < layout.notation().least_text() {
        return Vec::new();
    }
    let mut found = sightings(text, layout.notation());
    if found.is_empty() && layout.shape != Shape::NINE {
        found = sightings(
            text,
            Notation { shape: Shape::NINE, alphabet: &Alphabet::standard(Shape::NINE) },
        );
    }
    found.retain(Sighting::is_varied);
    found
}

/// Whether the user has said where grids of that kind are, and so that others are of no interest.
fn is_waived(sighting: &Sighting, layout: &Layout) -> bool {
    if sighting.is_full() { layout.said.solutions } else { layout.said.puzzles }
}

/// In some lines that were skipped one after another, starting at `line`.
pub(super) fn in_skipped(text: &[u8], line: u64, layout: &Layout) -> impl Iterator<Item = Unread> {
    let mut passed = (0, line);
    grids_in(text, layout).into_iter().map(move |sighting| {
        passed = match text.get(passed.0..sighting.at) {
            Some(between) => (sighting.at, passed.1 + line_ends(between)),
            None => (sighting.at, line + line_ends(&text[..sighting.at])),
        };
        let cause = "unread grid: this line is skipped as a comment or a title, but holds a grid";
        Unread { line: passed.1, cause: cause.into() }
    })
}

/// In a part of a document that lies outside its records.
pub(super) fn outside(text: &[u8], line: u64, layout: &Layout) -> Option<Unread> {
    let found = grids_in(text, layout).into_iter().find(|sighting| !is_waived(sighting, layout))?;
    let cause =
        "unread grid: this part of the document is no record like the others, but holds a grid";
    Some(Unread { line: line + line_ends(&text[..found.at]), cause: cause.into() })
}

/// In another column of a row. `is_known` tells the row's own grids, which it may repeat.
pub(super) fn in_column(
    (name, text): (&str, &[u8]),
    line: u64,
    layout: &Layout,
    is_known: impl Fn(&[u8]) -> bool,
) -> Option<Unread> {
    if layout.said.puzzles && layout.said.solutions {
        return None;
    }
    let is_new = |sighting: &Sighting| !is_waived(sighting, layout) && !is_known(&sighting.cells);
    let advice = match grids_in(text, layout).into_iter().find(is_new)?.is_full() {
        true => "a full grid; name the column of the solutions with --solution-column",
        false => "a puzzle; name the column of the puzzles with --puzzle-column",
    };
    Some(Unread { line, cause: format!("unread grid: column {name:.60} holds {advice}") })
}
