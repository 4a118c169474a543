//! Choosing among columns of whole grids, by what each mostly holds and then by its name.

use super::Diagnosis;
use super::columns::{Holds, SampleColumn, list, position};
use super::names::{names_one_solution, names_puzzles, names_solutions};
use crate::base::error::Problem;
use crate::base::options::{OptionName, SOLUTION_COLUMN};
use crate::grid::damage::was_full_grid;
use crate::grid::{EmbeddedGrid, Notation};
use crate::input::{ColumnName, FileKind};

/// A column needs a third as many grids as the fullest one. Fewer may come from misaligned rows.
const LEAST_SHARE: usize = 3;

/// The index of the column that was chosen, if any, or a question for the user.
type Chosen = Result<Option<usize>, Diagnosis>;

pub(super) struct Survey<'s, 'a> {
    columns: &'s [SampleColumn<'a>],
    pub(super) holds: Vec<Holds>,
    /// How many grids can be read in each column.
    grids: Vec<usize>,
    notation: Notation<'s>,
    /// The option that names this file's main column.
    option: OptionName,
}

impl<'s, 'a> Survey<'s, 'a> {
    pub(super) fn of(
        columns: &'s [SampleColumn<'a>],
        notation: Notation<'s>,
        kind: &FileKind,
    ) -> Self {
        let (holds, grids) = columns.iter().map(|column| column.holds(notation)).unzip();
        Self { columns, holds, grids, notation, option: kind.column_option() }
    }

    /// The column of the puzzles. Full grids count as puzzles only if no other column was meant to
    /// hold puzzles. Otherwise a file that lost its puzzles would pass as all good.
    pub(super) fn puzzles(&self, solutions: Option<usize>) -> Chosen {
        let puzzles = self.well_filled(Holds::Puzzles, solutions);
        if !puzzles.is_empty() {
            return self.choose(&puzzles, names_puzzles, ("puzzles", self.option));
        }
        if let Some(prose) = self.holding(&[Holds::Prose], solutions).next() {
            return Err(self.about_prose(prose));
        }
        let mut damaged = self.holding(&[Holds::DamagedGrids, Holds::RoundedGrids], solutions);
        if !damaged.all(|index| names_solutions(self.name(index))) {
            return Ok(None);
        }
        let full: Vec<usize> = self.holding(&[Holds::FullGrids], solutions).collect();
        let full = self.choose(&full, names_puzzles, ("puzzles", self.option))?;
        let Some((full, lost)) =
            full.or(solutions).and_then(|at| Some((at, self.lost_puzzles(at)?)))
        else {
            return Ok(full);
        };
        let name = self.name(lost);
        if !name.is_empty() && (!names_puzzles(name) || name.contains('.')) {
            return Err(Diagnosis::no_layout(Problem::Damaged));
        }
        let ([lost, kept], option) =
            ([lost, full].map(|at| list(self.columns, [at])), self.option_for(full));
        let cause = format!(
            "no puzzle found: column {lost} has none, and column {kept} holds solutions; to check those alone, use {option}"
        );
        Err(Diagnosis::new(Problem::Damaged, cause))
    }

    /// Advises naming a column of prose, if that would make its rows readable: each must then hold
    /// one puzzle.
    fn about_prose(&self, index: usize) -> Diagnosis {
        let (values, mut has_full) = (self.columns[index].first_values(), false);
        let has_one_puzzle = |value: &&&[u8]| {
            let (full, mut open): (Vec<_>, Vec<_>) =
                self.notation.find_grids(value).into_iter().partition(EmbeddedGrid::is_full);
            has_full |= !full.is_empty();
            open.dedup_by(|a, b| a.cells == b.cells);
            matches!(&open[..], [only] if only.read(self.notation.shape).is_ok())
        };
        if 2 * values.iter().filter(has_one_puzzle).count() < values.len() {
            return Diagnosis::no_layout(Problem::Unsupported);
        }
        let (column, mut options) = (list(self.columns, [index]), self.option_for(index));
        if has_full {
            options = format!("{options} {}", SOLUTION_COLUMN.set_to("none"));
        }
        Diagnosis::question(format!(
            "column {column} holds a grid with text around it; read it with {options}"
        ))
    }

    /// The column that should hold the puzzles of the `full` grids, but holds none.
    fn lost_puzzles(&self, full: usize) -> Option<usize> {
        let is_lost = |&index: &usize| match self.holds[index] {
            Holds::Nothing => index < full || names_puzzles(self.name(index)),
            Holds::Other => names_solutions(self.name(full)) && names_puzzles(self.name(index)),
            _ => false,
        };
        (0..self.columns.len()).find(is_lost).filter(|_| !names_puzzles(self.name(full)))
    }

    pub(super) fn full_grids(&self, taken: Option<usize>) -> Chosen {
        let full = self.well_filled(Holds::FullGrids, taken);
        self.choose(&full, names_solutions, ("solutions", SOLUTION_COLUMN))
    }

    /// The column of the solutions. One that is damaged or empty in every row of the sample is
    /// still taken, so that its rows are checked and reported.
    pub(super) fn solutions(&self, puzzles: usize) -> Chosen {
        let holding = |wanted| self.holding(wanted, Some(puzzles));
        let named = holding(&[Holds::Puzzles, Holds::DamagedGrids, Holds::Nothing])
            .find(|&index| names_solutions(self.name(index)));
        let is_digits = |value: &&[u8]| value.len() > 2 && value.iter().all(u8::is_ascii_digit);
        let cut_short = holding(&[Holds::Other]).find(|&index| {
            names_one_solution(self.name(index)) && self.columns[index].values.iter().all(is_digits)
        });
        let rounded = holding(&[Holds::RoundedGrids]).find(|&index| {
            let was_full = |value: &&[u8]| was_full_grid(value, self.notation.shape.cells());
            names_one_solution(self.name(index)) || self.columns[index].values.iter().all(was_full)
        });
        Ok(self.full_grids(Some(puzzles))?.or(named).or(cut_short).or(rounded))
    }

    /// Picks the only candidate, or else the only one whose name `fits`. A nested JSON key such as
    /// `meta.grid` loses to any that is nested less deeply.
    fn choose(
        &self,
        candidates: &[usize],
        fits: fn(&str) -> bool,
        (grids, option): (&str, OptionName),
    ) -> Chosen {
        let depth = |index: usize| self.name(index).matches('.').count();
        let (mut outer, least) =
            (candidates.to_vec(), candidates.iter().map(|&at| depth(at)).min());
        outer.retain(|&index| Some(depth(index)) == least);
        // `analyze` may have put its own solutions beside the user's.
        let mut named = outer.clone();
        named.retain(|&index| fits(self.name(index)) && !self.name(index).starts_with("computed_"));
        match (&outer[..], &named[..]) {
            ([], _) => Ok(None),
            ([only], _) | (_, [only]) => Ok(Some(*only)),
            _ => Err(Diagnosis::question(format!(
                "columns {} could each hold the {grids}; say which with {option}",
                list(self.columns, outer)
            ))),
        }
    }

    /// The columns that hold any of the `wanted` kinds, apart from one that is already taken.
    fn holding(
        &self,
        wanted: &'static [Holds],
        taken: Option<usize>,
    ) -> impl Iterator<Item = usize> {
        (0..self.columns.len())
            .filter(move |&at| wanted.contains(&self.holds[at]) && Some(at) != taken)
    }

    fn well_filled(&self, wanted: Holds, taken: Option<usize>) -> Vec<usize> {
        let all =
            (0..self.columns.len()).filter(|&at| self.holds[at] == wanted && Some(at) != taken);
        let most = all.clone().map(|index| self.grids[index]).max().unwrap_or(0);
        all.filter(|&index| LEAST_SHARE * self.grids[index] > most).collect()
    }

    fn name(&self, index: usize) -> &str {
        &self.columns[index].name
    }

    /// The option that picks a column: by its name, or by its number if a shell would need quotes.
    fn option_for(&self, index: usize) -> String {
        let name = self.name(index);
        let is_plain = name.chars().all(|c| c.is_ascii_alphanumeric() || "._".contains(c));
        match is_plain && position(self.columns, ColumnName::of_grids(name)) == Some(index) {
            true => self.option.set_to(name),
            false => self.option.set_to(index + 1),
        }
    }
}
