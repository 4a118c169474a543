//! Keeping the fields of a variant from misleading detection, which looks for grids of digits.
//!
//! No rule is guessed here. The user names each one, apart from pencilmarks, which look like nothing
//! else.

use super::columns::{Holds, SampleColumn, columns_of, no_column, position, shape_in};
use super::names::{names_puzzles, names_solutions};
use super::{DetectOptions, Diagnosis};
use crate::base::options::LAYOUT;
use crate::grid::damage::words;
use crate::grid::{Rule, Shape, is_forum_killer, is_map, is_pencilmarks};
use crate::input::records::{PuzzleField, RuleSource, TextCursor};
use crate::input::{ColumnName, FileKind, LayoutKind};

static EMPTY_GRID: [u8; 81] = [b'.'; 81];

impl DetectOptions<'_> {
    /// The field itself, or an empty grid in place of a puzzle that is not written as its digits.
    pub(super) fn stand_in<'f>(&self, field: &'f [u8]) -> &'f [u8] {
        let is_killer = self.format.layout == Some(LayoutKind::Killer) && is_forum_killer(field);
        let is_puzzle = is_killer || (is_pencilmarks(field) && !self.format.kind.has_full_grids());
        if is_puzzle { &EMPTY_GRID } else { field }
    }

    /// The columns of a sample, with stand-ins, and with the values of maps and sums set aside.
    pub(super) fn columns_of<'s>(
        &self,
        names: &[String],
        rows: &'s [Vec<impl AsRef<[u8]>>],
    ) -> Vec<SampleColumn<'s>> {
        let mut columns = columns_of(names, rows);
        for (_, name) in self.format.rule_columns() {
            if let Some(index) = position(&columns, ColumnName::of_values(name)) {
                let values = std::mem::take(&mut columns[index].values);
                columns[index].rules.get_or_insert(values);
            }
        }
        for column in &mut columns {
            let marked = column.values.iter().filter(|value| is_pencilmarks(value)).count();
            column.has_pencilmarks = marked > 0 && 2 * marked >= column.values.len();
            column.values.iter_mut().for_each(|value| *value = self.stand_in(value));
        }
        columns
    }

    fn cages_among(&self, columns: &[SampleColumn<'_>]) -> Option<usize> {
        position(columns, ColumnName::of_values(self.format.cages_column.as_ref()?))
    }

    /// The usual size of the puzzles in some columns, and how many have it. See [`shape_in`].
    pub(super) fn shape_among(
        &self,
        columns: &[SampleColumn<'_>],
        in_prose: bool,
    ) -> Option<(Shape, usize)> {
        shape_in(columns, self, in_prose).or_else(|| self.shape_of_cages(columns))
    }

    /// The size that most maps of cages have, and how many have it.
    fn shape_of_cages(&self, columns: &[SampleColumn<'_>]) -> Option<(Shape, usize)> {
        let maps = columns[self.cages_among(columns)?].rules.as_ref()?;
        let votes =
            |shape: Shape| (shape, maps.iter().filter(|map| is_map(map, shape.cells())).count());
        self.shapes().map(votes).filter(|found| found.1 > 0).max_by_key(|found| found.1)
    }

    /// Whether a field shows that its line is a row of Killers, even if that is damaged or has no
    /// givens. No header has a long word with arrows in it, a map, or a list of numbers.
    pub(super) fn may_be_killer(&self, field: &[u8], shape: Shape) -> bool {
        let arrows = || field.iter().filter(|byte| b"<>^".contains(byte)).count();
        let numbers =
            || words(field).filter(|word| word.first().is_some_and(u8::is_ascii_digit)).count();
        match self.format.cages_column {
            Some(_) => is_map(field, shape.cells()) || numbers() >= shape.side(),
            None => self.format.layout == Some(LayoutKind::Killer) && arrows() >= shape.box_rows(),
        }
    }

    /// Whether a line that starts with `#` is a row whose map has that label, and so no comment.
    pub(super) fn starts_with_map(&self, line: &[u8]) -> bool {
        let is_of =
            |shape: Shape| words(line).next().is_some_and(|word| is_map(word, shape.cells()));
        self.format.rule_columns().next().is_some()
            && line.starts_with(b"#")
            && self.shapes().any(is_of)
    }

    /// The size of a map, if it is under the key that was named for the cages.
    pub(super) fn shape_of_cages_under(&self, key: &str, map: &[u8]) -> Option<Shape> {
        let last_key = self.format.cages_column.as_ref()?.rsplit('.').next()?;
        self.shapes().find(|shape| last_key.eq_ignore_ascii_case(key) && is_map(map, shape.cells()))
    }

    /// The column that stands for the puzzles in a table of Killers where none holds any: one that is
    /// named for puzzles though it is empty, or else that of the cages.
    pub(super) fn without_givens(
        &self,
        columns: &[SampleColumn<'_>],
        holds: &[Holds],
    ) -> Option<usize> {
        // Beside predictions, a column of partly filled grids is likely to be another model's.
        let is_to_score = matches!(self.format.kind, FileKind::ToScore(_));
        let may_hold_givens = |(column, holds): (&SampleColumn<'_>, &Holds)| {
            let name = &column.name;
            !matches!(holds, Holds::FullGrids | Holds::Nothing | Holds::Other)
                && !names_solutions(name)
                && (!is_to_score || name.is_empty() || names_puzzles(name))
        };
        let cages = self
            .cages_among(columns)
            .filter(|_| !columns.iter().zip(holds).any(may_hold_givens))?;
        let is_named = |(column, holds): (&SampleColumn<'_>, &Holds)| {
            *holds != Holds::Other && names_puzzles(&column.name) && !names_solutions(&column.name)
        };
        columns.iter().zip(holds).position(is_named).or(Some(cages))
    }

    /// Says why a file in which no puzzle was found has none, if it seems to be about Killers.
    pub(super) fn unread_killers(&self, sample: TextCursor<'_>) -> Option<Diagnosis> {
        let cause = if let Some(name) = &self.format.cages_column {
            format!(
                "no row could be read as a Killer. Column {name:.30} needs a label for each cell, any givens must make a whole grid, and sums with commas between them need quotes"
            )
        } else if self.format.layout.is_none()
            && sample.lines().flat_map(words).any(is_forum_killer)
        {
            format!(
                "these seem to be Killer puzzles in the forums' form; read them with {}",
                LAYOUT.set_to("killer")
            )
        } else {
            return None;
        };
        Some(Diagnosis::no_puzzles(&cause))
    }

    /// The rules of a table that has its puzzles in that column.
    pub(super) fn rules_of(
        &self,
        columns: &[SampleColumn<'_>],
        puzzle: usize,
    ) -> Result<RuleSource, Diagnosis> {
        for (option, name) in self.format.rule_columns() {
            let name = ColumnName::of_values(name);
            if position(columns, name).is_none()
                && name.range().is_none_or(|range| range.end > columns.len())
            {
                return Err(no_column(columns, option, name));
            }
        }
        let mut rules = self.format.rule_source();
        if columns[puzzle].has_pencilmarks && !self.format.kind.has_full_grids() {
            rules.set = rules.set.with(Rule::Pencilmarks);
        }
        if self.cages_among(columns) == Some(puzzle) {
            rules.puzzle_field = PuzzleField::Cages;
        }
        Ok(rules)
    }
}
