//! Scoring predictions where Python has them, with no copy of their text or their cells.

use ninebench::score::{self, Prediction, Predictions};
use numpy::{PyReadonlyArray2, PyUntypedArrayMethods};
use pyo3::prelude::*;
use pyo3::pybacked::{PyBackedBytes, PyBackedStr};

use crate::job::{self, parsed};
use crate::puzzles::Puzzles;

/// One model's predictions.
#[derive(FromPyObject)]
pub(crate) enum Answers<'py> {
    /// A row of cells for each puzzle, in C's order.
    Array(PyReadonlyArray2<'py, u8>),
    List(Vec<Option<Answer>>),
}

#[derive(FromPyObject)]
pub(crate) enum Answer {
    Text(PyBackedStr),
    Cells(PyBackedBytes),
}

impl Answers<'_> {
    fn predictions(&self) -> PyResult<Vec<Prediction<'_>>> {
        Ok(match self {
            Self::Array(array) => {
                array.as_slice()?.chunks(array.shape()[1]).map(Prediction::Cells).collect()
            }
            Self::List(answers) => answers.iter().map(Answer::prediction).collect(),
        })
    }
}

impl Answer {
    fn prediction(answer: &Option<Self>) -> Prediction<'_> {
        match answer {
            Some(Self::Text(text)) => Prediction::Text(text),
            Some(Self::Cells(cells)) => Prediction::Cells(cells),
            None => Prediction::Missing,
        }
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
    threads: Option<usize>,
) -> PyResult<String> {
    let (grids, mut predictions) = (puzzles.grids()?, Predictions::default());
    for (name, answers) in &models {
        predictions.models.push((name.clone(), answers.predictions()?));
    }
    (predictions.alphabet, predictions.group_by, predictions.groups) =
        (parsed(Some(alphabet))?, group_by, groups);
    job::run(py, threads, |runtime| score::in_memory(&grids, &predictions, runtime).map(job::json))
}
