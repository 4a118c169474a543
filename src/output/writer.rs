//! Rows in some format, on their way to a file or a stream.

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
    Stream(Box<dyn FnMut(&[u8]) -> Result<()> + Send + 'a>),
}

pub(crate) struct RowWriter<'a> {
    format: RowFormat,
    /// Those of CSV, in the order of the rows' fields.
    columns: &'static [&'static str],
    output: Mutex<Output<'a>>,
}

struct Output<'a> {
    destination: Destination<'a>,
    /// Written with the first rows, so that a job that fails to start prints nothing.
    header: Vec<u8>,
}

/// Some rows as bytes.
pub(crate) struct Encoder {
    format: RowFormat,
    columns: &'static [&'static str],
    bytes: Vec<u8>,
}

impl Encoder {
    #[inline]
    pub(crate) fn add(&mut self, row: &impl Fields) {
        let out = &mut self.bytes;
        match self.format {
            RowFormat::Line => plain::write_line(out, &row.headline()),
            RowFormat::Board => plain::write_board(out, &row.headline()),
            RowFormat::JsonLines => json::write_object(out, row.fields().as_ref()),
            RowFormat::Csv => {
                let fields = row.fields();
                let named = fields.as_ref().iter().filter(|(name, _)| self.columns.contains(name));
                csv::write_row(out, named.map(|(_, value)| value));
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
        Self { format, columns, output: Mutex::new(Output { destination, header }) }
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
        Encoding { writer: self, encode }
    }

    /// For a job that has its rows one at a time.
    pub(crate) fn write_row(&self, row: &impl Fields) -> Result<()> {
        let mut encoder = self.encoder();
        encoder.add(row);
        self.write(&encoder.bytes)
    }

    /// Returns the file, if it is one, for the caller to commit along with the job's others.
    pub(crate) fn finish(self) -> Result<Option<AtomicFile>> {
        self.write(&[])?;
        Ok(match into_inner(self.output).destination {
            Destination::File(file) => Some(file),
            Destination::Stream(_) => None,
        })
    }

    fn encoder(&self) -> Encoder {
        Encoder { format: self.format, columns: self.columns, bytes: Vec::new() }
    }

    fn write(&self, bytes: &[u8]) -> Result<()> {
        let Output { destination, header } = &mut *lock(&self.output);
        let mut append = |bytes: &[u8]| match destination {
            _ if bytes.is_empty() => Ok(()),
            Destination::File(file) => file.append(bytes),
            Destination::Stream(write) => write(bytes),
        };
        append(&std::mem::take(header))?;
        append(bytes)
    }
}

struct Encoding<'w, 'a, P> {
    writer: &'w RowWriter<'a>,
    encode: fn(&P, &mut Encoder),
}

impl<P> Sink<P> for Encoding<'_, '_, P> {
    fn begin(&self, _: &Source) -> Result<()> {
        self.writer.write(&[])
    }

    fn prepare(&self, page: &Arc<P>) -> Delivery<'_> {
        let (writer, mut encoder) = (self.writer, self.writer.encoder());
        (self.encode)(page, &mut encoder);
        Box::new(move || writer.write(&encoder.bytes))
    }
}
