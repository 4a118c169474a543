//! Typed rows to bytes: one writer for each format, for every job.
//!
//! A job says what [`Fields`] its rows have, and a [`RowWriter`] does the rest. A [`Carrier`] goes
//! between them where rows keep their own columns. [`CleanFile`] copies rows instead.

mod carrier;
mod clean;
mod csv;
mod encoder;
mod fields;
mod file;
mod format;
mod json;
mod numpy;
#[cfg(feature = "parquet")]
mod parquet;
mod plain;
mod writer;

pub(crate) use carrier::{Carried, Carrier};
pub(crate) use clean::CleanFile;
pub(crate) use csv::CsvRows;
pub(crate) use encoder::Encoder;
pub(crate) use fields::{Field, Fields, Value, WithRules};
pub(crate) use file::{OutputFile, check_not_input, commit, create_file};
pub(crate) use format::RowFormat;
pub(crate) use writer::{Destination, RowWriter};
