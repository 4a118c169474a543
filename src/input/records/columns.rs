//! Gathering the rows of a file of columns into chunks.

use super::chunk::{Chunk, Records};
use super::columnar::columns::{Columns, Wanted};
use super::columnar::packed::Packer;
use super::layout::Layout;
use super::record::Record;
use crate::base::error::{Error, Result};
use crate::input::container::Gauge;

pub(crate) struct ColumnChunks<'a> {
    name: String,
    columns: Box<dyn Columns + 'a>,
    packer: Packer,
    /// It counts rows.
    gauge: Gauge,
    line: u64,
}

impl<'a> ColumnChunks<'a> {
    pub(crate) fn start(
        name: &str,
        mut columns: Box<dyn Columns + 'a>,
        (layout, wanted): (&Layout, Wanted),
    ) -> Result<Self> {
        columns.start(&wanted).map_err(|error| Error::io(name, error))?;
        let (packer, gauge) = (
            Packer::new(layout.shape, &layout.alphabet, wanted),
            Gauge::of_size(Some(columns.rows())),
        );
        Ok(Self { name: name.into(), columns, packer, gauge, line: 1 })
    }

    pub(crate) fn gauge(&self) -> Gauge {
        self.gauge.clone()
    }
}

impl Records for ColumnChunks<'_> {
    fn next(&mut self, _: &Layout, _: bool) -> Result<Option<Chunk>> {
        let mut chunk = Chunk::default();
        while !chunk.is_full() {
            let start = chunk.text.len();
            let packed = self.packer.pack(&mut *self.columns, &mut chunk.text);
            if !packed.map_err(|error| Error::io(&self.name, error))? {
                break;
            }
            chunk.records.push(Record::new(self.line, start..chunk.text.len()));
            self.line += 1;
        }
        self.gauge.advance(chunk.records.len() as u64);
        Ok(chunk.unless_empty())
    }
}
