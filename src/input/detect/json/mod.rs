//! Detecting JSON and XML: which values are the records, and which paths in them hold the grids.

mod locate;
mod outline;
mod propose;
mod sniff;
mod tables;

pub(crate) use propose::needs_whole;
pub(super) use propose::propose;
pub(super) use sniff::{is_json, is_xml, starts_file};
