//! Saying why no layout finds a puzzle.

use std::collections::BTreeSet;

use crate::base::error::{Error, Problem};
use crate::base::options::ALPHABET;
use crate::grid::damage::{TRIPLES, explain, is_triples, resembles_cells, rounded, words};
use crate::grid::{Alphabet, Grid, Shape};
use crate::input::records::columnar::columns::SAMPLE_ROWS;
use crate::input::records::{TextCursor, is_comment, too_long};

/// Random bytes have a control character in every ten. Text has fewer than one in this many.
const TEXT_BYTES_PER_CONTROL: usize = 50;
const LFS: &str = "this is a Git LFS pointer, not the data; fetch that with `git lfs pull`";

const NO_LAYOUT: &str = "no puzzle found: the file has no layout that ninebench reads. The layouts are listed in docs/input.md. For any other, take out the puzzles in Python, and pass them as strings to a function such as ninebench.status";
/// The most characters of a first line that a message shows.
const SHOWN: usize = 100;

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

    /// No layout fits, so no cell or column can be blamed.
    pub(super) fn no_layout(problem: Problem) -> Self {
        Self::new(problem, NO_LAYOUT)
    }

    /// The same fault under a guess that reads no row at all. It stands only if it explains itself,
    /// as those of rounded numbers and of pencilmarks do with advice after a semicolon.
    pub(super) fn in_every_row(self) -> Self {
        if self.cause.contains("; ") { self } else { Self::no_layout(self.problem) }
    }

    /// If no layout fits, shows how the file starts, so that the user sees what was looked at.
    pub(crate) fn with_first_line(mut self, sample: TextCursor<'_>) -> Self {
        if self.cause == NO_LAYOUT {
            let line = sample.text.trim_ascii_start().split(|byte| b"\r\n".contains(byte)).next();
            let line = String::from_utf8_lossy(line.unwrap_or_default());
            let more = if line.chars().nth(SHOWN).is_some() { "…" } else { "" };
            self.cause = NO_LAYOUT.replacen(
                ". ",
                &format!(". Its first line is `{line:.SHOWN$}{more}`. "),
                1,
            );
        }
        self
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
    first.unwrap_or_else(|| Diagnosis::no_layout(Problem::NoPuzzles))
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
    let known =
        whole_file.or_else(|| other_symbols(sample, cells)).or_else(|| in_lines(sample, cells));
    known.or(as_grid).unwrap_or_else(|| Diagnosis::no_layout(Problem::NoPuzzles))
}

/// Notices words as long as a grid, in an alphabet that is not among the usual ones.
fn other_symbols(sample: TextCursor<'_>, cells: usize) -> Option<Diagnosis> {
    let grids = sample.lines().flat_map(words).filter(|word| word.len() == cells);
    let digits = grids.flatten().filter(|symbol| !b"0._-*?".contains(symbol));
    let symbols: BTreeSet<char> = digits.map(|&symbol| symbol.into()).collect();
    let alphabet = String::from_iter(&symbols);
    let fits = symbols.len().pow(2) == cells && alphabet.parse::<Alphabet>().is_ok();
    (fits && symbols.iter().all(char::is_ascii_alphabetic)).then(|| {
        let option = ALPHABET.set_to(alphabet);
        Diagnosis::question(format!("its digits seem to be unusual letters; read it with {option}"))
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
        // A whole line is a grid only if it has no keys, which would be counted as cells, and not
        // half as many cells again as it should.
        let length = words(line).filter(|word| !word.is_empty()).count();
        let bare = Some(line).filter(|line| !line.contains(&b':') && length < cells * 3 / 2);
        if let Some(grid) = words(line).find(|word| word.len() > cells / 3).or(bare)
            && resembles_cells(line, cells)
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
