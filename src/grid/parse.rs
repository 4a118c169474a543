//! Text to cells.
//!
//! Text is a sequence of *words* between separators and decoration. Either every word is one cell
//! (`5,3,,12`), or the words are equal groups of one-symbol cells (`53. .7. ...`).

use std::str::FromStr;

use super::{Alphabet, Grid, Grid9, Shape, cell_name};

/// Why text is not a grid.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ParseError {
    /// The text has too few or too many cells.
    #[error("{found} cell{}, expected {expected}", if *found == 1 { "" } else { "s" })]
    #[non_exhaustive]
    CellCount {
        /// The cells in the text.
        found: usize,
        /// The cells in the shape.
        expected: usize,
    },
    /// A cell holds neither a digit nor a blank.
    #[error("{text:?} at {} is neither a digit nor a blank", cell_name(*shape, *cell))]
    #[non_exhaustive]
    Symbol {
        /// What the cell holds.
        text: String,
        /// The cell's index in reading order.
        cell: usize,
        /// The shape that was expected.
        shape: Shape,
    },
    /// The cells add up, but their rows or groups differ in length.
    #[error("the groups of cells differ in length")]
    Uneven,
}

/// How many cells some text holds, under each of the two readings.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct WordCount {
    pub(crate) words: usize,
    pub(crate) symbols: usize,
    uneven: bool,
}

/// Counts the cells in `text`. See [`Notation::read_cells`] for `separator`.
pub(crate) fn count_cells(text: &[u8], separator: Option<u8>) -> WordCount {
    let mut count = WordCount::default();
    let mut group = None;
    for_each_word(text, separator, |word| {
        let symbols = word.iter().filter(|&&byte| !is_continuation(byte)).count().max(1);
        count.words += 1;
        count.symbols += symbols;
        count.uneven |= *group.get_or_insert(symbols) != symbols;
    });
    count
}

/// How the grids of a file are written: their size, and the symbols for their digits.
#[derive(Clone, Copy)]
pub(crate) struct Notation<'a> {
    pub(crate) shape: Shape,
    pub(crate) alphabet: &'a Alphabet,
}

impl Notation<'_> {
    /// Fills `cells`, which is a whole grid or one row, from `text`.
    ///
    /// An empty field between two `separator`s is a blank. With `None`, that is the first of comma,
    /// semicolon and tab to occur in a line.
    pub(crate) fn read_cells(
        self,
        text: &[u8],
        separator: Option<u8>,
        cells: &mut [u8],
    ) -> Result<(), ParseError> {
        let Self { shape, alphabet } = self;
        if alphabet.read_packed(text, cells) {
            return Ok(());
        }
        let (count, expected) = (count_cells(text, separator), cells.len());
        let one_cell_a_word = count.words == expected;
        if !one_cell_a_word {
            let by_words = alphabet.is_numbers() || count.words > expected / 2;
            if by_words || count.symbols != expected {
                let found = if by_words { count.words } else { count.symbols };
                return Err(ParseError::CellCount { found, expected });
            }
            if count.uneven {
                return Err(ParseError::Uneven);
            }
        }
        let mut result = Ok(());
        let mut cell = 0;
        let mut read = |word: &[u8]| {
            match (self.read_word(word), cells.get_mut(cell)) {
                (Some(value), Some(slot)) => *slot = value,
                _ if result.is_ok() => {
                    let text = String::from_utf8_lossy(word).chars().take(20).collect();
                    result = Err(ParseError::Symbol { text, cell, shape });
                }
                _ => {}
            }
            cell += 1;
        };
        for_each_word(text, separator, |word| {
            if one_cell_a_word || word.is_empty() {
                read(word);
            } else {
                word.chunk_by(|_, &next| is_continuation(next)).for_each(&mut read);
            }
        });
        result
    }

    /// Reads a word that is one cell, in any spelling that spreadsheets and data frames use.
    #[inline]
    pub(crate) fn read_word(self, word: &[u8]) -> Option<u8> {
        let Self { shape, alphabet } = self;
        match word {
            [] | b"-1" | b"null" | b"None" | b"nan" | b"NaN" | b"NA" => Some(0),
            [symbol] if !symbol.is_ascii_digit() || !alphabet.is_numbers() => {
                alphabet.value(*symbol)
            }
            [whole @ .., b'.', b'0'] | [whole @ .., b'.'] if whole.last()?.is_ascii_digit() => {
                self.read_word(whole).filter(|_| !whole.contains(&b'.'))
            }
            [.., b'e', b'+', b'0', b'0' | b'1'] => {
                let value: f64 = str::from_utf8(word).ok()?.parse().ok()?;
                let is_whole = value.fract() == 0.0 && (0.0..=shape.side() as f64).contains(&value);
                is_whole.then(|| self.read_word(value.to_string().as_bytes()))?
            }
            _ if alphabet.is_numbers() => {
                let value: u8 = str::from_utf8(word).ok()?.parse().ok()?;
                (usize::from(value) <= shape.side()).then_some(value)
            }
            _ => None,
        }
    }
}

/// Whether a line is drawn between rows, as `------+-------` is. A row of `-` blanks looks the
/// same, so callers ask only about lines that they could not read as cells.
pub(crate) fn is_rule(line: &[u8]) -> bool {
    let is_stroke = |byte: &u8| b"-=_*~+".contains(byte) || *byte == BOX_DRAWING;
    !line.iter().any(u8::is_ascii_alphanumeric)
        && line.windows(2).any(|pair| is_stroke(&pair[0]) && pair[0] == pair[1])
        || line.windows(3).any(|symbol| ["─", "━", "═"].map(str::as_bytes).contains(&symbol))
        || line.contains(&b'-') && line.iter().all(|byte| b"-+| ".contains(byte))
}

/// The first byte of every box-drawing character in UTF-8.
const BOX_DRAWING: u8 = 0xE2;

fn is_continuation(byte: u8) -> bool {
    byte & 0xC0 == 0x80
}

/// The length of the decoration that `text` starts with, or 0.
#[inline]
fn decoration(text: &[u8]) -> usize {
    match text {
        [b' ' | b'\t' | b'|' | b'/' | b'"' | b'\'', ..] => 1,
        [b'[' | b']' | b'(' | b')' | b'{' | b'}', ..] => 1,
        [0xC2, 0xA0, ..] => 2,
        [BOX_DRAWING, 0x94 | 0x95, _, ..] => 3,
        _ => 0,
    }
}

fn for_each_word(text: &[u8], separator: Option<u8>, mut each: impl FnMut(&[u8])) {
    // A list writes its blanks out, so an empty field there is only a trailing comma.
    let is_list = memchr::memchr3(b'[', b']', b'{', text).is_some();
    let several_lines = memchr::memchr2(b'\n', b'\r', text).is_some();
    // Among lines of `-` blanks, a line of nothing else is a row.
    let dashes_are_cells = several_lines
        && text.split(|&byte| byte == b'\n').any(|line| line.contains(&b'-') && !is_rule(line));
    for line in text.split(|&byte| byte == b'\n' || byte == b'\r') {
        if several_lines && is_rule(line) && (!dashes_are_cells || line.contains(&b'+')) {
            continue;
        }
        let Some(separator) =
            separator.or_else(|| b",;\t".iter().copied().find(|s| line.contains(s)))
        else {
            split_decorated(line, &mut each);
            continue;
        };

        for field in line.split(|&byte| byte == separator) {
            let has_word = split_decorated(field, &mut each);
            if !has_word && (!is_list || field.contains(&b'"') || field.contains(&b'\'')) {
                each(&[]);
            }
        }
    }
}

/// Passes on the words between decoration, and returns whether there were any.
fn split_decorated(text: &[u8], each: &mut impl FnMut(&[u8])) -> bool {
    let (mut start, mut at, mut any) = (0, 0, false);
    while at <= text.len() {
        let gap = if at == text.len() { 1 } else { decoration(&text[at..]) };
        if gap == 0 {
            at += 1;
            continue;
        }
        if start < at {
            each(&text[start..at]);
            any = true;
        }
        at += gap;
        start = at;
    }
    any
}

impl Grid {
    /// Reads a grid of a known shape, written in `1`-`9` then letters, or in separated numbers.
    /// Blanks are `.`, `0`, `_`, `-`, `*`, `?` or `x`. Line breaks, spaces and box rules are ignored.
    pub fn parse(shape: Shape, text: &str) -> Result<Self, ParseError> {
        let mut grid = Self::empty(shape);
        let mut read = |alphabet| {
            Notation { shape, alphabet: &alphabet }.read_cells(
                text.as_bytes(),
                None,
                grid.cells_mut(),
            )
        };
        read(Alphabet::standard(shape))
            .or_else(|error| read(Alphabet::numbers()).or(Err(error)))?;
        Ok(grid)
    }
}

/// Reads a grid as [`Grid::parse`] does, taking its shape from the number of cells.
impl FromStr for Grid {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let WordCount { words, symbols, .. } = count_cells(text.as_bytes(), None);
        let by_words = Shape::with_cells(words).filter(|_| symbols <= 2 * words);
        Self::parse(by_words.or(Shape::with_cells(symbols)).unwrap_or(Shape::NINE), text)
    }
}

/// Reads a 9x9 grid as [`Grid::parse`] does.
impl FromStr for Grid9 {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let (shape, mut cells) = (Shape::NINE, [0; 81]);
        let alphabet = &Alphabet::standard(shape);
        Notation { shape, alphabet }.read_cells(text.as_bytes(), None, &mut cells)?;
        Ok(Self { shape, cells })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_spelling_gives_the_same_cells() {
        for text in [
            "1.....2..3.....4",
            "1000002003000004",
            "1_-*xX2..3.....4",
            "1,,,,,,2,,,3,,,,,,4",
            "1 0 0 0 0 0 2 0 0 3 0 0 0 0 0 4",
            "1.0,nan,0.0,-1,0,0,2.0,0,0,3,0,0,0,0,0,4",
            "[[1,0,0,0],[0,0,2,0],\n [0,3,0,0],[0,0,0,4]]",
            r#"[["1",".",""," "],[".",".","2","."],[null,"3",".","."],[".",".",".","4"]]"#,
            "1 . | . .\n. . | 2 .\n----+----\n. 3 | . .\n. . | . 4\n",
            "┌──┬──┐\n│1.│..│\n│..│2.│\n├──┼──┤\n│.3│..│\n│..│.4│\n└──┴──┘",
        ] {
            let grid: Grid = text.parse().unwrap_or_else(|error| panic!("{text}: {error}"));
            assert_eq!(grid.cells(), [1, 0, 0, 0, 0, 0, 2, 0, 0, 3, 0, 0, 0, 0, 0, 4], "{text}");
        }
    }

    #[test]
    fn a_row_of_dash_blanks_is_not_a_rule() {
        assert_eq!("1---\n----\n-3--\n---4".parse::<Grid>().unwrap().clues(), 3);
    }

    #[test]
    fn errors_name_the_count_or_the_cell() {
        let error = |text: String| text.parse::<Grid9>().unwrap_err().to_string();
        assert_eq!(error(".".repeat(80)), "80 cells, expected 81");
        assert_eq!(error("0,".repeat(81) + "0"), "82 cells, expected 81");
        assert_eq!(
            error(".".repeat(11) + "é" + &".".repeat(69)),
            "\"é\" at r2c3 is neither a digit nor a blank"
        );
        assert_eq!(error(".".repeat(80) + " 5"), "the groups of cells differ in length");
    }
}
