//! What the records of a JSON document look like, and how each is written out as a row.

use std::sync::Arc;

use super::members::{has_rows_or_cells, list_depth, lookup, members, quote, unescape};
use crate::grid::{Alphabet, MIN_CELLS, Notation, Shape};
use crate::input::container::Reader;
use crate::sys::file_view::FileView;

/// The name of an added column, for the key under which a record lies: an id or a difficulty, say.
pub(crate) const KEY: &str = "key";
/// The name that a bare grid's column gets when that column is added beside it.
pub(crate) const PUZZLE: &str = "puzzle";

pub(crate) struct Plan {
    pub(crate) record: Fit,
    /// How deeply a puzzle's cells are nested in lists: 0 for a string, and 2 for a list of rows.
    pub(crate) list_depth: usize,
    pub(crate) shape: Shape,
    pub(crate) alphabets: Vec<Alphabet>,
    /// Whether the records hold full grids. If not, a list of full grids is taken for solutions.
    pub(crate) are_full: bool,
    pub(crate) has_keys: bool,
    /// The names of a tuple's fields, which pandas stores separately under `orient="split"`.
    pub(crate) names: Vec<String>,
}

pub(crate) enum Fit {
    Grid,
    /// A list of fields, with the puzzle at this path.
    Tuple(String),
    /// An object, with the puzzle at this path.
    Object(String),
    /// A flat object with enough keys to have one for each cell of a grid.
    AnyObject,
    /// Each record is spread over some collections that lie side by side.
    Columns(Text, Vec<ColumnSet>),
}

/// Collections of equal length, each of which is a column. The first holds the puzzles.
pub(crate) type ColumnSet = Vec<Collection>;

pub(crate) struct Collection {
    pub(crate) name: String,
    pub(crate) offset: u64,
    pub(crate) line: u64,
}

/// A document that can be read from any place.
#[derive(Clone)]
pub(crate) enum Text {
    Memory(Arc<[u8]>),
    File(FileView),
}

impl Text {
    pub(crate) fn at(&self, offset: u64) -> Reader<'static> {
        match self {
            Self::File(view) => Box::new(view.at(offset)),
            Self::Memory(bytes) => {
                let mut reader = std::io::Cursor::new(bytes.clone());
                reader.set_position(offset);
                Box::new(reader)
            }
        }
    }
}

impl Plan {
    /// Whether a value is so clearly a record that its container must be a collection.
    pub(super) fn fits(&self, value: &[u8]) -> bool {
        match (&self.record, value[0]) {
            (Fit::Grid, _) => self.is_puzzle(value),
            (Fit::Tuple(path), b'[') => {
                lookup(value, path).is_some_and(|grid| self.is_puzzle(grid))
            }
            (Fit::Object(path), b'{') => lookup(value, path).is_some_and(|grid| {
                !grid.starts_with(b"{")
                    && list_depth(grid) <= self.list_depth
                    && !holds_objects(grid)
            }),
            (Fit::AnyObject, b'{') => {
                !value[1..].contains(&b'{') && memchr::memchr_iter(b':', value).count() >= MIN_CELLS
            }
            _ => false,
        }
    }

    fn is_puzzle(&self, value: &[u8]) -> bool {
        let text = unescape(value);
        let is_spelled_in = |alphabet| {
            let notation = Notation { shape: self.shape, alphabet };
            let mut cells = vec![0; self.shape.cells()];
            let is_in_prose = || value[0] == b'"' && notation.find_grids(&text).len() == 1;
            match notation.read(&text, None, &mut cells) {
                Ok(()) => self.are_full || cells.contains(&0),
                Err(_) => matches!(self.record, Fit::Tuple(_)) && is_in_prose(),
            }
        };
        value[0] != b'{'
            && text.len() >= self.shape.cells()
            && list_depth(value) == self.list_depth
            && has_rows_or_cells(value, self.shape)
            && self.alphabets.iter().any(is_spelled_in)
    }

    /// Whether a value is of the same JSON type as the records.
    pub(super) fn is_of_type(&self, value: &[u8]) -> bool {
        match self.record {
            Fit::Grid if self.list_depth == 0 => value[0] == b'"',
            Fit::Grid => list_depth(value) == self.list_depth,
            Fit::Tuple(_) => value[0] == b'[',
            _ => value[0] == b'{',
        }
    }

    /// Writes a record so that it stands by itself, with `key` and any names inside it.
    pub(super) fn write(&self, value: &[u8], key: &str, out: &mut Vec<u8>) {
        let mut fields = Vec::new();
        let is_tuple = !self.names.is_empty() && members(value, |_, one| fields.push(one)).is_ok();
        if is_tuple && fields.len() == self.names.len() {
            return write_object(self.names.iter().map(String::as_str).zip(fields), out);
        }
        match (&self.record, value) {
            _ if !self.has_keys => out.extend_from_slice(value),
            (Fit::Grid, _) => write_object([(KEY, quote(key).as_bytes()), (PUZZLE, value)], out),
            (Fit::Tuple(_), [fields @ .., b']']) => {
                out.extend([fields, b",", quote(key).as_bytes(), b"]"].concat());
            }
            (_, [b'{', rest @ ..]) if rest.trim_ascii() != b"}" => {
                let is_taken = memchr::memmem::find(rest, b"\"key\"").is_some();
                let name = if is_taken { "collection_key" } else { KEY };
                out.extend(format!("{{\"{name}\":{},", quote(key)).bytes());
                out.extend_from_slice(rest);
            }
            _ => out.extend_from_slice(value),
        }
    }
}

fn holds_objects(value: &[u8]) -> bool {
    value.starts_with(b"[") && value.contains(&b'{')
}

pub(super) fn write_object<'a>(
    members: impl IntoIterator<Item = (&'a str, &'a [u8])>,
    out: &mut Vec<u8>,
) {
    out.push(b'{');
    for (index, (name, value)) in members.into_iter().enumerate() {
        out.extend_from_slice(if index == 0 { b"" } else { b"," });
        out.extend(quote(name).bytes().chain([b':']));
        out.extend_from_slice(value);
    }
    out.push(b'}');
}
