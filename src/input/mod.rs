//! Bytes to rows: the one reader behind every job.
//!
//! | stage | from | to |
//! |---|---|---|
//! | [`container`] | a path or a stream | named streams of text |
//! | [`records`] | text, and its layout | chunks of whole records, each with its line |
//! | [`rows`] | a chunk, on any thread | puzzles, supplied solutions, and why a row has none |
//!
//! [`detect`] guesses a layout from the first lines. Only [`dataset`], which joins the stages up,
//! knows of it. Each module here imports only from those listed before it.

mod options;

mod container;

mod records;

mod rows;

mod detect;

mod dataset;

mod corpus;

pub(crate) use container::Input;
pub use corpus::Corpus;
pub(crate) use dataset::{Dataset, Found, Source};
pub use options::{Format, LayoutKind, Selection, Shard};
pub(crate) use records::Chunk;
pub(crate) use rows::{ParsedRow, ParsedRows};

#[cfg(test)]
mod tests;
