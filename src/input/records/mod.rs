//! A stream to records, under a [`Layout`]. Each form of layout knows where its records end and
//! where their grids lie.

mod beside;
mod chunk;
pub(super) mod columnar;
mod columns;
mod cut;
mod cutter;
pub(super) mod damage;
mod delimited;
mod fields;
mod grids;
pub(super) mod json;
mod layout;
mod lines;
mod notation;
mod quotes;
mod ranges;
mod record;
mod select;
mod sequence;
mod sightings;
mod sources;
mod text;

pub(super) use beside::Beside;
pub(super) use chunk::Records;
pub(crate) use chunk::{Chunk, Origin};
pub(super) use columns::ColumnChunks;
pub(super) use cut::Field;
pub(super) use delimited::Delimited;
pub(super) use fields::fields;
pub(super) use grids::{Grids, is_spacer};
pub(super) use layout::Form;
pub(crate) use layout::Layout;
pub(super) use lines::{Cursor, is_comment, line_ends};
pub(super) use notation::{Notation, respell};
pub(super) use ranges::Ranges;
pub(crate) use record::Reason;
pub(super) use record::{Kind, MAX_RECORD, Record, too_long};
pub(super) use select::Selector;
pub(super) use sequence::{Caption, Pairing, caption_of, note_key};
pub(super) use sightings::{Sighting, sightings};
pub(super) use sources::records_in;
