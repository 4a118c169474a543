//! XML as OpenSudoku writes it: one element a puzzle, with its columns as attributes.

use std::io::{BufReader, Read, Take};

use quick_xml::XmlVersion;
use quick_xml::encoding::DecodingReader;
use quick_xml::events::{BytesStart, Event};

use super::members::quote;
use super::plan::write_object;
use super::scanner::MAX_DEPTH;
use crate::base::error::{Problem, Result};
use crate::grid::MIN_CELLS;
use crate::input::container::Reader;
use crate::input::records::numbering::Numbering;
use crate::input::records::{Chunk, Kind, Layout, MAX_RECORD, Records, line_ends, too_long};

pub(crate) struct XmlRecords<'a> {
    name: String,
    parser: quick_xml::Reader<DecodingReader<BufReader<Take<Reader<'a>>>>>,
    /// The name of the elements that are records. With `None` all are, and each also lists its
    /// name.
    element: Option<String>,
    line: u64,
    depth: usize,
    /// How the document ended. An error waits until the rows before it have been passed on.
    end: Option<Result<()>>,
    numbering: Numbering,
}

impl<'a> XmlRecords<'a> {
    pub(crate) fn new(name: &str, reader: Reader<'a>, element: Option<String>) -> Self {
        let parser =
            quick_xml::Reader::from_reader(DecodingReader::new(BufReader::new(reader.take(0))));
        Self {
            name: name.into(),
            parser,
            element,
            line: 1,
            depth: 0,
            end: None,
            numbering: Numbering::default(),
        }
    }

    /// Adds what the next event holds, and returns whether there may be more.
    fn step(&mut self, buffer: &mut Vec<u8>, chunk: &mut Chunk) -> Result<bool> {
        let fail = |problem: Problem, cause: String| problem.at(&self.name, Some(self.line), cause);
        let broken = |cause: String| {
            fail(Problem::Damaged, format!("the XML is truncated or broken: {cause}"))
        };
        let is_first = self.parser.buffer_position() == 0;
        buffer.clear();
        // The parser holds a whole tag or text in memory, so its length must be limited.
        self.parser.get_mut().get_mut().get_mut().set_limit(MAX_RECORD as u64);
        let event = self.parser.read_event_into(buffer);
        if self.parser.get_ref().get_ref().get_ref().limit() == 0 {
            return Err(fail(Problem::OverLimit, too_long()));
        }
        let event = event.map_err(|error| broken(error.to_string()))?;
        match &event {
            Event::Eof if self.depth == 0 => return Ok(false),
            Event::Eof => return Err(broken("it ends inside an element".into())),
            Event::Start(_) if self.depth == MAX_DEPTH => {
                let cause =
                    format!("the XML is nested deeper than the limit of {MAX_DEPTH} levels");
                return Err(fail(Problem::OverLimit, cause));
            }
            // UTF-16 has been made UTF-8 already, which is what `output_encoding` gives for it.
            Event::Decl(declared) if is_first => {
                if let Some(encoding) = declared.encoder() {
                    self.parser.get_mut().set_encoding(encoding.output_encoding());
                }
            }
            Event::Start(_) => self.depth += 1,
            Event::End(_) => self.depth = self.depth.saturating_sub(1),
            _ => {}
        }
        let is_record = |name: &str| self.element.as_deref().is_none_or(|element| name == element);
        match &event {
            Event::Start(tag) | Event::Empty(tag) if is_record(tag.name().0) => {
                self.add_record(tag, chunk).map_err(broken)?
            }
            _ if event.len() >= MIN_CELLS => chunk.push(self.line, Kind::Outside, event.as_bytes()),
            _ => {}
        }
        self.line += line_ends(buffer);
        Ok(true)
    }

    fn add_record(&self, tag: &BytesStart<'_>, chunk: &mut Chunk) -> Result<(), String> {
        let mut members = Vec::new();
        if self.element.is_none() {
            members.push(("", quote(tag.name().0)));
        }
        for attribute in tag.attributes().with_checks(false) {
            let attribute = attribute.map_err(|error| error.to_string())?;
            let value = attribute.normalized_value(XmlVersion::Implicit1_0);
            members.push((attribute.key.0, quote(&value.unwrap_or(attribute.value.clone()))));
        }
        let members = members.iter().map(|(name, value)| (*name, value.as_bytes()));
        chunk.push_with(self.line, Kind::Row, |out| write_object(members, out));
        Ok(())
    }
}

impl Records for XmlRecords<'_> {
    fn next(&mut self, _: &Layout, _: bool) -> Result<Option<Chunk>> {
        let (mut buffer, mut chunk) = (Vec::new(), Chunk::default());
        while self.end.is_none() && !chunk.is_full() {
            match self.step(&mut buffer, &mut chunk) {
                Ok(true) => {}
                end => self.end = Some(end.map(drop)),
            }
        }
        match chunk.unless_empty() {
            None => self.end.replace(Ok(())).unwrap_or(Ok(())).map(|()| None),
            Some(chunk) => Ok(Some(self.numbering.apply(chunk))),
        }
    }
}
