//! Reading the records of a chunk.

use std::ops::Range;

use super::parsed::{OrFault, Stored};
use super::plain::PlainLines;
use super::{ParsedRows, prose, unread, variant};
use crate::grid::{GridList, MIN_CELLS};
use crate::input::records::columnar::packed::Packed;
use crate::input::records::{Chunk, Form, GridField, Kind, Layout, Record, TextCursor};

struct Parser<'a> {
    layout: &'a Layout,
    text: &'a [u8],
    parsed: ParsedRows,
    puzzles: GridList,
    /// The numbers of puzzles and of solutions so far. Asking the lists would cost a division.
    counts: (u32, u32),
}

impl ParsedRows {
    /// `layout` is the dataset's. In a combined dataset, the layout of the chunk's own file is
    /// used.
    pub(crate) fn parse(chunk: Chunk, layout: &Layout) -> (Self, GridList) {
        let Chunk { text, records, unlisted_from, file, .. } = chunk;
        let layout = file.as_ref().map_or(layout, |file| &file.layout);
        let shape = layout.shape;
        let grids_a_row = 1 + usize::from(layout.has_solution_column());
        let count =
            unlisted_from.map_or(records.len(), |_| text.len() / shape.cells() / grids_a_row);
        let has_solutions = layout.has_solution_column() || layout.second_file.is_some();
        let parsed = Self {
            text: Vec::new(),
            rows: Vec::with_capacity(count),
            solutions: GridList::with_capacity(shape, if has_solutions { count + 1 } else { 0 }),
            faults: Vec::new(),
            skipped: Default::default(),
            unread: Vec::new(),
            file: file.clone(),
        };
        let puzzles = GridList::with_capacity(layout.puzzle_shape(), count + 1);
        let mut parser = Parser { layout, text: &text, parsed, puzzles, counts: (0, 0) };
        let records = unlisted_from.map_or(records, |(offset, line)| {
            let start = TextCursor { text: &text, offset, line, is_last: true };
            layout.records(&mut parser.add_plain_lines(start))
        });
        let records = parser.add_bare_cells(&records);
        // A grid in a comment may take several lines.
        let is_skipped = |record: &Record| matches!(record.kind, Kind::Skipped(_));
        let is_one_text = |a: &Record, b: &Record| {
            let is_near = || b.line <= a.line + 2 && b.span.start - a.span.end < MIN_CELLS;
            is_skipped(a) && is_skipped(b) && is_near()
        };
        records.chunk_by(is_one_text).for_each(|records| parser.add(records));
        let Parser { parsed, puzzles, .. } = parser;
        (Self { text, ..parsed }, puzzles)
    }
}

impl Parser<'_> {
    /// Takes the fast path as far as it goes, and returns where the general reader must continue.
    /// The last fast row is left to that reader too, since the next line may be its solution.
    fn add_plain_lines<'t>(&mut self, mut cursor: TextCursor<'t>) -> TextCursor<'t> {
        let Some(lines) = PlainLines::of(self.layout) else { return cursor };
        let (ParsedRows { rows, solutions, .. }, puzzles) = (&mut self.parsed, &mut self.puzzles);
        let solutions_a_row = u32::from(self.layout.has_solution_column());
        while let Some((length, with_end)) =
            lines.read(&cursor.text[cursor.offset..], puzzles, solutions)
        {
            let (index, start) = (rows.len() as u32, cursor.offset as u32);
            rows.push(Stored {
                line: cursor.line,
                number: None,
                record: start..start + length as u32,
                follower: 0..0,
                puzzle: Ok(index),
                solutions: Ok(index * solutions_a_row..(index + 1) * solutions_a_row),
            });
            (cursor.offset, cursor.line) = (cursor.offset + with_end, cursor.line + 1);
        }
        if let Some(last) = rows.pop() {
            (cursor.offset, cursor.line) = (last.record.start as usize, last.line);
        }
        self.counts = (rows.len() as u32, rows.len() as u32 * solutions_a_row);
        puzzles.truncate(self.counts.0 as usize);
        solutions.truncate(self.counts.1 as usize);
        cursor
    }

    /// The fast path for NumPy and Parquet. Returns the records from the first that is not bare
    /// cells.
    fn add_bare_cells<'r>(&mut self, records: &'r [Record]) -> &'r [Record] {
        let theirs = self.layout.second_file.as_deref().unwrap_or(self.layout);
        let is_packed = |layout: &Layout| matches!(layout.form, Form::Packed(_));
        if !is_packed(self.layout) || !is_packed(theirs) || self.layout.rules.set.is_per_puzzle() {
            return records;
        }
        for (index, record) in records.iter().enumerate() {
            let [puzzle, solution] =
                [&record.span, &record.follower].map(|span| &self.text[span.clone()]);
            let has_bare_solution = solution.is_empty() || Packed::is_bare(solution);
            if !Packed::is_bare(puzzle) || !has_bare_solution || record.kind != Kind::Row {
                return &records[index..];
            }
            let (puzzles, solutions) = self.counts;
            self.puzzles.push_cells(puzzle);
            if !solution.is_empty() {
                self.parsed.solutions.push_cells(solution);
            }
            self.counts = (puzzles + 1, solutions + u32::from(!solution.is_empty()));
            self.store(record, Ok(puzzles), Ok(solutions..self.counts.1));
        }
        &[]
    }

    #[inline]
    fn store(&mut self, record: &Record, puzzle: OrFault<u32>, solutions: OrFault<Range<u32>>) {
        let small = |span: &Range<usize>| span.start as u32..span.end as u32;
        let (line, number) = (record.line, record.number);
        let (record, follower) = (small(&record.span), small(&record.follower));
        self.parsed.rows.push(Stored { line, number, record, follower, puzzle, solutions });
    }

    /// Adds one record, or some skipped lines.
    #[inline]
    fn add(&mut self, records: &[Record]) {
        let (first, last) = (&records[0], &records[records.len() - 1]);
        let text = &self.text[first.span.start..last.span.end];
        let read = match first.kind {
            Kind::Row => self.read(first),
            Kind::Malformed(fault) => Err(fault.to_string()),
            Kind::UnreadableFile => Err(String::from_utf8_lossy(text).into()),
            Kind::Outside => {
                return self.parsed.unread.extend(unread::outside(text, first.line, self.layout));
            }
            Kind::Skipped(_) => {
                for record in records {
                    if let Kind::Skipped(reason) = record.kind {
                        self.parsed.skipped[reason as usize] += 1;
                    }
                }
                let found = unread::in_skipped(text, first.line, self.layout);
                return self.parsed.unread.extend(found);
            }
        };
        let (puzzle, solutions) = match read {
            Ok(solutions) => (Ok(self.counts.0 - 1), solutions),
            Err(cause) => (Err(self.parsed.fault(cause)), Ok(0..0)),
        };
        self.store(first, puzzle, solutions);
    }

    /// Adds a row's puzzle, and returns its solutions.
    #[inline]
    fn read(&mut self, record: &Record) -> Result<OrFault<Range<u32>>, String> {
        let layout = self.layout;
        let text = &self.text[record.span.clone()];
        let mut cut = layout.cut(text)?;
        if layout.rules.set.is_per_puzzle() {
            let (puzzle, rules) = variant::read(layout, text, &cut.puzzle)?;
            self.puzzles.push(puzzle.view());
            // A map may be written in digits, and would then pass for an unread grid.
            cut.others.retain(|(_, other)| {
                rules.iter().all(|own| own.as_bytes().trim_ascii() != other.trim_ascii())
            });
        } else {
            self.puzzles.try_push(|cells| prose::read_puzzle(layout, &cut.puzzle, cells))?;
        }
        self.counts.0 += 1;
        let first = self.counts.1;
        let read = match &cut.solution {
            Some(field) => self.read_solutions(layout, field, layout.user.names_any()),
            None if record.follower.is_empty() || layout.user.ignores_solutions => Ok(()),
            None => {
                let theirs = layout.second_file.as_deref().unwrap_or(layout);
                let cut = theirs.cut(&self.text[record.follower.clone()]);
                cut.and_then(|cut| {
                    self.read_solutions(theirs, &cut.puzzle, theirs.user.names_puzzles)
                })
            }
        };
        let own = first..self.counts.1;
        for (name, text) in &cut.others {
            let solutions = own.clone().map(|index| self.parsed.solutions.cells_of(index as usize));
            let known = solutions.chain([self.puzzles.cells_of(self.counts.0 as usize - 1)]);
            let is_known = |cells: &[u8]| known.clone().any(|grid| grid == cells);
            let found = unread::in_column((name, text), record.line, layout, is_known);
            self.parsed.unread.extend(found);
        }
        Ok(read.map(|()| own).map_err(|cause| self.parsed.fault(cause)))
    }

    #[inline]
    fn read_solutions(
        &mut self,
        layout: &Layout,
        field: &GridField<'_>,
        may_be_prose: bool,
    ) -> Result<(), String> {
        let (puzzle, solutions) =
            (self.puzzles.cells_of(self.counts.0 as usize - 1), &mut self.parsed.solutions);
        let read = prose::read_solutions(layout, (field, may_be_prose), puzzle, solutions);
        self.counts.1 = solutions.len() as u32;
        read
    }
}
