//! Working out a layout from the first rows of a dataset.
//!
//! Each family of layouts proposes its best guess, and the real reader then tries that guess on
//! the sample. Where the evidence fits two guesses, the user is asked.

mod answers;
mod captions;
mod cells;
mod choice;
mod columnar;
mod columns;
mod diagnose;
mod grids;
mod guess;
mod json;
mod named;
mod names;
mod options;
mod order;
mod preamble;
mod predictions;
mod roles;
mod split;
mod survey;
mod symbols;
mod table;
mod text;
mod variant;

pub(super) use columnar::{detect_columns, explain_array};
pub(super) use guess::Guess;
pub(super) use json::needs_whole;
pub(super) use options::DetectOptions;

use self::diagnose::Diagnosis;
use self::guess::Proposal;
use super::options::FileKind;
use super::records::TextCursor;
use super::records::json::plan::Text;

/// Returns a guess, and whether it rests on enough rows that a longer sample would not change it.
/// `whole` is the whole file, if it is a JSON document whose start does not show its records.
pub(super) fn detect_text(
    sample: TextCursor<'_>,
    whole: Option<&Text>,
    options: &DetectOptions<'_>,
) -> Result<(Guess, bool), Diagnosis> {
    match options.format.kind {
        FileKind::Predictions => Ok((predictions::detect(sample, whole, options)?, true)),
        _ => text::detect_puzzles(sample, whole, options),
    }
}

#[cfg(test)]
mod tests;
