//! All the columns of a row, for the jobs that carry them along or look one up.

use std::borrow::Cow;

use super::ParsedRow;
use super::prose::listed_grids;
use crate::base::options::OptionName;
use crate::grid::{Grid, MAX_CELLS, is_pencilmarks};
use crate::input::ColumnName;
use crate::input::records::columnar::packed::Packed;
use crate::input::records::json::members::{below, is_container, lookup, unescape, walk};
use crate::input::records::json::row::LATE_SOLUTION_KEYS;
use crate::input::records::{Delimited, Form, GridField, Layout, PuzzleField, fields};

#[derive(Clone)]
pub(crate) struct Column<'a> {
    pub(crate) name: Cow<'a, str>,
    /// The column's number, counted from 1 as users count it.
    number: usize,
    pub(crate) role: Role,
    pub(crate) value: ColumnValue<'a>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Puzzle,
    Solution,
    Other,
}

#[derive(Clone)]
pub(crate) enum ColumnValue<'a> {
    /// The row's puzzle or solution and nothing else, with the symbol of its blanks if that is
    /// known.
    Grid(Option<u8>),
    Text(Cow<'a, [u8]>),
    /// A JSON value that is no string, or a string that only JSON can hold exactly.
    Json(Cow<'a, [u8]>),
}

impl<'a> Column<'a> {
    /// A column with no name is called `puzzle` or `solution` after its role, or else `column_3`.
    fn new(number: usize, role: Role, name: Option<Cow<'a, str>>, value: ColumnValue<'a>) -> Self {
        let name = name.unwrap_or_else(|| match role {
            Role::Puzzle => "puzzle".into(),
            Role::Solution => "solution".into(),
            Role::Other => format!("column_{number}").into(),
        });
        Self { name, number, role, value }
    }

    /// Its text, which is empty for a null and for the row's own grids.
    pub(crate) fn text(&self) -> &[u8] {
        match &self.value {
            ColumnValue::Json(value) if **value == *b"null" => &[],
            ColumnValue::Text(text) | ColumnValue::Json(text) => text,
            ColumnValue::Grid(_) => &[],
        }
    }

    /// Whether it is no column of the row's own, but only marks where its puzzle is missing.
    pub(crate) fn is_placeholder(&self) -> bool {
        self.number == 0 && self.role == Role::Puzzle && self.text() == b"malformed"
    }

    pub(crate) fn into_owned(self) -> Column<'static> {
        let value = match self.value {
            ColumnValue::Grid(blank) => ColumnValue::Grid(blank),
            ColumnValue::Text(text) => ColumnValue::Text(text.into_owned().into()),
            ColumnValue::Json(text) => ColumnValue::Json(text.into_owned().into()),
        };
        Column { name: self.name.into_owned().into(), value, ..self }
    }

    /// A warning, if `name` could mean two of the columns.
    pub(crate) fn ambiguity(columns: &[Self], name: &str, option: OptionName) -> Option<String> {
        let numbered = columns.iter().map(|column| (column.number, &*column.name));
        ColumnName::of_values(name).ambiguity(numbered, option)
    }

    /// The text of the column that the user means. That may also be a path into a column of JSON,
    /// or a range of columns, whose texts are then joined by commas.
    pub(crate) fn find<'c>(columns: &'c [Self], name: &str) -> Option<Cow<'c, [u8]>> {
        let name = ColumnName::of_values(name);
        let whole = name.position(columns.iter().map(|column| (column.number, &*column.name)));
        let inside = |column: &'c Self| {
            let value = lookup(column.text(), below(name.text, &column.name)?)?;
            Some(if value == b"null" { Cow::default() } else { unescape(value) })
        };
        let text_at = |index| columns.iter().find(|one| one.number == index + 1).map(Self::text);
        let joined =
            || Some(name.range()?.map(text_at).collect::<Option<Vec<_>>>()?.join(&b',').into());
        whole
            .map(|at| match &columns[at].value {
                ColumnValue::Json(_) => unescape(columns[at].text()),
                _ => columns[at].text().into(),
            })
            .or_else(|| columns.iter().find_map(inside))
            .or_else(joined)
    }
}

impl<'a> ParsedRow<'a> {
    /// The row's columns in order. A grid with a column for each cell counts as one column. There
    /// is always a column for the puzzle. In a malformed row, it holds whatever stood in the
    /// puzzle's place.
    pub(crate) fn columns(self, layout: &'a Layout) -> Vec<Column<'a>> {
        let record = self.record();
        let text = text_of(record, layout);
        let mut columns =
            columns_in(record, layout, !self.solutions().is_ok_and(|all| all.len() == 0));
        let has = |columns: &[Column<'_>], role| columns.iter().any(|column| column.role == role);
        if !has(&columns, Role::Puzzle) {
            let instead = match (self.puzzle(), text) {
                (Ok(_), _) => ColumnValue::Grid(None),
                (Err(_), [_, ..]) if columns.is_empty() => {
                    ColumnValue::Text(text.trim_ascii().into())
                }
                (Err(_), _) => ColumnValue::Text(b"malformed".into()),
            };
            columns.insert(0, Column::new(0, Role::Puzzle, None, instead));
        }
        let solution = match self.solutions().map(|grids| grids.len()) {
            Ok(count) => (count > 0).then_some(ColumnValue::Grid(None)),
            Err(_) => Some(ColumnValue::Text(b"malformed".into())),
        };
        if let Some(value) = solution.filter(|_| !has(&columns, Role::Solution)) {
            let place = columns.iter().position(|column| column.role == Role::Puzzle).unwrap_or(0);
            columns.insert(place + 1, Column::new(0, Role::Solution, None, value));
        }
        if layout.rules.puzzle_field == PuzzleField::ForumKiller {
            add_cages(&mut columns);
        }
        for column in &mut columns {
            let is_read = match column.role {
                Role::Puzzle => self.puzzle().is_ok() && is_cells(column.text(), layout),
                Role::Solution => self.solutions().is_ok_and(|grids| grids.len() == 1),
                Role::Other => false,
            };
            if is_read && let Some(grid) = as_grid(&column.value, layout) {
                column.value = grid;
            }
        }
        columns
    }
}

fn text_of<'a>(record: &'a [u8], layout: &Layout) -> &'a [u8] {
    if matches!(layout.form, Form::Packed(_)) { Packed::text_of(record) } else { record }
}

/// The columns as a record has them. `has_solutions` says whether the row supplies any.
pub(super) fn columns_in<'a>(
    record: &'a [u8],
    layout: &'a Layout,
    has_solutions: bool,
) -> Vec<Column<'a>> {
    let text = text_of(record, layout);
    match &layout.form {
        Form::Delimited(table) => of_table(table, record),
        Form::Json(json) if !json.puzzle.is_empty() => {
            let has_late = json.solution.is_empty() && has_solutions;
            let mut late = LATE_SOLUTION_KEYS
                .into_iter()
                .filter(|key| has_late && lookup(text, key).is_some());
            let late = late.next().filter(|_| json.expects_solutions).map(|key| [key.to_owned()]);
            of_json(text, [&json.puzzle, late.as_ref().map_or(&json.solution[..], |late| late)])
        }
        Form::Packed(packed) if packed.has_text => {
            of_json(text, [&packed.wanted.puzzle, &packed.wanted.solution])
        }
        Form::Packed(_) => of_arrays(record),
        Form::Json(_) | Form::Grids(_) => Vec::new(),
    }
}

impl Layout {
    /// The columns that its rows have, as far as those are known before any row is read.
    pub(crate) fn declared_columns(&self) -> Vec<(Role, String)> {
        let (names, grids): (&[String], [&[String]; 2]) = match &self.form {
            Form::Delimited(table) => {
                let names = table.column_names();
                (
                    names,
                    [&table.puzzle, &table.solution].map(|at| names.get(at.clone()).unwrap_or(&[])),
                )
            }
            Form::Json(json) => (&self.sample_columns, [&json.puzzle, &json.solution]),
            Form::Packed(Packed { wanted, .. }) => {
                (&self.sample_columns, [&wanted.puzzle, &wanted.solution])
            }
            Form::Grids(_) => Default::default(),
        };
        let column = |name: &String| match grids.iter().position(|own| own.contains(name)) {
            Some(index) => {
                let (role, usual) = [(Role::Puzzle, "puzzle"), (Role::Solution, "solution")][index];
                (role, if grids[index].len() > 1 { usual.into() } else { name.clone() })
            }
            None => (Role::Other, name.clone()),
        };
        let named = names.iter().filter(|name| !name.is_empty());
        named.map(column).chain([(Role::Puzzle, "puzzle".into())]).collect()
    }
}

/// Whether a puzzle that has been read is written as its cells, and so can be written anew from them.
fn is_cells(text: &[u8], Layout { rules, .. }: &Layout) -> bool {
    !rules.set.is_per_puzzle()
        || (rules.puzzle_field == PuzzleField::Cells && !is_pencilmarks(text) && !text.is_empty())
}

/// Turns a Killer in the forums' form into the columns that other programs can read: a puzzle with
/// no givens, its cages and their sums.
fn add_cages(columns: &mut Vec<Column<'_>>) {
    let Some(place) = columns.iter().position(|column| column.role == Role::Puzzle) else { return };
    let Ok(killer) = Grid::parse_killer(&String::from_utf8_lossy(columns[place].text())) else {
        return;
    };
    columns[place].value = ColumnValue::Grid(None);
    let column = |(name, text): (&'static str, String)| {
        Column::new(0, Role::Other, Some(name.into()), ColumnValue::Text(text.into_bytes().into()))
    };
    let mut added = killer.rule_columns();
    added.retain(|(name, _)| columns.iter().all(|own| own.name != *name));
    columns.splice(place + 1..place + 1, added.into_iter().map(column));
}

/// The value as a plain grid. It is `None` if the grid lies in text or in a list, which must be kept.
fn as_grid(value: &ColumnValue<'_>, layout: &Layout) -> Option<ColumnValue<'static>> {
    let (ColumnValue::Text(text) | ColumnValue::Json(text)) = value else { return None };
    let cells = &mut [0; MAX_CELLS][..layout.shape.cells()];
    if layout.alphabet.read_packed(text, cells) {
        let blank = cells.iter().position(|&value| value == 0).map(|cell| text[cell]);
        return Some(ColumnValue::Grid(blank));
    }
    if listed_grids(text, layout).is_some() {
        return None;
    }
    (!layout.user.names_any() || layout.read(&GridField::Text(Cow::Borrowed(text)), cells).is_ok())
        .then_some(ColumnValue::Grid(None))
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
            Some(Column { value: ColumnValue::Text(text), .. }) if index > cells.start => {
                text.to_mut().extend([b",", &*value].concat());
            }
            Some(_) if !table.has_columns() && names.len() <= 1 => {
                let remark = ColumnValue::Text(record[span.start..].trim_ascii().into());
                columns.push(Column::new(index + 1, role, name, remark));
                break;
            }
            _ => {
                let text =
                    if role == Role::Other { with_padding(&record[span], value) } else { value };
                columns.push(Column::new(index + 1, role, name, ColumnValue::Text(text)));
            }
        }
        width = index + 1;
    }
    for (index, name) in names.iter().enumerate().skip(width).filter(|(_, name)| !name.is_empty()) {
        if !table.puzzle.contains(&index) && !table.solution.contains(&index) {
            let nothing = ColumnValue::Json(b"null".into());
            columns.push(Column::new(index + 1, Role::Other, Some(name.into()), nothing));
        }
    }
    columns
}

/// Restores the space inside a field's quotes, which reading trims off.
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

/// `grids` are the paths of the puzzle and of the solution. Only the containers on the way to those
/// are taken apart. A broken record has no columns.
fn of_json<'a>(record: &'a [u8], grids: [&[String]; 2]) -> Vec<Column<'a>> {
    let (mut columns, is_list) =
        (Vec::<Column<'a>>::new(), record.trim_ascii_start().starts_with(b"["));
    let walked = walk(record, &mut String::new(), &mut |path, member| {
        let leads_to_grid =
            || grids.iter().copied().flatten().any(|grid| below(grid, path).is_some());
        let (role, cells) = match grids.iter().position(|paths| paths.iter().any(|own| own == path))
        {
            Some(index) => ([Role::Puzzle, Role::Solution][index], grids[index].len()),
            None if is_container(member) && leads_to_grid() => return true,
            None => (Role::Other, 1),
        };
        let is_text = cells > 1 || member.starts_with(b"\"");
        let value = match is_text.then(|| unescape(member)) {
            Some(Cow::Owned(text)) if role == Role::Other && has_lost_some(&text, member) => {
                ColumnValue::Json(member.into())
            }
            Some(text) => ColumnValue::Text(text),
            None => ColumnValue::Json(member.into()),
        };
        let name = (!is_list || path.contains('.')).then(|| path.to_owned().into());
        match (cells > 1).then(|| columns.iter_mut().find(|column| column.role == role)).flatten() {
            Some(Column { value: ColumnValue::Text(text), .. }) => {
                text.to_mut().extend([b",", &*unescape(member)].concat());
            }
            _ if cells > 1 => columns.push(Column::new(0, role, None, value)),
            _ => columns.push(Column::new(columns.len() + 1, role, name, value)),
        }
        false
    });
    walked.map_or(Vec::new(), |()| columns)
}

/// Whether the `text` of a JSON `string` has a replacement for half of a surrogate pair.
fn has_lost_some(text: &[u8], string: &[u8]) -> bool {
    memchr::memmem::find(text, "\u{FFFD}".as_bytes()).is_some() && str::from_utf8(string).is_ok()
}

/// The arrays of an `.npz` file other than those of the puzzles and the solutions.
fn of_arrays(record: &[u8]) -> Vec<Column<'_>> {
    let column = |(name, text): (String, _)| {
        Column::new(0, Role::Other, Some(name.into()), ColumnValue::Text(text))
    };
    Packed::cut(record).others.into_iter().map(column).collect()
}
