//! NumPy arrays of one grid a row. A header gives their length, so the cells wait in temporary files.

use std::fs::File;
use std::io::{self, BufReader, BufWriter, Read, Seek, Write};

use npyz::WriterBuilder;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use super::RowFormat;
use crate::base::error::{Error, Result};
use crate::base::text::counted;
use crate::grid::{GridRef, Shape};
use crate::input::NO_GRID;

/// A grid on its way to [`ArrayWriters::add`] is its side and its cells, and no grid is a zero.
pub(super) fn encode(out: &mut Vec<u8>, grid: Option<GridRef<'_>>) {
    out.push(grid.map_or(0, |grid| grid.shape().side() as u8));
    out.extend_from_slice(grid.as_ref().map_or(&[], |grid| grid.cells()));
}

pub(super) struct ArrayWriters {
    arrays: Vec<ArrayWriter>,
    side: Option<usize>,
}

struct ArrayWriter {
    name: &'static str,
    /// It starts with the first grid.
    cells: Option<BufWriter<File>>,
    rows: u64,
    without_grid: u64,
}

impl ArrayWriters {
    pub(super) fn of(format: RowFormat) -> Self {
        let names: &[_] = match format {
            RowFormat::Npy => &["grid"],
            RowFormat::Npz => &["puzzle", "solution"],
            _ => &[],
        };
        let array = |&name| ArrayWriter { name, cells: None, rows: 0, without_grid: 0 };
        Self { arrays: names.iter().map(array).collect(), side: None }
    }

    /// Takes whole rows, each with a grid for every array.
    pub(super) fn add(&mut self, mut encoded: &[u8]) -> Result<()> {
        while !encoded.is_empty() {
            for array in &mut self.arrays {
                let (side, cells) = (usize::from(encoded[0]), &encoded[1..]);
                let (cells, rest) = cells.split_at(side * side);
                if side > 0 && *self.side.get_or_insert(side) != side {
                    return Err(Error::request(
                        "an array holds grids of one size; give each size its own file",
                    ));
                }
                let size = self.side.unwrap_or(0).pow(2);
                array.push(cells, size).map_err(|error| Error::io("a temporary file", error))?;
                encoded = rest;
            }
        }
        Ok(())
    }

    /// A second array is left out if no row has anything for it.
    fn written(&self) -> &[ArrayWriter] {
        let has_second = self.arrays.get(1).is_some_and(|array| array.cells.is_some());
        &self.arrays[..self.arrays.len().min(1 + usize::from(has_second))]
    }

    pub(super) fn remarks(&self) -> Vec<String> {
        let remark = |array: &ArrayWriter| {
            let rows = counted(array.without_grid, "row");
            format!("{NO_GRID} fills every cell of {rows} with no {}", array.name)
        };
        self.written().iter().filter(|array| array.without_grid > 0).map(remark).collect()
    }

    pub(super) fn finish(mut self, out: &mut impl Write) -> Result<()> {
        let (size, is_zipped) =
            (self.side.map_or(Shape::NINE.cells(), |side| side * side), self.arrays.len() > 1);
        self.arrays.truncate(self.written().len());
        let write = || -> io::Result<()> {
            if !is_zipped {
                return self.arrays.remove(0).write(size, out);
            }
            let stored = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
            let mut archive = ZipWriter::new_stream(out);
            for array in self.arrays {
                archive.start_file(format!("{}.npy", array.name), stored.large_file(true))?;
                array.write(size, &mut archive)?;
            }
            archive.finish()?;
            Ok(())
        };
        write()
            .map_err(|error| error.downcast().unwrap_or_else(|error| Error::io("the array", error)))
    }
}

impl ArrayWriter {
    fn push(&mut self, cells: &[u8], size: usize) -> io::Result<()> {
        if self.cells.is_none() && !cells.is_empty() {
            let file = self.cells.insert(BufWriter::new(tempfile::tempfile()?));
            io::copy(&mut io::repeat(NO_GRID).take(self.rows * size as u64), file)?;
        }
        self.rows += 1;
        self.without_grid += u64::from(cells.is_empty());
        match &mut self.cells {
            Some(file) if cells.is_empty() => file.write_all(&vec![NO_GRID; size]),
            Some(file) => file.write_all(cells),
            None => Ok(()),
        }
    }

    fn write(self, size: usize, out: &mut impl Write) -> io::Result<()> {
        let mut out = BufWriter::with_capacity(1 << 16, out);
        let options = npyz::WriteOptions::<u8>::new().default_dtype();
        let mut array = options.shape(&[self.rows, size as u64]).writer(&mut out).begin_nd()?;
        match self.cells {
            Some(cells) => {
                let mut file = cells.into_inner()?;
                file.rewind()?;
                BufReader::new(file).bytes().try_for_each(|cell| array.push(&cell?))?;
            }
            None => array.extend((0..self.rows * size as u64).map(|_| NO_GRID))?,
        }
        array.finish()?;
        out.flush()
    }
}
