//! Detecting the grids among the columns of NumPy and Parquet.

use super::diagnose::no_grid_in;
use super::named::NamedSample;
use super::names::names_predictions;
use super::{DetectOptions, Diagnosis};
use crate::base::error::Problem;
use crate::base::options::{PREDICTION_COLUMN, SOLUTION_COLUMN};
use crate::input::FileKind;
use crate::input::records::columnar::columns::{Columns, SAMPLE_ROWS, WantedColumns};
use crate::input::records::columnar::packed::{Packed, as_text};
use crate::input::records::json::row::describe_columns;
use crate::input::records::{CHUNK_SIZE, Form, Layout, MAX_RECORD};

/// The sample takes this many rows even if they are long, as rows of prose are.
const FEWEST_ROWS: usize = 32;
const ONE_HOT: &str =
    "which looks like pencilmarks or one-hot cells; save one number a cell, as `argmax` gives";
const NO_GRIDS: &str = "and grids are numbers of shape (N, 81) or (N, 9, 9), likewise at other sizes, or strings of shape (N,)";

/// Reads a sample, after which `columns` must be started anew.
pub(crate) fn detect_columns(
    columns: &mut dyn Columns,
    copies: bool,
    options: &DetectOptions<'_>,
) -> Result<(Layout, WantedColumns), Diagnosis> {
    let (mut table, mut rows, mut bytes) = (NamedSample::default(), 0, 0);
    let enough = |rows| if rows < FEWEST_ROWS { 4 * MAX_RECORD } else { CHUNK_SIZE / 2 };
    while rows < SAMPLE_ROWS && bytes < enough(rows) && table.add_row() {
        let has_row = columns.next_row(&mut |name, value| {
            let text = as_text(value);
            bytes += text.len();
            table.set(name, text);
        });
        if !has_row.map_err(|error| Diagnosis::new(Problem::Damaged, error.to_string()))? {
            break;
        }
        rows += 1;
    }
    if columns.rows() == 0 {
        return Err(Diagnosis::no_puzzles("the file has no rows"));
    }
    let roles = table.roles(options)?.ok_or_else(|| no_grid_in(table.values()))?;
    let (puzzle, solution) = table.names_for(&roles);
    let noun = options.format.kind.noun();
    let description = match &puzzle[..] {
        [only] if only.is_empty() => columns.format().into(),
        _ => columns.format().to_owned() + &describe_columns(noun, &puzzle, &solution),
    };
    let watches_others = options.puzzle_column().is_none()
        || options.format.solution_column.is_none()
        || (copies && !columns.has_text());
    let lacks_solutions = solution.is_empty() && options.format.solution_column.is_none();
    let sought = match &puzzle[..] {
        [only]
            if options.format.kind == FileKind::Predictions
                && options.puzzle_column().is_none() =>
        {
            (!names_predictions(only)).then(|| ("predictions", PREDICTION_COLUMN.set_to(only)))
        }
        _ => lacks_solutions.then(|| ("solutions", SOLUTION_COLUMN.set_to("none"))),
    };
    let wanted = WantedColumns { puzzle, solution, watches_others, sought, copies };
    let packed = Packed { wanted: wanted.clone(), has_text: columns.has_text(), description };
    let sample_columns = columns.copied_names().unwrap_or(table.names);
    let mut layout = Layout { sample_columns, ..roles.layout(Form::Packed(packed)) };
    options.apply(&mut layout)?;
    let unread = columns.unread_names();
    if copies && !unread.is_empty() {
        let names = unread.join(", ");
        layout
            .user
            .remarks
            .push(format!("only arrays of grids are read, so these are left out: {names:.200}"));
    }
    Ok((layout, wanted))
}

/// Says why an array of that shape holds no grids.
pub(crate) fn explain_array(shape: &[u64]) -> Diagnosis {
    let cause = match shape {
        [_, 729] | [_, 81, 9 | 10] | [_, 9 | 10, 9, 9 | 10] => ONE_HOT,
        _ => NO_GRIDS,
    };
    let is_meant = shape.iter().product::<u64>().is_multiple_of(81) && shape.len() > 1;
    let shape = shape.iter().map(u64::to_string).collect::<Vec<_>>().join(", ");
    let found = Diagnosis::no_puzzles(&format!("the array has the shape ({shape}), {cause}"));
    if is_meant { Diagnosis { problem: Problem::Unsupported, ..found } } else { found }
}
