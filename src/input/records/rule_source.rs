//! The rules that a dataset's puzzles are under, and where each row keeps its own.

use crate::grid::{Rule, RuleSet};

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct RuleSource {
    pub(crate) set: RuleSet,
    /// The column of a jigsaw's regions, as the user named it.
    pub(crate) regions: Option<String>,
    /// The columns of a Killer's cages and of their sums.
    pub(crate) cages: Option<[String; 2]>,
    pub(crate) puzzle_field: PuzzleField,
}

/// What stands in the place of the puzzle.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum PuzzleField {
    /// Its cells, or under that rule its pencilmarks.
    #[default]
    Cells,
    /// A Killer in the forums' form.
    ForumKiller,
    /// The map of its cages, because the table has no column of givens.
    Cages,
}

impl RuleSource {
    /// Whether a row's puzzle may be left empty, to mean that it has no givens.
    pub(crate) fn may_lack_givens(&self) -> bool {
        self.set.has(Rule::Killer)
    }
}
