//! Parquet, of which only the leaves that are wanted are decoded.

mod copy;
mod file;
mod leaf;
mod levels;
mod limits;
mod spell;

use std::collections::VecDeque;
use std::io;
use std::ops::Range;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use parquet::errors::ParquetError;
use parquet::file::reader::{FileReader, SerializedFileReader};

use self::copy::{WholeRows, field_names};
use self::leaf::Leaf;
use self::limits::Allowance;
use super::columns::{Bare, Columns, Datum, WantedColumns};
use crate::grid::Notation;
use crate::input::container::damaged;
use crate::sys::file_view::FileView;

/// How many rows are decoded at a time. Rows that are copied may hold images, so those are fewer.
const BATCH: u64 = 256;

/// The most rows that are split off at once, which bounds the memory of a worker.
const MAX_PART: u64 = 20_000;

pub(crate) struct Parquet {
    /// The size of the file, and how much it may still unpack to.
    size: u64,
    allowance: Allowance,
    reader: Arc<SerializedFileReader<FileView>>,
    leaves: Vec<Leaf>,
    /// For each leaf, whether it holds the puzzle (0) or the solution (1). It is empty if the fast
    /// path is off.
    grids: Vec<Option<usize>>,
    rows: u64,
    /// What is still to be read: the rest of one row group, and then whole ones.
    parts: VecDeque<Part>,
    groups: Range<usize>,
    /// How many rows are left in the present part, and in the batch that has been decoded.
    left: (u64, u64),
    can_split: bool,
    /// All columns of each row, if rows are to be copied.
    whole_rows: Option<WholeRows>,
}

/// Some rows of a row group.
struct Part {
    group: usize,
    rows: Range<u64>,
}

/// The `parquet` crate panics on some damaged files.
fn guarded<T>(step: impl FnOnce() -> parquet::errors::Result<T>) -> io::Result<T> {
    match catch_unwind(AssertUnwindSafe(step)) {
        Ok(Err(ParquetError::External(cause))) if is_past_limit(&*cause) => {
            Err(io::Error::new(io::ErrorKind::FileTooLarge, cause))
        }
        Ok(result) => result.map_err(|error| damaged("Parquet", error)),
        Err(_) => Err(damaged("Parquet", "it cannot be decoded")),
    }
}

fn is_past_limit(cause: &(dyn std::error::Error + 'static)) -> bool {
    cause
        .downcast_ref::<io::Error>()
        .is_some_and(|cause| cause.kind() == io::ErrorKind::FileTooLarge)
}

impl Parquet {
    /// `named` are the paths that the user gave, which may pick one member of a list.
    pub(crate) fn open(file: FileView, named: &[&str]) -> io::Result<Self> {
        let reader = Arc::new(guarded(|| SerializedFileReader::new(file.clone()))?);
        let leaves = guarded(|| Ok(leaf::possible_grids(reader.metadata(), named)))?;
        let rows = reader.metadata().file_metadata().num_rows().max(0) as u64;
        let groups = 0..reader.num_row_groups();
        let (grids, parts, left, can_split, whole_rows) = Default::default();
        let (size, allowance) = (file.size(), Allowance::for_file_of(file.size()));
        Ok(Self {
            size,
            allowance,
            reader,
            leaves,
            grids,
            rows,
            parts,
            groups,
            left,
            can_split,
            whole_rows,
        })
    }

    /// With `is_split`, row groups are cut where the pages of the first leaf end, so that each page
    /// is unpacked only once. The pages of the solutions usually end there too.
    fn next_part(&mut self, is_split: bool) -> parquet::errors::Result<Option<Part>> {
        while self.parts.is_empty()
            && let Some(group) = self.groups.next()
        {
            let reader = self.reader.get_row_group(group)?;
            let (mut start, all) = (0, u64::try_from(reader.metadata().num_rows())?);
            let lead = self.leaves.first().filter(|_| is_split && all > MAX_PART);
            let pages = lead.map(|leaf| leaf.pages(&*reader)).transpose()?.unwrap_or_default();
            let mut end = 0_u64;
            for rows in pages {
                end = end.saturating_add(rows).min(all);
                if end - start >= MAX_PART / 8 {
                    self.parts.push_back(Part { group, rows: start..end });
                    start = end;
                }
            }
            self.parts.extend((start < all).then_some(Part { group, rows: start..all }));
        }
        Ok(match self.parts.front_mut() {
            Some(Part { group, rows }) if is_split && rows.end - rows.start > MAX_PART => {
                rows.start += MAX_PART;
                Some(Part { group: *group, rows: rows.start - MAX_PART..rows.start })
            }
            _ => self.parts.pop_front(),
        })
    }

    /// Makes sure that the leaves hold the next row, unless there is none.
    fn load(&mut self) -> parquet::errors::Result<bool> {
        if self.left.0 == 0 {
            let Some(Part { group, rows }) = self.next_part(false)? else { return Ok(false) };
            let group = self.reader.get_row_group(group)?;
            for leaf in &mut self.leaves {
                leaf.open(&*group, &self.allowance)?;
                leaf.skip(rows.start as usize)?;
            }
            self.whole_rows.iter_mut().try_for_each(|rows| rows.open(&*group))?;
            self.left.0 = rows.end - rows.start;
        }
        self.left.1 = self.left.0.min(if self.whole_rows.is_some() { BATCH / 4 } else { BATCH });
        let rows = self.left.1 as usize;
        self.leaves.iter_mut().try_for_each(|leaf| leaf.load(rows, &self.allowance))?;
        self.whole_rows.iter_mut().try_for_each(|whole| whole.load(rows))?;
        Ok(true)
    }
}

impl Columns for Parquet {
    fn next_row(&mut self, each: &mut dyn FnMut(&str, Datum<'_>)) -> io::Result<bool> {
        guarded(|| {
            if self.leaves.is_empty() || (self.left.1 == 0 && !self.load()?) {
                return Ok(false);
            }
            self.leaves.iter_mut().for_each(|leaf| leaf.next_row(each));
            self.left = (self.left.0 - 1, self.left.1 - 1);
            Ok(true)
        })
    }

    fn start(&mut self, wanted: &WantedColumns) -> io::Result<()> {
        let names = wanted.puzzle.iter().chain(&wanted.solution);
        let is_read = |leaf: &Leaf| names.clone().any(|name| leaf.gives(name));
        self.leaves
            .retain(|leaf| is_read(leaf) || (wanted.watches_others && leaf.may_hold_a_grid()));
        let grid_of = |leaf: &Leaf| names.clone().position(|name| leaf.gives(name));
        self.grids = self.leaves.iter().map(grid_of).collect();
        let is_by_cell = wanted.puzzle.len().max(wanted.solution.len()) > 1;
        if wanted.copies || is_by_cell || self.grids.iter().flatten().count() != names.count() {
            self.grids.clear();
        }
        (self.groups, self.left) = (0..self.reader.num_row_groups(), (0, 0));
        // A part has to step over all rows before it, which is quick only if no leaf is a list. Long
        // prose would make a part too large.
        let groups = self.reader.metadata().row_groups();
        let is_small = groups.iter().all(|group| group.num_rows() as u64 <= MAX_PART);
        let bytes = self.leaves.iter().map(|leaf| leaf.bytes).fold(0, u64::saturating_add);
        self.can_split = !wanted.copies
            && bytes / self.rows.max(1) < 512
            && (is_small || self.leaves.iter().all(Leaf::is_flat));
        self.allowance = Allowance::for_file_of(self.size);
        let schema = self.reader.metadata().file_metadata().schema_descr();
        let whole_rows = || WholeRows::new(schema, Allowance::for_file_of(self.size));
        self.whole_rows = guarded(|| Ok(wanted.copies.then(whole_rows)))?;
        Ok(())
    }

    fn next_bare(&mut self, notation: Notation<'_>, cells: &mut Vec<u8>) -> io::Result<Bare> {
        if self.grids.is_empty() || (self.left.1 == 0 && !guarded(|| self.load())?) {
            return Ok(Bare::default());
        }
        let (start, size) = (cells.len(), notation.shape.cells());
        let (stride, mut rows) = (size * self.grids.iter().flatten().count(), 0);
        while self.left.1 > 0 {
            cells.resize(start + (rows + 1) * stride, 0);
            let row = &mut cells[start + rows * stride..];
            let is_bare = |(leaf, grid): (&Leaf, &Option<usize>)| match (leaf.peek_text(), grid) {
                (Some(text), Some(grid)) => {
                    notation.alphabet.read_packed(text, &mut row[grid * size..][..size])
                }
                (Some(text), None) => text.len() < notation.least_text(),
                (None, _) => false,
            };
            if !self.leaves.iter().zip(&self.grids).all(is_bare) {
                break;
            }
            self.leaves.iter_mut().for_each(Leaf::pass_text);
            (self.left, rows) = ((self.left.0 - 1, self.left.1 - 1), rows + 1);
        }
        cells.truncate(start + rows * stride);
        Ok(Bare { rows, stride, to_solution: stride - size })
    }

    fn can_split(&self) -> bool {
        self.can_split
    }

    fn split_off(&mut self) -> io::Result<Option<Box<dyn Columns>>> {
        let Some(part) = guarded(|| self.next_part(true))? else { return Ok(None) };
        Ok(Some(Box::new(Self {
            size: self.size,
            allowance: self.allowance.clone(),
            reader: self.reader.clone(),
            leaves: self.leaves.iter().map(Leaf::fresh).collect(),
            grids: self.grids.clone(),
            rows: part.rows.end - part.rows.start,
            parts: [part].into(),
            groups: 0..0,
            left: (0, 0),
            can_split: false,
            whole_rows: None,
        })))
    }

    fn has_text(&self) -> bool {
        true
    }

    fn copied_names(&self) -> Option<Vec<String>> {
        Some(field_names(self.reader.metadata().file_metadata().schema()))
    }

    fn text(&mut self) -> io::Result<Option<String>> {
        guarded(|| Ok(self.whole_rows.as_mut().map(WholeRows::next_row)))
    }

    fn rows(&self) -> u64 {
        self.rows
    }

    fn format(&self) -> &'static str {
        "Parquet"
    }
}
