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
pub(super) use text::detect_text;
