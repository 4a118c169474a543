//! Telling which column holds the puzzles, and which their solutions.

use std::borrow::Cow;

use super::symbols::{Sniffer, read_all};
use crate::grid::{Alphabet, Shape};
use crate::input::options::Format;
use crate::input::records::damage::{is_spoiled_number, resembles_cells};

const PUZZLE_WORDS: [&str; 12] = [
    "puzzle", "quiz", "question", "problem", "unsolved", "initial", "input", "given", "start",
    "board", "sudoku", "grid",
];
const SOLUTION_WORDS: [&str; 6] = ["solution", "answer", "solved", "target", "label", "output"];

/// One column of the sample, or one key of its objects.
#[derive(Default)]
pub(super) struct Column<'a> {
    pub(super) name: String,
    /// The values that are not empty.
    pub(super) values: Vec<Cow<'a, [u8]>>,
}

/// The indices of the columns that hold grids, and how those are written.
pub(super) struct Roles {
    pub(super) alphabet: Alphabet,
    pub(super) puzzle: usize,
    pub(super) solution: Option<usize>,
}

pub(super) fn names_solutions(name: &str) -> bool {
    let name = name.to_lowercase();
    SOLUTION_WORDS.iter().any(|word| name.contains(word)) && !name.contains("unsolved")
}

pub(super) fn names_puzzles(name: &str) -> bool {
    PUZZLE_WORDS.iter().any(|word| name.to_lowercase().contains(word)) && !names_solutions(name)
}

/// Finds the column that the user named, by its name or by its number from 1.
fn find(columns: &[Column<'_>], wanted: &str, flag: &str) -> Result<usize, String> {
    let by_name = columns.iter().position(|column| column.name.eq_ignore_ascii_case(wanted.trim()));
    let by_number = wanted.parse::<usize>().ok().and_then(|number| number.checked_sub(1));
    // Solutions may first appear after the sample, in a column beyond all that it has.
    let width = columns.len() + if flag == "--solution-column" { 8 } else { 0 };
    by_number.filter(|&index| index < width).or(by_name).ok_or_else(|| {
        let all: Vec<usize> = (0..columns.len().min(20)).collect();
        format!("{flag}: there is no column {wanted:?}; the columns are {}", list(columns, &all))
    })
}

fn list(columns: &[Column<'_>], indices: &[usize]) -> String {
    let describe = |&index: &usize| match columns[index].name.as_str() {
        "" => (index + 1).to_string(),
        name => format!("{} ({name:.30})", index + 1),
    };
    indices.iter().map(describe).collect::<Vec<_>>().join(", ")
}

/// Of several candidates, the only one whose name fits.
fn settle(
    columns: &[Column<'_>],
    candidates: &[usize],
    fits: fn(&str) -> bool,
    role: &str,
) -> Result<Option<usize>, String> {
    let named: Vec<usize> =
        candidates.iter().copied().filter(|&index| fits(&columns[index].name)).collect();
    match (candidates, &named[..]) {
        ([], _) => Ok(None),
        ([only], _) | (_, [only]) => Ok(Some(*only)),
        _ => Err(format!(
            "columns {} could each hold the {role}s; say which with --{role}-column",
            list(columns, candidates)
        )),
    }
}

/// The shape of the grids in some columns. A short code can pass for a small grid, so among shapes
/// that are about as common the largest wins.
pub(super) fn shape_in(columns: &[Column<'_>], sniffer: &Sniffer) -> Option<(Shape, usize)> {
    let values = columns.iter().flat_map(|column| &column.values);
    let found: Vec<Shape> = values.filter_map(|value| sniffer.shape_of(value)).collect();
    let votes = |shape: Shape| found.iter().filter(|&&other| other == shape).count();
    let most = sniffer.shapes().map(votes).max().filter(|&most| most > 0)?;
    sniffer.shapes().rfind(|&shape| 2 * votes(shape) >= most).map(|shape| (shape, votes(shape)))
}

/// What most of a column's values are.
#[derive(Clone, Copy, PartialEq)]
enum Content {
    /// Grids with blanks.
    Open,
    Full,
    /// No grid can be read, but they were once grids.
    Damaged,
    /// Damaged by being treated as numbers, which only grids without dots can be.
    Spoiled,
    Empty,
    Other,
}

impl Column<'_> {
    fn content(&self, shape: Shape, alphabet: &Alphabet) -> Content {
        let grids = read_all(&self.values, shape, alphabet);
        let filled = grids.iter().filter(|grid| grid.clues() == shape.cells()).count();
        let mostly = |test: fn(&[u8], usize) -> bool| {
            2 * self.values.iter().filter(|value| test(value, shape.cells())).count()
                >= self.values.len()
        };
        match (self.values.len(), grids.len()) {
            (0, _) => Content::Empty,
            (_, 0) if mostly(is_spoiled_number) => Content::Spoiled,
            (_, 0) if mostly(resembles_cells) => Content::Damaged,
            (_, 0) => Content::Other,
            (_, read) if 2 * filled > read => Content::Full,
            _ => Content::Open,
        }
    }
}

/// Decides which columns hold the grids. `None` means that none holds puzzles.
pub(super) fn assign(
    columns: &[Column<'_>],
    shape: Shape,
    format: &Format,
    sniffer: &Sniffer,
) -> Result<Option<Roles>, String> {
    let values = columns.iter().flat_map(|column| &column.values);
    let grids: Vec<_> = values.filter(|value| sniffer.shape_of(value) == Some(shape)).collect();
    let alphabet = sniffer.alphabet(shape, &grids, |alphabet| read_all(&grids, shape, alphabet))?;
    let contents = columns.iter().map(|column| column.content(shape, &alphabet)).collect();
    let survey = Survey { columns, contents };

    let given_solution = match format.solution_column.as_deref() {
        Some(wanted) if !format.ignores_solutions() => {
            Some(find(columns, wanted, "--solution-column")?)
        }
        _ => None,
    };
    let puzzle = match &format.puzzle_column {
        Some(wanted) => Some(find(columns, wanted, "--puzzle-column")?),
        None => survey.puzzles(given_solution)?,
    };
    let Some(puzzle) = puzzle else { return Ok(None) };
    if given_solution == Some(puzzle) {
        return Err("--puzzle-column and --solution-column name the same column".into());
    }
    let solution = match format.solution_column {
        Some(_) => given_solution,
        None => survey.solutions(puzzle)?,
    };
    Ok(Some(Roles { alphabet, puzzle, solution }))
}

/// The columns, and what each mostly holds.
struct Survey<'s, 'a> {
    columns: &'s [Column<'a>],
    contents: Vec<Content>,
}

impl Survey<'_, '_> {
    /// Full grids are puzzles only for want of anything else: beside a damaged column they are its
    /// solutions.
    fn puzzles(&self, solutions: Option<usize>) -> Result<Option<usize>, String> {
        let mut candidates = self.without_strays(self.holding(&[Content::Open], solutions));
        let damaged = self.holding(&[Content::Damaged, Content::Spoiled], solutions);
        if candidates.is_empty() && damaged.iter().all(|&index| self.is_named_for_solutions(index))
        {
            candidates = self.holding(&[Content::Full], solutions);
        }
        settle(self.columns, &candidates, names_puzzles, "puzzle")
    }

    /// Solutions that are all unfinished, lost or yet to come must still be checked.
    fn solutions(&self, puzzles: usize) -> Result<Option<usize>, String> {
        let full = self.without_strays(self.holding(&[Content::Full], Some(puzzles)));
        if !full.is_empty() {
            return settle(self.columns, &full, names_solutions, "solution");
        }
        let doubtful =
            self.holding(&[Content::Open, Content::Damaged, Content::Empty], Some(puzzles));
        let named = doubtful.into_iter().find(|&index| self.is_named_for_solutions(index));
        Ok(named.or(self.holding(&[Content::Spoiled], Some(puzzles)).first().copied()))
    }

    /// The columns with any of those contents, apart from one that is taken.
    fn holding(&self, wanted: &[Content], taken: Option<usize>) -> Vec<usize> {
        let is_wanted = |&index: &usize| wanted.contains(&self.contents[index]);
        (0..self.columns.len()).filter(is_wanted).filter(|&index| Some(index) != taken).collect()
    }

    /// Two rows that have been joined make columns of their own, which are no rivals to real ones.
    fn without_strays(&self, mut indices: Vec<usize>) -> Vec<usize> {
        let size = |index: usize| self.columns[index].values.len();
        let most = indices.iter().map(|&index| size(index)).max().unwrap_or(0);
        indices.retain(|&index| 4 * size(index) > most || !self.columns[index].name.is_empty());
        indices
    }

    fn is_named_for_solutions(&self, index: usize) -> bool {
        names_solutions(&self.columns[index].name)
    }
}
