//! The symbols that stand for digits and blanks.

use std::fmt;
use std::str::FromStr;

use super::{MAX_SIDE, Shape};

/// Each of these is a blank unless the alphabet uses it for a digit.
const BLANKS: &[u8] = b".0_-*?xX";
const FROM_ONE: &[u8; MAX_SIDE] = b"123456789ABCDEFGHIJKLMNOP";
const FROM_ZERO: &[u8; MAX_SIDE] = b"0123456789ABCDEFGHIJKLMNO";
const LETTERS: &[u8; MAX_SIDE] = b"ABCDEFGHIJKLMNOPQRSTUVWXY";
const UNKNOWN: u8 = u8::MAX;

/// How a file writes digits: one symbol each, or separated decimal numbers.
///
/// Parse one from symbols and ranges, such as `1-9A-G`, `0-9A-F` or `A-P`, or from `numbers`.
/// Letters match in either case.
#[derive(Clone, PartialEq, Eq)]
pub struct Alphabet {
    /// Empty for decimal numbers.
    symbols: Vec<u8>,
    values: [u8; 256],
    /// Whether the symbols are `1` to `9`, which has a faster reader.
    decimal_nine: bool,
}

impl Alphabet {
    fn of(symbols: &[u8]) -> Self {
        let mut values = [UNKNOWN; 256];
        for &blank in BLANKS {
            values[usize::from(blank)] = 0;
        }
        for (value, symbol) in (1..).zip(symbols) {
            values[usize::from(symbol.to_ascii_uppercase())] = value;
            values[usize::from(symbol.to_ascii_lowercase())] = value;
        }
        Self { symbols: symbols.to_vec(), values, decimal_nine: symbols == b"123456789" }
    }

    /// `1` to `9`, then letters: what ninebench writes when the input does not say otherwise.
    pub(crate) fn standard(shape: Shape) -> Self {
        Self::of(&FROM_ONE[..shape.side()])
    }

    pub(crate) fn numbers() -> Self {
        Self::of(&[])
    }

    /// The alphabets in use for a shape, the most usual first.
    pub(crate) fn usual(shape: Shape) -> Vec<Self> {
        let symbols = [FROM_ONE, FROM_ZERO, LETTERS].map(|all| Self::of(&all[..shape.side()]));
        symbols.into_iter().chain((shape.side() > 9).then(Self::numbers)).collect()
    }

    /// The alphabet of some grids that are each written as one string, with one symbol a cell.
    ///
    /// It is `1` to `9` and then letters, unless the grids are larger than 9x9 and count from `0`,
    /// as in `0-9A-F`. They do if `0` is too rare to be a blank and the last letter is never used.
    pub fn of_strings(grids: impl IntoIterator<Item = impl AsRef<str>>) -> Option<Self> {
        let mut grids = grids.into_iter().peekable();
        let shape = Shape::with_cells(grids.peek()?.as_ref().len())?;
        let (side, mut has_zero) = (shape.side(), false);
        let mut may_count_from_zero = |grid: &str| {
            let zeros = grid.matches('0').count();
            has_zero |= zeros > 0;
            let has_last_letter =
                grid.bytes().any(|one| one.eq_ignore_ascii_case(&FROM_ONE[side - 1]));
            side > 9 && grid.len() == shape.cells() && zeros <= side && !has_last_letter
        };
        let is_from_zero = grids.all(|grid| may_count_from_zero(grid.as_ref())) && has_zero;
        Some(Self::of(&if is_from_zero { FROM_ZERO } else { FROM_ONE }[..side]))
    }

    pub(crate) fn is_numbers(&self) -> bool {
        self.symbols.is_empty()
    }

    pub(crate) fn is_decimal_nine(&self) -> bool {
        self.decimal_nine
    }

    pub(crate) fn fits(&self, shape: Shape) -> bool {
        self.is_numbers() || self.symbols.len() == shape.side()
    }

    /// The digit that a symbol stands for, or 0 for a blank.
    #[inline]
    pub(crate) fn value(&self, symbol: u8) -> Option<u8> {
        Some(self.values[usize::from(symbol)]).filter(|&value| value != UNKNOWN)
    }

    /// At least as many as the filled cells in `text`, found without reading it.
    #[inline]
    pub(crate) fn most_digits(&self, text: &[u8]) -> usize {
        let count_nine = |part: &[u8]| {
            usize::from(part.iter().map(|byte| u8::from(matches!(byte, b'1'..=b'9'))).sum::<u8>())
        };
        if self.decimal_nine || self.is_numbers() {
            text.chunks(240).map(count_nine).sum()
        } else {
            text.iter().filter(|&&symbol| self.value(symbol).is_some_and(|value| value > 0)).count()
        }
    }

    /// Reads text that is exactly one symbol a cell. On `false`, `cells` holds nothing useful.
    #[inline]
    pub(crate) fn read_packed(&self, text: &[u8], cells: &mut [u8]) -> bool {
        if self.decimal_nine
            && let (Ok(text), Ok(cells)) = (text.try_into(), cells.try_into())
            && read_decimal_nine(text, cells).is_some()
        {
            return true;
        }
        text.len() == cells.len()
            && !self.is_numbers()
            && text
                .iter()
                .zip(cells)
                .all(|(&symbol, cell)| self.value(symbol).map(|value| *cell = value).is_some())
    }

    /// Appends cells as one line: symbols side by side, or numbers between spaces.
    pub(crate) fn write(&self, cells: &[u8], out: &mut Vec<u8>) {
        if self.decimal_nine {
            out.extend(cells.iter().map(|&value| if value == 0 { b'.' } else { b'0' + value }));
        } else if self.is_numbers() {
            let words: Vec<String> = cells.iter().map(|&value| self.word(value)).collect();
            out.extend_from_slice(words.join(" ").as_bytes());
        } else {
            out.extend(cells.iter().map(|&value| self.symbol(value)));
        }
    }

    /// One cell as text.
    pub(crate) fn word(&self, value: u8) -> String {
        if self.is_numbers() && value != 0 {
            value.to_string()
        } else {
            char::from(self.symbol(value)).into()
        }
    }

    fn symbol(&self, value: u8) -> u8 {
        value.checked_sub(1).map_or(b'.', |index| self.symbols[usize::from(index)])
    }
}

/// Reads 81 bytes of `0`-`9` and `.` sixteen at a time. Returns whether the grid has a blank.
#[inline]
pub(crate) fn read_decimal_nine(text: &[u8; 81], cells: &mut [u8; 81]) -> Option<bool> {
    use wide::u8x16;
    let (mut most, mut least) = (u8x16::splat(0), u8x16::splat(9));
    // The last block overlaps the one before it.
    for start in [0, 16, 32, 48, 64, 65] {
        let symbols = bytemuck::pod_read_unaligned::<u8x16>(&text[start..start + 16]);
        let values = (symbols - u8x16::splat(b'0')) & !symbols.simd_eq(u8x16::splat(b'.'));
        (most, least) = (most.max(values), least.min(values));
        cells[start..start + 16].copy_from_slice(&values.to_array());
    }
    let are_digits = most.min(u8x16::splat(9)).simd_eq(most).all();
    are_digits.then(|| least.simd_eq(u8x16::splat(0)).any())
}

impl FromStr for Alphabet {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        if text == "numbers" {
            return Ok(Self::numbers());
        }
        let mut symbols = Vec::new();
        let mut rest = text.as_bytes();
        loop {
            rest = match rest {
                [first, b'-', last, rest @ ..] => {
                    symbols.extend(*first..=*last);
                    rest
                }
                [symbol, rest @ ..] => {
                    symbols.push(*symbol);
                    rest
                }
                [] => break,
            };
        }
        let distinct: std::collections::HashSet<u8> =
            symbols.iter().map(u8::to_ascii_uppercase).collect();
        if !symbols.iter().all(u8::is_ascii_alphanumeric) || distinct.len() != symbols.len() {
            Err("use distinct letters and digits, as in 1-9A-G, 0-9A-F or A-P, or `numbers`".into())
        } else if Shape::with_side(symbols.len()).is_none() {
            Err(format!("no grid has {} digits", symbols.len()))
        } else {
            Ok(Self::of(&symbols))
        }
    }
}

/// Writes the form that [`FromStr`] reads.
impl fmt::Display for Alphabet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_numbers() {
            return f.write_str("numbers");
        }
        self.symbols.chunk_by(|a, b| a + 1 == *b).try_for_each(|run| match run {
            [first, _, .., last] => write!(f, "{}-{}", char::from(*first), char::from(*last)),
            _ => f.write_str(&String::from_utf8_lossy(run)),
        })
    }
}

impl fmt::Debug for Alphabet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Alphabet({self})")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn zero_and_x_are_blanks_only_where_they_are_not_digits() {
        let value = |alphabet: &str, symbol| alphabet.parse::<Alphabet>().unwrap().value(symbol);
        assert_eq!(value("1-9A-G", b'0'), Some(0));
        assert_eq!(value("0-9A-F", b'0'), Some(1));
        assert_eq!(value("A-P", b'x'), Some(0));
        assert_eq!(value("A-Y", b'x'), Some(24));
        assert_eq!(value("1-9", b'A'), None);
    }

    #[test]
    fn the_vector_reader_accepts_only_digits_and_dots_in_every_place() {
        for place in 0..81 {
            for symbol in 0..=u8::MAX {
                let (mut text, mut cells) = ([b'7'; 81], [0; 81]);
                text[place] = symbol;
                let expected =
                    if symbol == b'.' { Some(0) } else { char::from(symbol).to_digit(10) };
                let read = read_decimal_nine(&text, &mut cells)
                    .is_some()
                    .then_some(u32::from(cells[place]));
                assert_eq!(read, expected);
            }
        }
    }

    #[test]
    fn a_bad_alphabet_is_refused() {
        for text in ["", "1-7", "1123", "a-cA", "12.4", "9-1"] {
            assert!(text.parse::<Alphabet>().is_err(), "{text}");
        }
    }
}
