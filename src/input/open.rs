//! Opening a stream: detecting its layout, and starting to read its records under that layout.

use std::time::Duration;

use super::container::{Bytes, End, Label, Payload, Stream};
use super::corpus::Corpus;
use super::detect::{
    DetectOptions, Guess, detect_columns, detect_text, explain_array, needs_whole,
};
use super::records::columnar::columns::Columns;
use super::records::columnar::numpy::Arrays;
use super::records::json::plan::Text;
use super::records::{
    BoxedRecords, Chunk, ColumnChunks, Kind, Layout, MAX_RECORD, Ranges, Reason, TextCursor,
    line_ends, records_in,
};
use crate::base::error::{Error, Problem, Result};
use crate::base::text::counted;

/// Detection looks at this many bytes first. If it is still unsure, it looks at [`MAX_RECORD`].
const FIRST_SAMPLE: usize = 1 << 15;
/// A first sample with more lines than this is enough. A longer one would take much memory.
const MANY_LINES: u64 = 1 << 12;
/// How long a pipe must be silent before detection goes ahead with the bytes that have arrived.
const SILENCE: Duration = Duration::from_millis(200);

/// A stream whose layout is known.
pub(super) struct Opened<'a> {
    pub(super) label: Label,
    pub(super) layout: Layout,
    /// One line for people, such as `gzip, 9x9, one puzzle a line`.
    pub(super) description: String,
    pub(super) records: BoxedRecords<'a>,
}

/// A callback that takes each file in turn, or the reason why that file cannot be opened.
pub(super) type VisitFile<'v> = dyn FnMut(Result<Opened<'_>>) -> Result<()> + 'v;

pub(super) fn open<'a>(
    Stream { label, payload }: Stream<'a>,
    corpus: &Corpus,
) -> Result<Opened<'a>> {
    let name = &label.name.clone();
    let fail = |error| Error::io(name, error);
    let options = DetectOptions::new(&corpus.format).map_err(|why| why.in_file(name))?;
    let keep_columns = corpus.keep_columns || corpus.format.rule_columns().next().is_some();
    match payload {
        Payload::Text(bytes) => open_text(label, bytes, options, corpus.read_size),
        Payload::Arrays(files) => {
            let sides: Vec<usize> = options.shapes().map(|shape| shape.side()).collect();
            let arrays = Arrays::open(files, &sides).map_err(fail)?;
            if let Some(shape) = arrays.shape_if_no_grids() {
                return Err(explain_array(shape).in_file(name));
            }
            open_columns(label, Box::new(arrays), options, keep_columns)
        }
        #[cfg(feature = "parquet")]
        Payload::Parquet(bytes) => {
            use super::records::columnar::parquet::Parquet;
            let file = bytes.into_view().and_then(|file| Parquet::open(file, &options.named()));
            open_columns(label, Box::new(file.map_err(fail)?), options, keep_columns)
        }
        Payload::Other(cause) => Err(Problem::NoPuzzles.at(name, None, cause)),
    }
}

fn open_columns<'a>(
    mut label: Label,
    mut columns: Box<dyn Columns + 'a>,
    options: DetectOptions<'_>,
    keep_columns: bool,
) -> Result<Opened<'a>> {
    let options = DetectOptions { is_whole: true, ..options };
    let (layout, wanted) = detect_columns(&mut *columns, keep_columns, &options)
        .map_err(|why| why.in_file(&label.name))?;
    let chunks = ColumnChunks::start(&label.name, columns, wanted)?;
    label.gauge = chunks.gauge.clone();
    Ok(Opened::new(label, Guess::from_start(layout), Vec::new(), Box::new(chunks)))
}

fn open_text<'a>(
    mut label: Label,
    mut bytes: Bytes<'a>,
    mut options: DetectOptions<'_>,
    read_size: usize,
) -> Result<Opened<'a>> {
    let name = &label.name.clone();
    let fail = |error| Error::io(name, error);
    let (mut sample, mut size) = (Vec::new(), FIRST_SAMPLE);
    let guess = loop {
        let end = bytes.fill(&mut sample, size, SILENCE).map_err(fail)?;
        options.is_whole = end == End::Last;
        let cursor = TextCursor::new(&sample, 1, options.is_whole);
        let is_final = options.is_whole || sample.len() == MAX_RECORD;
        if end != End::More || !needs_whole(cursor, &options) {
            match detect_text(cursor, None, &options) {
                Ok((guess, is_sure)) if is_sure || is_final || end == End::Pause => break guess,
                Ok((guess, _)) if guess.layout.has_lines() && line_ends(&sample) > MANY_LINES => {
                    break guess;
                }
                Err(why) if is_final => return Err(why.with_first_line(cursor).in_file(name)),
                _ => {}
            }
        } else if is_final {
            let whole = Text::File(bytes.unread(sample.clone()).into_view().map_err(fail)?);
            let (guess, _) = detect_text(cursor, Some(&whole), &options)
                .map_err(|why| why.with_first_line(cursor).in_file(name))?;
            let rest = records_in(name, whole.at(0).into(), &guess.layout, 1, read_size);
            return Ok(Opened::new(label, guess, Vec::new(), rest));
        }
        if end == End::More {
            size = MAX_RECORD;
        }
    };
    let Guess { offset, line, ref layout, .. } = guess;
    let rest = sample.split_off(offset);
    let rest = match bytes.view().map_err(fail)?.filter(|_| layout.has_lines()) {
        Some(file) => {
            let ranges = Ranges::new(name, file, (offset as u64, line), 2 * read_size);
            label.gauge = ranges.gauge.clone();
            Box::new(ranges)
        }
        None => records_in(name, bytes.unread(rest), layout, line, read_size),
    };
    Ok(Opened::new(label, guess, sample, rest))
}

impl<'a> Opened<'a> {
    /// `text` holds the lines that the guess skipped above the rows. They become the first chunk,
    /// so that they are counted and searched for grids like any other skipped line.
    fn new(label: Label, guess: Guess, text: Vec<u8>, mut rest: BoxedRecords<'a>) -> Self {
        let Guess { layout, skipped, .. } = guess;
        let mut parts: Vec<String> = label.wrappings.iter().map(|&name| name.into()).collect();
        parts.push(layout.to_string());
        let titles =
            skipped.iter().filter(|line| line.kind == Kind::Skipped(Reason::Title)).count();
        let after_titles = format!("after {}", counted(titles as u64, "title line"));
        parts.extend((titles > 0).then_some(after_titles));
        let mut above = Chunk { text, records: skipped, ..Chunk::default() }.unless_empty();
        let next = move |layout: &Layout, must_list| match above.take() {
            None => rest.next(layout, must_list),
            above => Ok(above),
        };
        Self { label, layout, description: parts.join(", "), records: Box::new(next) }
    }
}
