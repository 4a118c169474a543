//! Detecting *captions*: lines of text that come once with each puzzle, such as `Grid 07` above it
//! or `Difficulty: Easy` below it. They are no rows, and one with no puzzle shows that a row is lost.

use std::collections::BTreeMap;

use super::preamble::Preamble;
use super::split::Split;
use crate::grid::Shape;
use crate::grid::damage::resembles_cells;
use crate::input::records::{
    Caption, Chunk, Delimited, Kind, Reason, Record, caption_of, note_key,
};

/// A lone number above the only puzzle is a count or a size, unless it has more digits than this.
const LONGEST_COUNT: usize = 6;

/// For each caption in a sample, the number of puzzles that come before each line that has it.
type Occurrences<'a> = BTreeMap<&'a [u8], Vec<usize>>;

/// Whether a caption comes once with each puzzle. A damaged sample may lack it for one puzzle and a
/// quarter of the others, and may repeat it with no puzzle between for half of them.
fn comes_with_each(places: &[usize], puzzles: usize) -> bool {
    let repeats = places.windows(2).filter(|pair| pair[0] == pair[1]).count();
    let forgiven = usize::from(places.first() != places.last());
    4 * (places.len() + forgiven) >= 3 * puzzles && 2 * repeats <= puzzles + 1
}

/// The captions among the lines that a layout skips.
pub(super) fn among_skipped(chunk: &Chunk, puzzles: usize) -> Vec<Caption> {
    let (mut seen, mut rows) = (Occurrences::new(), 0);
    for record in &chunk.records {
        rows += usize::from(record.is_row());
        if let Kind::Skipped(Reason::Title | Reason::Note) = record.kind {
            seen.entry(caption_of(chunk.text_of(record))).or_default().push(rows);
        }
    }
    // A bare number or date has an empty caption. That matches any title, so it must be the only one.
    let is_long = |record: &Record| !record.is_row() && record.span.len() > LONGEST_COUNT;
    let may_be_empty = seen.len() == 1 && (puzzles > 1 || chunk.records.iter().any(is_long));
    seen.retain(|text, places| {
        (may_be_empty || !text.is_empty()) && places.len() > 1 && comes_with_each(places, puzzles)
    });
    let caption = |(text, at): (&[u8], Vec<_>)| Caption { text: text.into(), is_above: at[0] == 0 };
    seen.into_iter().map(caption).collect()
}

/// In a table every line is a row, unless the table is told to skip it. This tells it which lines
/// are captions, and moves the start of the rows up to the first of them.
pub(super) fn skip_in_table(
    split: &Split<'_>,
    shape: Shape,
    preamble: &mut Preamble,
    table: &mut Delimited,
) {
    let lines = split.fields.len();
    let is_grid: Vec<bool> =
        (0..lines).map(|at| resembles_cells(split.text(at), shape.cells())).collect();
    let Some(first) = is_grid.iter().position(|&is_grid| is_grid) else { return };
    // A line with as many fields as a row is a damaged row, and no caption.
    let width = split.fields[first].len();
    let has_columns = !split.is_words() && width > 1 && table.delimiter != Some(b':');
    let is_text = |at: usize| !(is_grid[at] || (has_columns && split.fields[at].len() == width));

    let every_other = |start: usize| (start..lines).step_by(2);
    let grids = every_other(first).filter(|&index| is_grid[index]).count();
    let alternates = grids > 1 && 2 * grids > every_other(first).count();
    if alternates && first > 0 && preamble.first == first && every_other(first - 1).all(is_text) {
        (table.has_titles, *preamble) = (true, Preamble { header: None, first: first - 1 });
        return;
    }

    // A solution on a line of its own has no notes, so only grids with blanks are counted.
    let blanks = |at: usize| split.text(at).iter().filter(|byte| b".0_-*?x".contains(byte)).count();
    let key_at = |index: usize| note_key(split.text(index));
    let (mut seen, mut puzzles) = (Occurrences::new(), 0);
    for (index, &is_grid) in is_grid.iter().enumerate() {
        puzzles += usize::from(is_grid && blanks(index) > shape.side());
        if let Some(key) = key_at(index).filter(|&key| is_text(index) && key_at(first) != Some(key))
        {
            seen.entry(key).or_default().push(puzzles);
        }
    }
    seen.retain(|_, places| comes_with_each(places, puzzles.max(1)));
    // A single line of text after a single puzzle could as well be an error message.
    if puzzles.max(1) + seen.len() > 2 && seen.values().flatten().count() > 1 {
        let is_note = |&index: &usize| key_at(index).is_some_and(|key| seen.contains_key(key));
        if let Some(above) = (0..first).rev().take_while(is_note).last() {
            *preamble = Preamble { header: None, first: above };
        }
        table.notes = seen.into_keys().map(Vec::from).collect();
        if width == 1 {
            table.delimiter = table.delimiter.and(Some(b' '));
        }
    }
}
