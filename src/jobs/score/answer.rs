//! Finding the answer in what a model has written.

use super::markup::{without_markup, without_recitals};
use crate::exec::Row;
use crate::grid::{Alphabet, Grid, GridRef, Notation};
use crate::input::GridField;

/// The prediction for a row in the file that is read beside the puzzles.
pub(super) fn in_second_file(row: Row<'_, ()>, puzzle: GridRef<'_>) -> Option<Grid> {
    let (layout, field) = row.second_field()?;
    let mut grid = Grid::empty(layout.shape);
    match (layout.read(&field, grid.cells_mut()), field) {
        (Ok(()), _) => Some(grid),
        (Err(_), GridField::Text(text)) => in_prose(&text, layout.notation(), puzzle),
        (Err(_), _) => None,
    }
}

/// The grid that a text is, finished or not, or else the last full grid in it.
pub(super) fn in_text(text: &[u8], notation: Notation<'_>, puzzle: GridRef<'_>) -> Option<Grid> {
    let (text, mut grid) = (text.trim_ascii(), Grid::empty(notation.shape));
    notation
        .read(text, None, grid.cells_mut())
        .map_or_else(|_| in_prose(text, notation, puzzle), |()| Some(grid))
}

fn in_prose(text: &[u8], notation: Notation<'_>, puzzle: GridRef<'_>) -> Option<Grid> {
    let shape = notation.shape;
    // Above nine, a model may write numbers where the puzzles have letters, or the other way round.
    let in_other_digits = || {
        let is_numbers = notation.alphabet.is_numbers();
        let alphabet = &if is_numbers { Alphabet::standard(shape) } else { Alphabet::numbers() };
        last_full_grid(text, Notation { shape, alphabet }, puzzle)
    };
    last_full_grid(text, notation, puzzle).or_else(|| (shape.side() > 9).then(in_other_digits)?)
}

/// The text is searched as it is, without its markup, and as one line. Each of those is as long as
/// the others, so that places in them compare.
fn last_full_grid(text: &[u8], notation: Notation<'_>, puzzle: GridRef<'_>) -> Option<Grid> {
    let written = without_recitals(text, notation);
    let plain = without_markup(&written, notation);
    let has_lists = text.contains(&b'[');
    let joined: Vec<u8> = plain
        .iter()
        .filter(|_| has_lists)
        .map(|&byte| if byte == b'\n' { b' ' } else { byte })
        .collect();

    // A model that checks its answer may list the digits in order, once for each row.
    let is_recital = |cells: &[u8]| cells.chunks(notation.shape.side()).all(|row| row.is_sorted());
    let mut found: Vec<_> =
        [written, plain, joined].iter().flat_map(|text| notation.find_grids(text)).collect();
    found.retain(|one| one.is_full() && !is_recital(&one.cells));
    found.sort_by_key(|one| one.at);
    let grids: Vec<GridRef<'_>> =
        found.iter().filter_map(|one| one.read(notation.shape).ok()).collect();

    // It may also go over its columns or boxes. Only the givens tell which of the two lists is rows.
    let last = *grids.last()?;
    let same = grids.into_iter().filter(|&earlier| lists_units_of(last, earlier)).chain([last]);
    same.max_by_key(|&grid| grid.givens_kept(puzzle)).map(|grid| grid.to_grid())
}

/// Whether the rows of `list` are the columns of `grid`, or its boxes.
fn lists_units_of(list: GridRef<'_>, grid: GridRef<'_>) -> bool {
    let (shape, side) = (grid.shape(), grid.shape().side());
    let lists = |cell_of: &dyn Fn(usize, usize) -> usize| {
        let is_listed = |at: usize| list.cells()[at] == grid.cells()[cell_of(at / side, at % side)];
        (0..shape.cells()).all(is_listed)
    };
    lists(&|column, row| row * side + column) || lists(&|index, place| shape.box_cell(index, place))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::Shape;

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
            let puzzle = Grid::parse(shape, &format!("{:.<1$}", &answer[..side], shape.cells()));
            let puzzle = puzzle.unwrap();
            let units = |cell_of: &dyn Fn(usize, usize) -> usize| -> String {
                let cell = |unit, place| &answer[cell_of(unit, place)..][..1];
                let line =
                    |unit| Vec::from_iter((0..side).map(|place| cell(unit, place))).join(" ");
                (0..side).map(|unit| format!("- {}\n", line(unit))).collect()
            };
            let columns = units(&|column, row| row * side + column);
            let boxes = units(&|index, place| shape.box_cell(index, place));
            let letter = |number: usize| char::from(b'@' + number as u8);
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
                format!("{board}Columns:\n{columns}Boxes:\n{boxes}"),
                format!("The columns are\n{columns}and so:\n{board}"),
                rows(",", &|number, row| format!("Row {number}: {row} -> {}\n", numbers(","))),
                format!(
                    "  {}\n{}",
                    numbers(" "),
                    rows(" ", &|number, row| format!("{} | {row}\n", letter(number)))
                ),
                format!(
                    "|  |{}|\n|-|\n{}",
                    numbers("|"),
                    rows("|", &|number, row| format!("|R{number}|{row}|\n"))
                ),
                rows(r"} & \textcolor{red}{", &|_, row| format!("\\mathbf{{{row}}} \\\\\n")),
            ] {
                let found = last_full_grid(
                    format!("Perhaps {draft}? No, it is\n{dressed}").as_bytes(),
                    notation,
                    puzzle.view(),
                );
                assert_eq!(found.map(|grid| grid.to_string()).as_ref(), Some(&answer), "{dressed}");
            }
        }
    }
}
