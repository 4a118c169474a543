//! The functions of puzzles in memory. Grids come back as rows of bytes.

use ninebench::generate::{Goal, Options};
use ninebench::many::{Found, Grids};
use ninebench::solver::Status;
use ninebench::{Alphabet, Grade, Rating, Runtime, Shape};
use numpy::{PyArray1, PyArray2, PyArrayMethods};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedStr;
use pyo3::types::{PyList, PyString};

use crate::job::{self, parsed, refusal};
use crate::puzzles::{Puzzles, Read};

pub(crate) type Cells<'py> = Bound<'py, PyArray2<u8>>;

pub(crate) fn as_rows(py: Python<'_>, cells: Vec<u8>, shape: Shape) -> PyResult<Cells<'_>> {
    let rows = cells.len() / shape.cells();
    PyArray1::from_vec(py, cells).reshape([rows, shape.cells()])
}

fn make_grids<'py>(
    py: Python<'py>,
    puzzles: &Puzzles<'_>,
    make: impl FnOnce(&Grids<Read<'_>>, &Runtime) -> ninebench::Result<Vec<u8>> + Send,
) -> PyResult<Cells<'py>> {
    let shape = puzzles.shape()?;
    as_rows(py, puzzles.run(py, shape.cells(), make)?, shape)
}

/// A word for each puzzle. Rows with the same word share one string.
fn name_each<'py>(
    py: Python<'py>,
    puzzles: &Puzzles<'_>,
    name: fn(Found<'_>) -> Option<&'static str>,
) -> PyResult<Vec<Option<Bound<'py, PyString>>>> {
    let names = puzzles.run(py, size_of::<&str>(), |grids, runtime| {
        grids.count(2, runtime, |found, out| out.push(name(found)))
    })?;
    let mut strings = std::collections::HashMap::new();
    let mut string =
        |name| Bound::clone(strings.entry(name).or_insert_with(|| PyString::new(py, name)));
    Ok(names.into_iter().map(|name| name.map(&mut string)).collect())
}

/// Whether `0` is a digit in those strings, and no blank.
#[pyfunction]
pub(crate) fn counts_from_zero(lines: &Bound<'_, PyList>) -> bool {
    let lines = lines.iter().map_while(|line| line.extract::<PyBackedStr>().ok());
    Alphabet::of_strings(lines).is_some_and(|alphabet| alphabet.to_string().starts_with('0'))
}

#[pyfunction]
pub(crate) fn cells<'py>(py: Python<'py>, puzzles: Puzzles<'_>) -> PyResult<Cells<'py>> {
    make_grids(py, &puzzles, |grids, runtime| {
        grids.map(runtime, |_, grid, out| out.extend(grid.cells()))
    })
}

#[pyfunction]
pub(crate) fn solve<'py>(py: Python<'py>, puzzles: Puzzles<'_>) -> PyResult<Cells<'py>> {
    let keep = |found: Found<'_>, out: &mut Vec<u8>| match found.solution {
        Some(solution) => out.extend(solution.cells()),
        None => out.resize(out.len() + found.puzzle.cells().len(), 0),
    };
    make_grids(py, &puzzles, |grids, runtime| grids.solve(runtime, keep))
}

#[pyfunction]
pub(crate) fn canonical<'py>(py: Python<'py>, puzzles: Puzzles<'_>) -> PyResult<Cells<'py>> {
    let shape = puzzles.shape()?;
    if ninebench::Grid::empty(shape).canonical().is_none() {
        return Err(refusal(format!(
            "there are canonical forms at 4x4, 6x6 and 9x9, and none at {shape}"
        )));
    }
    make_grids(py, &puzzles, |grids, runtime| {
        grids.map(runtime, |_, grid, out| {
            grid.canonical().into_iter().for_each(|form| out.extend(form.cells()))
        })
    })
}

#[pyfunction]
pub(crate) fn isomorphs<'py>(
    py: Python<'py>,
    puzzles: Puzzles<'_>,
    count: u64,
    seed: u64,
) -> PyResult<Cells<'py>> {
    let shape = puzzles.shape()?;
    let (rows, read) = puzzles.reader(shape);
    let total = count.saturating_mul(rows as u64);
    job::room_for(total, shape.cells())?;
    // Reading the puzzles once by themselves gives a bad one its own row in the error.
    puzzles.run(py, 0, |grids, runtime| grids.map(runtime, |_, _, _: &mut Vec<()>| {}))?;
    let copies = Grids::new(shape, total as usize, |row, cells| read(row / count as usize, cells));
    let cells = job::run_sized(py, (puzzles.2, copies.are_few()), |runtime| {
        copies.map(runtime, |number, grid, out| {
            out.extend(ninebench::generate::isomorph(&grid, seed, number as u64).cells());
        })
    })?;
    as_rows(py, cells, shape)
}

#[pyfunction]
pub(crate) fn count_solutions<'py>(
    py: Python<'py>,
    puzzles: Puzzles<'_>,
    limit: u32,
) -> PyResult<Bound<'py, PyArray1<i64>>> {
    let grids = puzzles.grids(size_of::<i64>())?;
    let count = |found: Found<'_>, out: &mut Vec<i64>| {
        let is_known = found.status != Status::Undecided || found.solutions == u64::from(limit);
        out.push(if is_known { found.solutions as i64 } else { -1 });
    };
    let size = (puzzles.2, grids.are_few() && limit <= 2);
    let counts = job::run_sized(py, size, |runtime| grids.count(limit, runtime, count))?;
    Ok(PyArray1::from_vec(py, counts))
}

#[pyfunction]
pub(crate) fn status<'py>(
    py: Python<'py>,
    puzzles: Puzzles<'_>,
) -> PyResult<Vec<Option<Bound<'py, PyString>>>> {
    name_each(py, &puzzles, |found| Some(found.status.name()))
}

#[pyfunction]
pub(crate) fn grade<'py>(
    py: Python<'py>,
    puzzles: Puzzles<'_>,
) -> PyResult<Vec<Option<Bound<'py, PyString>>>> {
    name_each(py, &puzzles, |found| found.grade().map(Grade::name))
}

#[pyfunction]
pub(crate) fn rating(py: Python<'_>, puzzles: Puzzles<'_>) -> PyResult<Vec<Option<f64>>> {
    puzzles.run(py, size_of::<Option<f64>>(), |grids, runtime| {
        grids.count(2, runtime, |found, out| out.push(found.rating().map(Rating::value)))
    })
}

/// The JSON of each puzzle's explanation. Even one can take long enough for Ctrl-C to matter.
#[pyfunction]
pub(crate) fn explain(py: Python<'_>, puzzles: Puzzles<'_>, next: bool) -> PyResult<Vec<String>> {
    let grids = puzzles.grids(size_of::<String>())?;
    job::run(py, puzzles.2, |runtime| {
        grids.solve(runtime, |found, out| out.push(job::json(found.explanation(next, runtime))))
    })
}

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub(crate) struct Wanted {
    count: u64,
    size: usize,
    boxes: Option<[usize; 2]>,
    seed: u64,
    clues: Option<usize>,
    /// The last number of clues in a sweep, which starts at `clues`.
    most_clues: Option<usize>,
    allow_multiple: bool,
    grade: Option<String>,
    level: Option<String>,
    symmetry: String,
    rules: Option<String>,
    hard: bool,
    distinct: bool,
    threads: Option<usize>,
}

#[pyfunction]
pub(crate) fn generate(py: Python<'_>, wanted: Wanted) -> PyResult<(Cells<'_>, Cells<'_>)> {
    let mut options = Options::default();
    (options.count, options.seed, options.distinct) = (wanted.count, wanted.seed, wanted.distinct);
    options.shape = wanted
        .boxes
        .map_or_else(|| wanted.size.to_string().parse(), Shape::try_from)
        .map_err(refusal)?;
    options.shape =
        options.shape.with_rules(parsed(wanted.rules)?.unwrap_or_default()).map_err(refusal)?;
    options.symmetry = wanted.symmetry.parse().map_err(refusal)?;
    (options.grade, options.allow_multiple) = (parsed(wanted.grade)?, wanted.allow_multiple);
    options.level = parsed(wanted.level)?;
    options.goal = match (wanted.clues, wanted.hard) {
        (Some(_), true) => {
            return Err(refusal("a hard puzzle is minimal, so leave out clues or hard"));
        }
        (Some(fewest), false) => {
            wanted.most_clues.map_or(Goal::Clues(fewest), |most| Goal::Sweep { fewest, most })
        }
        (None, true) => Goal::HARD,
        (None, false) => Goal::Minimal,
    };
    let room = || job::room_for(wanted.count, options.shape.cells());
    let (mut puzzles, mut solutions) = (room()?, room()?);
    job::run(py, wanted.threads, |runtime| {
        ninebench::generate::for_each(&options, runtime, |made| {
            puzzles.extend(made.puzzle.cells());
            made.solution.into_iter().for_each(|solution| solutions.extend(solution.cells()));
        })
    })?;
    Ok((as_rows(py, puzzles, options.shape)?, as_rows(py, solutions, options.shape)?))
}
