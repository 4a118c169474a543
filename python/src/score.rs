//! Scoring predictions where Python has them, with no copy of their text or their cells.

use std::slice::Iter;

use ninebench::score::{self, Mark, Prediction, Predictions};
use numpy::{PyArray1, PyReadonlyArray2, PyUntypedArrayMethods};
use pyo3::prelude::*;
use pyo3::pybacked::{PyBackedBytes, PyBackedStr};
use pyo3::types::PyList;

use crate::grids::{Cells, as_rows};
use crate::job::{self, parsed, refusal};
use crate::puzzles::Puzzles;

/// One model's predictions.
#[derive(FromPyObject)]
pub(crate) enum Answers<'py> {
    List(#[pyo3(from_py_with = list)] Vec<Option<Answer>>),
    /// A row of cells for each puzzle, in C's order.
    Array(PyReadonlyArray2<'py, u8>),
}

#[derive(FromPyObject)]
pub(crate) enum Answer {
    Text(PyBackedStr),
    Cells(PyBackedBytes),
    /// None of these is a list itself.
    Samples(Vec<Option<Answer>>),
}

/// An array would pass for a list of its rows.
fn list(given: &Bound<'_, PyAny>) -> PyResult<Vec<Option<Answer>>> {
    given.cast::<PyList>()?.extract()
}

impl Answers<'_> {
    /// For each row that lists samples, those samples.
    fn samples(&self) -> Vec<Vec<Prediction<'_>>> {
        let Self::List(answers) = self else { return Vec::new() };
        let lists = answers.iter().filter_map(|answer| match answer {
            Some(Answer::Samples(samples)) => Some(samples),
            _ => None,
        });
        lists.map(|list| list.iter().map(|one| prediction(one, &mut [].iter())).collect()).collect()
    }

    fn predictions<'a>(
        &'a self,
        samples: &'a [Vec<Prediction<'a>>],
    ) -> PyResult<Vec<Prediction<'a>>> {
        let mut samples = samples.iter();
        Ok(match self {
            Self::Array(array) => {
                array.as_slice()?.chunks(array.shape()[1]).map(Prediction::Cells).collect()
            }
            Self::List(answers) => {
                answers.iter().map(|one| prediction(one, &mut samples)).collect()
            }
        })
    }
}

fn prediction<'a>(
    answer: &'a Option<Answer>,
    samples: &mut Iter<'a, Vec<Prediction<'a>>>,
) -> Prediction<'a> {
    match answer {
        Some(Answer::Text(text)) => Prediction::Text(text),
        Some(Answer::Cells(cells)) => Prediction::Cells(cells),
        Some(Answer::Samples(_)) => Prediction::Samples(samples.next().map_or(&[], Vec::as_slice)),
        None => Prediction::Missing,
    }
}

/// Returns the JSON that `ninebench score` prints.
#[pyfunction]
pub(crate) fn score_in_memory(
    py: Python<'_>,
    puzzles: Puzzles<'_>,
    models: Vec<(String, Answers<'_>)>,
    alphabet: String,
    group_by: Option<String>,
    groups: Option<Vec<String>>,
) -> PyResult<String> {
    let samples: Vec<_> = models.iter().map(|(_, answers)| answers.samples()).collect();
    let (grids, mut predictions) = (puzzles.grids(0)?, Predictions::default());
    for ((name, answers), samples) in models.iter().zip(&samples) {
        predictions.models.push((name.clone(), answers.predictions(samples)?));
    }
    (predictions.alphabet, predictions.group_by, predictions.groups) =
        (parsed(Some(alphabet))?, group_by, groups);
    job::run(py, puzzles.2, |runtime| {
        score::in_memory(&grids, &predictions, runtime).map(job::json)
    })
}

type Marks<'py> = (Cells<'py>, Bound<'py, PyArray1<bool>>, Bound<'py, PyArray1<f64>>);

/// The answers that were found, which are all zeros where there is none, and their marks.
#[pyfunction]
pub(crate) fn score_rows<'py>(
    py: Python<'py>,
    puzzles: Puzzles<'_>,
    answers: Answers<'_>,
    digits: &str,
) -> PyResult<Marks<'py>> {
    let (shape, predictions) = (puzzles.shape()?, answers.predictions(&[])?);
    let alphabet = digits[..shape.side()].parse().map_err(refusal)?;
    let marks = puzzles.run(py, size_of::<Mark>(), |grids, runtime| {
        score::mark_each(grids, &predictions, &alphabet, runtime)
    })?;
    let mut cells = job::room_for(marks.len() as u64, shape.cells())?;
    for mark in &marks {
        match &mark.predicted {
            Some(grid) => cells.extend(grid.cells()),
            None => cells.resize(cells.len() + shape.cells(), 0),
        }
    }
    let correct = PyArray1::from_iter(py, marks.iter().map(|mark| mark.correct));
    let shares = PyArray1::from_iter(py, marks.iter().map(|mark| mark.cell_accuracy));
    Ok((as_rows(py, cells, shape)?, correct, shares))
}
