//! Telling which column holds the puzzles, and which their solutions.

use std::ops::Range;

use super::brief::Brief;
use super::columns::{Column, Content, list, position};
use super::names::{PREDICTION_NAMES, names_one_solution, names_puzzles, names_solutions};
use super::runs::{cell_columns, range, runs};
use super::symbols::{read_all, sight_all};
use crate::grid::{Alphabet, Shape};
use crate::input::records::{Form, Layout};

pub(super) const WHICH_PREDICTIONS: &str =
    "say which of its columns holds the predictions, with --prediction-column";

/// The columns that hold grids, and how those are written.
pub(super) struct Roles {
    pub(super) shape: Shape,
    pub(super) alphabet: Alphabet,
    /// One column, or one for each cell.
    pub(super) puzzle: Range<usize>,
    /// Likewise, or none.
    pub(super) solution: Range<usize>,
    /// A column of solutions that the user named and the sample lacks.
    pub(super) awaited: Option<String>,
    /// Whether the puzzles are all full grids, for want of anything else.
    pub(super) are_full: bool,
}

impl Roles {
    pub(super) fn layout(self, form: Form) -> Layout {
        let mut layout = Layout::new(self.shape, self.alphabet, form);
        layout.said.awaited = self.awaited;
        layout
    }
}

pub(super) fn no_column(columns: &[Column<'_>], flag: &str, wanted: &str) -> String {
    format!(
        "{flag}: there is no column {wanted:?}; the columns are {}",
        list(columns, 0..columns.len())
    )
}

/// Decides which columns hold whole grids. `None` means that none holds puzzles.
pub(super) fn assign(
    columns: &[Column<'_>],
    shape: Shape,
    brief: &Brief<'_>,
) -> Result<Option<Roles>, String> {
    let alphabet = alphabet_in(columns, shape, brief)?;
    let mut survey = Survey::of(columns, shape, &alphabet);
    let predictions = brief.format.predictions.iter().flatten();
    for index in predictions.filter_map(|wanted| position(columns, wanted)) {
        survey.contents[index] = Content::Other;
    }
    let given_solution = brief.solution_column().and_then(|wanted| position(columns, wanted));
    let given_cells =
        brief.solution_column().and_then(|wanted| range(wanted, shape.cells(), columns.len()));
    // Solutions may first appear after the sample.
    let awaited =
        brief.solution_column().filter(|_| given_solution.is_none() && given_cells.is_none());
    if let Some(wanted) = awaited.filter(|_| brief.is_whole) {
        return Err(no_column(columns, "--solution-column", wanted));
    }
    let puzzle = match brief.puzzle_column() {
        Some(wanted) => {
            let flag = match (brief.seeks_solutions, brief.seeks_predictions()) {
                (_, true) => "--prediction-column",
                (true, _) => "--solution-column",
                _ => "--puzzle-column",
            };
            Some(position(columns, wanted).ok_or_else(|| no_column(columns, flag, wanted))?)
        }
        None if brief.seeks_predictions() => survey.predictions()?,
        None if brief.seeks_solutions => {
            survey.full(None)?.map_or_else(|| survey.puzzles(None), |full| Ok(Some(full)))?
        }
        None => survey.puzzles(given_solution)?,
    };
    let Some(puzzle) = puzzle else { return Ok(None) };
    if given_solution == Some(puzzle) {
        return Err("--puzzle-column and --solution-column name the same column".into());
    }
    let one = |index: usize| index..index + 1;
    let solution = match brief.format.solution_column {
        Some(_) => given_solution.map(one).or(given_cells),
        None => {
            survey.solutions(puzzle)?.map(one).or_else(|| solution_cells(columns, shape, brief))
        }
    };
    Ok(Some(Roles {
        shape,
        alphabet,
        puzzle: puzzle..puzzle + 1,
        solution: solution.unwrap_or_default(),
        awaited: awaited.map(String::from),
        are_full: survey.contents[puzzle] == Content::Full,
    }))
}

/// A run of columns that hold the cells of full grids.
fn solution_cells(columns: &[Column<'_>], shape: Shape, brief: &Brief<'_>) -> Option<Range<usize>> {
    if columns.len() <= shape.cells() {
        return None;
    }
    let [run, _] = runs(&cell_columns(columns, shape, brief), shape.cells()).ok()??;
    let first_row = columns[run.clone()].iter().map(|column| column.values.first().copied());
    let text = first_row.collect::<Option<Vec<&[u8]>>>()?.join(&b',');
    let is_full = |alphabet| {
        read_all(&[&text], shape, alphabet).iter().any(|grid| grid.clues() == shape.cells())
    };
    brief.sniffer.alphabets(shape).iter().any(is_full).then_some(run)
}

fn alphabet_in(
    columns: &[Column<'_>],
    shape: Shape,
    brief: &Brief<'_>,
) -> Result<Alphabet, String> {
    let values = columns.iter().flat_map(|column| &column.values);
    let grids: Vec<_> =
        values.filter(|value| brief.sniffer.shape_of(value) == Some(shape)).collect();
    if grids.is_empty() {
        let prose: Vec<&[u8]> = columns.iter().flat_map(Column::first_values).copied().collect();
        return brief
            .sniffer
            .alphabet(shape, &grids, |alphabet| sight_all(&prose, shape, alphabet));
    }
    brief.sniffer.alphabet(shape, &grids, |alphabet| read_all(&grids, shape, alphabet))
}

/// The columns, and what each mostly holds.
pub(super) struct Survey<'s, 'a> {
    columns: &'s [Column<'a>],
    contents: Vec<Content>,
    grids: Vec<usize>,
}

impl<'s, 'a> Survey<'s, 'a> {
    pub(super) fn of(columns: &'s [Column<'a>], shape: Shape, alphabet: &Alphabet) -> Self {
        let (contents, grids) =
            columns.iter().map(|column| column.content(shape, alphabet)).unzip();
        Self { columns, contents, grids }
    }

    /// Full grids are puzzles only for want of anything else. Beside a column that was meant for
    /// puzzles they are its solutions.
    fn puzzles(&self, solutions: Option<usize>) -> Result<Option<usize>, String> {
        let open = self.without_strays(self.holding(&[Content::Open], solutions));
        if !open.is_empty() {
            return self.settle(&open, names_puzzles, "puzzle");
        }
        if let Some(&prose) = self.holding(&[Content::Prose], solutions).first() {
            return Err(format!(
                "column {} holds a grid with text around it; read it with --puzzle-column {}",
                list(self.columns, [prose]),
                self.flag_for(prose),
            ));
        }
        let damaged = self.holding(&[Content::Damaged, Content::Spoiled], solutions);
        if !damaged.iter().all(|&index| names_solutions(self.name(index))) {
            return Ok(None);
        }
        let full =
            self.settle(&self.holding(&[Content::Full], solutions), names_puzzles, "puzzle")?;
        match full.or(solutions).and_then(|full| Some((full, self.lost_puzzles(full)?))) {
            None => Ok(full),
            Some((full, lost)) => Err(format!(
                "no puzzle found: column {} has none, and column {} holds solutions; to check those alone, use --puzzle-column {}",
                list(self.columns, [lost]),
                list(self.columns, [full]),
                self.flag_for(full),
            )),
        }
    }

    /// The column that should hold the puzzles of those full grids, and does not.
    fn lost_puzzles(&self, full: usize) -> Option<usize> {
        let are_solutions = names_solutions(self.name(full));
        let is_lost = |&index: &usize| match self.contents[index] {
            Content::Empty => index < full || names_puzzles(self.name(index)),
            Content::Other => are_solutions && names_puzzles(self.name(index)),
            _ => false,
        };
        (0..self.columns.len()).find(is_lost).filter(|_| !names_puzzles(self.name(full)))
    }

    /// Beside other columns, one that is called the solutions may well be the truth, and no guess.
    fn predictions(&self) -> Result<Option<usize>, String> {
        let grids = self.holding(&[Content::Full, Content::Open], None);
        let is_named =
            |&index: &usize| PREDICTION_NAMES.contains(&&*self.name(index).to_lowercase());
        let may_be_truth = |index: usize| {
            self.columns.len() > 1
                && (names_solutions(self.name(index)) || names_puzzles(self.name(index)))
        };
        match (grids.iter().copied().find(is_named), &grids[..]) {
            (Some(named), _) => Ok(Some(named)),
            (None, []) => Ok(None),
            (None, &[only]) if !may_be_truth(only) => Ok(Some(only)),
            (None, _) => Err(WHICH_PREDICTIONS.into()),
        }
    }

    pub(super) fn full(&self, taken: Option<usize>) -> Result<Option<usize>, String> {
        self.settle(
            &self.without_strays(self.holding(&[Content::Full], taken)),
            names_solutions,
            "solution",
        )
    }

    /// Solutions that are all unfinished, lost or yet to come must still be checked.
    fn solutions(&self, puzzles: usize) -> Result<Option<usize>, String> {
        let doubtful =
            self.holding(&[Content::Open, Content::Damaged, Content::Empty], Some(puzzles));
        let named = doubtful.into_iter().find(|&index| names_solutions(self.name(index)));
        let is_cut_short = |&index: &usize| {
            let is_digits = |value: &&[u8]| value.len() > 2 && value.iter().all(u8::is_ascii_digit);
            names_one_solution(self.name(index)) && self.columns[index].values.iter().all(is_digits)
        };
        let cut_short =
            self.holding(&[Content::Other], Some(puzzles)).into_iter().find(is_cut_short);
        let spoiled = self.holding(&[Content::Spoiled], Some(puzzles)).first().copied();
        Ok(self.full(Some(puzzles))?.or(named).or(cut_short).or(spoiled))
    }

    /// Of several candidates, the only one whose name fits. A nested one is no rival to the others.
    fn settle(
        &self,
        candidates: &[usize],
        fits: fn(&str) -> bool,
        role: &str,
    ) -> Result<Option<usize>, String> {
        let depth = |&index: &usize| self.name(index).matches('.').count();
        let least = candidates.iter().map(depth).min();
        let outer: Vec<usize> =
            candidates.iter().copied().filter(|index| Some(depth(index)) == least).collect();
        // `analyze` may have put its own solutions beside the user's.
        let is_named = |name: &str| fits(name) && !name.starts_with("computed_");
        let named: Vec<usize> =
            outer.iter().copied().filter(|&index| is_named(self.name(index))).collect();
        match (&outer[..], &named[..]) {
            ([], _) => Ok(None),
            ([only], _) | (_, [only]) => Ok(Some(*only)),
            _ => Err(format!(
                "columns {} could each hold the {role}s; say which with --{role}-column",
                list(self.columns, outer)
            )),
        }
    }

    /// The columns with any of those contents, apart from one that is taken.
    fn holding(&self, wanted: &[Content], taken: Option<usize>) -> Vec<usize> {
        let is_wanted = |&index: &usize| wanted.contains(&self.contents[index]);
        (0..self.columns.len()).filter(is_wanted).filter(|&index| Some(index) != taken).collect()
    }

    /// An odd row makes columns of its own, which are no rivals to real ones.
    fn without_strays(&self, mut indices: Vec<usize>) -> Vec<usize> {
        let most = indices.iter().map(|&index| self.grids[index]).max().unwrap_or(0);
        indices.retain(|&index| 3 * self.grids[index] > most);
        indices
    }

    fn name(&self, index: usize) -> &str {
        &self.columns[index].name
    }

    /// What to type for a column: its name, unless a shell would need that quoted.
    fn flag_for(&self, index: usize) -> String {
        let name = self.name(index);
        let is_plain = name.chars().all(|c| c.is_ascii_alphanumeric() || "._".contains(c));
        if is_plain && position(self.columns, name) == Some(index) {
            name.into()
        } else {
            (index + 1).to_string()
        }
    }
}
