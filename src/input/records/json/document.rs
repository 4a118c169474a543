//! Walking a JSON document for its records.

use std::mem::take;
use std::sync::Arc;

use super::members::{is_entered, quote};
use super::plan::{Collection, ColumnSet, Fit, KEY, Plan, Text, write_object};
use super::scanner::{MemberKey, Next, Scanner};
use crate::base::error::{Error, Result};
use crate::grid::MIN_CELLS;
use crate::input::container::Reader;
use crate::input::records::numbering::Numbering;
use crate::input::records::{Chunk, Kind, Layout, MAX_RECORD, Reason, Records, is_comment};

pub(crate) struct JsonRecords<'a> {
    scanner: Scanner<'a>,
    plan: Arc<Plan>,
    /// The containers around the scanner. The first is the document, as a list of values.
    containers: Vec<Container>,
    chunk: Chunk,
    /// An error waits until the rows before it have been passed on.
    failure: Option<Error>,
    numbering: Numbering,
}

#[derive(Default)]
struct Container {
    /// The keys of the objects on the way here, joined by dots.
    path: String,
    /// Its own text, if that is short. If it turns out to hold no record, it may be a broken one.
    whole: Option<Member>,
    is_collection: bool,
    /// Whether it is a collection whose keys have digits, as ids do.
    has_ids: bool,
    holds_records: bool,
    /// Its members so far, none of which is a record. If a later one is, these are malformed rows.
    unmatched: Vec<Member>,
    unmatched_bytes: usize,
    /// If the document stores a table column by column, a scanner inside each of the other columns.
    columns: Vec<(String, Scanner<'static>)>,
    /// In such a table, the name of the column that this container is.
    column: Option<String>,
}

struct Member {
    line: u64,
    key: MemberKey,
    text: Vec<u8>,
}

impl Container {
    fn path_of(&self, key: Option<&str>) -> String {
        match (self.path.as_str(), key) {
            (path, None) => path.into(),
            ("", Some(key)) => key.into(),
            (path, Some(key)) => format!("{path}.{key}"),
        }
    }

    fn write_row(&self, plan: &Plan, key: Option<&str>, value: &[u8], out: &mut Vec<u8>) {
        plan.write(value, &if plan.has_keys { self.path_of(key) } else { String::new() }, out);
    }

    /// Whether a member must be a row. In a list all are, but an object may also hold a title.
    fn takes_as_row(&self, plan: &Plan, key: Option<&str>, value: &[u8]) -> bool {
        match key {
            _ if !self.is_collection => false,
            Some(key) if self.has_ids => is_id(key),
            Some(_) => value == b"null" || plan.is_of_type(value),
            None => true,
        }
    }
}

fn is_id(key: &str) -> bool {
    key.contains(|c: char| c.is_ascii_digit())
}

impl<'a> JsonRecords<'a> {
    pub(crate) fn new(name: &str, reader: Reader<'a>, plan: Arc<Plan>) -> Self {
        let (scanner, containers) = (Scanner::new(name, reader, 0, 1), vec![Container::default()]);
        Self {
            scanner,
            plan,
            containers,
            chunk: Chunk::default(),
            failure: None,
            numbering: Numbering::default(),
        }
    }

    /// Takes one step. `container` is the innermost, and goes back on the stack unless it has ended.
    fn step(&mut self, mut container: Container) -> Result<()> {
        let Next::Member(key) = self.scanner.step()? else {
            self.close(container);
            return Ok(());
        };
        let inner = match &container.column {
            Some(_) => self.table_row(&mut container, key).map(|()| None)?,
            None => self.member(&mut container, key)?,
        };
        self.containers.push(container);
        self.containers.extend(inner);
        Ok(())
    }

    /// Handles the next member. Returns a new container if the member must be searched for records.
    fn member(&mut self, container: &mut Container, key: MemberKey) -> Result<Option<Container>> {
        let (plan, line, offset) = (self.plan.clone(), self.scanner.line, self.scanner.offset);
        if let Fit::Columns(text, tables) = &plan.record {
            if let Some(table) = tables.iter().find(|table| table[0].offset == offset) {
                return self.open_table(&container.path, text, table).map(Some);
            }
            if tables.iter().flatten().any(|column| column.offset == offset) {
                return self.scanner.skip().map(|()| None);
            }
        }
        let Some(value) = self.scanner.value()? else {
            if container.is_collection && key.is_none() {
                return Err(self.scanner.not_whole());
            }
            self.scanner.enter()?;
            let path = container.path_of(key.as_deref());
            return Ok(Some(Container { path, ..Container::default() }));
        };
        let length = value.len();
        if is_comment(value) {
            self.chunk.push(line, Kind::Skipped(Reason::Comment), value);
        } else if container.takes_as_row(&plan, key.as_deref(), value) || plan.fits(value) {
            if !container.is_collection {
                if container.unmatched_bytes > MAX_RECORD {
                    return Err(self.scanner.refuse("a list has no puzzle in its first 1 MiB"));
                }
                (container.is_collection, container.has_ids) =
                    (true, key.as_deref().is_some_and(is_id));
                settle_unmatched(container, &plan, &mut self.chunk);
            }
            let write = |out: &mut _| container.write_row(&plan, key.as_deref(), value, out);
            self.chunk.push_with(line, Kind::Row, write);
        } else if is_entered(value, self.containers.is_empty()) {
            let path = container.path_of(key.as_deref());
            let whole = Some(Member { line, key, text: value.into() });
            self.scanner.enter()?;
            return Ok(Some(Container { path, whole, ..Container::default() }));
        } else {
            let member = Member { line, key, text: value.into() };
            add_unmatched(container, &plan, member, &mut self.chunk);
        }
        self.scanner.advance(length);
        Ok(None)
    }

    fn close(&mut self, mut container: Container) {
        let has_records = container.is_collection || container.holds_records;
        match (self.containers.last_mut(), container.whole.take()) {
            (Some(outer), Some(whole)) if !has_records => {
                add_unmatched(outer, &self.plan, whole, &mut self.chunk);
            }
            (outer, _) => {
                if let Some(outer) = outer {
                    outer.holds_records |= has_records;
                }
                settle_unmatched(&mut container, &self.plan, &mut self.chunk);
            }
        }
    }

    fn open_table(&mut self, path: &str, text: &Text, table: &ColumnSet) -> Result<Container> {
        let mut columns = Vec::new();
        for &Collection { ref name, offset, line } in &table[1..] {
            let mut scanner = Scanner::new(&self.scanner.name, text.at(offset), offset, line);
            scanner.step()?;
            scanner.enter()?;
            columns.push((name.clone(), scanner));
        }
        self.scanner.enter()?;
        let (path, column) = (path.into(), Some(table[0].name.clone()));
        Ok(Container { path, is_collection: true, columns, column, ..Container::default() })
    }

    /// Makes one record of the next member of each column.
    fn table_row(&mut self, container: &mut Container, key: MemberKey) -> Result<()> {
        let (line, path) = (self.scanner.line, container.path_of(key.as_deref()));
        let mut fields = Vec::new();
        if !path.is_empty() {
            fields.push((KEY, quote(&path).into_bytes()));
        }
        let first = container.column.as_deref().unwrap_or_default();
        fields.push((first, take_value(&mut self.scanner)?));
        for (name, scanner) in &mut container.columns {
            if !matches!(scanner.step()?, Next::Member(theirs) if theirs == key) {
                return Err(scanner
                    .refuse(format!("{name:?} does not have the puzzles' keys in their order")));
            }
            fields.push((name, take_value(scanner)?));
        }
        let members = fields.iter().map(|(name, value)| (*name, &value[..]));
        self.chunk.push_with(line, Kind::Row, |out| write_object(members, out));
        Ok(())
    }
}

fn take_value(scanner: &mut Scanner<'_>) -> Result<Vec<u8>> {
    let Some(value) = scanner.value()?.map(<[u8]>::to_vec) else { return Err(scanner.not_whole()) };
    scanner.advance(value.len());
    Ok(value)
}

fn add_unmatched(container: &mut Container, plan: &Plan, member: Member, chunk: &mut Chunk) {
    container.unmatched_bytes += member.text.len() + 8;
    container.unmatched.push(member);
    if container.is_collection
        || (container.unmatched_bytes > MAX_RECORD && container.whole.is_none())
    {
        settle_unmatched(container, plan, chunk);
    }
}

fn settle_unmatched(container: &mut Container, plan: &Plan, chunk: &mut Chunk) {
    for Member { line, key, text } in take(&mut container.unmatched) {
        if container.takes_as_row(plan, key.as_deref(), &text) {
            let write = |out: &mut _| container.write_row(plan, key.as_deref(), &text, out);
            chunk.push_with(line, Kind::Row, write);
        } else if text.len() >= MIN_CELLS {
            chunk.push(line, Kind::Outside, &text);
        }
    }
}

impl Records for JsonRecords<'_> {
    fn next(&mut self, layout: &Layout, _: bool) -> Result<Option<Chunk>> {
        let carried = self.chunk.records.len();
        while (!self.chunk.is_full() || self.chunk.records.len() == carried)
            && let Some(container) = self.containers.pop()
        {
            if let Err(error) = self.step(container) {
                self.containers.clear();
                self.failure = Some(error);
            }
        }
        let mut chunk = take(&mut self.chunk);
        layout.pair(&mut chunk.records, &chunk.text);
        if !self.containers.is_empty()
            && let Some(index) = layout.unfinished(&chunk.records, &chunk.text)
        {
            chunk.records.drain(index..).for_each(|record| self.chunk.copy(&record, &chunk.text));
            return Ok(Some(self.numbering.apply(chunk)));
        }
        match chunk.unless_empty() {
            None => self.failure.take().map_or(Ok(None), Err),
            Some(chunk) => Ok(Some(self.numbering.apply(chunk))),
        }
    }
}
