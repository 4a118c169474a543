//! Parsing records into rows. This runs on any thread, and allocates nothing for a good row.

mod columns;
mod parsed;
mod parser;
mod plain;
mod prose;
mod unread;
mod variant;

pub(crate) use columns::{Column, ColumnValue, Role};
pub(crate) use parsed::{ParsedRow, ParsedRows};
pub(crate) use unread::UnreadGrid;
pub(super) use variant::read_field;
