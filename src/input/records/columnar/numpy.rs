//! The arrays of an `.npy` or `.npz` file, as columns of grids.

use std::io;

use super::array::Array;
use super::columns::{Bare, Columns, Datum, SAMPLE_ROWS, WantedColumns};
use super::header::{ArrayHeader, Unreadable};
use crate::grid::Notation;
use crate::input::container::Bytes;

#[derive(Default)]
pub(crate) struct Arrays<'a> {
    columns: Vec<NamedArray<'a>>,
    /// The name and the shape of each array that is not read.
    others: Vec<(String, Vec<u64>)>,
    unreadable: Vec<(String, Unreadable)>,
    is_shifted: bool,
    /// Whether the columns are the puzzles and then any solutions, and no more.
    is_bare: bool,
    row: u64,
    rows: u64,
}

struct NamedArray<'a> {
    /// One, or two if a row is a pair of grids.
    names: Vec<String>,
    array: Array<'a>,
}

impl<'a> Arrays<'a> {
    /// `sides` lists the allowed sizes of grid, such as 9 for 9x9.
    pub(crate) fn open(files: Vec<(String, Bytes<'a>)>, sides: &[usize]) -> io::Result<Self> {
        let mut arrays = Self::default();
        for (name, mut bytes) in files {
            let header = match ArrayHeader::read(&mut bytes)? {
                Ok(header) => header,
                Err(unreadable) => {
                    arrays.unreadable.push((name, unreadable));
                    continue;
                }
            };
            let Some((row, parts)) = row_shape(&header, sides) else {
                arrays.others.push((name, header.shape));
                continue;
            };
            let is_square = header.shape == [16, 16];
            let mut array = Array::open(header, bytes, &row)?;
            // A 16x16 array is one large grid if it has large digits, and otherwise 16 small
            // puzzles.
            if is_square && array.numbers.iter().any(|&number| number > 5.0) {
                array.join_rows();
            }
            if is_shifted(&array.numbers, array.width / parts) {
                array.shift();
                arrays.is_shifted = true;
            }
            let part_name = |part: usize| format!("{name}.{part}").trim_start_matches('.').into();
            let names =
                if parts == 1 { vec![name.clone()] } else { (1..=parts).map(part_name).collect() };
            arrays.rows = arrays.rows.max(array.rows);
            arrays.columns.push(NamedArray { names, array });
        }
        match arrays.unreadable.first().filter(|_| arrays.columns.is_empty()) {
            Some((name, why)) => Err(io::Error::other(format!("{} {}", called(name), why.cause))),
            None => Ok(arrays),
        }
    }

    /// The shape of the first array, if no array holds grids.
    pub(crate) fn shape_if_no_grids(&self) -> Option<&[u64]> {
        self.columns.is_empty().then(|| self.others.first().map_or(&[][..], |other| &other.1))
    }
}

/// The array of an `.npy` file has no name.
fn called(name: &str) -> String {
    if name.is_empty() { "the array".into() } else { format!("the array {name:?}") }
}

/// If an array holds grids, the shape of one row, and the number of grids in that row.
fn row_shape(header: &ArrayHeader, sides: &[usize]) -> Option<(Vec<u64>, usize)> {
    let is_side = |length: u64| sides.iter().any(|&side| side as u64 == length);
    let is_cells = |length: u64| is_side(length.isqrt()) && length.isqrt().pow(2) == length;
    let is_grid = |axes: &[u64]| match *axes {
        [] => header.is_text(),
        [cells] => header.is_numbers() && is_cells(cells),
        [rows, columns] => header.is_numbers() && rows == columns && is_side(rows),
        _ => false,
    };
    let (_, after_first) = header.shape.split_first()?;
    // An axis of length 1 is ignored. Data for a convolutional network has one, as its channel.
    let row: Vec<u64> = after_first.iter().copied().filter(|&length| length != 1).collect();
    match row[..] {
        _ if is_grid(&row) => Some((row, 1)),
        [2, ref grid @ ..] if is_grid(grid) => Some((row, 2)),
        [both] if both.is_multiple_of(2) && is_grid(&[both / 2]) => Some((row, 2)),
        // An array that is one grid must be square. A flat one could as well be 81 ratings.
        _ if header.shape.len() == 2 && is_grid(&header.shape) => Some((header.shape.clone(), 1)),
        _ => None,
    }
}

/// Whether most grids are written with 1 for a blank, and each digit one higher.
fn is_shifted(numbers: &[f32], cells: usize) -> bool {
    let side = cells.isqrt();
    let looks_shifted = |grid: &&[f32]| {
        let ones = grid.iter().filter(|&&number| number == 1.0).count();
        grid.iter().all(|&number| number >= 1.0)
            && (ones > 2 * side || grid.contains(&(side as f32 + 1.0)) && ones != side)
    };
    2 * numbers.chunks(cells).filter(looks_shifted).count() > numbers.len() / cells
}

impl Columns for Arrays<'_> {
    fn next_row(&mut self, each: &mut dyn FnMut(&str, Datum<'_>)) -> io::Result<bool> {
        if self.row == self.rows {
            return Ok(false);
        }
        for NamedArray { names, array } in
            self.columns.iter_mut().filter(|column| self.row < column.array.rows)
        {
            for (part, name) in names.iter().enumerate() {
                array.with_value(self.row, (part, names.len()), |value| {
                    each(name, value.or_null())
                })?;
            }
        }
        self.row += 1;
        Ok(true)
    }

    fn start(&mut self, wanted: &WantedColumns) -> io::Result<()> {
        let rows_of = |names: &[String]| {
            let has_name =
                |column: &&NamedArray<'_>| names.iter().any(|name| column.names.contains(name));
            self.columns.iter().find(has_name).map(|column| column.array.rows)
        };
        let rows = rows_of(&wanted.puzzle).unwrap_or(0);
        if let Some(solutions) = rows_of(&wanted.solution).filter(|&solutions| solutions != rows) {
            let cause = format!("it has {rows} puzzles and {solutions} solutions");
            return Err(io::Error::other(cause));
        }
        let cells =
            self.columns.first().map_or(1, |column| column.array.width / column.names.len());
        let has_cells = |(_, shape): &&(String, Vec<u64>)| {
            let values = shape.iter().product::<u64>();
            (1..=10).any(|each| values == each * rows * cells as u64)
        };
        let misshapen = self.others.iter().find(has_cells).map(|(name, shape)| {
            (name, format!("has the shape {shape:?}; save one number a cell and one grid a row"))
        });
        let unreadable = self.unreadable.iter().find(|(_, why)| !why.is_single);
        let doubtful = misshapen.or(unreadable.map(|(name, why)| (name, why.cause.into())));
        if let Some(((name, fault), (grids, option))) = doubtful.zip(wanted.sought.as_ref()) {
            let array = called(name);
            let cause = format!("{array} could hold the {grids}, but {fault}, or use {option}");
            return Err(io::Error::other(cause));
        }
        let is_read =
            |name: &String| wanted.puzzle.contains(name) || wanted.solution.contains(name);
        self.columns.retain(|column| wanted.watches_others || column.names.iter().any(is_read));
        self.columns.sort_by_key(|column| !wanted.puzzle.contains(&column.names[0]));
        let names = self.columns.iter().flat_map(|column| &column.names);
        self.is_bare = names.eq(wanted.puzzle.iter().chain(&wanted.solution));
        (self.row, self.rows) = (0, rows);
        Ok(())
    }

    fn next_bare(&mut self, notation: Notation<'_>, cells: &mut Vec<u8>) -> io::Result<Bare> {
        let (start, size, mut rows) = (cells.len(), notation.shape.cells(), 0);
        if !self.is_bare || self.row == self.rows || notation.alphabet.value(b'0') != Some(0) {
            return Ok(Bare::default());
        }
        for NamedArray { names, array } in &mut self.columns {
            match array.append_cells(self.row, notation.shape.side() as u8, cells)? {
                Some(count) if array.width == size * names.len() => rows = count,
                _ => {
                    cells.truncate(start);
                    return Ok(Bare::default());
                }
            }
        }
        self.row += rows as u64;
        let stride = self.columns[0].array.width;
        let to_solution = if self.columns.len() > 1 { rows * size } else { stride - size };
        Ok(Bare { rows, stride, to_solution })
    }

    fn can_split(&self) -> bool {
        self.columns.iter().all(|column| column.array.can_split())
    }

    fn split_off(&mut self) -> io::Result<Option<Box<dyn Columns>>> {
        let (first, rows) = (self.row, (self.rows - self.row).min(SAMPLE_ROWS as u64));
        self.row += rows;
        let part = |NamedArray { names, array }: &NamedArray<'_>| {
            Some(NamedArray { names: names.clone(), array: array.part(first, rows)? })
        };
        let columns = self.columns.iter().map(part).collect::<Option<_>>().filter(|_| rows > 0);
        let is_bare = self.is_bare;
        Ok(columns
            .map(|columns| Box::new(Arrays { columns, is_bare, rows, ..Arrays::default() }) as _))
    }

    fn unread_names(&self) -> Vec<&str> {
        let unreadable = self.unreadable.iter().map(|array| &*array.0);
        self.others.iter().map(|array| &*array.0).chain(unreadable).collect()
    }

    fn rows(&self) -> u64 {
        self.rows
    }

    fn format(&self) -> &'static str {
        if self.is_shifted { "NumPy with 1 for a blank" } else { "NumPy" }
    }
}
