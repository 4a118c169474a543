//! Names for the ways in which puzzle files get damaged.

use super::lines::{Cursor, is_comment};
use crate::grid::ParseError;

const KEEP_AS_TEXT: &str = "get the original file, or import the column as text";

fn is_cell(byte: &u8) -> bool {
    byte.is_ascii_digit() || b"._-*".contains(byte)
}

/// Whether a word is a long number that a spreadsheet has rounded: `4.30021E+78`.
fn is_rounded_number(word: &[u8]) -> bool {
    let word = String::from_utf8_lossy(word).to_lowercase().replace(',', ".");
    word.split_once('e').is_some_and(|(digits, exponent)| {
        digits.parse::<f64>().is_ok()
            && exponent.parse::<u32>().is_ok_and(|exponent| (10..700).contains(&exponent))
    })
}

/// Whether a field looks like a full grid that was treated as a number: rounded, or given a decimal
/// point or separators.
pub(super) fn is_spoiled_number(field: &[u8], cells: usize) -> bool {
    let digits = field.iter().filter(|byte| byte.is_ascii_digit()).count();
    let is_numeral = field.iter().all(|byte| byte.is_ascii_digit() || b".,".contains(byte));
    is_rounded_number(field) || (is_numeral && digits.abs_diff(cells) <= cells / 16)
}

/// Whether text is what a spreadsheet or a data frame writes in place of a lost value.
pub(super) fn is_missing(text: &[u8]) -> bool {
    let markers: [&[u8]; 4] = [b"nan", b"null", b"none", b"na"];
    let text = text.trim_ascii();
    markers.iter().any(|marker| text.eq_ignore_ascii_case(marker))
        || (text.starts_with(b"#") && !is_comment(text))
}

fn words(line: &[u8]) -> impl Iterator<Item = &[u8]> {
    line.split(|byte| b",;\t|: \"".contains(byte))
}

/// Whether a line looks meant for a grid of about that many cells, and so is no title or header.
pub(super) fn resembles_cells(line: &[u8], cells: usize) -> bool {
    let is_symbol = |byte: &u8| is_cell(byte) || *byte == b'x' || byte.is_ascii_uppercase();
    let is_run = |word: &[u8]| {
        let symbols = word.iter().filter(|byte| is_symbol(byte)).count();
        symbols >= (cells / 3).max(12)
            && word.iter().any(|byte| byte.is_ascii_digit() || *byte == b'.')
    };
    let is_lone_cell = |word: &&[u8]| {
        word.iter().filter(|byte| !b"[]'".contains(byte)).count() <= 1 + usize::from(cells > 81)
    };
    let lone_cells = words(line).filter(is_lone_cell).count();
    words(line).any(|word| is_run(word) || is_rounded_number(word))
        || (lone_cells > cells * 3 / 4 && line.iter().any(is_cell))
}

/// Says why a field is no grid, with the likely cause where there is a known one.
pub(super) fn explain(field: &[u8], error: &ParseError) -> String {
    let all_digits = |text: &[u8]| text.iter().all(u8::is_ascii_digit);
    match error {
        _ if field.is_empty() => "the field is empty".into(),
        _ if field.len() < 30 && is_rounded_number(field) => rounded(field),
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
        _ => error.to_string(),
    }
}

fn rounded(number: &[u8]) -> String {
    let number = String::from_utf8_lossy(number);
    format!("{number} is a grid that a spreadsheet rounded to scientific notation; {KEEP_AS_TEXT}")
}

/// Why some text holds no readable puzzle.
pub(super) struct Diagnosis {
    pub(super) line: Option<u64>,
    pub(super) cause: String,
    /// Whether the text was evidently meant to hold puzzles, unlike a README beside them.
    pub(super) is_damage: bool,
}

impl Diagnosis {
    pub(super) fn damage(line: Option<u64>, cause: impl Into<String>) -> Self {
        Self { line, cause: cause.into(), is_damage: true }
    }

    fn other(cause: &str) -> Self {
        Self { line: None, cause: format!("no puzzle found: {cause}"), is_damage: false }
    }
}

/// Explains a file in which no layout finds a puzzle. `as_grid` is what went wrong when it was read
/// as grids of several lines, if it has anything like them.
pub(super) fn diagnose(sample: Cursor<'_>, cells: usize, as_grid: Option<Diagnosis>) -> Diagnosis {
    let text = sample.text.trim_ascii();
    let is_control = |byte: &&u8| byte.is_ascii_control() && !byte.is_ascii_whitespace();
    if text.is_empty() {
        return Diagnosis::other(if sample.is_last {
            "the file is empty"
        } else {
            "it starts with a megabyte of blank space"
        });
    }
    if text.starts_with(b"version https://git-lfs") {
        return Diagnosis::damage(
            None,
            "this is a Git LFS pointer, not the data; fetch that with `git lfs pull`",
        );
    }
    if text.iter().filter(is_control).count() > text.len() / 50 {
        return Diagnosis::other("this is binary data, not text");
    }
    if text[0] == b'<' {
        return Diagnosis::other("this is a web page or XML; download the raw file");
    }
    if text.starts_with(b"{") && text.contains(&b':') {
        return Diagnosis::other(
            "JSON must be a list of records, or one record a line, with the puzzle at its top level",
        );
    }
    if !sample.is_last && sample.lines().next().is_none() {
        return Diagnosis::damage(Some(1), super::blocks::too_long());
    }
    let lines = || {
        (1..)
            .zip(sample.lines())
            .filter(|(_, line)| !is_comment(line) && !line.trim_ascii().is_empty())
    };
    for (number, line) in lines() {
        if let Some(word) = words(line).find(|word| word.len() < 30 && is_rounded_number(word)) {
            return Diagnosis::damage(Some(number), rounded(word));
        }
        if resembles_cells(line, cells) {
            let run = words(line).find(|word| word.len() > cells / 3).unwrap_or(line);
            let shape =
                crate::grid::Shape::with_side(cells.isqrt()).unwrap_or(crate::grid::Shape::NINE);
            if let Err(error) = crate::grid::Grid::parse(shape, &String::from_utf8_lossy(run)) {
                return Diagnosis::damage(
                    Some(number),
                    format!("no puzzle found: {}", explain(run, &error)),
                );
            }
        }
    }
    let is_triple = |line: &[u8]| {
        words(line).filter(|word| matches!(word, [b'0'..=b'9'])).count() == 3 && line.len() < 9
    };
    if lines().filter(|(_, line)| is_triple(line)).count() > (lines().count() / 2).max(3) {
        return Diagnosis::damage(
            None,
            "these look like row,column,value triples, which are not supported; write each puzzle as a grid",
        );
    }
    as_grid.unwrap_or_else(|| {
        Diagnosis::other(&format!(
            "no line, field or block of lines holds a grid, such as {cells} digits and dots"
        ))
    })
}
