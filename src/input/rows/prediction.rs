//! Reading what a model has answered.

use std::borrow::Cow;

use super::parsed::ParsedRow;
use crate::grid::Grid;
use crate::input::records::{Field, Layout, Notation, sightings};

/// The grid that a text is, finished or not, or else the last full grid in it.
pub(crate) fn read_prediction(layout: &Layout, text: &[u8]) -> Option<Grid> {
    read(layout, &Field::Text(Cow::Borrowed(text.trim_ascii())))
}

fn read(layout: &Layout, field: &Field<'_>) -> Option<Grid> {
    let mut grid = Grid::empty(layout.shape);
    match (layout.read(field, grid.cells_mut()), field) {
        (Ok(()), _) => Some(grid),
        (Err(_), Field::Text(text)) => last_full_grid(text, layout.notation()),
        (Err(_), _) => None,
    }
}

impl ParsedRow<'_> {
    /// The prediction in the file that is read beside the puzzles.
    pub(crate) fn prediction_beside(self, layout: &Layout) -> Option<Grid> {
        let theirs = layout.beside.as_deref()?;
        read(theirs, &theirs.cut(self.records().nth(1)?).ok()?.puzzle)
    }
}

/// The text is searched as it is, without its markup, and as one line. Each of those is as long as
/// the others, so that places in them compare.
fn last_full_grid(text: &[u8], notation: Notation<'_>) -> Option<Grid> {
    let mut written = text.to_vec();
    written
        .split_mut(|&byte| byte == b'\n')
        .filter(|line| recites_a_unit(line))
        .for_each(|line| line.fill(b'z'));
    let plain = without_markup(&written, notation);
    let has_lists = text.contains(&b'[');
    let joined: Vec<u8> = plain
        .iter()
        .filter(|_| has_lists)
        .map(|&byte| if byte == b'\n' { b' ' } else { byte })
        .collect();

    let side = notation.shape.side();
    // A model that checks its answer may list the digits in order, once for each row.
    let is_recital = |cells: &[u8]| cells.chunks(side).all(|row| row.is_sorted());
    let found = [written, plain, joined].into_iter().flat_map(|text| sightings(&text, notation));
    let full = found
        .filter(|one| one.is_full() && one.grid(notation).is_some() && !is_recital(&one.cells));
    Some(full.max_by_key(|one| one.at)?.grid(notation)?.to_grid())
}

/// Whether a line such as `Column 3: 4 2 8` goes over a part of an answer that is no row.
fn recites_a_unit(line: &[u8]) -> bool {
    let mut words =
        line.split(|byte| !byte.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    let is_unit = |word: &[u8]| {
        ["col", "column", "box", "block"]
            .iter()
            .any(|unit| word.eq_ignore_ascii_case(unit.as_bytes()))
    };
    words.next().is_some_and(is_unit) && words.next().is_some_and(|word| word.len() <= 2)
}

/// A full grid has no blanks, so their symbols can only be emphasis, bullets or punctuation.
fn without_markup(text: &[u8], notation: Notation<'_>) -> Vec<u8> {
    let mut plain = text.to_vec();
    for (token, instead) in [(&br"\\"[..], b'\n'), (br"\hline", b' ')] {
        memchr::memmem::find_iter(text, token)
            .for_each(|at| plain[at..][..token.len()].fill(instead));
    }
    plain.iter_mut().filter(|byte| b"*_-.?&`\r".contains(byte)).for_each(|byte| *byte = b' ');
    remove_coordinates(&mut plain, notation);
    plain
}

/// Takes away the numbers that a board may have beside its rows and over its columns.
fn remove_coordinates(text: &mut [u8], Notation { shape, alphabet }: Notation<'_>) {
    let digits = |line: &[u8]| -> Option<Vec<u8>> {
        line.iter()
            .filter(|byte| byte.is_ascii_alphanumeric())
            .map(|&symbol| alphabet.value(symbol))
            .collect()
    };
    // Counted from the end of the text, and ended by any line that is neither a row nor a rule.
    let mut rows_below = 0;
    for line in text.rsplit_mut(|&byte| byte == b'\n') {
        match digits(line) {
            Some(row) if row.is_empty() => {}
            Some(row)
                if rows_below == shape.side() && row.iter().copied().eq(1..=shape.side() as u8) =>
            {
                line.fill(b' ');
                rows_below = 0;
            }
            Some(row) if row.len() == shape.side() => rows_below += 1,
            Some(row)
                if row.len() == shape.side() + 1
                    && usize::from(row[0]) + rows_below == shape.side() =>
            {
                line.iter_mut()
                    .filter(|byte| byte.is_ascii_alphanumeric())
                    .take(1)
                    .for_each(|label| *label = b' ');
                rows_below += 1;
            }
            _ => rows_below = 0,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::{Alphabet, Shape};

    #[test]
    fn the_answer_is_found_past_a_draft_however_a_model_dresses_it() {
        for shape in [4, 6, 9].map(|side| Shape::with_side(side).unwrap()) {
            let (notation, side) =
                (Notation { shape, alphabet: &Alphabet::standard(shape) }, shape.side());
            let draft = Grid::shifted_rows(shape).to_string();
            let answer: String = draft.chars().rev().collect();
            let rows = |between: &str, dress: &dyn Fn(usize, String) -> String| -> String {
                let cells: Vec<String> = answer.chars().map(String::from).collect();
                (1..)
                    .zip(cells.chunks(side))
                    .map(|(number, row)| dress(number, row.join(between)))
                    .collect()
            };
            let numbers =
                |between: &str| Vec::from_iter((1..=side).map(|n| n.to_string())).join(between);
            let board = rows(" ", &|_, row| row + "\n");
            for dressed in [
                format!("**{answer}**"),
                format!("Answer-_{answer}_..."),
                rows(" ", &|_, row| format!("- **{row}**\r\n")),
                format!(
                    "| {} |\n|---|\n{}",
                    numbers(" | "),
                    rows("** | **", &|_, row| format!("| **{row}** |\n"))
                ),
                format!(
                    "  {}\n{}",
                    numbers(" "),
                    rows(" ", &|number, row| format!("{number} | {row}\n"))
                ),
                format!(
                    r"\begin{{bmatrix}} {}\end{{bmatrix}}",
                    rows(" & ", &|_, row| row + r" \\ \hline ")
                ),
                format!(
                    "```json\n[\n{}]\n```",
                    rows(",\n    ", &|_, row| format!("  [\n    {row}\n  ],\n"))
                ),
                format!(
                    "{board}Check:\n{}",
                    rows("", &|number, _| format!("Row {number}: {} ok\n", numbers(",")))
                ),
                format!(
                    "{board}{}",
                    rows("", &|number, row| format!(
                        "Column {number}: {}\n",
                        row.replace('1', "2")
                    ))
                ),
            ] {
                let found = last_full_grid(
                    format!("Perhaps {draft}? No, it is\n{dressed}").as_bytes(),
                    notation,
                );
                assert_eq!(found.map(|grid| grid.to_string()).as_ref(), Some(&answer), "{dressed}");
            }
        }
    }
}
