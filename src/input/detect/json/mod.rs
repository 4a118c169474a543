//! Detecting JSON and XML: which values are the records, and which paths in them hold the grids.

mod locate;
mod look;
mod outline;
mod paths;
mod propose;
mod tables;

pub(super) use look::{comes_first, is_xml, leads};
pub(crate) use propose::needs_whole;
pub(super) use propose::propose;
