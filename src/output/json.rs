//! JSON Lines, with the keys in alphabetical order.

use serde::{Serialize, Serializer};

use super::{Field, Value};

pub(super) fn write_object(out: &mut Vec<u8>, fields: &[Field<'_>]) {
    let mut sorted: Vec<&Field<'_>> = fields.iter().collect();
    sorted.sort_unstable_by_key(|(name, _)| *name);
    serde_json::Serializer::new(&mut *out)
        .collect_map(sorted.into_iter().map(|(name, value)| (name, value)))
        .expect("memory takes any write");
    out.push(b'\n');
}

impl Serialize for Value<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Absent => serializer.serialize_none(),
            Self::Flag(flag) => serializer.serialize_bool(*flag),
            Self::Count(count) => serializer.serialize_u64(*count),
            Self::Verbatim(text) | Self::Text(text) => serializer.serialize_str(text),
            Self::Grid(grid, alphabet) => serializer.serialize_str(&grid.line_in(alphabet)),
        }
    }
}
