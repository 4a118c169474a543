//! Parquet, of which only the leaves that are wanted are decoded.

mod copy;
mod leaf;

use std::fs::File;
use std::io;
use std::panic::{AssertUnwindSafe, catch_unwind};

use parquet::file::reader::{FileReader, SerializedFileReader};
use parquet::record::reader::RowIter;

use self::leaf::Leaf;
use super::columns::{Columns, Value, Wanted};
use crate::input::container::damaged;

/// How many rows are decoded at a time.
const BATCH: u64 = 256;

pub(crate) struct Parquet {
    file: File,
    reader: SerializedFileReader<File>,
    leaves: Vec<Leaf>,
    next_group: usize,
    /// The rows still to come in the row group, and in the batch.
    left: (u64, u64),
    /// All columns of each row, if rows are to be copied.
    whole_rows: Option<RowIter<'static>>,
}

/// The `parquet` crate panics on some damaged files and on column types that it cannot convert.
fn guarded<T>(step: impl FnOnce() -> parquet::errors::Result<T>) -> io::Result<T> {
    match catch_unwind(AssertUnwindSafe(step)) {
        Ok(result) => result.map_err(|error| damaged("Parquet", error)),
        Err(_) => Err(damaged("Parquet", "it cannot be decoded")),
    }
}

impl Parquet {
    /// `named` are the paths that the user gave, which may pick one member of a list.
    pub(crate) fn open(file: File, named: &[&str]) -> io::Result<Self> {
        let copy = file.try_clone()?;
        let reader = guarded(|| SerializedFileReader::new(copy))?;
        let leaves = guarded(|| Ok(leaf::possible_grids(reader.metadata(), named)))?;
        Ok(Self { file, reader, leaves, next_group: 0, left: (0, 0), whole_rows: None })
    }

    /// Makes sure that the leaves hold the next row, unless there is none.
    fn load(&mut self) -> parquet::errors::Result<bool> {
        while self.left.0 == 0 {
            if self.next_group == self.reader.num_row_groups() {
                return Ok(false);
            }
            let group = self.reader.get_row_group(self.next_group)?;
            self.leaves.iter_mut().try_for_each(|leaf| leaf.open(&*group))?;
            self.left.0 = group.metadata().num_rows().try_into()?;
            self.next_group += 1;
        }
        self.left.1 = self.left.0.min(BATCH);
        self.leaves.iter_mut().try_for_each(|leaf| leaf.load(self.left.1 as usize))?;
        Ok(true)
    }
}

impl Columns for Parquet {
    fn next_row(&mut self, each: &mut dyn FnMut(&str, Value<'_>)) -> io::Result<bool> {
        guarded(|| {
            if self.leaves.is_empty() || (self.left.1 == 0 && !self.load()?) {
                return Ok(false);
            }
            self.leaves.iter_mut().for_each(|leaf| leaf.next_row(each));
            self.left = (self.left.0 - 1, self.left.1 - 1);
            Ok(true)
        })
    }

    fn start(&mut self, wanted: &Wanted) -> io::Result<()> {
        let names = wanted.puzzle.iter().chain(&wanted.solution);
        let is_read = |leaf: &Leaf| names.clone().any(|name| leaf.gives(name));
        self.leaves
            .retain(|leaf| is_read(leaf) || (wanted.watches_others && leaf.may_hold_a_grid()));
        (self.next_group, self.left) = (0, (0, 0));
        if wanted.copies {
            let copy = self.file.try_clone()?;
            let reader = guarded(|| SerializedFileReader::new(copy))?;
            self.whole_rows = Some(RowIter::from_file_into(Box::new(reader)).with_batch_size(64));
        }
        Ok(())
    }

    fn has_text(&self) -> bool {
        true
    }

    fn text(&mut self) -> io::Result<Option<String>> {
        let Some(rows) = &mut self.whole_rows else { return Ok(None) };
        let line = guarded(|| Ok(rows.next().transpose()?.map(|row| copy::to_json(&row))));
        line.map_err(|_| {
            io::Error::other("--clean cannot copy one of its columns; drop that column first")
        })
    }

    fn rows(&self) -> u64 {
        self.reader.metadata().file_metadata().num_rows().max(0) as u64
    }
}
