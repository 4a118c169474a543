//! Each stage by itself, for the fuzzer.

use std::io::{self, Read};

use super::container::{Payload, Reader, for_each_stream};
use super::corpus::Corpus;
use super::detect::{DetectOptions, detect_text};
use super::open::open;
use super::options::Format;
use super::records::{Chunk, Kind, Layout, TextCursor, records_in};
use super::rows::{ParsedRow, ParsedRows};
use crate::base::cancel::Cancel;
use crate::base::error::{Error, Result};

/// Undoes all compression and archives, and reads the start of each text or array inside them.
pub fn unwrap(bytes: &[u8]) -> Result<()> {
    let corpus = Corpus::memory("fuzz", bytes);
    for_each_stream(&corpus.inputs[0], false, &Cancel::new(), &mut |stream| match stream.payload {
        Payload::Text(text) => io::copy(&mut text.reader.take(1 << 18), &mut io::sink())
            .map(drop)
            .map_err(|error| Error::io("fuzz", error)),
        _ => {
            let mut opened = open(stream, &corpus)?;
            opened.records.next(&opened.layout, true).map(drop)
        }
    })
}

/// A layout of text.
pub struct Detected(Layout);

impl Detected {
    /// The layout of a whole file, if it has one. `column` names the column of the puzzles.
    pub fn of(text: &[u8], column: Option<&str>) -> Option<Self> {
        let format = Format { puzzle_column: column.map(String::from), ..Format::default() };
        let options = DetectOptions { is_whole: true, ..DetectOptions::new(&format).ok()? };
        let (guess, _) = detect_text(TextCursor::new(text, 1, true), None, &options).ok()?;
        Some(Self(guess.layout))
    }

    /// The line and the text of each row of another file, read `read_size` bytes at a time.
    pub fn records(&self, text: &[u8], read_size: usize) -> Result<Vec<(u64, Vec<u8>)>> {
        let reader: Reader<'_> = Box::new(text);
        let mut source = records_in("fuzz", reader.into(), &self.0, 1, read_size);
        let mut found = Vec::new();
        while let Some(chunk) = source.next(&self.0, false)? {
            let (rows, _) = ParsedRows::parse(chunk, &self.0);
            let text = |row: ParsedRow<'_>| row.records().collect::<Vec<_>>().concat();
            found.extend(rows.iter().map(|row| (row.line(), text(row))));
        }
        Ok(found)
    }

    /// Takes some text as one record, and returns the number of rows that it makes.
    pub fn rows(&self, record: &[u8]) -> usize {
        let mut chunk = Chunk::default();
        chunk.push(1, Kind::Row, record);
        chunk.push(2, Kind::Outside, record);
        ParsedRows::parse(chunk, &self.0).0.len()
    }
}
