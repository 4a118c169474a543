//! Puzzles where Python has them. They are read by the workers, with no copy of the whole.

use std::fmt::Display;
use std::ops::BitOr;

use ninebench::many::Grids;
use ninebench::{Grid, Runtime, Shape};
use numpy::ndarray::ArrayView2;
use numpy::{Element, PyArray2, PyArrayMethods, PyReadonlyArray2};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedStr;

use crate::job::{self, refusal};
use crate::variant::Variant;

pub(crate) type Read<'a> = Box<dyn Fn(usize, &mut [u8]) -> Result<(), String> + Send + Sync + 'a>;

/// The rows, the rows and columns of a box, the threads to use, and any further rules. Without a
/// box, the first string tells the size. The rules are absent where a function is for classic ones.
#[derive(FromPyObject)]
pub(crate) struct Puzzles<'py>(
    #[pyo3(from_py_with = rows)] Rows<'py>,
    Option<[usize; 2]>,
    pub(crate) Option<usize>,
    Option<Variant>,
);

enum Rows<'py> {
    U8(PyReadonlyArray2<'py, u8>),
    I8(PyReadonlyArray2<'py, i8>),
    U16(PyReadonlyArray2<'py, u16>),
    I16(PyReadonlyArray2<'py, i16>),
    U32(PyReadonlyArray2<'py, u32>),
    I32(PyReadonlyArray2<'py, i32>),
    U64(PyReadonlyArray2<'py, u64>),
    I64(PyReadonlyArray2<'py, i64>),
    Texts(Vec<PyBackedStr>),
}

/// A derived conversion would build an exception for each type that it tries, which is slow.
fn rows<'py>(given: &Bound<'py, PyAny>) -> PyResult<Rows<'py>> {
    macro_rules! arrays {
        ($($kind:ident)+) => {$(
            if let Ok(array) = given.cast::<PyArray2<_>>() {
                return Ok(Rows::$kind(array.try_readonly()?));
            }
        )+};
    }
    arrays!(U8 I64 I8 U16 I16 U32 I32 U64);
    given.extract().map(Rows::Texts)
}

impl Puzzles<'_> {
    /// Runs a job on the grids, whose results take `bytes` for each.
    pub(crate) fn run<T: Send>(
        &self,
        py: Python<'_>,
        bytes: usize,
        job: impl FnOnce(&Grids<Read<'_>>, &Runtime) -> ninebench::Result<T> + Send,
    ) -> PyResult<T> {
        let grids = self.grids(bytes)?;
        job::run_sized(py, (self.2, grids.are_few()), |runtime| job(&grids, runtime))
    }

    pub(crate) fn shape(&self) -> PyResult<Shape> {
        match self {
            _ if self.pencilmarks().is_some() => Ok(Shape::NINE),
            Self(_, Some(boxes), ..) => Shape::try_from(*boxes).map_err(refusal),
            Self(Rows::Texts(texts), None, ..) if !texts.is_empty() => {
                let first =
                    texts[0].parse::<Grid>().map_err(|error| refusal(format!("row 0: {error}")))?;
                Ok(first.shape())
            }
            Self(_, None, ..) => Ok(Shape::NINE),
        }
    }

    /// The rows, if they are written as pencilmarks and the function takes those.
    fn pencilmarks(&self) -> Option<&[PyBackedStr]> {
        let Self(Rows::Texts(texts), _, _, Some(_)) = self else { return None };
        (texts.first()?.trim().len() == 9 * 81).then_some(texts)
    }

    /// Refuses at once if results of `bytes` for each would not fit in memory.
    pub(crate) fn grids(&self, bytes: usize) -> PyResult<Grids<Read<'_>>> {
        let shape = self.shape()?;
        let (count, read) = self.reader(shape);
        job::room_for(count as u64, bytes)?;
        match &self.3 {
            Some(variant) => variant.grids(shape, count, read, self.pencilmarks()),
            None => Ok(Grids::new(shape, count, read)),
        }
    }

    pub(crate) fn reader(&self, shape: Shape) -> (usize, Read<'_>) {
        match &self.0 {
            Rows::U8(array) => numbers(array, shape, |value| value),
            Rows::I8(array) => numbers(array, shape, |value| value as u8),
            Rows::U16(array) => numbers(array, shape, |value| value as u8),
            Rows::I16(array) => numbers(array, shape, |value| value as u8),
            Rows::U32(array) => numbers(array, shape, |value| value as u8),
            Rows::I32(array) => numbers(array, shape, |value| value as u8),
            Rows::U64(array) => numbers(array, shape, |value| value as u8),
            Rows::I64(array) => numbers(array, shape, |value| value as u8),
            Rows::Texts(texts) => (texts.len(), lines(texts, shape)),
        }
    }
}

fn lines(texts: &[PyBackedStr], shape: Shape) -> Read<'_> {
    Box::new(move |row, cells| {
        let grid = Grid::parse(shape, &texts[row]).map_err(|error| error.to_string())?;
        cells.copy_from_slice(grid.cells());
        Ok(())
    })
}

/// Bytes are cut off and the whole row is checked at once, which the compiler can do in vectors.
fn numbers<'a, T: Element + Copy + Default + Display + BitOr<Output = T> + TryInto<u8>>(
    array: &'a PyReadonlyArray2<'_, T>,
    shape: Shape,
    low_byte: impl Fn(T) -> u8 + Send + Sync + 'a,
) -> (usize, Read<'a>) {
    let array: ArrayView2<'a, T> = array.as_array();
    let read = move |row: usize, cells: &mut [u8]| {
        let (values, side) = (array.row(row), shape.side());
        if values.len() != cells.len() {
            return Err(format!("{} cells, expected {}", values.len(), cells.len()));
        }
        let narrow = |bits: T, (cell, &value): (&mut u8, &T)| {
            *cell = low_byte(value);
            bits | value
        };
        let bits = match values.as_slice() {
            Some(values) => cells.iter_mut().zip(values).fold(T::default(), narrow),
            None => cells.iter_mut().zip(&values).fold(T::default(), narrow),
        };
        let most = cells.iter().fold(0, |most, &value| value.max(most));
        if bits.try_into().is_ok() && usize::from(most) <= side {
            return Ok(());
        }
        let is_cell =
            |value: &&T| (**value).try_into().is_ok_and(|digit| usize::from(digit) <= side);
        let cell = values.iter().take_while(is_cell).count().min(values.len() - 1);
        let (row, column) = (cell / side + 1, cell % side + 1);
        Err(format!("r{row}c{column} holds {}, which is not from 0 to {side}", values[cell]))
    };
    (array.nrows(), Box::new(read))
}
