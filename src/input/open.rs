//! From a stream to its layout and its records: the one place where guessing meets reading.

use std::path::Path;
use std::time::Duration;

use super::container::{Bytes, Content, End, Gauge, Label, Stream};
use super::detect::{
    Brief, Diagnosis, Guess, detect_columns, detect_text, explain_array, needs_whole,
};
use super::options::Format;
use super::records::columnar::columns::Columns;
use super::records::columnar::numpy::Arrays;
use super::records::json::plan::Text;
use super::records::{
    Chunk, ColumnChunks, Cursor, Kind, Layout, MAX_RECORD, Ranges, Reason, Records, records_in,
};
use crate::base::error::{Error, Result};
use crate::base::text::counted;

/// Detection looks at this much text first, and at a record's worth if that leaves it unsure.
const FIRST_SAMPLE: usize = 1 << 15;
/// How long a pipe must be silent before detection makes do with what has come.
const PATIENCE: Duration = Duration::from_millis(200);

/// How to open a stream.
#[derive(Clone, Copy)]
pub(super) struct Opener<'f> {
    pub(super) format: &'f Format,
    /// Whether it is a file of solutions for another.
    pub(super) seeks_solutions: bool,
    /// Whether rows are to be copied, with all their columns.
    pub(super) copies: bool,
    pub(super) read_size: usize,
}

/// A stream whose layout is known.
pub(super) struct Opened<'a> {
    pub(super) label: Label,
    pub(super) layout: Layout,
    /// The layout and its wrappings, in a line.
    pub(super) description: String,
    pub(super) records: Box<dyn Records + 'a>,
}

/// A stream in which no puzzle was found.
pub(super) struct Refused {
    pub(super) label: Label,
    pub(super) diagnosis: Diagnosis,
}

impl Refused {
    /// Whether it is a member that was never meant to hold puzzles. Where each file is one puzzle,
    /// one that is numbered was.
    pub(super) fn is_stray(&self, is_combined: bool) -> bool {
        let name = Path::new(&self.label.name);
        let is_text = name.extension().is_none_or(|ending| {
            ["txt", "csv", "json", "sdk", "ss"].iter().any(|known| ending == *known)
        });
        let is_numbered = name
            .file_stem()
            .is_some_and(|stem| stem.as_encoded_bytes().last().is_some_and(u8::is_ascii_digit));
        self.label.is_member
            && !self.diagnosis.is_damage
            && !(is_combined && is_text && is_numbered)
    }
}

impl From<Refused> for Error {
    fn from(Refused { label, diagnosis }: Refused) -> Self {
        Self::content(label.name, diagnosis.line, diagnosis.cause)
    }
}

type Outcome<'a> = Result<(Layout, Box<dyn Records + 'a>, usize), Diagnosis>;

impl Opener<'_> {
    pub(super) fn open<'a>(self, stream: Stream<'a>) -> Result<Result<Opened<'a>, Refused>> {
        let Stream { mut label, content } = stream;
        let name = label.name.clone();
        let fail = |error| Error::io(&name, error);
        let mut brief = Brief::new(self.format, self.seeks_solutions)
            .map_err(|cause| Error::content(&name, None, cause))?;
        let outcome = match content {
            Content::Text(bytes) => self.text(&mut label, bytes, &mut brief)?,
            Content::Arrays(files) => match Arrays::open(files, &brief.sides()).map_err(fail)? {
                arrays if arrays.is_empty() => {
                    Err(explain_array(arrays.others.first().map_or(&[], |other| &other.1)))
                }
                arrays => {
                    let kind = if arrays.is_shifted { "NumPy with 1 for a blank" } else { "NumPy" };
                    self.columns(&mut label, Box::new(arrays), kind, brief)?
                }
            },
            #[cfg(feature = "parquet")]
            Content::Parquet(bytes) => {
                use super::records::columnar::parquet::Parquet;
                let file = bytes.into_view().and_then(|file| Parquet::open(file, &brief.named()));
                self.columns(&mut label, Box::new(file.map_err(fail)?), "Parquet", brief)?
            }
            Content::Stray(cause) => Err(Diagnosis { line: None, cause, is_damage: false }),
        };
        Ok(match outcome {
            Err(diagnosis) => Err(Refused { label, diagnosis }),
            Ok((layout, records, titles)) => {
                let mut description: String =
                    label.wrappings.iter().map(|wrapping| format!("{wrapping}, ")).collect();
                description += &layout.to_string();
                if titles > 0 {
                    description += &format!(", after {}", counted(titles as u64, "title line"));
                }
                Ok(Opened { label, layout, description, records })
            }
        })
    }

    fn columns<'a>(
        self,
        label: &mut Label,
        mut columns: Box<dyn Columns + 'a>,
        kind: &str,
        mut brief: Brief<'_>,
    ) -> Result<Outcome<'a>> {
        brief.is_whole = true;
        let (layout, wanted) = match detect_columns(&mut *columns, (kind, self.copies), &brief) {
            Ok(found) => found,
            Err(diagnosis) => return Ok(Err(diagnosis)),
        };
        let chunks = ColumnChunks::start(&label.name, columns, wanted)?;
        label.gauge = chunks.gauge();
        Ok(Ok((layout, Box::new(chunks), 0)))
    }

    fn text<'a>(
        self,
        label: &mut Label,
        mut bytes: Bytes<'a>,
        brief: &mut Brief<'_>,
    ) -> Result<Outcome<'a>> {
        let name = &label.name;
        let fail = |error| Error::io(name, error);
        let (mut sample, mut size) = (Vec::new(), FIRST_SAMPLE);
        let guess = loop {
            let end = bytes.fill(&mut sample, size, PATIENCE).map_err(fail)?;
            brief.is_whole = end == End::Last;
            let cursor = Cursor::new(&sample, 1, brief.is_whole);
            let is_final = end == End::Last || sample.len() == MAX_RECORD;
            if end == End::More && needs_whole(cursor, brief) {
                if !is_final {
                    size = MAX_RECORD;
                    continue;
                }
                let whole = Text::File(bytes.unread(sample.clone()).into_view().map_err(fail)?);
                let detected = detect_text(cursor, Some(&whole), brief);
                return Ok(detected.map(|(guess, _)| {
                    let rest =
                        records_in(name, whole.at(0).into(), &guess.layout, 1, self.read_size);
                    with_preamble(guess, Vec::new(), rest)
                }));
            }
            match detect_text(cursor, None, brief) {
                Ok((guess, is_sure)) if is_sure || is_final || end == End::Pause => break guess,
                Err(diagnosis) if is_final => return Ok(Err(diagnosis)),
                _ if end == End::More => size = MAX_RECORD,
                _ => {}
            }
        };
        let Guess { offset, line, ref layout, .. } = guess;
        let rest = sample.split_off(offset);
        let rest = match bytes.view().map_err(fail)?.filter(|_| layout.has_lines()) {
            Some(file) => {
                label.gauge = Gauge::of_size(Some(file.size()));
                let file = (file, label.gauge.clone());
                Box::new(Ranges::new(name, file, (offset as u64, line), 2 * self.read_size))
            }
            None => records_in(name, bytes.unread(rest), layout, line, self.read_size),
        };
        Ok(Ok(with_preamble(guess, sample, rest)))
    }
}

/// Puts the lines above the rows before them, and counts the titles among those.
fn with_preamble<'a>(
    guess: Guess,
    text: Vec<u8>,
    rest: Box<dyn Records + 'a>,
) -> (Layout, Box<dyn Records + 'a>, usize) {
    let Guess { layout, skipped, .. } = guess;
    let titles =
        skipped.iter().filter(|record| record.kind == Kind::Skipped(Reason::Title)).count();
    let preamble = Chunk { text, records: skipped, ..Chunk::default() };
    (layout, Box::new(After(preamble.unless_empty(), rest)), titles)
}

/// Records, after the lines above them.
struct After<'a>(Option<Chunk>, Box<dyn Records + 'a>);

impl Records for After<'_> {
    fn next(&mut self, layout: &Layout, lists: bool) -> Result<Option<Chunk>> {
        self.0.take().map_or_else(|| self.1.next(layout, lists), |preamble| Ok(Some(preamble)))
    }
}
