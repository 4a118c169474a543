//! Walking a JSON document for its records.

use std::mem::take;
use std::sync::Arc;

use super::members::{is_entered, quote};
use super::plan::{Fit, KEY, Plan, Table, Text, write_object};
use super::scanner::{Scanner, Step};
use crate::base::error::{Error, Result};
use crate::input::container::Reader;
use crate::input::records::chunk::{Chunk, Records};
use crate::input::records::layout::Layout;
use crate::input::records::lines::is_comment;
use crate::input::records::record::{Kind, MAX_RECORD, Reason};

pub(crate) struct Document<'a> {
    name: String,
    scanner: Scanner<'a>,
    plan: Arc<Plan>,
    /// The containers around the scanner. The first is the document, as a list of values.
    frames: Vec<Frame>,
    chunk: Chunk,
    /// An error waits until the rows before it have been passed on.
    failure: Option<Error>,
}

#[derive(Default)]
struct Frame {
    /// The keys of the objects on the way here, joined by dots.
    path: String,
    /// Its text, if it is short, for the case that it holds no record and so is a miss itself.
    whole: Option<Member>,
    is_collection: bool,
    /// Whether it is a collection whose keys have digits, as ids do.
    has_ids: bool,
    holds_records: bool,
    /// The members so far, none of which fits. They are malformed rows if a later one does.
    misses: Vec<Member>,
    missed_bytes: usize,
    /// In a table, a scanner inside each of the other columns.
    columns: Vec<(String, Scanner<'static>)>,
    /// In a table, the name of this column.
    column: Option<String>,
}

struct Member {
    line: u64,
    key: Option<String>,
    text: Vec<u8>,
}

impl Frame {
    fn path_of(&self, key: Option<&str>) -> String {
        match (self.path.as_str(), key) {
            (path, None) => path.into(),
            ("", Some(key)) => key.into(),
            (path, Some(key)) => format!("{path}.{key}"),
        }
    }

    /// Every member of a list of records is a row. An object may have a title or a version too.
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

impl<'a> Document<'a> {
    pub(crate) fn new(name: &str, reader: Reader<'a>, plan: Arc<Plan>) -> Self {
        let (scanner, frames) = (Scanner::new(name, reader, 0, 1), vec![Frame::default()]);
        Self { name: name.into(), scanner, plan, frames, chunk: Chunk::default(), failure: None }
    }

    /// Takes one step. `frame` is the innermost, and goes back on the stack unless it has ended.
    fn step(&mut self, mut frame: Frame) -> Result<()> {
        let Step::Member(key) = self.scanner.step()? else {
            self.close(frame);
            return Ok(());
        };
        let inner = match &frame.column {
            Some(_) => self.table_row(&mut frame, key).map(|()| None)?,
            None => self.member(&mut frame, key)?,
        };
        self.frames.push(frame);
        self.frames.extend(inner);
        Ok(())
    }

    /// Returns a frame if the member has to be entered.
    fn member(&mut self, frame: &mut Frame, key: Option<String>) -> Result<Option<Frame>> {
        let (plan, line, offset) = (self.plan.clone(), self.scanner.line, self.scanner.offset);
        if let Fit::Columns(text, tables) = &plan.record {
            if let Some(table) = tables.iter().find(|table| table[0].offset == offset) {
                return self.open_table(frame, text, table).map(Some);
            }
            if tables.iter().flatten().any(|column| column.offset == offset) {
                return self.scanner.skip().map(|()| None);
            }
        }
        let Some(value) = self.scanner.value()? else {
            if frame.is_collection && key.is_none() {
                return Err(self.scanner.not_whole());
            }
            self.scanner.enter()?;
            return Ok(Some(Frame { path: frame.path_of(key.as_deref()), ..Frame::default() }));
        };
        let length = value.len();
        if is_comment(value) {
            self.chunk.push(line, Kind::Skipped(Reason::Comment), &[value]);
        } else if frame.takes_as_row(&plan, key.as_deref(), value) || plan.fits(value) {
            if !frame.is_collection {
                if frame.missed_bytes > MAX_RECORD {
                    return Err(self.scanner.refuse("a list has no puzzle in its first 1 MiB"));
                }
                (frame.is_collection, frame.has_ids) = (true, key.as_deref().is_some_and(is_id));
                settle_misses(frame, &plan, &mut self.chunk);
            }
            add_row(frame, &plan, (line, key.as_deref(), value), &mut self.chunk);
        } else if is_entered(value, self.frames.is_empty()) {
            let path = frame.path_of(key.as_deref());
            let whole = Some(Member { line, key, text: value.into() });
            self.scanner.enter()?;
            return Ok(Some(Frame { path, whole, ..Frame::default() }));
        } else {
            add_miss(frame, &plan, Member { line, key, text: value.into() }, &mut self.chunk);
        }
        self.scanner.advance(length);
        Ok(None)
    }

    fn close(&mut self, mut frame: Frame) {
        let has_records = frame.is_collection || frame.holds_records;
        match (self.frames.last_mut(), frame.whole.take()) {
            (Some(outer), Some(whole)) if !has_records => {
                add_miss(outer, &self.plan, whole, &mut self.chunk);
            }
            (outer, _) => {
                if let Some(outer) = outer {
                    outer.holds_records |= has_records;
                }
                settle_misses(&mut frame, &self.plan, &mut self.chunk);
            }
        }
    }

    fn open_table(&mut self, outer: &Frame, text: &Text, table: &Table) -> Result<Frame> {
        let mut columns = Vec::new();
        for column in &table[1..] {
            let mut scanner =
                Scanner::new(&self.name, text.at(column.offset), column.offset, column.line);
            scanner.step()?;
            scanner.enter()?;
            columns.push((column.name.clone(), scanner));
        }
        self.scanner.enter()?;
        let (path, column) = (outer.path.clone(), Some(table[0].name.clone()));
        Ok(Frame { path, is_collection: true, columns, column, ..Frame::default() })
    }

    /// Makes one record of the next member of each column.
    fn table_row(&mut self, frame: &mut Frame, key: Option<String>) -> Result<()> {
        let (line, path) = (self.scanner.line, frame.path_of(key.as_deref()));
        let mut fields = Vec::new();
        if !path.is_empty() {
            fields.push((KEY, quote(&path).into_bytes()));
        }
        fields.push((frame.column.as_deref().unwrap_or_default(), take_value(&mut self.scanner)?));
        for (name, scanner) in &mut frame.columns {
            if !matches!(scanner.step()?, Step::Member(theirs) if theirs == key) {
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

fn add_row(
    frame: &Frame,
    plan: &Plan,
    (line, key, value): (u64, Option<&str>, &[u8]),
    chunk: &mut Chunk,
) {
    let path = if plan.has_keys { frame.path_of(key) } else { String::new() };
    chunk.push_with(line, Kind::Row, |out| plan.write(value, &path, out));
}

fn add_miss(frame: &mut Frame, plan: &Plan, miss: Member, chunk: &mut Chunk) {
    frame.missed_bytes += miss.text.len() + 8;
    frame.misses.push(miss);
    if frame.is_collection || (frame.missed_bytes > MAX_RECORD && frame.whole.is_none()) {
        settle_misses(frame, plan, chunk);
    }
}

fn settle_misses(frame: &mut Frame, plan: &Plan, chunk: &mut Chunk) {
    for Member { line, key, text } in take(&mut frame.misses) {
        if frame.takes_as_row(plan, key.as_deref(), &text) {
            add_row(frame, plan, (line, key.as_deref(), &text), chunk);
        } else if text.len() >= 16 {
            chunk.push(line, Kind::Outside, &[&text]);
        }
    }
}

impl Records for Document<'_> {
    fn next(&mut self, layout: &Layout, _: bool) -> Result<Option<Chunk>> {
        let carried = self.chunk.records.len();
        while (!self.chunk.is_full() || self.chunk.records.len() == carried)
            && let Some(frame) = self.frames.pop()
        {
            if let Err(error) = self.step(frame) {
                self.frames.clear();
                self.failure = Some(error);
            }
        }
        let mut chunk = take(&mut self.chunk);
        layout.pair(&mut chunk.records, &chunk.text);
        if !self.frames.is_empty()
            && let Some(index) = layout.unfinished(&chunk.records, &chunk.text)
        {
            chunk.records.drain(index..).for_each(|record| self.chunk.copy(&record, &chunk.text));
            return Ok(Some(chunk));
        }
        match chunk.unless_empty() {
            None => self.failure.take().map_or(Ok(None), Err),
            chunk => Ok(chunk),
        }
    }
}
