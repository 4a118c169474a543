//! Bytes to rows: the one reader behind every job.
//!
//! | stage | from | to |
//! |---|---|---|
//! | [`container`] | a path or a stream | named streams of bytes |
//! | [`records`] | a stream, and its layout | chunks of whole records, each with its line |
//! | [`rows`] | a chunk, on any thread | puzzles, supplied solutions, and why a row has none |
//!
//! [`detect`] guesses a layout from the first rows. Only [`open`], which joins the stages up,
//! knows of it. Each module here imports only from those listed before it.

mod options;

mod container;

mod records;

mod rows;

mod detect;

mod open;

mod walk;

mod combine;

mod dataset;

mod corpus;

#[cfg(feature = "unstable")]
pub(crate) mod unstable;

pub(crate) use container::Input;
pub use corpus::Corpus;
pub(crate) use dataset::{Dataset, Source};
pub use options::{Format, LayoutKind, Selection, Shard};
pub(crate) use records::columnar::columns::NO_GRID;
pub(crate) use records::{Chunk, Layout, Reason};
pub(crate) use rows::{
    Column, Content, ParsedRow, ParsedRows, Role, Unread, find_column, givens_kept, read_prediction,
};

#[cfg(test)]
mod tests;
