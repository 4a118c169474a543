//! What is known about one row.

use std::sync::Arc;

use super::Fact;
use crate::exec::{Page, Row};
use crate::grid::GridRef;
use crate::jobs::generate::Symmetry;
use crate::output::{Carried, Value};
use crate::solver::{Grade, Rating, Status};

/// A fact is `None` if it was not asked for, does not apply, or could not be settled in the budget.
/// Grades, ratings, steps, guesses and classes apply only under classic rules.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Analysis {
    /// The status of its puzzle.
    pub status: Status,
    /// How many solutions it has, up to the options' limit.
    pub solutions: Option<u64>,
    /// The grade of a unique puzzle.
    pub grade: Option<Grade>,
    /// Of a unique puzzle: whether no clue can go. Of pencilmarks, each digit that is struck out is
    /// a clue.
    pub minimal: Option<bool>,
    /// All that its pattern of clues has, or just [`Symmetry::None`].
    pub symmetry: Option<Vec<Symmetry>>,
    /// What `propagate` needs to settle its status, on average over seeded isomorphs.
    pub guesses: Option<f64>,
    /// A key that it shares with its isomorphs, at 4x4, 6x6 and 9x9.
    pub class: Option<String>,
    /// Likewise for the solution of a unique puzzle.
    pub solution_class: Option<String>,
    /// Sudoku Explainer's rating of a unique puzzle, if that is at most 4.4.
    pub rating: Option<Rating>,
    /// How many steps the [explanation](crate::explain()) of a unique puzzle has.
    pub steps: Option<u64>,
    pub(super) asked: Arc<[Fact]>,
}

impl<'a> Row<'a, Analysis> {
    /// The solution of a unique puzzle, checked against the rules and the givens.
    pub fn unique_solution(&self) -> Option<GridRef<'a>> {
        let (puzzle, grid) = self.puzzle().ok().zip(self.solved())?;
        (self.value().status == Status::Unique && grid.check_solves(&puzzle).is_ok())
            .then_some(grid)
    }

    pub(super) fn fact(&self, fact: Fact) -> Value<'a> {
        let analysis = self.value();
        let value = match fact {
            Fact::Status => Some(Value::verbatim(analysis.status.name())),
            Fact::Clues => self.puzzle().ok().map(|puzzle| Value::Count(puzzle.clues() as u64)),
            Fact::Solution => Some(Value::grid(self.unique_solution(), self.alphabet())),
            Fact::Solutions => analysis.solutions.map(Value::Count),
            Fact::Grade => analysis.grade.map(|grade| Value::verbatim(grade.name())),
            Fact::Rating => analysis.rating.map(|rating| Value::Number(rating.value())),
            Fact::Steps => analysis.steps.map(Value::Count),
            Fact::Minimal => analysis.minimal.map(Value::Flag),
            Fact::Symmetry => analysis.symmetry.as_deref().map(|all| Value::verbatim(words(all))),
            Fact::Guesses => analysis.guesses.map(Value::Number),
            Fact::Class => analysis.class.as_ref().map(Value::verbatim),
            Fact::SolutionClass => analysis.solution_class.as_ref().map(Value::verbatim),
        };
        value.unwrap_or(Value::Absent)
    }
}

pub(super) fn words(symmetries: &[Symmetry]) -> String {
    symmetries.iter().map(|symmetry| symmetry.name()).collect::<Vec<_>>().join(" ")
}

/// Each row's own columns, and then its facts.
pub(crate) fn rows(page: &Page<Analysis>, each: &mut dyn FnMut(Carried<'_>)) {
    for row in page.rows() {
        let facts = row.value().asked.iter().map(|&fact| row.fact(fact));
        row.carry(&facts.collect::<Vec<_>>(), each);
    }
}
