//! A flag is obeyed or refused, never ignored.

use super::brief::Brief;
use crate::input::options::LayoutKind;
use crate::input::records::{Form, Layout};

/// Tells a layout what the user has said, or refuses a flag that can mean nothing to it.
pub(super) fn apply(layout: &mut Layout, brief: &Brief<'_>) -> Result<(), String> {
    let format = brief.format;
    let (has_columns, is_delimited, family) = match &layout.form {
        Form::Delimited(_) => (true, true, LayoutKind::Table),
        Form::Grids(_) => (false, true, LayoutKind::Grid),
        Form::Json(json) => (!json.puzzle.is_empty(), false, LayoutKind::Json),
        Form::Packed(_) => (true, false, LayoutKind::Json),
    };
    let misfits = [
        ("--puzzle-column", brief.puzzle_column().is_some() && !has_columns),
        ("--solution-column", brief.solution_column().is_some() && !layout.has_solution_column()),
        ("--delimiter", format.delimiter.is_some() && !is_delimited),
        ("--layout", format.layout.is_some_and(|kind| kind != family)),
    ];
    if let Some((flag, _)) = misfits.iter().find(|misfit| misfit.1) {
        return Err(format!("{flag} does not apply to this file ({layout}); leave it out"));
    }
    layout.said.puzzles = brief.puzzle_column().is_some();
    layout.said.solutions = format.solution_column.is_some();
    layout.said.no_solutions = format.ignores_solutions();
    layout.said.predictions = format.predictions.is_some();
    Ok(())
}
