//! Rows in some format, on their way to a file or a stream.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex};

use super::{Fields, csv, json, plain};
use crate::base::error::Result;
use crate::base::sync::{into_inner, lock};
use crate::exec::{Delivery, Page, Row, Sink};
use crate::input::Source;
use crate::sys::atomic_file::AtomicFile;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum RowFormat {
    Line,
    Board,
    Csv,
    JsonLines,
}

pub(crate) enum Destination<'a> {
    File(AtomicFile),
    Stream(Box<WriteAll<'a>>),
}

type WriteAll<'a> = dyn FnMut(&[u8]) -> Result<()> + Send + 'a;

pub(crate) struct RowWriter<'a> {
    format: RowFormat,
    /// The fields that CSV has. It may leave out some that JSON has.
    columns: &'static [&'static str],
    /// For rows that come one at a time.
    single: Mutex<Encoder>,
    output: Mutex<Output<'a>>,
}

struct Output<'a> {
    destination: Destination<'a>,
    /// Held back until a dataset begins or a row comes, so that a job that cannot start prints nothing.
    header: Vec<u8>,
}

/// Some rows as bytes.
pub(crate) struct Encoder {
    format: RowFormat,
    columns: &'static [&'static str],
    /// Where each column is among a row's fields, once a row has come.
    places: Vec<usize>,
    bytes: Vec<u8>,
}

impl Encoder {
    fn new(format: RowFormat, columns: &'static [&'static str]) -> Self {
        Self { format, columns, places: Vec::new(), bytes: Vec::new() }
    }

    #[inline]
    pub(crate) fn add(&mut self, row: &impl Fields) {
        let out = &mut self.bytes;
        match self.format {
            RowFormat::Line => plain::write_line(out, &row.headline()),
            RowFormat::Board => plain::write_board(out, &row.headline()),
            RowFormat::JsonLines => json::write_object(out, row.fields().as_ref()),
            RowFormat::Csv => {
                let fields = row.fields();
                let fields = fields.as_ref();
                if self.places.is_empty() {
                    let place = |column| fields.iter().position(|(name, _)| name == column);
                    let places = self.columns.iter().map(place).collect::<Option<_>>();
                    self.places = places.expect("every column is one of the rows' fields");
                }
                csv::write_row(out, self.places.iter().map(|&place| &fields[place].1));
            }
        }
    }
}

impl<'a> RowWriter<'a> {
    pub(crate) fn new(
        destination: Destination<'a>,
        format: RowFormat,
        columns: &'static [&'static str],
    ) -> Self {
        let mut header = Vec::new();
        if format == RowFormat::Csv {
            csv::write_header(&mut header, columns);
        }
        let single = Mutex::new(Encoder::new(format, columns));
        Self { format, columns, single, output: Mutex::new(Output { destination, header }) }
    }

    pub(crate) fn csv_file(file: AtomicFile, columns: &'static [&'static str]) -> Self {
        Self::new(Destination::File(file), RowFormat::Csv, columns)
    }

    /// A sink that writes every row.
    pub(crate) fn rows<T>(&self) -> impl Sink<Page<T>>
    where
        for<'r> Row<'r, T>: Fields,
    {
        self.sink(|page: &Page<T>, encoder| page.rows().for_each(|row| encoder.add(&row)))
    }

    /// A sink that writes whatever `encode` adds for each page.
    pub(crate) fn sink<P>(&self, encode: fn(&P, &mut Encoder)) -> impl Sink<P> {
        Encoding { writer: self, encode, usual_size: AtomicUsize::new(0) }
    }

    /// For a job that has its rows one at a time.
    pub(crate) fn write_row(&self, row: &impl Fields) -> Result<()> {
        let mut encoder = lock(&self.single);
        encoder.bytes.clear();
        encoder.add(row);
        self.write(&encoder.bytes)
    }

    /// Returns the file, if it is one, for the caller to commit along with the job's others.
    pub(crate) fn finish(self) -> Result<Option<AtomicFile>> {
        self.write_header()?;
        Ok(match into_inner(self.output).destination {
            Destination::File(file) => Some(file),
            Destination::Stream(_) => None,
        })
    }

    fn write_header(&self) -> Result<()> {
        let Output { destination, header } = &mut *lock(&self.output);
        destination.append(&std::mem::take(header))
    }

    fn write(&self, bytes: &[u8]) -> Result<()> {
        self.write_header()?;
        lock(&self.output).destination.append(bytes)
    }
}

impl Destination<'_> {
    fn append(&mut self, bytes: &[u8]) -> Result<()> {
        match self {
            _ if bytes.is_empty() => Ok(()),
            Self::File(file) => file.append(bytes),
            Self::Stream(write) => write(bytes),
        }
    }
}

struct Encoding<'w, 'a, P> {
    writer: &'w RowWriter<'a>,
    encode: fn(&P, &mut Encoder),
    /// The bytes of the last page, which spares the next one growing.
    usual_size: AtomicUsize,
}

impl<P> Sink<P> for Encoding<'_, '_, P> {
    fn begin(&self, _: &Source) -> Result<()> {
        self.writer.write_header()
    }

    fn prepare(&self, page: &Arc<P>) -> Delivery<'_> {
        let (writer, mut encoder) =
            (self.writer, Encoder::new(self.writer.format, self.writer.columns));
        encoder.bytes.reserve(self.usual_size.load(Ordering::Relaxed) / 8 * 9);
        (self.encode)(page, &mut encoder);
        self.usual_size.store(encoder.bytes.len(), Ordering::Relaxed);
        Box::new(move || writer.write(&encoder.bytes))
    }
}
