//! Gathering the rows of a NumPy or Parquet file into chunks.

use std::io;
use std::ops::Range;

use super::columnar::columns::{Bare, Columns, WantedColumns};
use super::columnar::packed::Packer;
use super::{Chunk, Layout, Record, Records};
use crate::base::error::{Error, Result};
use crate::input::container::Gauge;

pub(crate) struct ColumnChunks<'a> {
    name: String,
    columns: Box<dyn Columns + 'a>,
    wanted: WantedColumns,
    /// The progress through the file, counted in rows.
    pub(crate) gauge: Gauge,
    line: u64,
}

impl<'a> ColumnChunks<'a> {
    pub(crate) fn start(
        name: &str,
        mut columns: Box<dyn Columns + 'a>,
        wanted: WantedColumns,
    ) -> Result<Self> {
        columns.start(&wanted).map_err(|error| Error::io(name, error))?;
        let gauge = Gauge::of_size(Some(columns.rows()));
        Ok(Self { name: name.into(), columns, wanted, gauge, line: 1 })
    }

    fn next_deferred(&mut self) -> io::Result<Option<Chunk>> {
        let Some(mut part) = self.columns.split_off()? else { return Ok(None) };
        let (name, wanted, lines) =
            (self.name.clone(), self.wanted.clone(), self.advance(part.rows()));
        Ok(Some(Chunk::deferred(move |layout| {
            gather(&mut *part, (layout, &wanted), lines, |_| false)
                .map_err(|error| Error::io(name, error))
        })))
    }

    /// Counts that many more rows as read, and returns their line numbers.
    fn advance(&mut self, rows: u64) -> Range<u64> {
        self.gauge.advance(rows);
        self.line += rows;
        self.line - rows..self.line
    }
}

impl Records for ColumnChunks<'_> {
    fn next(&mut self, layout: &Layout, must_list: bool) -> Result<Option<Chunk>> {
        let chunk = if self.columns.can_split() && !must_list {
            self.next_deferred()
        } else {
            let lines = self.line..self.line + 1024;
            let chunk = gather(&mut *self.columns, (layout, &self.wanted), lines, Chunk::is_full);
            self.advance(chunk.as_ref().map_or(0, |chunk| chunk.records.len() as u64));
            chunk.map(Chunk::unless_empty)
        };
        chunk.map_err(|error| Error::io(&self.name, error))
    }
}

/// Reads a row for each of `lines`, or a few more. It stops early at the end, or if the chunk
/// `is_full`.
fn gather(
    columns: &mut dyn Columns,
    (layout, wanted): (&Layout, &WantedColumns),
    lines: Range<u64>,
    is_full: fn(&Chunk) -> bool,
) -> io::Result<Chunk> {
    let (mut packer, mut chunk) = (Packer::new(layout.notation(), wanted), Chunk::default());
    let cells = layout.shape.cells();
    let (bare, rows) =
        (cells * (1 + usize::from(!wanted.solution.is_empty())), lines.clone().count());
    chunk.text.reserve(rows * bare);
    chunk.records.reserve(rows);
    let solution_cells = bare - cells;
    while chunk.records.len() < rows && !is_full(&chunk) {
        let (start, line) = (chunk.text.len(), lines.start + chunk.records.len() as u64);
        let Bare { rows, stride, to_solution } =
            columns.next_bare(layout.notation(), &mut chunk.text)?;
        chunk.records.extend((0..rows).map(|row| {
            let (puzzle, solution) = (start + row * stride, start + row * stride + to_solution);
            let follower = solution..solution + solution_cells;
            Record { follower, ..Record::new(line + row as u64, puzzle..puzzle + cells) }
        }));
        if rows == 0 {
            if !packer.pack(columns, &mut chunk.text)? {
                break;
            }
            chunk.records.push(Record::new(line, start..chunk.text.len()));
        }
    }
    Ok(chunk)
}
