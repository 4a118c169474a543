//! Parsing a chunk into rows, on any thread, with no allocation for a good row.

use std::ops::Range;

use super::records::{Chunk, Cursor, Layout, Record};
use crate::grid::{GridList, GridMut};

/// The rows of one chunk. The puzzles travel apart from them, because solvers take those away.
pub(crate) struct ParsedRows {
    text: Vec<u8>,
    rows: Vec<Stored>,
    /// Why each malformed row is, in order.
    faults: Vec<String>,
}

/// A chunk is at most a few megabytes, so its offsets are stored small.
struct Stored {
    line: u64,
    record: Range<u32>,
    solution: Range<u32>,
    /// An index into the puzzles, or else into the faults.
    content: Result<u32, u32>,
}

/// One row of a dataset.
#[derive(Clone, Copy)]
pub(crate) struct ParsedRow<'a> {
    rows: &'a ParsedRows,
    stored: &'a Stored,
}

impl ParsedRows {
    pub(crate) fn parse(chunk: Chunk, layout: &Layout) -> (Self, GridList) {
        let Chunk { text, first_line, records } = chunk;
        let expected =
            records.as_ref().map_or(text.len() / (layout.shape.cells() + 1) + 1, Vec::len);
        let (mut rows, mut faults) = (Vec::with_capacity(expected), Vec::new());
        let mut puzzles = GridList::with_capacity(layout.shape, expected);
        let mut add = |Record { line, span, unclosed_quote }| {
            let (start, index) = (span.start as u32, rows.len() - faults.len());
            let record = start..span.end as u32;
            let read = if unclosed_quote {
                Err("a quote is never closed".to_owned())
            } else {
                puzzles.try_push(|cells| layout.read_puzzle(&text[span], cells))
            };
            let (solution, content) = match read {
                Ok(solution) => {
                    (start + solution.start as u32..start + solution.end as u32, Ok(index as u32))
                }
                Err(cause) => {
                    faults.push(cause);
                    (0..0, Err(faults.len() as u32 - 1))
                }
            };
            rows.push(Stored { line, record, solution, content });
        };
        match records {
            Some(records) => records.into_iter().for_each(&mut add),
            None => {
                let mut cursor = Cursor::new(&text, first_line, true);
                while let Some(record) = layout.next_record(&mut cursor, false) {
                    add(record);
                }
            }
        }
        (Self { text, rows, faults }, puzzles)
    }

    pub(crate) fn len(&self) -> usize {
        self.rows.len()
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = ParsedRow<'_>> {
        self.rows.iter().map(|stored| ParsedRow { rows: self, stored })
    }

    fn text(&self, span: &Range<u32>) -> &[u8] {
        &self.text[span.start as usize..span.end as usize]
    }
}

impl<'a> ParsedRow<'a> {
    /// The physical line where the row starts, counted from 1.
    pub(crate) fn line(self) -> u64 {
        self.stored.line
    }

    /// The row as it was written, with all its columns.
    #[inline]
    pub(crate) fn text(self) -> &'a [u8] {
        self.rows.text(&self.stored.record)
    }

    /// The index of the row's puzzle among those of its chunk, or why the row is malformed.
    #[inline]
    pub(crate) fn puzzle(self) -> Result<usize, &'a str> {
        match self.stored.content {
            Ok(index) => Ok(index as usize),
            Err(index) => Err(&self.rows.faults[index as usize]),
        }
    }

    /// Reads the supplied solution into `grid`, or returns `None` if the row has none.
    #[inline]
    pub(crate) fn read_solution(
        self,
        layout: &Layout,
        mut grid: GridMut<'_>,
    ) -> Option<Result<(), String>> {
        let span = &self.stored.solution;
        (!span.is_empty()).then(|| layout.read_field(self.rows.text(span), grid.cells_mut()))
    }
}
