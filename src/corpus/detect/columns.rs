//! Telling which column holds the puzzles, and which their solutions.

use std::borrow::Cow;

use super::symbols::Sniffer;
use crate::corpus::Format;
use crate::corpus::damage::{is_spoiled_number, resembles_cells};
use crate::grid::{Alphabet, Grid, Shape, read_cells};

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
    by_number.filter(|&index| index < columns.len()).or(by_name).ok_or_else(|| {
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

pub(super) fn assign(
    columns: &[Column<'_>],
    shape: Shape,
    format: &Format,
    sniffer: &Sniffer,
) -> Result<Option<Roles>, String> {
    let read = |values: &[&[u8]], alphabet: &Alphabet| -> Vec<Grid> {
        let read_one = |value: &&[u8]| {
            let mut grid = Grid::empty(shape);
            let is_near = value.len() >= shape.cells();
            (is_near && read_cells(value, None, (shape, alphabet), grid.cells_mut()).is_ok())
                .then_some(grid)
        };
        values.iter().filter_map(read_one).collect()
    };
    let values: Vec<Vec<&[u8]>> =
        columns.iter().map(|column| column.values.iter().map(AsRef::as_ref).collect()).collect();
    let is_grid = |value: &&[u8]| sniffer.shape_of(value) == Some(shape);
    let all: Vec<&[u8]> = values.iter().flatten().copied().filter(is_grid).collect();
    let alphabet = sniffer.alphabet(shape, &all, |alphabet| read(&all, alphabet))?;

    let (mut open, mut full, mut damaged) = (Vec::new(), Vec::new(), Vec::new());
    for (index, values) in values.iter().enumerate() {
        let grids = read(values, &alphabet);
        let filled = grids.iter().filter(|grid| grid.clues() == shape.cells()).count();
        if grids.is_empty() {
            let resembling =
                values.iter().filter(|value| resembles_cells(value, shape.cells())).count();
            damaged.extend((2 * resembling >= values.len()).then_some(index));
        } else {
            if 2 * filled > grids.len() { &mut full } else { &mut open }.push(index);
        }
    }

    let chosen = |wanted: &Option<String>, flag| {
        wanted.as_deref().map(|wanted| find(columns, wanted, flag)).transpose()
    };
    let ignore_solutions = format.solution_column.as_deref() == Some("none");
    let solution =
        if ignore_solutions { None } else { chosen(&format.solution_column, "--solution-column")? };
    let is_named = |index: &usize| names_solutions(&columns[*index].name);
    let puzzle = match chosen(&format.puzzle_column, "--puzzle-column")? {
        Some(puzzle) => Some(puzzle),
        None => {
            let is_free = |index: &usize| Some(*index) != solution;
            let open: Vec<usize> = open.iter().copied().filter(is_free).collect();
            let full: Vec<usize> = full.iter().copied().filter(is_free).collect();
            // Full grids are puzzles only for want of anything else: beside a damaged column they
            // are its solutions.
            let has_lost_puzzles =
                damaged.iter().any(|index| !values[*index].is_empty() && !is_named(index));
            let candidates = if open.is_empty() && !has_lost_puzzles { &full } else { &open };
            settle(columns, candidates, names_puzzles, "puzzle")?
        }
    };
    let Some(puzzle) = puzzle else { return Ok(None) };
    if solution == Some(puzzle) {
        return Err("--puzzle-column and --solution-column name the same column".into());
    }
    let solution = if ignore_solutions || solution.is_some() {
        solution
    } else {
        // A column that is named for solutions is checked even if they are all unfinished or lost.
        let is_spoiled = |index: &usize| {
            values[*index].first().is_some_and(|value| is_spoiled_number(value, shape.cells()))
        };
        let doubtful =
            open.iter().copied().filter(is_named).chain(
                damaged.iter().copied().filter(|index| is_named(index) || is_spoiled(index)),
            );
        let mut candidates: Vec<usize> =
            full.iter().copied().filter(|&index| index != puzzle).collect();
        if candidates.is_empty() {
            candidates.extend(doubtful.filter(|&index| index != puzzle).take(1));
        }
        settle(columns, &candidates, names_solutions, "solution")?
    };
    Ok(Some(Roles { alphabet, puzzle, solution }))
}
