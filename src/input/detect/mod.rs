//! Working out a layout from the first rows of a dataset.
//!
//! Each family of layouts proposes its best guess, and the real reader then tries that guess on
//! the sample. Where the evidence fits two guesses, the user is asked.

mod brief;
mod captions;
mod cells;
mod choice;
mod columnar;
mod columns;
mod diagnose;
mod flags;
mod grids;
mod guess;
mod json;
mod names;
mod order;
mod preamble;
mod predictions;
mod roles;
mod runs;
mod sheet;
mod split;
mod symbols;
mod table;
mod text;

pub(super) use brief::Brief;
pub(super) use columnar::{detect_columns, explain_array};
pub(super) use diagnose::Diagnosis;
pub(super) use guess::Guess;
pub(super) use json::needs_whole;

use super::records::Cursor;
use super::records::json::plan::Text;

/// A guess, and whether it rests on enough rows that a longer sample would not change it.
/// `whole` is the document, if its records cannot be told from its start.
pub(super) fn detect_text(
    sample: Cursor<'_>,
    whole: Option<&Text>,
    brief: &Brief<'_>,
) -> Result<(Guess, bool), Diagnosis> {
    if brief.seeks_predictions() {
        return predictions::detect(sample, whole, brief).map(|guess| (guess, true));
    }
    text::detect_puzzles(sample, whole, brief)
}
