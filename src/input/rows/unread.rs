//! Looking for grids in all the text that is not read as one: skipped lines, other columns and
//! other keys. A file with such an *unread* grid must not be reported as all good.

use std::borrow::Cow;

use crate::base::options::{PUZZLE_COLUMN, SOLUTION_COLUMN};
use crate::grid::{Alphabet, EmbeddedGrid, Notation, Shape};
use crate::input::FileKind;
use crate::input::records::json::members::is_container;
use crate::input::records::{Layout, line_ends};

/// Something like a grid, in a place that the layout does not explain.
pub(crate) struct UnreadGrid {
    pub(crate) line: u64,
    pub(crate) cause: String,
}

/// Looks for grids of the layout's size, and then for those of some other `sides`.
fn grids_in(text: &[u8], layout: &Layout, sides: &[usize]) -> Vec<EmbeddedGrid> {
    let text = &*without_settings(text);
    // JSON may give each cell a line of its own.
    let unwrap = |&byte: &u8| if b"\r\n".contains(&byte) { b' ' } else { byte };
    let is_wrapped = is_container(text) && text.contains(&b'\n');
    let unwrapped: Vec<u8> =
        if is_wrapped { text.iter().map(unwrap).collect() } else { Vec::new() };
    let varied = |notation: Notation<'_>| {
        let mut texts =
            [&unwrapped, text].into_iter().filter(|text| text.len() >= notation.least_text());
        texts.find_map(|text| {
            let mut found = notation.find_grids(text);
            found.retain(EmbeddedGrid::is_varied);
            Some(found).filter(|found| !found.is_empty())
        })
    };
    let of_other_size = || {
        let figures = text.iter().filter(|byte| byte.is_ascii_digit()).count();
        let shapes = sides.iter().filter_map(|&side| Shape::with_side(side));
        let mut likely =
            shapes.filter(|&shape| shape != layout.shape && figures > shape.cells() / 8);
        likely.find_map(|shape| {
            Alphabet::usual(shape).iter().find_map(|alphabet| varied(Notation { shape, alphabet }))
        })
    };
    varied(layout.notation()).or_else(of_other_size).unwrap_or_default()
}

/// Blanks out a JSON object's numbers of a few figures. A count or a seed is no row of a small grid.
fn without_settings(text: &[u8]) -> Cow<'_, [u8]> {
    let mut plain = Cow::Borrowed(text);
    for key_end in memchr::memmem::find_iter(text, b"\":").filter(|_| text.starts_with(b"{")) {
        let value = text[key_end + 2..].trim_ascii_start();
        let length = value.iter().take_while(|byte| byte.is_ascii_digit() || b".-".contains(byte));
        if let length @ 4..9 = length.count() {
            plain.to_mut()[text.len() - value.len()..][..length].fill(b'z');
        }
    }
    plain
}

/// Whether the user has named the column for that kind of grid, so that others do not matter.
fn is_ignored(grid: &EmbeddedGrid, layout: &Layout) -> bool {
    if grid.is_full() { layout.user.names_solutions } else { layout.user.names_puzzles }
}

/// Finds the grids in some lines that were skipped one after another, starting at `line`.
pub(super) fn in_skipped(
    text: &[u8],
    line: u64,
    layout: &Layout,
) -> impl Iterator<Item = UnreadGrid> {
    let mut passed = (0, line);
    grids_in(text, layout, &[9, 12, 16, 25]).into_iter().map(move |grid| {
        passed = match text.get(passed.0..grid.at) {
            Some(between) => (grid.at, passed.1 + line_ends(between)),
            None => (grid.at, line + line_ends(&text[..grid.at])),
        };
        let cause = "unread grid: this line is skipped as a comment or a title, but holds a grid";
        UnreadGrid { line: passed.1, cause: cause.into() }
    })
}

/// Finds a grid in a part of a JSON or XML document that lies outside its records.
pub(super) fn outside(text: &[u8], line: u64, layout: &Layout) -> Option<UnreadGrid> {
    if is_numbering(text) {
        return None;
    }
    let found = grids_in(text, layout, &Shape::USUAL_SIDES);
    let found = found.iter().find(|grid| !is_ignored(grid, layout))?;
    let none = SOLUTION_COLUMN.set_to("none");
    let cause = match found.is_full() {
        true => {
            format!("holds a full grid that no record pairs with a puzzle; {none} passes over it")
        }
        false => "is no record like the others, but holds a grid".into(),
    };
    let cause = format!("unread grid: this part of the document {cause}");
    Some(UnreadGrid { line: line + line_ends(&text[..found.at]), cause })
}

/// Whether a list numbers some rows or columns, as pandas' `index` does: whole numbers that all differ.
fn is_numbering(text: &[u8]) -> bool {
    let Ok(mut numbers) = serde_json::from_slice::<Vec<u32>>(text) else { return false };
    numbers.sort_unstable();
    // Fewer could be the rows of a grid.
    numbers.len() > 9 && numbers.windows(2).all(|pair| pair[0] < pair[1])
}

/// Finds a grid in another column of a row. A copy of the row's own grids `is_known`, and is
/// allowed.
pub(super) fn in_column(
    (name, text): (&str, &[u8]),
    line: u64,
    layout: &Layout,
    is_known: impl Fn(&[u8]) -> bool,
) -> Option<UnreadGrid> {
    let names_both = layout.user.names_puzzles && layout.user.names_solutions;
    if names_both || matches!(layout.kind, FileKind::ToScore(_)) {
        return None;
    }
    let is_new = |grid: &EmbeddedGrid| {
        grid.is_balanced() && !is_ignored(grid, layout) && !is_known(&grid.cells)
    };
    let advice = match grids_in(text, layout, &[9]).into_iter().find(is_new)?.is_full() {
        true => format!("a full grid; name the column of the solutions with {SOLUTION_COLUMN}"),
        false => format!("a puzzle; name the column of the puzzles with {PUZZLE_COLUMN}"),
    };
    Some(UnreadGrid { line, cause: format!("unread grid: column {name:.60} holds {advice}") })
}
