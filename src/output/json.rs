//! JSON Lines.

use serde::Serialize;

use super::plain::write_bare;
use super::{Field, Value};

/// The keys are in alphabetical order, unless the fields have one of their own.
pub(super) fn write_object(out: &mut Vec<u8>, fields: &[Field<'_>], is_ordered: bool) {
    let mut fields: Vec<&Field<'_>> = fields.iter().collect();
    if !is_ordered {
        fields.sort_unstable_by_key(|(name, _)| *name);
    }
    out.push(b'{');
    for (index, (name, value)) in fields.into_iter().enumerate() {
        out.extend((index > 0).then_some(b','));
        write_plain(out, name);
        out.push(b':');
        write_value(out, value);
    }
    out.extend_from_slice(b"}\n");
}

fn write_value(out: &mut Vec<u8>, value: &Value<'_>) {
    match value {
        Value::Absent => out.extend_from_slice(b"null"),
        Value::Flag(_) | Value::Count(_) | Value::Number(_) | Value::Json(_) => {
            write_bare(out, value)
        }
        Value::Verbatim(text) | Value::Text(text) => write_plain(out, text),
        Value::Copied(text) => write_plain(out, &String::from_utf8_lossy(text)),
        Value::Grid(grid, alphabet) => write_plain(out, &grid.line_in(alphabet)),
    }
}

fn write_plain(out: &mut Vec<u8>, text: &impl Serialize) {
    serde_json::to_writer(out, text).expect("memory takes any write");
}
