//! Putting whole Parquet rows together as lines of JSON, so that they can be copied to another file.
//!
//! The crate's own row reader is not used: it confuses columns of one name, nests old-style lists
//! wrongly, and panics on some types.

use std::ops::Range;
use std::sync::Arc;

use parquet::basic::{ConvertedType, Repetition};
use parquet::column::reader::ColumnReader::{self, *};
use parquet::data_type::Int96;
use parquet::errors::Result;
use parquet::file::reader::RowGroupReader;
use parquet::schema::types::{ColumnDescriptor, SchemaDescriptor, Type};

use super::levels::Levels;
use super::limits::Allowance;
use super::spell::{Physical, quoted, to_json};
use crate::base::text::distinct_names;

/// The rows of a file, read one batch at a time.
pub(super) struct WholeRows {
    root: Part,
    leaves: Vec<CopiedLeaf>,
    allowance: Allowance,
}

/// A part of the schema, and the indices of the leaves under it.
struct Part {
    leaves: Range<usize>,
    nesting: Nesting,
}

enum Nesting {
    Leaf,
    /// It is null below that definition level.
    Optional(i16, Box<Part>),
    /// It is empty below the definition level, and has a further member at the repetition level.
    List {
        definition: i16,
        repetition: i16,
        member: Box<Part>,
    },
    /// Each field has its name in quotes.
    Struct(Vec<(String, Part)>),
    /// A key of a map, and its value.
    Entry(Box<[Part; 2]>),
}

struct CopiedLeaf {
    /// The name of the column that it is part of.
    name: String,
    column: Arc<ColumnDescriptor>,
    reader: Option<ColumnReader>,
    levels: Levels,
    values: Vec<Physical>,
}

/// The names of a group's fields. One that repeats an earlier name gets a number.
pub(super) fn field_names(group: &Type) -> Vec<String> {
    distinct_names(group.get_fields().iter().map(|field| field.name()))
}

impl WholeRows {
    pub(super) fn new(schema: &SchemaDescriptor, allowance: Allowance) -> Self {
        let leaf = |column: &Arc<ColumnDescriptor>| {
            let (reader, levels, values) = Default::default();
            let name = column.path().parts().first().cloned().unwrap_or_default();
            CopiedLeaf { name, column: column.clone(), reader, levels, values }
        };
        let leaves = schema.columns().iter().map(leaf).collect();
        Self { root: Part::of_type(schema.root_schema(), (0, 0), &mut 0), leaves, allowance }
    }

    pub(super) fn open(&mut self, group: &dyn RowGroupReader) -> Result<()> {
        for (index, leaf) in self.leaves.iter_mut().enumerate() {
            self.allowance.check_column(group.metadata().column(index), &leaf.name)?;
            leaf.reader = Some(group.get_column_reader(index)?);
        }
        Ok(())
    }

    pub(super) fn load(&mut self, rows: usize) -> Result<()> {
        self.leaves.iter_mut().try_for_each(|leaf| leaf.load(rows, &self.allowance))
    }

    pub(super) fn next_row(&mut self) -> String {
        let mut text = String::new();
        self.root.write(&mut self.leaves, &mut text);
        text
    }
}

impl Part {
    /// `levels` are the definition and repetition levels of the field's parent, and `next` is the
    /// index of its first leaf.
    fn of_field(field: &Type, levels: (i16, i16), next: &mut usize) -> Self {
        match field.get_basic_info().repetition() {
            Repetition::REQUIRED => Self::of_type(field, levels, next),
            Repetition::OPTIONAL => {
                let inner = Self::of_type(field, (levels.0 + 1, levels.1), next);
                Self {
                    leaves: inner.leaves.clone(),
                    nesting: Nesting::Optional(levels.0 + 1, inner.into()),
                }
            }
            Repetition::REPEATED => Self::list(levels, |levels| Self::of_type(field, levels, next)),
        }
    }

    fn list(levels: (i16, i16), member: impl FnOnce((i16, i16)) -> Self) -> Self {
        let (definition, repetition) = (levels.0 + 1, levels.1 + 1);
        let member = Box::new(member((definition, repetition)));
        Self {
            leaves: member.leaves.clone(),
            nesting: Nesting::List { definition, repetition, member },
        }
    }

    /// The field apart from its own repetition. The rules for lists are those of "Backward
    /// compatibility" in Parquet's `LogicalTypes.md`.
    fn of_type(field: &Type, levels: (i16, i16), next: &mut usize) -> Self {
        use ConvertedType::{LIST, MAP, MAP_KEY_VALUE};
        let first = *next;
        if field.is_primitive() {
            *next += 1;
            return Self { leaves: first..*next, nesting: Nesting::Leaf };
        }
        let is_repeated = |one: &Type| one.get_basic_info().repetition() == Repetition::REPEATED;
        match (field.get_basic_info().converted_type(), field.get_fields()) {
            (kind @ (LIST | MAP | MAP_KEY_VALUE), [inner]) if is_repeated(inner) => {
                let fields = if inner.is_group() { inner.get_fields() } else { &[] };
                let is_old_style = inner.name() == "array" || inner.name().ends_with("_tuple");
                Self::list(levels, |levels| match fields {
                    [only] if !is_old_style && !is_repeated(only) => {
                        Self::of_field(only, levels, next)
                    }
                    [key, value] if kind != LIST => {
                        let both = [key, value].map(|one| Self::of_field(one, levels, next));
                        Self { leaves: first..*next, nesting: Nesting::Entry(both.into()) }
                    }
                    _ => Self::of_type(inner, levels, next),
                })
            }
            (_, fields) => {
                let parts = fields.iter().map(|one| Self::of_field(one, levels, next));
                let fields = field_names(field).into_iter().map(quoted).zip(parts).collect();
                Self { leaves: first..*next, nesting: Nesting::Struct(fields) }
            }
        }
    }

    /// All the leaves under a part agree on its levels, so the first one speaks for them.
    fn write(&self, leaves: &mut [CopiedLeaf], out: &mut String) {
        let first = self.leaves.start;
        let mut is_absent = |definition: i16| {
            let own = &mut leaves[self.leaves.clone()];
            let is_absent = own.first().is_none_or(|leaf| !leaf.levels.is_defined(definition));
            own.iter_mut().filter(|_| is_absent).for_each(|leaf| _ = leaf.take());
            is_absent
        };
        match &self.nesting {
            Nesting::Leaf => *out += &leaves[first].take().unwrap_or_else(|| "null".into()),
            Nesting::Optional(definition, _) if is_absent(*definition) => *out += "null",
            Nesting::Optional(_, inner) => inner.write(leaves, out),
            Nesting::List { definition, repetition, member } => {
                let is_map = matches!(member.nesting, Nesting::Entry(_));
                out.push(if is_map { '{' } else { '[' });
                let mut has_more = !is_absent(*definition);
                while has_more {
                    member.write(leaves, out);
                    has_more = leaves[first].levels.repetition() >= *repetition;
                    out.extend(has_more.then_some(','));
                }
                out.push(if is_map { '}' } else { ']' });
            }
            Nesting::Struct(fields) => {
                out.push('{');
                for (index, (name, field)) in fields.iter().enumerate() {
                    out.extend([if index > 0 { "," } else { "" }, name, ":"]);
                    field.write(leaves, out);
                }
                out.push('}');
            }
            Nesting::Entry(both) => {
                let mut key = String::new();
                both[0].write(leaves, &mut key);
                *out += &if key.starts_with('"') { key } else { quoted(key) };
                out.push(':');
                both[1].write(leaves, out);
            }
        }
    }
}

impl CopiedLeaf {
    fn load(&mut self, rows: usize, allowance: &Allowance) -> Result<()> {
        let Some(reader) = &mut self.reader else { return Ok(()) };
        let (levels, batch) = (&mut self.levels, (rows, &*self.name));
        self.values = match reader {
            BoolColumnReader(from) => levels.read(from, batch, Physical::Flag),
            Int32ColumnReader(from) => {
                levels.read(from, batch, |n| Physical::Whole(n.into(), (n as u32).into()))
            }
            Int64ColumnReader(from) => levels.read(from, batch, |n| Physical::Whole(n, n as u64)),
            Int96ColumnReader(from) => levels.read(from, batch, moment),
            FloatColumnReader(from) => levels.read(from, batch, |n| Physical::Float(n.into())),
            DoubleColumnReader(from) => levels.read(from, batch, Physical::Float),
            ByteArrayColumnReader(from) => levels.read(from, batch, Physical::Bytes),
            FixedLenByteArrayColumnReader(from) => {
                levels.read(from, batch, |raw| Physical::Bytes(raw.into()))
            }
        }?;
        let length =
            |value: &Physical| if let Physical::Bytes(bytes) = value { bytes.len() } else { 0 };
        allowance.check_lengths(self.values.iter().map(length), &self.name)
    }

    /// The next value as JSON, unless it is a null.
    fn take(&mut self) -> Option<String> {
        let index = self.levels.take(self.column.max_def_level())?;
        Some(to_json(&self.values[index], &self.column))
    }
}

/// An `INT96` is the nanoseconds of the day, in two halves, and then the Julian day.
fn moment(time: Int96) -> Physical {
    const DAY_OF_1970: i128 = 2_440_588;
    let [low, high, day] = [0, 1, 2].map(|at| i128::from(time.data()[at]));
    Physical::Moment((day - DAY_OF_1970) * 86_400_000_000_000 + (high << 32 | low))
}
