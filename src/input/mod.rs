//! Bytes to rows: the one reader behind every job.
//!
//! | stage | from | to |
//! |---|---|---|
//! | [`container`] | a path or a stream | named streams of bytes, with all compression undone |
//! | [`records`] | a stream and its layout | chunks of whole records, each with its line number |
//! | [`rows`] | a chunk, on any thread | puzzles, supplied solutions, and why a row has none |
//!
//! A *layout* says how a file writes its puzzles. A *record* is a piece of the file, such as a
//! line or a JSON object: either a row, or something that is skipped and counted.
//!
//! [`detect`] guesses a layout from the *sample*, which is the start of the file. Only [`open`],
//! which joins the stages up, calls it. `tests/layers.rs` keeps the imports in that order.

mod column_name;
mod combine;
mod container;
mod corpus;
mod dataset;
mod detect;
mod open;
mod options;
mod records;
mod rows;
mod rule_options;
#[cfg(feature = "unstable")]
pub(crate) mod unstable;
mod walk;

pub(crate) use column_name::ColumnName;
pub(crate) use container::{Input, expanded, without_mark};
pub use corpus::Corpus;
pub(crate) use dataset::{Dataset, Source};
pub(crate) use options::FileKind;
pub use options::{Format, LayoutKind, Selection, Shard};
pub(crate) use records::columnar::columns::NO_GRID;
pub(crate) use records::json::members::unescape;
pub(crate) use records::{Chunk, GridField, Layout, Reason, is_comment};
pub(crate) use rows::{Column, ColumnValue, ParsedRow, ParsedRows, Role, UnreadGrid};

#[cfg(test)]
mod tests;
