//! Finding the answer in what a model has written.

use super::markup::{without_markup, without_recitals};
use super::tags::without_tags;
use super::{lists, reasoning};
use crate::exec::Row;
use crate::grid::{Alphabet, Grid, GridRef, Notation};
use crate::input::GridField;

/// Lists of samples may lie in lists this deep, as those of evaluation harnesses do.
const MAX_NESTING: usize = 4;

/// One model's answers in one row. An answer that holds no grid is `None`.
pub(super) enum Answers {
    One(Option<Grid>),
    /// Several samples. There is at least one.
    List(Vec<Option<Grid>>),
}

impl Answers {
    /// An empty list is one missing answer, so that the puzzle still counts.
    pub(super) fn list(members: impl Iterator<Item = Self>) -> Self {
        let samples: Vec<_> = members.flat_map(Self::into_samples).collect();
        if samples.is_empty() { Self::List(vec![None]) } else { Self::List(samples) }
    }

    pub(super) fn into_samples(self) -> Vec<Option<Grid>> {
        match self {
            Self::One(answer) => vec![answer],
            Self::List(samples) => samples,
        }
    }
}

/// The answers for a row in the file that is read beside the puzzles.
pub(super) fn in_second_file(row: Row<'_, ()>, puzzle: GridRef<'_>) -> Answers {
    match row.second_field() {
        Some((layout, GridField::Text(text))) => in_column(&text, layout.notation(), puzzle),
        Some((layout, field)) => {
            let mut grid = Grid::empty(layout.shape);
            Answers::One(layout.read(&field, grid.cells_mut()).ok().map(|()| grid))
        }
        None => Answers::One(None),
    }
}

/// The answers in a column's text, which is one answer or a list of them.
pub(super) fn in_column(text: &[u8], notation: Notation<'_>, puzzle: GridRef<'_>) -> Answers {
    in_list(text.trim_ascii(), notation, puzzle, MAX_NESTING)
}

fn in_list(text: &[u8], notation: Notation<'_>, puzzle: GridRef<'_>, nesting: usize) -> Answers {
    let as_one = || in_text(text, notation, puzzle);
    let Some(members) = lists::members(text).filter(|_| nesting > 0) else {
        return Answers::One(as_one());
    };
    let of_member = |member: &&[u8]| match member {
        [b'[', ..] => in_list(member, notation, puzzle, nesting - 1),
        _ => Answers::One(in_text(&lists::unquoted(member), notation, puzzle)),
    };
    let is_message = |member: &&[u8]| {
        let has = |key: &str| memchr::memmem::find(member, key.as_bytes()).is_some();
        member.starts_with(b"{") && (has("\"role\"") || has("'role'"))
    };
    // The messages of a conversation are no samples. Its answer is in the last one.
    if let Some(last) = members.last().filter(|_| members.iter().all(is_message)) {
        return of_member(last);
    }
    // Nor are the cells or the rows of one grid, none of which is long enough to be a grid itself.
    let is_short = |member: &&[u8]| {
        let cells = member.iter().filter(|&&byte| notation.alphabet.value(byte).is_some());
        cells.count() < notation.shape.cells()
    };
    let is_word = |member: &&[u8]| member.iter().any(u8::is_ascii_lowercase);
    if members.iter().all(is_short) {
        let whole = as_one();
        if whole.is_some() || !members.iter().any(is_word) {
            return Answers::One(whole);
        }
    }
    Answers::list(members.iter().map(of_member))
}

/// The grid that a model's final answer is, finished or not, or else the last full grid in it.
pub(super) fn in_text(text: &[u8], notation: Notation<'_>, puzzle: GridRef<'_>) -> Option<Grid> {
    let (text, mut grid) = (reasoning::final_part(text)?.trim_ascii(), Grid::empty(notation.shape));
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
