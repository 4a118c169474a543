//! Parsing records into rows. This runs on any thread, and allocates nothing for a good row.

mod columns;
mod parsed;
mod parser;
mod plain;
mod prose;
mod unread;

pub(crate) use columns::{Column, ColumnValue, Role};
pub(crate) use parsed::{ParsedRow, ParsedRows};
pub(super) use prose::read_puzzle;
pub(crate) use unread::UnreadGrid;
