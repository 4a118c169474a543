//! Detecting the titles and notes that come with each puzzle of a table.

use std::collections::BTreeMap;

use super::preamble::Preamble;
use super::split::Split;
use crate::grid::Shape;
use crate::input::records::damage::resembles_cells;
use crate::input::records::{Delimited, note_key};

/// Finds the lines of text that come with each puzzle, and starts the rows at the first of them.
pub(super) fn find_captions(
    split: &Split<'_>,
    shape: Shape,
    preamble: &mut Preamble,
    table: &mut Delimited,
) {
    let is_grid: Vec<bool> = (0..split.fields.len())
        .map(|index| resembles_cells(split.text(index), shape.cells()))
        .collect();
    let Some(first) = is_grid.iter().position(|&is_grid| is_grid) else { return };
    // A line with the fields of a row is a row that has failed.
    let is_text = |index: usize| {
        let has_columns = !split.is_words() && split.fields[first].len() > 1;
        let is_as_wide = split.fields[index].len() == split.fields[first].len();
        let is_failed_row = has_columns && is_as_wide && table.delimiter != Some(b':');
        !is_grid[index] && !is_failed_row
    };
    let every_other = |start: usize| (start..is_grid.len()).step_by(2);
    let alternating = every_other(first).filter(|&index| is_grid[index]).count();
    table.has_titles = first > 0
        && preamble.first == first
        && alternating > 1
        && 2 * alternating > every_other(first).count()
        && every_other(first - 1).all(is_text);
    if table.has_titles {
        *preamble = Preamble { header: None, first: first - 1 };
        return;
    }

    let mut keys: BTreeMap<&[u8], usize> = BTreeMap::new();
    let key_at = |index: usize| note_key(split.text(index));
    (0..is_grid.len())
        .filter(|&index| is_text(index))
        .filter_map(key_at)
        .for_each(|key| *keys.entry(key).or_default() += 1);
    // Solutions on lines of their own have no notes.
    let has_blank = |index: &usize| {
        split.text(*index).iter().filter(|byte| b".0_-*?x".contains(byte)).count() > shape.side()
    };
    let puzzles =
        (0..is_grid.len()).filter(|&index| is_grid[index]).filter(has_blank).count().max(1);
    let comes_with_each = |count: usize| {
        let but_for_one = count + usize::from(count > 1);
        4 * but_for_one >= 3 * puzzles && count <= puzzles + 1 + puzzles / 4
    };
    keys.retain(|&key, &mut count| comes_with_each(count) && key_at(first) != Some(key));
    // After a single puzzle, one such line could as well be an error message.
    if puzzles + keys.len() > 2 && keys.values().sum::<usize>() > 1 {
        let is_note = |&index: &usize| key_at(index).is_some_and(|key| keys.contains_key(key));
        if let Some(above) = (0..first).rev().take_while(is_note).last() {
            *preamble = Preamble { header: None, first: above };
        }
        table.notes = keys.into_keys().map(Vec::from).collect();
        if split.fields[first].len() == 1 {
            table.delimiter = table.delimiter.and(Some(b' '));
        }
    }
}
