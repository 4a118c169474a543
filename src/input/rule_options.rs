//! What the options about rules imply, and which of them go together.

use super::records::{PuzzleField, RuleSource};
use super::{Format, LayoutKind};
use crate::base::error::{Error, Result};
use crate::base::options::{CAGES_COLUMN, LAYOUT, OptionName, REGIONS_COLUMN, SUMS_COLUMN};
use crate::grid::{Rule, RuleSet, Shape};

impl Format {
    /// The rules that are named, and those that the other options imply.
    pub(crate) fn all_rules(&self) -> RuleSet {
        let implied = [
            self.regions_column.is_some().then_some(Rule::Jigsaw),
            self.has_cages().then_some(Rule::Killer),
        ];
        let of_shape = self.shape.map(Shape::rules).unwrap_or_default();
        self.rules.union(of_shape).union(implied.into_iter().flatten().collect())
    }

    fn has_cages(&self) -> bool {
        self.cages_column.is_some() || self.layout == Some(LayoutKind::Killer)
    }

    /// The columns that hold each row's own rules, each with the option that named it.
    pub(crate) fn rule_columns(&self) -> impl Iterator<Item = (OptionName, &str)> {
        let all = [
            (REGIONS_COLUMN, &self.regions_column),
            (CAGES_COLUMN, &self.cages_column),
            (SUMS_COLUMN, &self.sums_column),
        ];
        all.into_iter().filter_map(|(option, name)| Some((option, name.as_deref()?)))
    }

    /// The format of a file that is under the same rules, but whose other columns are to be detected.
    pub(crate) fn only_rules(&self) -> Self {
        let layout = self.layout.filter(|&layout| layout == LayoutKind::Killer);
        Self {
            layout,
            delimiter: None,
            puzzle_column: None,
            solution_column: None,
            alphabet: None,
            ..self.clone()
        }
    }

    pub(super) fn rule_source(&self) -> RuleSource {
        let is_forum = self.layout == Some(LayoutKind::Killer);
        RuleSource {
            set: self.all_rules(),
            regions: self.regions_column.clone(),
            cages: self.cages_column.clone().zip(self.sums_column.clone()).map(Into::into),
            puzzle_field: if is_forum { PuzzleField::ForumKiller } else { PuzzleField::Cells },
        }
    }

    pub(super) fn check_rules(&self) -> Result<()> {
        let (rules, forum) = (self.all_rules(), LAYOUT.set_to("killer"));
        let names: Vec<&str> = self.rule_columns().map(|column| column.1).collect();
        Err(Error::Request(if self.cages_column.is_some() != self.sums_column.is_some() {
            format!("a Killer needs both {CAGES_COLUMN} and {SUMS_COLUMN}")
        } else if self.cages_column.is_some() && self.layout == Some(LayoutKind::Killer) {
            format!("under {forum} each puzzle holds its own cages, so leave out {CAGES_COLUMN}")
        } else if rules.has(Rule::Killer) && !self.has_cages() {
            format!(
                "the rule killer needs each puzzle's cages; give {CAGES_COLUMN} and {SUMS_COLUMN}, or {forum}"
            )
        } else if rules.has(Rule::Jigsaw) && self.regions_column.is_none() {
            format!(
                "the rule jigsaw needs each puzzle's regions; name their column with {REGIONS_COLUMN}"
            )
        } else if self.puzzle_column.as_deref().is_some_and(|name| names.contains(&name)) {
            "one column cannot hold both the puzzles and their rules; a Killer needs no column of puzzles".into()
        } else {
            return Ok(());
        }))
    }
}
