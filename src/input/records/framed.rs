//! The rows of a board that is drawn with spaces for blanks, as in `| 5   7 |       | 1   9 |`. Only
//! a digit's position between the bars says which cell it is in.

use crate::grid::Notation;

const BARS: [char; 4] = ['|', '│', '┃', '║'];

/// Fills in one row of cells, and returns whether the line is such a row.
pub(super) fn read_framed(notation: Notation<'_>, line: &[u8], cells: &mut [u8]) -> bool {
    let inside = || str::from_utf8(line).ok()?.trim().strip_prefix(BARS)?.strip_suffix(BARS);
    let Some(inside) = inside() else { return false };
    let parts: Vec<&[u8]> = inside.split(BARS).map(str::as_bytes).collect();
    // The bars part either the boxes or the cells. Each cell has a space before it, and one more
    // space comes before the next bar.
    let (count, length) = (cells.len() / parts.len(), parts[0].len());
    let has_bars =
        count * parts.len() == cells.len() && [1, notation.shape.box_columns()].contains(&count);
    if !has_bars || length <= 2 * count || !(length - 1).is_multiple_of(count) {
        return false;
    }
    let read = |(text, cell): (&[u8], &mut u8)| {
        let value = notation.read_word(text.trim_ascii());
        *cell = value.unwrap_or(0);
        // Where a blank is written out, a space is a cell that has been lost.
        text[0] == b' ' && (*cell > 0 || text.trim_ascii().is_empty())
    };
    parts.iter().all(|part| part.len() == length && part.ends_with(b" "))
        && parts
            .iter()
            .flat_map(|part| part[..length - 1].chunks((length - 1) / count))
            .zip(cells)
            .all(read)
}
