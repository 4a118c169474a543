//! Choosing the column of a model's answers. The wrong one may hold the true solutions and so give a
//! perfect score, which nobody would question. So in any doubt the user is asked.

use super::Diagnosis;
use super::columns::{Holds, SampleColumn, list};
use super::names::{may_name_truth, names_label, names_predictions};
use crate::base::options::PREDICTION_COLUMN;

pub(super) fn which_column() -> String {
    format!("say which of its columns holds the predictions, with {PREDICTION_COLUMN}")
}

/// The only column that is named as predictions are, or else the only one that could hold any.
pub(super) fn choose(columns: &[SampleColumn<'_>], holds: &[Holds]) -> Result<usize, Diagnosis> {
    let those = |test: &dyn Fn(usize) -> bool| -> Vec<usize> {
        (0..columns.len()).filter(|&index| test(index)).collect()
    };
    let named = those(&|index| names_predictions(&columns[index].name));
    let possible = those(&|index| could_hold_answers(&columns[index], holds[index]));
    match (&named[..], &possible[..]) {
        (&[only], _) => Ok(only),
        ([], &[only]) if columns.len() == 1 || !may_name_truth(&columns[only].name) => Ok(only),
        _ => {
            let all = list(columns, 0..columns.len());
            Err(Diagnosis::question(format!("{}; the columns are {all}", which_column())))
        }
    }
}

/// A model may have answered with anything, or with nothing. Only ids, numbers and labels are ruled
/// out.
fn could_hold_answers(column: &SampleColumn<'_>, holds: Holds) -> bool {
    let is_code = |value: &&[u8]| {
        let is_flag = value.eq_ignore_ascii_case(b"true") || value.eq_ignore_ascii_case(b"false");
        let is_one_word = value.len() <= LONGEST_ID && !value.contains(&b' ');
        is_flag || (is_one_word && value.iter().any(u8::is_ascii_digit))
    };
    match holds {
        Holds::Other => !names_label(&column.name) && !column.values.iter().all(is_code),
        _ => true,
    }
}

/// Long enough for a UUID or a hash in hexadecimal.
const LONGEST_ID: usize = 64;
