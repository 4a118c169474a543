//! Grading a puzzle by the rules that a person needs for it.
//!
//! Each rule only removes candidates, and whatever it could remove stays removable as others go. So
//! some rules, repeated to the end, reach the same marks in any order, and a grade depends neither
//! on this code's habits nor on how a puzzle is turned.

mod fish;
mod hidden_singles;
mod locked;
mod marks;
mod naked_singles;
mod sets;
mod subsets;
mod trial;
mod wings;

use std::fmt;

use serde::Serialize;

use self::marks::Marks;
use super::count_solutions;
use crate::base::names::named;
use crate::grid::{Grid, GridRef};
use crate::stats::Group;

/// The first rung whose rules, with all those before it, fill a puzzle's grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Grade {
    /// A cell has one candidate.
    NakedSingles,
    /// A digit has one place in a row, a column or a box.
    HiddenSingles,
    /// Pointing and claiming.
    Locked,
    /// Naked and hidden pairs, triples and quads.
    Subsets,
    /// X-wing, swordfish and jellyfish.
    Fish,
    /// XY-wing and XYZ-wing.
    Wings,
    /// A candidate goes if singles alone show that it fails.
    Trial,
    /// None of these is enough.
    Beyond,
}

/// Applies itself wherever it can, and returns whether it changed the marks.
type Rule = fn(&mut Marks) -> bool;

const LADDER: [(Grade, Rule); 7] = [
    (Grade::NakedSingles, naked_singles::apply),
    (Grade::HiddenSingles, hidden_singles::apply),
    (Grade::Locked, locked::apply),
    (Grade::Subsets, subsets::apply),
    (Grade::Fish, fish::apply),
    (Grade::Wings, wings::apply),
    (Grade::Trial, trial::apply),
];

/// The grade of a puzzle with one solution, and `None` for any other grid.
///
/// ```
/// let puzzle: ninebench::Grid9 =
///     "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79".parse()?;
/// assert_eq!(ninebench::grade(&puzzle), Some(ninebench::Grade::NakedSingles));
/// # Ok::<(), ninebench::ParseError>(())
/// ```
pub fn grade(puzzle: &Grid<impl AsRef<[u8]>>) -> Option<Grade> {
    (count_solutions(puzzle, 2) == 1).then(|| Grade::of_unique(puzzle.view()))
}

/// How near a unique puzzle comes to `beyond`, or `None` if it is there. Trials are made in rounds,
/// and a round counts for more the fewer of them fail.
pub(crate) fn resistance(puzzle: GridRef<'_>) -> Option<u64> {
    let (mut marks, mut total) = (Marks::of(puzzle), 0);
    while !marks.is_filled() {
        if !LADDER[..Grade::Trial as usize].iter().any(|(_, rule)| rule(&mut marks)) {
            let failures = trial::failures(&marks);
            total += 1_000_000_u64.checked_div(failures.len() as u64)?;
            for (cell, digit) in failures {
                marks.remove([cell], digit);
            }
        }
    }
    Some(total)
}

named!(Grade, "grades":
    NakedSingles = "naked-singles", HiddenSingles = "hidden-singles", Locked = "locked",
    Subsets = "subsets", Fish = "fish", Wings = "wings", Trial = "trial", Beyond = "beyond",
);

impl Grade {
    /// Puts the groups that are grades in the order of their rungs, and the rows with no value last.
    pub(crate) fn sort<T>(groups: &mut [Group<T>]) {
        groups.sort_by_key(|group| (group.value.is_empty(), group.value.parse::<Self>().ok()));
    }

    pub(crate) fn of_unique(puzzle: GridRef<'_>) -> Self {
        Self::climb(puzzle, &LADDER)
    }

    /// Whether a unique puzzle has this grade. The rungs above it are spared.
    pub(crate) fn is_that_of(self, puzzle: GridRef<'_>) -> bool {
        Self::climb(puzzle, &LADDER[..LADDER.len().min(self as usize + 1)]) == self
    }

    /// A rule has its turn only when all before it are stuck, so the hardest one used was needed.
    fn climb(puzzle: GridRef<'_>, ladder: &[(Self, Rule)]) -> Self {
        let (mut marks, mut hardest) = (Marks::of(puzzle), Self::NakedSingles);
        while !marks.is_filled() {
            match ladder.iter().find(|(_, rule)| rule(&mut marks)) {
                Some(&(grade, _)) => hardest = hardest.max(grade),
                None => return Self::Beyond,
            }
        }
        hardest
    }
}

impl fmt::Display for Grade {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

#[cfg(test)]
mod tests;
