//! Detecting the grids among the columns of NumPy and Parquet.

use super::brief::Brief;
use super::diagnose::{Diagnosis, no_grid_in};
use super::flags;
use super::sheet::Sheet;
use crate::input::records::columnar::columns::{Columns, SAMPLE_ROWS, Wanted};
use crate::input::records::columnar::packed::{Packed, as_text};
use crate::input::records::json::row::describe_columns;
use crate::input::records::{Form, Layout, MAX_RECORD};

/// Reads a sample, after which `columns` must be started anew. `kind` names the format.
pub(crate) fn detect_columns(
    columns: &mut dyn Columns,
    (kind, copies): (&str, bool),
    brief: &Brief<'_>,
) -> Result<(Layout, Wanted), Diagnosis> {
    let (mut sheet, mut rows, mut bytes) = (Sheet::default(), 0, 0);
    let enough = |rows| if rows < 32 { 4 * MAX_RECORD } else { 1 << 15 };
    while rows < SAMPLE_ROWS && bytes < enough(rows) && sheet.add_row() {
        let has_row = columns.next_row(&mut |name, value| {
            let text = as_text(value);
            bytes += text.len();
            sheet.set(name, text);
        });
        if !has_row.map_err(|error| error.to_string())? {
            break;
        }
        rows += 1;
    }
    let roles = sheet.roles(brief)?.ok_or_else(|| no_grid_in(sheet.values()))?;
    let (puzzle, solution) = sheet.names_for(&roles);
    let description = match &puzzle[..] {
        [only] if only.is_empty() => kind.into(),
        _ => format!("{kind}{}", describe_columns(&puzzle, &solution)),
    };
    let watches_others = brief.puzzle_column().is_none()
        || brief.format.solution_column.is_none()
        || (copies && !columns.has_text());
    let lacks_solutions = solution.is_empty() && brief.format.solution_column.is_none();
    let wanted = Wanted { puzzle, solution, watches_others, lacks_solutions, copies };
    let packed = Packed { wanted: wanted.clone(), has_text: columns.has_text(), description };
    let mut layout = roles.layout(Form::Packed(packed));
    flags::apply(&mut layout, brief)?;
    Ok((layout, wanted))
}

/// Says why an array of that shape holds no grids.
pub(crate) fn explain_array(shape: &[u64]) -> Diagnosis {
    let cause = match shape {
        [_, 729] | [_, 81, 9 | 10] | [_, 9 | 10, 9, 9 | 10] => {
            "which looks like pencilmarks or one-hot cells; save one number a cell, as `argmax` gives"
        }
        _ => {
            "and grids are numbers of shape (N, 81) or (N, 9, 9), likewise at other sizes, or strings of shape (N,)"
        }
    };
    let is_damage = shape.iter().product::<u64>().is_multiple_of(81) && shape.len() > 1;
    let shape = shape.iter().map(u64::to_string).collect::<Vec<_>>().join(", ");
    Diagnosis {
        is_damage,
        ..Diagnosis::other(&format!("the array has the shape ({shape}), {cause}"))
    }
}
