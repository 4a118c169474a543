//! Cutting a stream into records, under a known [`Layout`]. Each form of layout, such as a table or
//! JSON, knows where its records end and where their grids lie.

mod chunk;
pub(super) mod columnar;
mod columns;
mod cutter;
mod delimited;
mod fields;
mod framed;
mod grids;
pub(super) mod json;
mod layout;
mod lines;
mod numbering;
mod paired;
mod quotes;
mod ranges;
mod record;
mod rule_source;
mod select;
mod sequence;
mod text;

pub(super) use chunk::{BoxedRecords, Records};
pub(crate) use chunk::{Chunk, SourceFile};
pub(super) use columns::ColumnChunks;
pub(super) use delimited::Delimited;
pub(super) use fields::fields;
pub(super) use grids::{GridLines, is_spacer};
pub(super) use layout::Form;
pub(crate) use layout::Layout;
pub(crate) use lines::{TextCursor, is_comment, line_ends};
pub(super) use paired::Paired;
pub(super) use ranges::Ranges;
pub(super) use record::{CHUNK_SIZE, Kind, MAX_RECORD, Record, too_long};
pub(crate) use record::{GridField, Reason};
use record::{RowFault, RowFields};
pub(crate) use rule_source::{PuzzleField, RuleSource};
pub(super) use select::Selector;
pub(super) use sequence::{Caption, Pairing, caption_of, note_key};
pub(super) use text::records_in;
