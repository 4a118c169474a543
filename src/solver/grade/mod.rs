//! The rules that a person uses, and what they give: a puzzle's grade, its rating and its steps.
//!
//! Each rule only removes candidates, and whatever it could remove stays removable as others go. So
//! some rules, repeated to the end, reach the same marks in any order, and neither a grade nor a rating
//! depends on this code's habits or on how a puzzle is turned.

mod chain;
mod fish;
mod hidden_singles;
mod locked;
mod marks;
mod naked_singles;
mod pencil;
mod sets;
mod steps;
mod subsets;
mod technique;
mod trial;
mod wings;
mod wording;

use std::cmp::Ordering;
use std::fmt;

use serde::Serialize;

use self::marks::Marks;
use self::sets::Sizes;
pub use self::steps::{Candidate, Cell, Step, Steps};
pub use self::technique::{Rating, Technique};
use super::{Limits, Propagate, Solver, count_solutions};
use crate::base::names::named;
use crate::grid::{Alphabet, Grid, GridRef};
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

/// Applies itself wherever it can.
type Rule = fn(&mut Marks);

const LADDER: [(Grade, Rule); 9] = [
    (Grade::NakedSingles, naked_singles::apply),
    (Grade::HiddenSingles, |marks| hidden_singles::apply(marks, ..)),
    (Grade::Locked, |marks| locked::apply(marks, locked::POINTING)),
    (Grade::Locked, |marks| locked::apply(marks, locked::CLAIMING)),
    (Grade::Subsets, |marks| subsets::apply_naked(marks, Sizes::ALL)),
    (Grade::Subsets, |marks| subsets::apply_hidden(marks, Sizes::ALL)),
    (Grade::Fish, |marks| fish::apply(marks, Sizes::ALL)),
    (Grade::Wings, |marks| wings::apply(marks, Sizes(2, 3))),
    (Grade::Trial, trial::apply),
];

/// The grade of a classic puzzle with one solution, and `None` for any other grid.
///
/// ```
/// let puzzle: ninebench::Grid9 =
///     "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79".parse()?;
/// assert_eq!(ninebench::grade(&puzzle), Some(ninebench::Grade::NakedSingles));
/// # Ok::<(), ninebench::ParseError>(())
/// ```
pub fn grade(puzzle: &Grid<impl AsRef<[u8]>>) -> Option<Grade> {
    (puzzle.is_classic() && count_solutions(puzzle, 2) == 1)
        .then(|| Grade::of_unique(puzzle.view()))
}

/// Sudoku Explainer's rating of a classic puzzle with one solution. It is `None` above 4.4, and for any
/// other grid.
///
/// ```
/// let puzzle: ninebench::Grid9 =
///     "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79".parse()?;
/// assert_eq!(ninebench::rating(&puzzle).unwrap().to_string(), "1.2");
/// # Ok::<(), ninebench::ParseError>(())
/// ```
pub fn rating(puzzle: &Grid<impl AsRef<[u8]>>) -> Option<Rating> {
    (puzzle.is_classic() && count_solutions(puzzle, 2) == 1)
        .then(|| Rating::of_unique(puzzle.view()))?
}

/// The steps by which a person would solve a classic puzzle with one solution, and `None` for any
/// other grid.
///
/// ```
/// let puzzle: ninebench::Grid = "124334214312213.".parse()?;
/// let hint: Vec<_> = ninebench::explain(&puzzle).unwrap().hint().collect();
/// assert_eq!(hint[0].text, "Place 4 in row 4, column 4. It is the last empty cell of row 4.");
/// # Ok::<(), ninebench::ParseError>(())
/// ```
pub fn explain(puzzle: &Grid<impl AsRef<[u8]>>) -> Option<Steps> {
    let (mut solution, alphabet) = (puzzle.to_grid(), Alphabet::standard(puzzle.shape()));
    let found = Propagate::default().solve(solution.view_mut(), &Limits::up_to(2)).solutions;
    (puzzle.is_classic() && found == 1)
        .then(|| Steps::of_unique(puzzle.view(), solution.view(), alphabet))
}

/// How near a unique puzzle comes to `beyond`, or `None` if it is there. Trials are made in rounds,
/// and a round counts for more the fewer of them fail.
pub(crate) fn resistance(puzzle: GridRef<'_>) -> Option<u64> {
    let (mut marks, mut total) = (Marks::of(puzzle), 0);
    while !marks.is_filled() {
        if Grade::Wings.easiest_rule(&mut marks).is_none() {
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
        Self::Beyond.or_less(puzzle).unwrap_or(Self::Beyond)
    }

    /// How the grade of a unique puzzle compares with this one. The rules above this one are spared.
    pub(crate) fn compare_puzzle(self, puzzle: GridRef<'_>) -> Ordering {
        self.or_less(puzzle).unwrap_or(Self::Beyond).cmp(&self)
    }

    /// A rule has its turn only when all before it are stuck, so the hardest one used was needed.
    fn or_less(self, puzzle: GridRef<'_>) -> Option<Self> {
        let (mut marks, mut hardest) = (Marks::of(puzzle), Self::NakedSingles);
        while !marks.is_filled() {
            hardest = hardest.max(self.easiest_rule(&mut marks)?);
        }
        Some(hardest)
    }

    /// Applies the first rule, of this grade or less, that changes the marks, and returns its grade.
    fn easiest_rule(self, marks: &mut Marks) -> Option<Self> {
        let mut allowed = LADDER.iter().take_while(|(grade, _)| *grade <= self);
        allowed.find(|(_, rule)| marks.is_changed_by(rule)).map(|(grade, _)| *grade)
    }
}

impl fmt::Display for Grade {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

#[cfg(test)]
mod tests;
