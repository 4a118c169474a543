//! Finding the grid in a model's final answer.

use super::markup::{without_markup, without_recitals};
use super::tags::without_tags;
use crate::grid::{Alphabet, EmbeddedGrid, Grid, GridRef, Notation};

/// With this many givens, digits that agree with them all but one do not do so by chance.
const TELLING_GIVENS: usize = 16;

/// The grid that a text is, finished or not, or else the last full grid in it.
pub(super) fn in_text(text: &[u8], notation: Notation<'_>, puzzle: GridRef<'_>) -> Option<Grid> {
    let (text, mut grid) = (text.trim_ascii(), Grid::empty(notation.shape));
    let cells = grid.cells_mut();
    let is_grid =
        notation.alphabet.read_packed(text, cells) || notation.read(text, None, cells).is_ok();
    if is_grid { Some(grid) } else { in_prose(text, notation, puzzle) }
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
    let written = without_recitals(without_tags(text), notation);
    let plain = without_markup(&written, notation);
    let has_lists = text.contains(&b'[');
    let joined: Vec<u8> = plain
        .iter()
        .filter(|_| has_lists)
        .map(|&byte| if byte == b'\n' { b' ' } else { byte })
        .collect();

    // A model that checks its answer may list the digits in order, once for each row.
    let is_recital = |cells: &[u8]| cells.chunks(notation.shape.side()).all(|row| row.is_sorted());
    let mut found = known_by_givens(&plain, notation, puzzle);
    found.extend([written, plain, joined].iter().flat_map(|text| notation.find_grids(text)));
    found.retain(|one| one.is_full() && !is_recital(&one.cells));
    found.sort_by_key(|one| one.at);
    let grids: Vec<GridRef<'_>> =
        found.iter().filter_map(|one| one.read(notation.shape).ok()).collect();

    // It may also go over its columns or boxes. Only the givens tell which of the two lists is rows.
    let last = *grids.last()?;
    let same = grids.into_iter().filter(|&earlier| lists_units_of(last, earlier)).chain([last]);
    same.max_by_key(|&grid| grid.givens_kept(puzzle)).map(|grid| grid.to_grid())
}

/// The stretches of whole lines whose digits agree with the givens. This finds a board in markup
/// that nothing else reads, which matters because an earlier draft would be taken in its place.
fn known_by_givens(text: &[u8], notation: Notation<'_>, puzzle: GridRef<'_>) -> Vec<EmbeddedGrid> {
    if puzzle.clues() < TELLING_GIVENS {
        return Vec::new();
    }
    let cells_of = |word: &[u8]| -> Option<Vec<u8>> {
        let symbols = || word.iter().map(|&symbol| notation.alphabet.value(symbol)).collect();
        notation.read_word(word).map(|value| vec![value]).or_else(symbols)
    };
    // Each line's first digit, as a place among the digits and as a place in the text.
    let (mut digits, mut lines, mut at) = (Vec::new(), Vec::new(), 0);
    for line in text.split(|&byte| byte == b'\n') {
        let (first, words) = (digits.len(), line.split(|byte| !byte.is_ascii_alphanumeric()));
        digits.extend(words.filter(|word| !word.is_empty()).filter_map(cells_of).flatten());
        lines.extend((digits.len() > first).then_some((first, at)));
        at += line.len() + 1;
    }
    let grid_from = |&(first, at): &(usize, usize)| {
        let end = first + puzzle.cells().len();
        let cells = digits.get(first..end)?;
        let ends_line =
            end == digits.len() || lines.binary_search_by_key(&end, |line| line.0).is_ok();
        let changed =
            cells.iter().zip(puzzle.cells()).filter(|&(a, given)| *given != 0 && a != given);
        (ends_line && changed.count() <= 1).then(|| EmbeddedGrid { at, cells: cells.into() })
    };
    lines.iter().filter_map(grid_from).collect()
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
    fn the_answer_is_found_past_a_draft_however_a_model_formats_it() {
        for shape in [4, 6, 9].map(|side| Shape::with_side(side).unwrap()) {
            let (notation, side) =
                (Notation { shape, alphabet: &Alphabet::standard(shape) }, shape.side());
            let draft = Grid::shifted_rows(shape).to_string();
            let answer: String = draft.chars().rev().collect();
            // In a template, `{row}` is a row's cells, `{n}` its number and `{A}` its letter.
            let rows = |between: &str, template: &str| -> String {
                let cells: Vec<String> = answer.chars().map(String::from).collect();
                let write = |(number, row): (u8, &[String])| {
                    let labelled = template.replace("{A}", &char::from(b'@' + number).to_string());
                    labelled
                        .replace("{n}", &number.to_string())
                        .replace("{row}", &row.join(between))
                };
                (1..).zip(cells.chunks(side)).map(write).collect()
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
            let (board, in_order, above) = (rows(" ", "{row}\n"), numbers(","), numbers(" "));
            for written in [
                format!("**{answer}**"),
                format!("Answer-_{answer}_..."),
                rows(" ", "- **{row}**\r\n"),
                format!("| {} |\n|---|\n{}", numbers(" | "), rows("** | **", "| **{row}** |\n")),
                format!("  {above}\n{}", rows(" ", "{n} | {row}\n")),
                format!(r"\begin{{bmatrix}} {}\end{{bmatrix}}", rows(" & ", r"{row} \\ \hline ")),
                format!("```json\n[\n{}]\n```", rows(",\n    ", "  [\n    {row}\n  ],\n")),
                format!("{board}Check:\n{}", rows("", &format!("Row {{n}}: {in_order} ok\n"))),
                format!("{board}{}", rows("", "Column {n}: {row}\n").replace('1', "2")),
                format!("{board}Columns:\n{columns}Boxes:\n{boxes}"),
                format!("The columns are\n{columns}and so:\n{board}"),
                rows(",", &format!("Row {{n}}: {{row}} -> {in_order}\n")),
                format!("  {above}\n{}", rows(" ", "{A} | {row}\n")),
                format!("|  |{}|\n|-|\n{}", numbers("|"), rows("|", "|R{n}|{row}|\n")),
                rows(" ", "{n}. {row}\n"),
                rows(",", "{n}) {row}\n"),
                rows("", "({n}) {row}\n"),
                format!(
                    "<table border=\"1\">{}</table>",
                    rows("</td><td>", "<tr><td>{row}</td></tr>")
                ),
                rows("</TD>\n  <TD class='c1'>", "<TR>\n <TH>{n}</TH>\n <TD>{row}</TD>\n</TR>\n"),
                rows(" ", "{row}<br/>"),
                rows(r"} & \textcolor{red}{", "\\mathbf{{row}} \\\\\n"),
            ] {
                let text = format!("Perhaps {draft}? No, it is\n{written}");
                let found = last_full_grid(text.as_bytes(), notation, puzzle.view());
                assert_eq!(found.map(|grid| grid.to_string()).as_ref(), Some(&answer), "{written}");
            }
        }
    }
}
