//! Saying why no layout finds a puzzle.

use crate::grid::{Grid, Shape};
use crate::input::records::damage::{
    TRIPLES, explain, is_rounded_number, is_triples, resembles_cells, rounded, words,
};
use crate::input::records::{Cursor, is_comment, too_long};

/// Why some text holds no readable puzzle.
pub(crate) struct Diagnosis {
    pub(crate) line: Option<u64>,
    pub(crate) cause: String,
    /// Whether the text was evidently meant to hold puzzles, unlike a README beside them.
    pub(crate) is_damage: bool,
}

impl Diagnosis {
    pub(crate) fn damage(line: Option<u64>, cause: impl Into<String>) -> Self {
        Self { line, cause: cause.into(), is_damage: true }
    }

    pub(crate) fn other(cause: &str) -> Self {
        Self { line: None, cause: format!("no puzzle found: {cause}"), is_damage: false }
    }
}

/// A question for the user.
impl From<String> for Diagnosis {
    fn from(cause: String) -> Self {
        Self::damage(None, cause)
    }
}

/// Explains the fields of some records, none of which is a grid.
pub(super) fn no_grid_in<'a>(values: impl Iterator<Item = &'a [u8]>) -> Diagnosis {
    let fault = |value: &[u8]| {
        let is_meant = is_triples(value) || resembles_cells(value, Shape::NINE.cells());
        let error =
            Grid::parse(Shape::NINE, &String::from_utf8_lossy(value)).err().filter(|_| is_meant)?;
        Some(Diagnosis::damage(None, format!("no puzzle found: {}", explain(value, &error))))
    };
    values.take(1000).find_map(fault).unwrap_or_else(|| Diagnosis::other("no column holds a grid"))
}

/// Explains a file in which no layout finds a puzzle. `as_grid` is what went wrong when it was read
/// as grids of several lines, if it has anything like them.
pub(crate) fn diagnose(sample: Cursor<'_>, cells: usize, as_grid: Option<Diagnosis>) -> Diagnosis {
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
    if is_triples(text) && matches!(text[0], b'[' | b'(') {
        return Diagnosis::damage(None, TRIPLES);
    }
    if !sample.is_last && sample.lines().next().is_none() {
        return Diagnosis::damage(Some(1), too_long());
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
            let shape = Shape::with_side(cells.isqrt()).unwrap_or(Shape::NINE);
            if let Err(error) = Grid::parse(shape, &String::from_utf8_lossy(run)) {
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
        return Diagnosis::damage(None, TRIPLES);
    }
    as_grid.unwrap_or_else(|| {
        Diagnosis::other(&format!(
            "no line, field or block of lines holds a grid, such as {cells} digits and dots"
        ))
    })
}
