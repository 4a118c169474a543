//! Deciding which columns hold the puzzles, and which their solutions. Those are the *roles*.

use std::ops::Range;

use super::cells::runs;
use super::columns::{Holds, SampleColumn, no_column, position};
use super::survey::Survey;
use super::symbols::{grids_in_fields, grids_in_prose};
use super::{DetectOptions, Diagnosis, answers};
use crate::base::error::Problem;
use crate::base::options::{PREDICTION_COLUMN, PUZZLE_COLUMN, SOLUTION_COLUMN};
use crate::grid::{Alphabet, Grid, Notation, Shape};
use crate::input::records::{Form, Layout, RuleSource};
use crate::input::{ColumnName, FileKind};

/// The columns that hold grids, and how those grids are written.
pub(super) struct Roles {
    pub(super) shape: Shape,
    pub(super) alphabet: Alphabet,
    pub(super) rules: RuleSource,
    /// The puzzle's columns: one, or one for each cell.
    pub(super) puzzle: Range<usize>,
    /// The solution's columns. The range is empty if there are no solutions.
    pub(super) solution: Range<usize>,
    /// A column of solutions that the user named, but that no row of the sample has.
    pub(super) awaited: Option<String>,
    /// Whether the sample has only full grids, so that those stand in for the puzzles.
    pub(super) are_full: bool,
    /// Warnings about the columns that the user named.
    pub(super) remarks: Vec<String>,
}

impl Roles {
    pub(super) fn layout(self, form: Form) -> Layout {
        let mut layout = Layout::new(self.shape, self.alphabet, form);
        (layout.user.awaited, layout.user.remarks) = (self.awaited, self.remarks);
        layout.rules = self.rules;
        layout
    }

    /// For a table in which a puzzle fills one field. `None` means that no column holds puzzles.
    pub(super) fn of_fields(
        columns: &[SampleColumn<'_>],
        shape: Shape,
        options: &DetectOptions<'_>,
    ) -> Result<Option<Self>, Diagnosis> {
        let (alphabet, kind) = (alphabet_in(columns, shape, options)?, &options.format.kind);
        let mut survey = Survey::of(columns, Notation { shape, alphabet: &alphabet }, kind);
        if let FileKind::ToScore(predictions) = kind {
            let found =
                predictions.iter().filter_map(|name| position(columns, ColumnName::of_grids(name)));
            found.for_each(|index| survey.holds[index] = Holds::Other);
        }
        let named = options.solution_column();
        let given = named.and_then(|name| position(columns, name));
        let given_cells = named.and_then(|name| range(name, shape, columns.len()));
        // A column that the sample lacks may still appear in later rows.
        let awaited = named.filter(|_| given.is_none() && given_cells.is_none());
        if let Some(name) = awaited.filter(|_| options.is_whole) {
            return Err(no_column(columns, SOLUTION_COLUMN, name));
        }
        let puzzle = match (options.puzzle_column(), kind) {
            (Some(name), _) => {
                let missing = || no_column(columns, kind.column_option(), name);
                Some(position(columns, name).ok_or_else(missing)?)
            }
            (None, FileKind::Predictions) => Some(answers::choose(columns, &survey.holds)?),
            (None, FileKind::Solutions) => match survey.full_grids(None)? {
                None => survey.puzzles(None)?,
                full => full,
            },
            (None, _) => match options.without_givens(columns, &survey.holds) {
                None => survey.puzzles(given)?,
                found => found,
            },
        };
        let Some(puzzle) = puzzle else { return Ok(None) };
        if given == Some(puzzle) {
            return Err(same_columns());
        }
        let solution = match options.format.solution_column {
            Some(_) => given.map(only).or(given_cells),
            None => {
                survey.solutions(puzzle)?.map(only).or_else(|| full_cells(columns, shape, options))
            }
        };
        let (solution, are_full) =
            (solution.unwrap_or_default(), survey.holds[puzzle] == Holds::FullGrids);
        let awaited = awaited.map(|name| name.text.into());
        let numbered = (1..).zip(columns.iter().map(|column| column.name.as_str()));
        let given_names =
            [(options.puzzle_column(), kind.column_option()), (named, SOLUTION_COLUMN)];
        let remark =
            |(name, option): (Option<ColumnName<'_>>, _)| name?.ambiguity(numbered.clone(), option);
        let remarks = given_names.into_iter().filter_map(remark).collect();
        Ok(Some(Self {
            shape,
            alphabet,
            rules: options.rules_of(columns, puzzle)?,
            puzzle: only(puzzle),
            solution,
            awaited,
            are_full,
            remarks,
        }))
    }

    /// For a table in which a puzzle takes one field for each cell. `rows` are all equally wide.
    pub(super) fn of_cells(
        names: &[String],
        rows: &[Vec<&[u8]>],
        shape: Shape,
        options: &DetectOptions<'_>,
    ) -> Result<Option<Self>, Diagnosis> {
        let (columns, width) = (options.columns_of(names, rows), rows.first().map_or(0, Vec::len));
        let mut candidates = options.cell_columns(&columns[..width], shape);
        let found = match options.puzzle_column() {
            Some(name) => range(name, shape, width).map(|puzzle| [puzzle, 0..0]),
            None => runs(&candidates, shape.cells(), options)?,
        };
        let Some([mut puzzle, mut solution]) = found else { return Ok(None) };
        if options.format.kind == FileKind::Predictions && !solution.is_empty() {
            let range =
                PREDICTION_COLUMN.set_to(format!("{}-{}", solution.start + 1, solution.end));
            let cause =
                format!("each row has two grids; say which is the prediction, as in {range}");
            return Err(Diagnosis::question(cause));
        }

        let joined = |columns: &Range<usize>| -> Vec<Vec<u8>> {
            rows.iter().map(|fields| fields[columns.clone()].join(&b',')).collect()
        };
        let texts = joined(&puzzle);
        let texts: Vec<&[u8]> = texts.iter().map(Vec::as_slice).collect();
        let alphabet = options.alphabet(shape, &texts, &|one| grids_in_fields(&texts, one))?;
        let notation = Notation { shape, alphabet: &alphabet };
        let clues = |columns: &Range<usize>| -> usize {
            let grids = joined(columns).into_iter().map(|row| grids_in_fields(&[&row], notation));
            grids.flatten().map(|grid| grid.clues()).sum()
        };
        let is_second_emptier = (1..clues(&puzzle)).contains(&clues(&solution));
        if !solution.is_empty() && is_second_emptier != options.format.kind.has_full_grids() {
            std::mem::swap(&mut puzzle, &mut solution);
        }
        if let Some(name) = options.solution_column() {
            let given = range(name, shape, columns.len()).or(position(&columns, name).map(only));
            solution = given.ok_or_else(|| no_column(&columns, SOLUTION_COLUMN, name))?;
            if solution.start < puzzle.end && puzzle.start < solution.end {
                return Err(same_columns());
            }
        } else if options.format.ignores_solutions() {
            solution = 0..0;
        } else if solution.is_empty() {
            candidates.retain(|column| !puzzle.contains(column));
            solution = match runs(&candidates, shape.cells(), options) {
                Ok(Some([run, _])) if clues(&run) > clues(&puzzle) => run,
                _ => Survey::of(&columns, notation, &options.format.kind)
                    .full_grids(None)?
                    .map_or(0..0, only),
            };
        }
        Ok(Some(Self {
            shape,
            alphabet,
            rules: options.rules_of(&columns, puzzle.start)?,
            puzzle,
            solution,
            awaited: None,
            are_full: false,
            remarks: Vec::new(),
        }))
    }
}

fn only(index: usize) -> Range<usize> {
    index..index + 1
}

/// The columns of a range such as `2-82`, if they are as many as a grid has cells.
fn range(name: ColumnName<'_>, shape: Shape, width: usize) -> Option<Range<usize>> {
    name.range().filter(|columns| columns.len() == shape.cells() && columns.end <= width)
}

fn same_columns() -> Diagnosis {
    let cause = format!("{SOLUTION_COLUMN} names the same column as {PUZZLE_COLUMN}");
    Diagnosis::new(Problem::Mismatch, cause)
}

/// A run of columns whose first row is the cells of a full grid.
fn full_cells(
    columns: &[SampleColumn<'_>],
    shape: Shape,
    options: &DetectOptions<'_>,
) -> Option<Range<usize>> {
    (columns.len() > shape.cells()).then_some(())?;
    let [run, _] = runs(&options.cell_columns(columns, shape), shape.cells(), options).ok()??;
    let first_row = columns[run.clone()].iter().map(|column| column.values.first().copied());
    let text = first_row.collect::<Option<Vec<&[u8]>>>()?.join(&b',');
    let is_full = |notation| grids_in_fields(&[&text], notation).iter().any(Grid::is_full);
    options.notations(shape).any(is_full).then_some(run)
}

fn alphabet_in(
    columns: &[SampleColumn<'_>],
    shape: Shape,
    options: &DetectOptions<'_>,
) -> Result<Alphabet, Diagnosis> {
    let mut grids: Vec<&[u8]> = columns.iter().flat_map(|column| &column.values).copied().collect();
    grids.retain(|value| options.grid_in(value).is_some_and(|grid| grid.shape() == shape));
    let prose: Vec<&[u8]> = columns.iter().flat_map(SampleColumn::first_values).copied().collect();
    options.alphabet(shape, &grids, &|notation| match grids.is_empty() {
        true => grids_in_prose(&prose, notation),
        false => grids_in_fields(&grids, notation),
    })
}
