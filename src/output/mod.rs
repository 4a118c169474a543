//! Typed rows to bytes: one writer for each format, for every job.
//!
//! A job says what [`Fields`] its rows have, and a [`RowWriter`] does the rest. [`CleanFile`] is the
//! one output that copies rows instead.

mod clean;
pub(crate) mod csv;
mod fields;
mod file;
mod json;
mod plain;
mod writer;

pub(crate) use clean::CleanFile;
pub(crate) use fields::{Field, Fields, Value};
pub(crate) use file::{check_not_input, commit, create_file};
pub(crate) use writer::{Destination, Encoder, RowFormat, RowWriter};
