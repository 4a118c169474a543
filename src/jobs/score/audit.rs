//! The columns that let a score be checked row by row.

use super::mark::{Mark, Marked, Marks};
use crate::exec::Page;
use crate::grid::Alphabet;
use crate::output::{Carried, Value};

const COLUMNS: [&str; 3] = ["predicted", "correct", "cell_accuracy"];

/// With several models, each column starts with its model's name.
pub(super) fn columns(models: &[String]) -> Vec<String> {
    match models {
        [_] => COLUMNS.map(String::from).into(),
        _ => models.iter().flat_map(|model| COLUMNS.map(|own| format!("{model}_{own}"))).collect(),
    }
}

/// Each row's own columns, and then those. A row that is not scored has no values for them.
pub(crate) fn rows(page: &Page<Marked>, each: &mut dyn FnMut(Carried<'_>)) {
    for row in page.rows() {
        let added = row.value().models.iter().flat_map(|marks| values(marks, row.alphabet()));
        row.carry(&added.collect::<Vec<_>>(), each);
    }
}

/// For a list of samples, each value is a list too.
fn values<'a>(marks: &'a Marks, alphabet: &'a Alphabet) -> [Value<'a>; 3] {
    let list = |value: &dyn Fn(&Mark) -> serde_json::Value| {
        let list = serde_json::Value::from_iter(marks.samples.iter().map(value));
        Value::Json(list.to_string().into_bytes().into())
    };
    match &marks.samples[..] {
        [only] if !marks.is_list => [
            Value::grid(only.predicted.as_ref().map(|grid| grid.view()), alphabet),
            Value::Flag(only.correct),
            Value::Number(only.cell_accuracy),
        ],
        _ => [
            list(&|mark| mark.predicted.as_ref().map(|grid| grid.line_in(alphabet)).into()),
            list(&|mark| mark.correct.into()),
            list(&|mark| mark.cell_accuracy.into()),
        ],
    }
}
