//! Choosing the source of records for a text.

use super::chunk::Records;
use super::json::row::Framing;
use super::json::{Document, Elements};
use super::layout::{Form, Layout};
use super::text::TextChunks;
use crate::input::container::Bytes;

/// The records of a text that starts at `line`, between two of them.
pub(crate) fn records_in<'a>(
    name: &str,
    bytes: Bytes<'a>,
    layout: &Layout,
    line: u64,
    read_size: usize,
) -> Box<dyn Records + 'a> {
    let framing = if let Form::Json(json) = &layout.form { &json.framing } else { &Framing::Lines };
    match framing {
        Framing::Lines => Box::new(TextChunks::new(name.into(), bytes, line, read_size)),
        Framing::Document(plan) => Box::new(Document::new(name, bytes.reader, plan.clone())),
        Framing::Xml(element) => Box::new(Elements::new(name, bytes.reader, Some(element.clone()))),
    }
}
