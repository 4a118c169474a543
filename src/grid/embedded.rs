//! Finding grids in text that has no known layout: prose, comments and unread columns.
//!
//! A *run* is some words of cells that follow each other and are equally long. A run of a grid's
//! length is a grid. So are as many runs of a row's length as a grid has rows.

use std::mem::take;

use super::{Grid, GridRef, Notation, Shape, is_rule};

/// A grid, perhaps a damaged one, that stands inside other text.
pub(crate) struct EmbeddedGrid {
    /// Where in the text it starts.
    pub(crate) at: usize,
    /// As many as a grid has, unless it is damaged.
    pub(crate) cells: Vec<u8>,
}

impl EmbeddedGrid {
    /// The grid, or how it is damaged.
    pub(crate) fn read(&self, shape: Shape) -> Result<GridRef<'_>, String> {
        Grid::from_cells(shape, &self.cells[..]).ok_or_else(|| {
            match (self.cells.len(), shape.cells()) {
                (found, expected) if found == expected => {
                    "the grid in the text has a strange symbol".into()
                }
                (found, expected) => {
                    format!("the grid in the text has {found} cells, expected {expected}")
                }
            }
        })
    }

    pub(crate) fn is_full(&self) -> bool {
        !self.cells.contains(&0)
    }

    /// Masks, flags and rules are as long as grids, but have fewer kinds of digit.
    pub(crate) fn is_varied(&self) -> bool {
        let digits = self.cells.iter().fold(0_u32, |digits, &value| digits | 1 << (value & 31));
        (digits & !1).count_ones() >= 3
    }

    /// Counts and tokens have some digit far too often, and a padded number starts with zeros.
    pub(crate) fn is_balanced(&self) -> bool {
        let side = self.cells.len().isqrt();
        let count = |digit: u8| self.cells.iter().filter(|&&value| value == digit).count();
        (1..=side as u8).all(|digit| count(digit) <= side + side / 2)
            && self.cells[..self.cells.len() / 2].iter().any(|&value| value != 0)
    }
}

/// A symbol that is no cell, in a word that otherwise is a grid.
const STRANGE: u8 = 32;

impl Notation<'_> {
    /// Everything in `text` that looks like a grid, damaged or not.
    pub(crate) fn find_grids(self, text: &[u8]) -> Vec<EmbeddedGrid> {
        let (found, run, rows) = Default::default();
        let mut search = Finder { notation: self, found, run, rows, is_boxed: false };
        let mut start = 0;
        while start < text.len() {
            let (length, ending) = line_at(&text[start..]);
            search.line(&text[start..start + length], start);
            start += length + ending;
        }
        search.end_rows();
        search.found
    }
}

/// The length of a line and of its end, which may be written `\n` as in JSON.
fn line_at(text: &[u8]) -> (usize, usize) {
    let ending = |at: usize| match text[at..] {
        [b'\\', b'n' | b'r', ..] => Some((at, 2)),
        [b'\\', ..] => None,
        _ => Some((at, 1)),
    };
    memchr::memchr3_iter(b'\n', b'\r', b'\\', text).find_map(ending).unwrap_or((text.len(), 0))
}

#[derive(Default)]
struct WordRun {
    at: usize,
    cells: Vec<u8>,
    /// The cells in each of its words.
    group: usize,
    /// Whether it lies on a line that could be a rule as well as a row of blanks.
    is_doubtful: bool,
}

struct Finder<'a> {
    notation: Notation<'a>,
    found: Vec<EmbeddedGrid>,
    run: WordRun,
    rows: Vec<WordRun>,
    /// Whether the line has bars in it.
    is_boxed: bool,
}

impl Finder<'_> {
    fn line(&mut self, line: &[u8], start: usize) {
        let is_in_word = |byte: &u8| byte.is_ascii_alphanumeric() || b"._-*?".contains(byte);
        let (rows_before, is_drawn, mut at) = (self.rows.len(), is_rule(line), start);
        if let Some(cells) = self.delimited_row(line) {
            return self.rows.push(WordRun { at, cells, group: 1, is_doubtful: is_drawn });
        }
        self.is_boxed = line.contains(&b'|');
        for piece in line.chunk_by(|a, b| is_in_word(a) && is_in_word(b)) {
            match piece[0] {
                byte if is_in_word(&byte) => self.word(piece, at, is_drawn),
                // Lists of triples or of pairs are no rows.
                b'[' | b']' | b'(' | b')' if self.run.cells.len().is_multiple_of(self.side()) => {}
                b' ' | b'\t' | b',' | b';' | b'|' | b'/' | b'"' | b'\'' | b'\\' | b'+' | 0x80.. => {
                }
                _ => self.end_run(),
            }
            at += piece.len();
        }
        self.end_run();
        if self.rows.len() == rows_before && line.iter().any(u8::is_ascii_alphanumeric) {
            self.end_rows();
        }
    }

    /// A row as a spreadsheet writes it, in which a blank is no word at all.
    fn delimited_row(&self, line: &[u8]) -> Option<Vec<u8>> {
        let shape = self.notation.shape;
        if line.len() > 3 * shape.side() {
            return None;
        }
        let fields = line.split(|byte| b",;\t".contains(byte));
        let cells: Option<Vec<u8>> = fields.map(|field| self.notation.read_word(field)).collect();
        cells.filter(|cells| cells.len() == shape.side())
    }

    fn side(&self) -> usize {
        self.notation.shape.side()
    }

    fn word(&mut self, word: &[u8], at: usize, is_doubtful: bool) {
        let Some(cells) = self.cells_of(word) else { return self.end_run() };
        if cells.len() != self.run.group {
            self.end_run();
            self.run = WordRun { at, cells: Vec::new(), group: cells.len(), is_doubtful };
        }
        self.run.cells.extend(cells);
    }

    fn cells_of(&self, word: &[u8]) -> Option<Vec<u8>> {
        let Notation { shape, alphabet } = self.notation;
        // NumPy prints `2.` for a number. Between bars it is a digit and a blank.
        let is_two_cells = self.is_boxed && word.len() == 2 && word.ends_with(b".");
        if let Some(value) = self.notation.read_word(word).filter(|_| !is_two_cells) {
            return Some(vec![value]);
        }
        let word = match word {
            [before @ .., b'.' | b'?']
                if [self.run.group, shape.side(), shape.cells()].contains(&before.len()) =>
            {
                before
            }
            _ => word,
        };
        let values = || word.iter().map(|&symbol| alphabet.value(symbol));
        let strange = values().filter(Option::is_none).count();
        let is_cells = strange == 0 || (word.len() > 32 && strange <= word.len() / 16);
        is_cells.then(|| values().map(|value| value.unwrap_or(STRANGE)).collect())
    }

    fn end_run(&mut self) {
        let (run, cells) = (take(&mut self.run), self.notation.shape.cells());
        // One long word is telling by itself. A list of small numbers has to come closer.
        let slack = if run.group == run.cells.len() { cells / 4 } else { cells / 16 };
        match run.cells.len() {
            0 => {}
            count if count == self.side() => self.rows.push(run),
            count if count == cells || (run.group == cells) => self.add(run.at, &run.cells),
            count
                if count.is_multiple_of(cells) && run.group <= self.side() && self.side() >= 9 =>
            {
                self.add(run.at, &run.cells);
            }
            count if count > cells && count.is_multiple_of(self.side()) && run.group == 1 => {
                self.add_damaged(run.at, run.cells[self.side()..cells].into());
            }
            // Numbers of two or four figures are no groups of cells.
            count if count > run.group && !self.side().is_multiple_of(run.group) => {}
            count if count.abs_diff(cells) <= slack || count.abs_diff(cells) == self.side() => {
                self.add_damaged(run.at, run.cells)
            }
            _ => {}
        }
    }

    fn end_rows(&mut self) {
        let (mut rows, side) = (take(&mut self.rows), self.side());
        if !rows.len().is_multiple_of(side) {
            rows.retain(|row| !row.is_doubtful);
        }
        let Some(at) = rows.first().map(|row| row.at) else { return };
        let cells: Vec<u8> = rows.iter().flat_map(|row| &row.cells).copied().collect();
        if rows.len().is_multiple_of(side) {
            self.add(at, &cells);
        } else if 2 * rows.len() > side {
            self.add_damaged(at, cells);
        }
    }

    fn add(&mut self, at: usize, cells: &[u8]) {
        let grids = cells.chunks(self.notation.shape.cells());
        let has_givens = |cells: &&[u8]| cells.iter().any(|&value| value != 0);
        self.found
            .extend(grids.filter(has_givens).map(|cells| EmbeddedGrid { at, cells: cells.into() }));
    }

    /// Too many things are nearly a small grid.
    fn add_damaged(&mut self, at: usize, cells: Vec<u8>) {
        let grid = EmbeddedGrid { at, cells };
        if self.side() >= 9 && grid.is_varied() {
            self.found.push(grid);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::Alphabet;

    const NINE: &str =
        "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";

    fn seen(side: usize, text: &str) -> Vec<Option<String>> {
        let shape = Shape::with_side(side).unwrap();
        let notation = Notation { shape, alphabet: &Alphabet::standard(shape) };
        let found = notation.find_grids(text.as_bytes());
        found.iter().map(|grid| grid.read(shape).ok().map(|grid| grid.to_string())).collect()
    }

    #[test]
    fn a_grid_is_found_however_prose_spells_it() {
        for text in [
            "Complete this 4x4 grid: 1000002003000004.",
            "Is <b>1?????2??3?????4</b> hard?",
            "Grid 7:\n1 _ _ _\n_ _ 2 _\n_ 3 _ _\n_ _ _ 4.\nUse 1 to 4.",
            r"Solve\n1,?,?,?\n?,?,2,?\n?,3,?,?\n?,?,?,4",
            "board = [[1,0,0,0],[0,0,2,0],[0,3,0,0],[0,0,0,4]]",
            "Row 1: 1...\nRow 2: ..2.\nRow 3: .3..\nRow 4: ...4",
            "Go\n----\n1.|..\n..|2.\n--+--\n.3|..\n..|.4\n----",
        ] {
            assert_eq!(seen(4, text), [Some("1.....2..3.....4".into())], "{text}");
        }
    }

    #[test]
    fn a_damaged_grid_is_seen_but_not_read() {
        for damaged in [NINE[1..].into(), format!("{NINE}12"), NINE.replacen('.', "o", 1)] {
            assert_eq!(seen(9, &format!("was {damaged} once")), [None], "{damaged}");
        }
    }

    #[test]
    fn hashes_rules_masks_and_moves_are_no_grids() {
        let moves = "[1,2,3],[4,5,6],[7,8,9],".repeat(9);
        for text in ["3f9a".repeat(16), "-".repeat(81), "0110".repeat(20), moves] {
            assert_eq!(seen(9, &text), [], "{text}");
        }
    }
}
