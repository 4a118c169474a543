//! Fields that hold more than a grid: a prompt, a model's answer, or a list of solutions.

use std::borrow::Cow;

use crate::grid::damage::rounded;
use crate::grid::{EmbeddedGrid, Grid, GridList, MIN_CELLS, count_cells};
use crate::input::records::json::members::{members, unescape};
use crate::input::records::{GridField, Layout};

/// Whether a field that is not one grid may still have some in it.
fn is_prose(text: &[u8]) -> bool {
    text.windows(2).any(|pair| pair.iter().all(u8::is_ascii_alphabetic) && pair[0] != pair[1])
        || !text.is_ascii()
}

/// Whether a field has too few cells for their number to be of interest, as a date or a remark has.
fn is_nothing_like_a_grid(text: &[u8], layout: &Layout) -> bool {
    let is_cell = |byte: &&u8| layout.alphabet.value(**byte).is_some() || byte.is_ascii_control();
    let cells = text.iter().filter(is_cell).count();
    let has_few = cells < MIN_CELLS.min(layout.shape.cells() / 2) && text.len() > 2 * cells;
    let is_short = text.len() < MIN_CELLS.min(layout.shape.cells() / 2);
    !text.is_empty() && (has_few || is_short) && rounded(text).is_none()
}

fn distinct(text: &[u8], layout: &Layout) -> Vec<EmbeddedGrid> {
    let mut found = layout.notation().find_grids(text);
    found.sort_by(|a, b| a.cells.cmp(&b.cells));
    found.dedup_by(|a, b| a.cells == b.cells);
    found
}

/// Reads the puzzle. Where the user has named its column, it may be the one grid in some prose.
#[inline]
pub(super) fn read_puzzle(
    layout: &Layout,
    field: &GridField<'_>,
    cells: &mut [u8],
) -> Result<(), String> {
    let Err(cause) = layout.read(field, cells) else { return Ok(()) };
    let mut found = match field {
        GridField::Text(text) if is_nothing_like_a_grid(text, layout) => {
            return Err(format!("not a puzzle: {}", shown(text)));
        }
        GridField::Text(text) if layout.user.names_puzzles && is_prose(text) => {
            distinct(text, layout)
        }
        _ => return Err(cause),
    };
    if found.len() > 1 && layout.user.names_solutions {
        found.retain(|grid| !grid.is_full());
    }
    match &found[..] {
        [only] => only.read(layout.shape).map(|grid| cells.copy_from_slice(grid.cells())),
        [] => Err(format!("the text holds no grid; as one, it has this fault: {cause}")),
        _ => {
            Err(format!("the text holds {} different grids, and a row has one puzzle", found.len()))
        }
    }
}

/// Adds the solution, or all those of a list or of prose. A repeat of the puzzle is none of them.
#[inline]
pub(super) fn read_solutions(
    layout: &Layout,
    (field, may_be_prose): (&GridField<'_>, bool),
    puzzle: &[u8],
    solutions: &mut GridList,
) -> Result<(), String> {
    solutions.try_push(|cells| layout.read(field, cells)).or_else(|cause| {
        let GridField::Text(text) = field else { return Err(cause) };
        if is_nothing_like_a_grid(text, layout) {
            return Err(format!("not a grid: {}", shown(text)));
        }
        // Each string of a list must hold a grid, or else it would go unchecked.
        for (number, member) in (1..).zip(listed_grids(text, layout).unwrap_or_default()) {
            let mut grid = Grid::empty(layout.shape);
            if let Err(cause) = layout.read(&GridField::Text(member.clone()), grid.cells_mut())
                && (!is_prose(&member) || distinct(&member, layout).is_empty())
            {
                return Err(format!("item {number} of the list: {cause}"));
            }
        }
        let may_hold_some = text.starts_with(b"[") || (may_be_prose && is_prose(text));
        let mut found = if may_hold_some { distinct(text, layout) } else { Vec::new() };
        found.retain(|grid| grid.cells != puzzle);
        if found.is_empty() || !(is_prose(text) || is_whole_grids(text, layout)) {
            return Err(cause);
        }
        found.iter().try_for_each(|grid| grid.read(layout.shape).map(|grid| solutions.push(grid)))
    })
}

/// The strings of a JSON list, if some are long enough to be whole grids and so are no rows of one.
pub(super) fn listed_grids<'a>(text: &'a [u8], layout: &Layout) -> Option<Vec<Cow<'a, [u8]>>> {
    let mut strings = Vec::new();
    let add = |_: &str, member: &'a [u8]| {
        strings.extend(member.starts_with(b"\"").then(|| unescape(member)))
    };
    text.starts_with(b"[").then(|| members(text, add))?.ok()?;
    strings.iter().any(|string| string.len() >= layout.shape.cells()).then_some(strings)
}

fn shown(text: &[u8]) -> String {
    format!("{:?}", format!("{:.40}", String::from_utf8_lossy(text)))
}

/// Whether a list holds only whole grids, with no remains of a damaged one beside them.
fn is_whole_grids(list: &[u8], layout: &Layout) -> bool {
    let count = count_cells(list, None);
    let is_whole = |cells: usize| cells.is_multiple_of(layout.shape.cells());
    is_whole(count.symbols) || is_whole(count.words)
}
