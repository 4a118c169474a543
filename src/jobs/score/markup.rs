//! Blanking out what a model writes around the cells of its answer. Nothing moves.

use crate::grid::Notation;

/// The most symbols in the label of a row, as in `Row 9`.
const LONGEST_LABEL: usize = 5;

/// Takes away the checks that could pass for rows.
pub(super) fn without_recitals(mut text: Vec<u8>, notation: Notation<'_>) -> Vec<u8> {
    let side = notation.shape.side();
    for line in text.split_mut(|&byte| byte == b'\n') {
        if recites_a_unit(line) {
            line.fill(b'z');
        }
        // A row, and then its digits in order.
        let is_digit = |symbol: &&mut u8| notation.alphabet.value(**symbol).is_some_and(|d| d > 0);
        let mut digits: Vec<&mut u8> = line.iter_mut().filter(is_digit).collect();
        if (2 * side..3 * side).contains(&digits.len()) {
            let last = digits.split_off(digits.len() - side);
            if counts_up(last.iter().map(|symbol| **symbol), 1, notation) {
                last.into_iter().for_each(|symbol| *symbol = b'z');
            }
        }
    }
    text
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

/// Whether some symbols are as many as a row has, and count up from `first`.
fn counts_up(
    symbols: impl Iterator<Item = u8>,
    first: u8,
    Notation { shape, alphabet }: Notation<'_>,
) -> bool {
    symbols.map(|symbol| alphabet.value(symbol)).eq((first..).take(shape.side()).map(Some))
}

/// A full grid has no blanks, so their symbols can only be emphasis, bullets or punctuation.
pub(super) fn without_markup(text: &[u8], notation: Notation<'_>) -> Vec<u8> {
    let mut plain = text.to_vec();
    memchr::memmem::find_iter(text, br"\\").for_each(|at| plain[at..at + 2].fill(b'\n'));
    // LaTeX's commands, and their arguments such as `{red}`.
    for at in memchr::memchr2_iter(b'\\', b'{', text) {
        let word = text[at + 1..].iter().take_while(|byte| byte.is_ascii_lowercase()).count();
        if word > 1 && plain[at] != b'\n' {
            plain[at..=at + word].fill(b' ');
        }
    }
    for at in memchr::memchr_iter(b'-', text).filter(|&at| at >= 2) {
        match text[at - 2..] {
            // A range of columns, as in `\cline{1-9}`.
            [b'{', _, b'-', _, b'}', ..] => plain[at - 1..=at + 1].fill(b' '),
            // A negative number is no digit.
            [b',' | b'0'..=b'9', b' ', b'-', b'1'..=b'9', ..]
            | [_, b',' | b'[', b'-', b'1'..=b'9', ..] => plain[at] = b'z',
            _ => {}
        }
    }
    plain.iter_mut().filter(|byte| b"*_-.?&`{}\r".contains(byte)).for_each(|byte| *byte = b' ');
    remove_coordinates(&mut plain, notation);
    plain
}

/// Takes away the labels that a board may have beside its rows, and the numbers over its columns.
fn remove_coordinates(text: &mut [u8], notation: Notation<'_>) {
    let (side, value) = (notation.shape.side(), |symbol: u8| notation.alphabet.value(symbol));
    // Counted from the end of the text, and ended by any line that is neither a row nor a rule.
    let mut rows_below = 0;
    for line in text.rsplit_mut(|&byte| byte == b'\n') {
        let symbols: Vec<u8> = line.iter().copied().filter(u8::is_ascii_alphanumeric).collect();
        let (label, row) = symbols.split_at(symbols.len().saturating_sub(side));
        // Rows and columns may be numbered from 1, or from 0 as pandas numbers them.
        let is_its_number = |n: u8| [side - 1, side].contains(&(usize::from(n) + rows_below));
        let is_heading = |first| counts_up(symbols.iter().copied(), first, notation);
        let is_label = match *label {
            [] => true,
            [number] if value(number).is_some_and(is_its_number) => true,
            [first, ..] => value(first).is_none() && label.len() <= LONGEST_LABEL,
        };
        let is_row = row.len() == side && row.iter().all(|&symbol| value(symbol).is_some());
        if rows_below == side && (is_heading(1) || is_heading(0)) {
            line.fill(b' ');
            rows_below = 0;
        } else if is_label && is_row {
            let written = line.iter_mut().filter(|byte| byte.is_ascii_alphanumeric());
            written.take(label.len()).for_each(|symbol| *symbol = b' ');
            rows_below += 1;
        } else if !symbols.is_empty() {
            rows_below = 0;
        }
    }
}
