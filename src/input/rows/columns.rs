//! All the columns of a row, for the jobs that carry them along or look one up.

use std::borrow::Cow;

use super::parsed::ParsedRow;
use crate::grid::MAX_CELLS;
use crate::input::records::columnar::packed::Packed;
use crate::input::records::json::members::{below, is_container, lookup, members, unescape};
use crate::input::records::{Delimited, Field, Form, Layout, fields};

#[derive(Clone)]
pub(crate) struct Column<'a> {
    pub(crate) name: Cow<'a, str>,
    /// Counted from 1, as a flag gives it.
    number: usize,
    pub(crate) role: Role,
    pub(crate) content: Content<'a>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Puzzle,
    Solution,
    Other,
}

#[derive(Clone)]
pub(crate) enum Content<'a> {
    /// The row's grid of that role and no more, with the symbol that it has for a blank, if one.
    Grid(Option<u8>),
    Text(Cow<'a, [u8]>),
    /// A JSON value that is no string.
    Json(Cow<'a, [u8]>),
}

impl<'a> Content<'a> {
    fn of_json(value: &'a [u8]) -> Self {
        if value.starts_with(b"\"") {
            Self::Text(unescape(value))
        } else {
            Self::Json(value.into())
        }
    }
}

impl<'a> Column<'a> {
    fn of_grid(role: Role, content: Content<'a>) -> Self {
        let name = if role == Role::Puzzle { "puzzle" } else { "solution" };
        Self { name: name.into(), number: 0, role, content }
    }

    fn numbered(
        number: usize,
        role: Role,
        name: Option<Cow<'a, str>>,
        content: Content<'a>,
    ) -> Self {
        match (name, role) {
            (Some(name), _) => Self { name, number, role, content },
            (None, Role::Other) => {
                Self { name: format!("column_{number}").into(), number, role, content }
            }
            (None, _) => Self { number, ..Self::of_grid(role, content) },
        }
    }

    pub(crate) fn into_owned(self) -> Column<'static> {
        let content = match self.content {
            Content::Grid(blank) => Content::Grid(blank),
            Content::Text(text) => Content::Text(text.into_owned().into()),
            Content::Json(text) => Content::Json(text.into_owned().into()),
        };
        Column { name: self.name.into_owned().into(), content, ..self }
    }
}

/// The text in the column that a user names: by a name, a path, a number, or numbers such as
/// `83-163`. It is empty for a null, and for the row's own grids.
pub(crate) fn find<'c>(columns: &'c [Column<'_>], wanted: &str) -> Option<Cow<'c, [u8]>> {
    let text_of = |column: &'c Column<'_>| match &column.content {
        Content::Json(value) if **value == *b"null" => &[][..],
        Content::Text(text) | Content::Json(text) => text,
        Content::Grid(_) => &[],
    };
    let numbered = |number: usize| columns.iter().find(|column| column.number == number);
    let inside = |column: &'c Column<'_>| {
        let value = lookup(text_of(column), below(wanted, &column.name)?)?;
        Some(if value == b"null" { Cow::default() } else { unescape(value) })
    };
    let cells = || {
        let (first, last) = wanted.split_once('-')?;
        let texts =
            (first.parse().ok()?..=last.parse().ok()?).map(|number| numbered(number).map(text_of));
        Some(texts.collect::<Option<Vec<_>>>()?.join(&b',').into())
    };
    let whole = (columns.iter().find(|column| column.name == wanted))
        .or_else(|| numbered(wanted.parse().ok()?))
        .or_else(|| columns.iter().find(|column| column.name.eq_ignore_ascii_case(wanted)));
    whole
        .map(|column| text_of(column).into())
        .or_else(|| columns.iter().find_map(inside))
        .or_else(cells)
}

impl<'a> ParsedRow<'a> {
    /// In their order. A grid of one column a cell is one column. A row always has one for its
    /// puzzle, which holds whatever stands in its place if it is malformed.
    pub(crate) fn columns(self, layout: &'a Layout) -> Vec<Column<'a>> {
        let record = self.record();
        let text =
            if matches!(layout.form, Form::Packed(_)) { Packed::text_of(record) } else { record };
        let mut columns = match &layout.form {
            Form::Delimited(table) => of_table(table, record),
            Form::Json(json) if !json.puzzle.is_empty() => {
                of_json(text, [&json.puzzle, &json.solution])
            }
            Form::Packed(packed) if packed.has_text => {
                of_json(text, [&packed.wanted.puzzle, &packed.wanted.solution])
            }
            Form::Packed(_) => of_arrays(record),
            Form::Json(_) | Form::Grids(_) => Vec::new(),
        };
        let has = |columns: &[Column<'_>], role| columns.iter().any(|column| column.role == role);
        if !has(&columns, Role::Puzzle) {
            let instead = match (self.puzzle(), text) {
                (Ok(_), _) => Content::Grid(None),
                (Err(_), [_, ..]) if columns.is_empty() => Content::Text(text.trim_ascii().into()),
                (Err(_), _) => Content::Text(b"malformed".into()),
            };
            columns.insert(0, Column::of_grid(Role::Puzzle, instead));
        }
        if !has(&columns, Role::Solution) {
            let content = match self.solutions().map(|grids| grids.len()) {
                Ok(0) => None,
                Ok(_) => Some(Content::Grid(None)),
                Err(_) => Some(Content::Text(b"malformed".into())),
            };
            let place = columns.iter().position(|column| column.role == Role::Puzzle).unwrap_or(0);
            columns.splice(
                place + 1..place + 1,
                content.map(|content| Column::of_grid(Role::Solution, content)),
            );
        }
        for column in &mut columns {
            let is_read = match column.role {
                Role::Puzzle => self.puzzle().is_ok(),
                Role::Solution => self.solutions().is_ok_and(|grids| grids.len() == 1),
                Role::Other => false,
            };
            if is_read && let Some(grid) = as_grid(&column.content, layout) {
                column.content = grid;
            }
        }
        columns
    }
}

/// Text around a grid is the user's, and stays.
fn as_grid(content: &Content<'_>, layout: &Layout) -> Option<Content<'static>> {
    let (Content::Text(text) | Content::Json(text)) = content else { return None };
    let cells = &mut [0; MAX_CELLS][..layout.shape.cells()];
    if layout.alphabet.read_packed(text, cells) {
        return Some(Content::Grid(
            cells.iter().position(|&value| value == 0).map(|cell| text[cell]),
        ));
    }
    let is_bare = !layout.said.puzzles && !layout.said.solutions;
    (is_bare || layout.read(&Field::Text(Cow::Borrowed(text)), cells).is_ok())
        .then_some(Content::Grid(None))
}

fn of_table<'a>(table: &'a Delimited, record: &'a [u8]) -> Vec<Column<'a>> {
    let (names, mut columns, mut width) = (table.column_names(), Vec::<Column<'a>>::new(), 0);
    for (index, (span, value)) in fields(record, table.delimiter).enumerate() {
        let (role, cells) = match index {
            _ if table.puzzle.contains(&index) => (Role::Puzzle, &table.puzzle),
            _ if table.solution.contains(&index) => (Role::Solution, &table.solution),
            _ => (Role::Other, &(index..index + 1)),
        };
        let name = names.get(index).filter(|_| cells.len() == 1).map(|name| Cow::from(&**name));
        // The bars around a row of Markdown and a last delimiter make no columns.
        let is_nameless = name.as_ref().is_none_or(|name| name.is_empty());
        let is_edge = span.end == record.len() || table.delimiter == Some(b'|');
        match columns.last_mut() {
            _ if role == Role::Other && is_nameless && value.is_empty() && is_edge => {}
            Some(Column { content: Content::Text(text), .. }) if index > cells.start => {
                text.to_mut().extend([b",", &*value].concat());
            }
            Some(_) if !table.has_columns() && names.len() <= 1 => {
                let remark = Content::Text(record[span.start..].trim_ascii().into());
                columns.push(Column::numbered(index + 1, role, name, remark));
                break;
            }
            _ => {
                let text =
                    if role == Role::Other { with_padding(&record[span], value) } else { value };
                columns.push(Column::numbered(index + 1, role, name, Content::Text(text)));
            }
        }
        width = index + 1;
    }
    for (index, name) in names.iter().enumerate().skip(width).filter(|(_, name)| !name.is_empty()) {
        if !table.puzzle.contains(&index) && !table.solution.contains(&index) {
            let nothing = Content::Json(b"null".into());
            columns.push(Column::numbered(index + 1, Role::Other, Some(name.into()), nothing));
        }
    }
    columns
}

/// Gives a field back the space inside its quotes.
fn with_padding<'a>(written: &'a [u8], value: Cow<'a, [u8]>) -> Cow<'a, [u8]> {
    match written {
        [b'"', inside @ .., b'"'] if !inside.contains(&b'"') => inside.into(),
        [b'"', inside @ .., b'"'] if inside.trim_ascii().len() < inside.len() => {
            let before = &inside[..inside.len() - inside.trim_ascii_start().len()];
            [before, &value, &inside[inside.trim_ascii_end().len()..]].concat().into()
        }
        _ => value,
    }
}

/// `grids` are the paths of the puzzle and of the solution. A broken record has no columns.
fn of_json<'a>(record: &'a [u8], grids: [&[String]; 2]) -> Vec<Column<'a>> {
    let mut columns = Vec::new();
    add_members(record, "", grids, &mut columns).map_or(Vec::new(), |()| columns)
}

/// Only the containers on the way to a grid are taken apart.
fn add_members<'a>(
    value: &'a [u8],
    parent: &str,
    grids: [&[String]; 2],
    columns: &mut Vec<Column<'a>>,
) -> Result<(), String> {
    let is_tuple = parent.is_empty() && value.trim_ascii_start().starts_with(b"[");
    members(value, |key, span| {
        let (path, member) = (format!("{parent}{key}"), &value[span]);
        let leads_to_grid = || grids.concat().iter().any(|grid| below(grid, &path).is_some());
        let (role, cells) = match grids.iter().position(|paths| paths.contains(&path)) {
            Some(index) => ([Role::Puzzle, Role::Solution][index], grids[index].len()),
            None if is_container(member) && leads_to_grid() => {
                // The member has been checked as a part of its parent.
                return drop(add_members(member, &format!("{path}."), grids, columns));
            }
            None => (Role::Other, 1),
        };
        match columns.iter_mut().find(|column| cells > 1 && column.role == role) {
            Some(Column { content: Content::Text(text), .. }) => {
                text.to_mut().extend([b",", &*unescape(member)].concat());
            }
            _ if cells > 1 => columns.push(Column::of_grid(role, Content::Text(unescape(member)))),
            _ => {
                let name = (!is_tuple).then_some(path.into());
                columns.push(Column::numbered(
                    columns.len() + 1,
                    role,
                    name,
                    Content::of_json(member),
                ));
            }
        }
    })
}

/// The arrays of grids besides the puzzles and the solutions.
fn of_arrays(record: &[u8]) -> Vec<Column<'_>> {
    let column = |(name, text): (String, _)| Column {
        name: name.into(),
        number: 0,
        role: Role::Other,
        content: Content::Text(text),
    };
    Packed::cut(record).others.into_iter().map(column).collect()
}
