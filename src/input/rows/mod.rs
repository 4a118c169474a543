//! Records to rows, on any thread, with no allocation for a good row.

mod columns;
mod dress;
mod parsed;
mod parser;
mod plain;
mod prediction;
mod prose;
mod unread;

pub(crate) use columns::{Column, Content, Role, find as find_column};
pub(crate) use parsed::{ParsedRow, ParsedRows};
pub(crate) use prediction::{givens_kept, read_prediction};
pub(super) use prose::read_puzzle;
pub(crate) use unread::Unread;
