//! What the user has asked of detection.

use super::Diagnosis;
use crate::base::error::Problem;
use crate::base::options::{ALPHABET, BOX, DELIMITER, LAYOUT, PUZZLE_COLUMN, SOLUTION_COLUMN};
use crate::grid::{Alphabet, Notation, Shape};
use crate::input::records::{Form, Layout, PuzzleField};
use crate::input::{ColumnName, Format, LayoutKind};

#[derive(Clone)]
pub(crate) struct DetectOptions<'a> {
    pub(crate) format: &'a Format,
    /// The sizes that the format allows, each with the alphabets that it may be written in.
    pub(crate) allowed: Vec<(Shape, Vec<Alphabet>)>,
    /// Whether the sample is the whole file, so that no new column can appear after it.
    pub(crate) is_whole: bool,
}

impl<'a> DetectOptions<'a> {
    pub(crate) fn new(format: &'a Format) -> Result<Self, Diagnosis> {
        let usual = Shape::USUAL_SIDES.into_iter().filter_map(Shape::with_side);
        let shapes: Vec<Shape> =
            format.shape.map_or_else(|| usual.collect(), |shape| vec![shape.classic()]);
        let with_alphabets = |shape: Shape| match &format.alphabet {
            Some(alphabet) => alphabet.fits(shape).then(|| (shape, vec![alphabet.clone()])),
            None => Some((shape, Alphabet::usual(shape))),
        };
        let allowed: Vec<_> = shapes.into_iter().filter_map(with_alphabets).collect();
        if allowed.is_empty() {
            let cause = format!("{ALPHABET} needs a symbol for each cell of a row; see also {BOX}");
            return Err(Diagnosis::new(Problem::Mismatch, cause));
        }
        Ok(Self { format, allowed, is_whole: false })
    }

    /// The allowed sizes, from the smallest to the largest.
    pub(crate) fn shapes(&self) -> impl DoubleEndedIterator<Item = Shape> {
        self.allowed.iter().map(|allowed| allowed.0)
    }

    /// The allowed ways to write grids of one size, the most usual first.
    pub(super) fn notations(&self, shape: Shape) -> impl Iterator<Item = Notation<'_>> {
        let allowed = self.allowed.iter().filter(move |allowed| allowed.0 == shape);
        allowed.flat_map(|allowed| &allowed.1).map(move |alphabet| Notation { shape, alphabet })
    }

    pub(super) fn puzzle_column(&self) -> Option<ColumnName<'a>> {
        Some(ColumnName::of_grids(self.format.puzzle_column.as_ref()?.trim()))
    }

    pub(super) fn solution_column(&self) -> Option<ColumnName<'a>> {
        let text =
            self.format.solution_column.as_ref().filter(|_| !self.format.ignores_solutions());
        Some(ColumnName::of_grids(text?.trim()))
    }

    /// The columns that the user has named.
    pub(crate) fn named(&self) -> Vec<&'a str> {
        let named = self.puzzle_column().into_iter().chain(self.solution_column());
        named
            .map(|column| column.text)
            .chain(self.format.rule_columns().map(|column| column.1))
            .collect()
    }

    /// Records the user's choices in a layout. An option that cannot apply to it is an error, so
    /// that no option is ever ignored.
    pub(super) fn apply(&self, layout: &mut Layout) -> Result<(), Diagnosis> {
        let format = self.format;
        let (has_columns, family) = match &layout.form {
            Form::Delimited(_) => (true, LayoutKind::Table),
            Form::Grids(_) => (false, LayoutKind::Grid),
            Form::Json(_) | Form::Packed(_) => (layout.has_columns(), LayoutKind::Json),
        };
        let misfits = [
            (PUZZLE_COLUMN, self.puzzle_column().is_some() && !has_columns),
            (SOLUTION_COLUMN, self.solution_column().is_some() && !layout.has_solution_column()),
            (DELIMITER, format.delimiter.is_some() && family == LayoutKind::Json),
            (
                LAYOUT,
                format.layout.is_some_and(|kind| kind != family && kind != LayoutKind::Killer),
            ),
        ];
        let of_rules = format.rule_columns().map(|(option, _)| (option, !layout.has_columns()));
        if let Some((option, _)) = misfits.into_iter().chain(of_rules).find(|misfit| misfit.1) {
            let cause = format!("{option} does not apply to this file ({layout}); leave it out");
            return Err(Diagnosis::new(Problem::Mismatch, cause));
        }
        // A form with no columns has not been told its rules yet.
        if layout.rules.set.is_classic() {
            layout.rules = format.rule_source();
        }
        let shape = layout.shape.with_rules(layout.rules.set);
        shape.map_err(|cause| Diagnosis::new(Problem::Mismatch, cause))?;
        if layout.rules.puzzle_field == PuzzleField::ForumKiller && layout.shape != Shape::NINE {
            let cause = format!(
                "{} is for 9x9, and these grids are {}",
                LAYOUT.set_to("killer"),
                layout.shape
            );
            return Err(Diagnosis::new(Problem::Mismatch, cause));
        }
        layout.kind = format.kind.clone();
        layout.user.names_puzzles = self.puzzle_column().is_some();
        layout.user.names_solutions = format.solution_column.is_some();
        layout.user.ignores_solutions = format.ignores_solutions();
        Ok(())
    }
}
