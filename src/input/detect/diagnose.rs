//! Saying why no layout finds a puzzle.

use crate::base::error::{Error, Problem};
use crate::grid::damage::{TRIPLES, explain, is_triples, resembles_cells, rounded, words};
use crate::grid::{Grid, Shape};
use crate::input::records::columnar::columns::SAMPLE_ROWS;
use crate::input::records::{TextCursor, is_comment, too_long};

/// Random bytes have a control character in every ten. Text has fewer than one in this many.
const TEXT_BYTES_PER_CONTROL: usize = 50;
const LFS: &str = "this is a Git LFS pointer, not the data; fetch that with `git lfs pull`";

/// Why no puzzle can be read from a file. It is an [`Error::Content`] that lacks the file's name.
#[derive(Debug)]
pub(crate) struct Diagnosis {
    pub(super) problem: Problem,
    pub(super) line: Option<u64>,
    pub(super) cause: String,
}

impl Diagnosis {
    pub(super) fn new(problem: Problem, cause: impl Into<String>) -> Self {
        Self { problem, line: None, cause: cause.into() }
    }

    /// The file fits more than one layout, and the user has to choose.
    pub(super) fn question(cause: String) -> Self {
        Self::new(Problem::Ambiguous, cause)
    }

    /// The file was meant to hold puzzles, but the first is damaged, and so are the rest.
    pub(super) fn damage(line: Option<u64>, fault: &str) -> Self {
        Self { line, ..Self::new(Problem::Damaged, format!("no puzzle found: {fault}")) }
    }

    /// The file holds nothing like a puzzle. In a folder, such a file is skipped.
    pub(super) fn no_puzzles(cause: &str) -> Self {
        Self::new(Problem::NoPuzzles, format!("no puzzle found: {cause}"))
    }

    pub(crate) fn in_file(self, name: &str) -> Error {
        self.problem.at(name, self.line, self.cause)
    }
}

/// Says why none of these values is a grid. It names the first that looks like a damaged one.
pub(super) fn no_grid_in<'a>(values: impl Iterator<Item = &'a [u8]>) -> Diagnosis {
    let fault = |value: &[u8]| {
        let is_meant = is_triples(value) || resembles_cells(value, Shape::NINE.cells());
        let error =
            Grid::parse(Shape::NINE, &String::from_utf8_lossy(value)).err().filter(|_| is_meant)?;
        Some(Diagnosis::damage(None, &explain(value, &error)))
    };
    let first = values.take(SAMPLE_ROWS).find_map(fault);
    first.unwrap_or_else(|| Diagnosis::no_puzzles("no column holds a grid"))
}

/// Explains a file in which no layout finds a puzzle. `as_grid` is what went wrong when it was read
/// as grids of several lines, if it has anything like them.
pub(crate) fn diagnose(
    sample: TextCursor<'_>,
    cells: usize,
    as_grid: Option<Diagnosis>,
) -> Diagnosis {
    let text = sample.text.trim_ascii();
    let is_control = |byte: &&u8| byte.is_ascii_control() && !byte.is_ascii_whitespace();
    let whole_file = match text {
        [] if sample.is_last => Some(Diagnosis::no_puzzles("the file is empty")),
        [] => Some(Diagnosis::no_puzzles("it starts with a megabyte of blank space")),
        _ if text.starts_with(b"version https://git-lfs") => {
            Some(Diagnosis::new(Problem::Damaged, LFS))
        }
        _ if text.iter().filter(is_control).count() > text.len() / TEXT_BYTES_PER_CONTROL => {
            Some(Diagnosis::no_puzzles("this is binary data, not text"))
        }
        [b'<', ..] => {
            Some(Diagnosis::no_puzzles("this is a web page or XML; download the raw file"))
        }
        [b'[' | b'(', ..] if is_triples(text) => {
            Some(Diagnosis::new(Problem::Unsupported, TRIPLES))
        }
        _ if !sample.is_last && sample.lines().next().is_none() => {
            Some(Diagnosis { line: Some(1), ..Diagnosis::new(Problem::OverLimit, too_long()) })
        }
        _ => None,
    };
    whole_file.or_else(|| in_lines(sample, cells)).or(as_grid).unwrap_or_else(|| {
        Diagnosis::no_puzzles(&format!(
            "no line, field or block of lines holds a grid, such as {cells} digits and dots"
        ))
    })
}

/// Finds the first line that was meant as a puzzle, and says what is wrong with it.
fn in_lines(sample: TextCursor<'_>, cells: usize) -> Option<Diagnosis> {
    let is_text = |line: &[u8]| !is_comment(line) && !line.trim_ascii().is_empty();
    let lines = || (1..).zip(sample.lines()).filter(|line| is_text(line.1));
    let shape = Shape::with_side(cells.isqrt()).unwrap_or(Shape::NINE);
    for (number, line) in lines() {
        if let Some(cause) = words(line).find_map(rounded) {
            return Some(Diagnosis { problem: Problem::Damaged, line: Some(number), cause });
        }
        let grid = words(line).find(|word| word.len() > cells / 3).unwrap_or(line);
        if resembles_cells(line, cells)
            && let Err(error) = Grid::parse(shape, &String::from_utf8_lossy(grid))
        {
            return Some(Diagnosis::damage(Some(number), &explain(grid, &error)));
        }
    }
    // Lines such as `4,2,7` give a row, a column and a digit. They must be most of the file.
    let digits = |line| words(line).filter(|word| matches!(word, [b'0'..=b'9'])).count();
    let triples = lines().filter(|(_, line)| digits(line) == 3 && line.len() < 9).count();
    (triples > (lines().count() / 2).max(3)).then(|| Diagnosis::new(Problem::Unsupported, TRIPLES))
}
