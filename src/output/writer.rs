//! Rows in some format, on their way to a file or a stream.

use std::io::{self, Write};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, OnceLock};

use super::numpy::ArrayWriters;
use super::{CsvRows, Encoder, Fields, OutputFile, RowFormat};
use crate::base::error::{Error, Result};
use crate::base::sync::{into_inner, lock};
use crate::exec::{Delivery, Page, Row, Sink};
use crate::input::Source;

pub(crate) enum Destination<'a> {
    File(OutputFile),
    Stream(Box<WriteAll<'a>>),
}

type WriteAll<'a> = dyn FnMut(&[u8]) -> Result<()> + Send + 'a;

pub(crate) struct RowWriter<'a> {
    pub(super) format: RowFormat,
    blank: Option<u8>,
    /// The fields that CSV and Parquet have. They may leave out some that JSON has.
    columns: OnceLock<Vec<String>>,
    output: Mutex<Output<'a>>,
}

struct Output<'a> {
    destination: Destination<'a>,
    /// It waits until a dataset begins or a row comes, so that a job that cannot start prints nothing.
    owes_header: bool,
    arrays: ArrayWriters,
    #[cfg(feature = "parquet")]
    table: super::parquet::ParquetWriter,
}

impl<'a> RowWriter<'a> {
    /// With no `columns`, they are to be [set](Self::set_columns) before the first row.
    pub(crate) fn new(destination: Destination<'a>, format: RowFormat, columns: &[&str]) -> Self {
        let output = Output {
            destination,
            owes_header: format == RowFormat::Csv,
            arrays: ArrayWriters::of(format),
            #[cfg(feature = "parquet")]
            table: Default::default(),
        };
        let writer =
            Self { format, blank: None, columns: OnceLock::new(), output: Mutex::new(output) };
        if !columns.is_empty() {
            writer.set_columns(columns.iter().map(ToString::to_string).collect());
        }
        writer
    }

    pub(crate) fn csv_file(file: OutputFile, columns: &[&str]) -> Self {
        Self::new(Destination::File(file), RowFormat::Csv, columns)
    }

    /// Writes blanks as that symbol, instead of as each row has them.
    pub(crate) fn with_blank(self, blank: Option<u8>) -> Self {
        Self { blank, ..self }
    }

    pub(super) fn set_columns(&self, columns: Vec<String>) {
        self.columns.get_or_init(|| columns);
    }

    fn columns(&self) -> &[String] {
        self.columns.get().map_or(&[], Vec::as_slice)
    }

    /// A sink that writes every row.
    pub(crate) fn rows<T>(&self) -> impl Sink<Page<T>>
    where
        for<'r> Row<'r, T>: Fields,
    {
        self.sink(|page: &Page<T>, encoder| page.rows().for_each(|row| encoder.add(&row)))
    }

    /// A sink that writes whatever `encode` adds for each page.
    pub(crate) fn sink<P>(&self, encode: fn(&P, &mut Encoder<'_>)) -> impl Sink<P> {
        Encoding { writer: self, encode, usual_size: AtomicUsize::new(0) }
    }

    /// For a job that has its rows one at a time.
    pub(crate) fn write_row(&self, row: &impl Fields) -> Result<()> {
        let mut encoder = self.encoder();
        encoder.add(row);
        self.write(encoder)
    }

    /// An empty line, where lines are all that there is to tell one list of grids from the next.
    pub(crate) fn write_gap(&self) -> Result<()> {
        let mut encoder = self.encoder();
        encoder.bytes.extend((self.format == RowFormat::Line).then_some(b'\n'));
        self.write(encoder)
    }

    pub(super) fn encoder(&self) -> Encoder<'_> {
        Encoder::new(self.format, self.blank, self.columns())
    }

    pub(super) fn write(&self, mut encoder: Encoder<'_>) -> Result<()> {
        encoder.flush();
        if let Some(fault) = encoder.fault {
            return Err(Error::Request(fault));
        }
        let output = &mut *lock(&self.output);
        if !self.columns().is_empty() && std::mem::take(&mut output.owes_header) {
            output.destination.append(&CsvRows::with_header(self.columns()).into_bytes())?;
        }
        match self.format {
            RowFormat::Npy | RowFormat::Npz => output.arrays.add(&encoder.bytes),
            #[cfg(feature = "parquet")]
            RowFormat::Parquet => {
                output.destination.append(&output.table.add(self.columns(), encoder.values)?)
            }
            _ => output.destination.append(&encoder.bytes),
        }
    }

    /// What a person should know about the rows that arrays could not hold.
    pub(crate) fn remarks(&self) -> Vec<String> {
        lock(&self.output).arrays.remarks()
    }

    /// Returns the file, if it is one, for the caller to commit along with the job's others.
    pub(crate) fn finish(self) -> Result<Option<OutputFile>> {
        self.write(self.encoder())?;
        let mut output = into_inner(self.output);
        match self.format {
            RowFormat::Npy | RowFormat::Npz => output.arrays.finish(&mut output.destination)?,
            #[cfg(feature = "parquet")]
            RowFormat::Parquet => {
                let columns = self.columns.into_inner().unwrap_or_default();
                output.destination.append(&output.table.finish(&columns)?)?;
            }
            _ => {}
        }
        Ok(match output.destination {
            Destination::File(file) => Some(file),
            Destination::Stream(_) => None,
        })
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

impl Write for Destination<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.append(bytes).map(|()| bytes.len()).map_err(io::Error::other)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

struct Encoding<'w, 'a, P> {
    writer: &'w RowWriter<'a>,
    encode: fn(&P, &mut Encoder<'_>),
    /// The bytes of the last page, which spares the next one growing.
    usual_size: AtomicUsize,
}

impl<P> Sink<P> for Encoding<'_, '_, P> {
    fn begin(&self, _: &Source) -> Result<()> {
        self.writer.write(self.writer.encoder())
    }

    fn prepare(&self, page: &Arc<P>) -> Delivery<'_> {
        let (writer, mut encoder) = (self.writer, self.writer.encoder());
        encoder.bytes.reserve(self.usual_size.load(Ordering::Relaxed) / 8 * 9);
        (self.encode)(page, &mut encoder);
        encoder.flush();
        self.usual_size.store(encoder.bytes.len(), Ordering::Relaxed);
        Box::new(move || writer.write(encoder))
    }
}
