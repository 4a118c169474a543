//! Recognising text that was once a grid, and saying how it was damaged.

use std::collections::HashSet;

use super::forum::is_forum_killer;
use super::{ParseError, Shape};
use crate::base::options::{LAYOUT, RULES};

/// A spreadsheet writes at most 17 figures, a point and an exponent. A longer word is no such number.
const LONGEST_ROUNDED: usize = 29;
pub(crate) const TRIPLES: &str =
    "these look like row,column,value triples, which are not read; write each puzzle as a grid";

fn is_cell(byte: &u8) -> bool {
    byte.is_ascii_digit() || b"._-*?".contains(byte)
}

/// The exponent of a number in scientific notation.
fn exponent(word: &[u8]) -> Option<usize> {
    let word = String::from_utf8_lossy(word).to_lowercase().replace(',', ".");
    let (digits, exponent) = word.split_once('e')?;
    digits.parse::<f64>().ok().and(exponent.parse().ok())
}

/// Whether a word is a long number that a spreadsheet has rounded: `4.30021E+78`.
fn is_rounded_number(word: &[u8]) -> bool {
    exponent(word).is_some_and(|exponent| (10..700).contains(&exponent))
}

/// Whether a spoiled number is of the size of a full grid, which has no leading zeros to lose.
pub(crate) fn was_full_grid(field: &[u8], cells: usize) -> bool {
    exponent(field).is_none_or(|exponent| exponent + 1 == cells)
}

/// Whether a field looks like a full grid that was treated as a number: rounded, or given a decimal
/// point or separators.
pub(crate) fn is_spoiled_number(field: &[u8], cells: usize) -> bool {
    let digits = field.iter().filter(|byte| byte.is_ascii_digit()).count();
    let is_numeral = field.iter().all(|byte| byte.is_ascii_digit() || b".,".contains(byte));
    is_rounded_number(field) || (is_numeral && digits.abs_diff(cells) <= cells / 16)
}

/// Whether a field is what people and data frames write where there is no value.
#[inline]
pub(crate) fn is_absent(field: &[u8]) -> bool {
    let markers: [&[u8]; 7] = [b"", b"nan", b"null", b"none", b"na", b"n/a", b"[]"];
    field.len() <= 4 && markers.iter().any(|marker| field.eq_ignore_ascii_case(marker))
}

pub(crate) fn words(line: &[u8]) -> impl Iterator<Item = &[u8]> {
    line.split(|byte| b",;\t|: \"".contains(byte))
}

/// Whether a line looks meant for a grid of about that many cells, and so is no title or header.
pub(crate) fn resembles_cells(line: &[u8], cells: usize) -> bool {
    let is_symbol = |byte: &u8| is_cell(byte) || *byte == b'x' || byte.is_ascii_uppercase();
    let is_run = |word: &[u8]| {
        let symbols = word.iter().filter(|byte| is_symbol(byte)).count();
        let digits = (b'1'..=b'9').filter(|digit| word.contains(digit)).count();
        // A hash has many other letters, and a row of switches has few kinds of digit.
        symbols >= (cells / 3).max(12).max(word.len() * 3 / 4)
            && (digits >= 3 || word.iter().all(is_symbol))
            && word.iter().any(|byte| byte.is_ascii_digit() || *byte == b'.')
    };
    let is_lone_cell = |word: &&[u8]| {
        word.iter().filter(|byte| !b"[]'".contains(byte)).count() <= 1 + usize::from(cells > 81)
    };
    let lone_cells = words(line).filter(is_lone_cell).count();
    words(line).any(|word| is_run(word) || is_rounded_number(word))
        || (lone_cells > cells * 3 / 4 && line.iter().any(is_cell))
}

/// Whether text is a list of lists of three numbers, of which the first two name different cells.
pub(crate) fn is_triples(text: &[u8]) -> bool {
    let lists = text.split(|byte| b"[(".contains(byte)).map(|list| {
        Vec::from_iter(list.split(|byte| !byte.is_ascii_digit()).filter(|word| !word.is_empty()))
    });
    let triples = lists.filter(|list| !list.is_empty()).take(12).filter(|list| list.len() == 3);
    triples.map(|list| (list[0], list[1])).collect::<HashSet<_>>().len() >= 10
}

/// Says why a field is no grid, with the likely cause where there is a known one.
pub(crate) fn explain(field: &[u8], error: &ParseError) -> String {
    if let Some(cause) = rounded(field) {
        return cause;
    }
    let all_digits = |text: &[u8]| text.iter().all(u8::is_ascii_digit);
    match error {
        _ if is_forum_killer(field) => format!(
            "this is a Killer in the forums' form; read it with {}",
            LAYOUT.set_to("killer")
        ),
        _ if field.is_empty() => "the field is empty".into(),
        ParseError::CellCount { found: 729, expected: 81 } => {
            format!(
                "729 cells are pencilmarks, and most rows of this file are not; to read both kinds, use {}",
                RULES.set_to("pencilmarks")
            )
        }
        ParseError::CellCount { .. } if is_triples(field) => TRIPLES.into(),
        ParseError::CellCount { found, .. }
            if Shape::USUAL_SIDES.iter().any(|side| side * side == *found) =>
        {
            let side = found.isqrt();
            format!("{error}; if it is a {side}x{side} grid, give each size a file of its own")
        }
        ParseError::CellCount { found, expected }
            if found < expected
                && *found > expected / 2
                && all_digits(field)
                && field[0] != b'0'
                && field.contains(&b'0') =>
        {
            format!("{error}; leading zeros may have been lost when it was stored as a number")
        }
        ParseError::CellCount { expected, .. }
            if !all_digits(field)
                && is_spoiled_number(field, *expected)
                && !field.starts_with(b".") =>
        {
            format!("{error}; it may have been given a decimal point or separators, as a number")
        }
        // An invisible character is a cell too many, and cannot be found by looking.
        ParseError::CellCount { .. } => {
            match String::from_utf8_lossy(field).chars().find(|c| !c.is_ascii()) {
                Some(stray) => format!("{error}; it holds {stray:?}"),
                None => error.to_string(),
            }
        }
        _ => error.to_string(),
    }
}

/// Explains a word that is a grid which a spreadsheet has rounded, if it is one.
pub(crate) fn rounded(word: &[u8]) -> Option<String> {
    (word.len() <= LONGEST_ROUNDED && is_rounded_number(word)).then(|| {
        let number = String::from_utf8_lossy(word);
        format!("{number} is a grid that a spreadsheet rounded to scientific notation; get the original file, or import the column as text")
    })
}
