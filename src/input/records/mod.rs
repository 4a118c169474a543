//! Text to records, under a [`Layout`]. Each form of layout knows where its records end and where
//! their grids lie.

mod chunks;
pub(super) mod damage;
mod delimited;
mod fields;
mod grids;
mod json;
mod layout;
mod lines;
mod notation;
mod select;

pub(crate) use chunks::Chunk;
pub(super) use chunks::{Chunks, MAX_RECORD, too_long};
pub(super) use delimited::Delimited;
pub(super) use fields::{fields, unquote};
pub(super) use grids::{Grids, is_spacer};
pub(super) use json::{Framing, Json, members, unescape};
pub(super) use layout::Form;
pub(crate) use layout::Layout;
pub(super) use lines::{Cursor, Record, is_comment};
pub(super) use select::Selector;
