//! The techniques in their order of difficulty, which is Sudoku Explainer's, and a puzzle's rating.

use std::fmt;

use serde::Serialize;

use super::locked::{CLAIMING, POINTING};
use super::marks::Marks;
use super::pencil::Pencil;
use super::sets::Sizes;
use super::{fish, hidden_singles, locked, naked_singles, subsets, wings};
use crate::base::names::named;
use crate::grid::GridRef;

/// One kind of step in solving a puzzle, from the easiest. A *direct* step is one whose
/// eliminations would leave a hidden single: it places that digit, and eliminates nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Technique {
    /// A row, a column or a box has one empty cell.
    LastCell,
    /// A digit has one place in a box.
    HiddenSingleInBox,
    /// A digit has one place in a row or a column.
    HiddenSingleInLine,
    /// Pointing leaves a digit one place in another box.
    DirectPointing,
    /// Claiming leaves a digit one place in a parallel line.
    DirectClaiming,
    /// A hidden pair leaves a third digit one place.
    DirectHiddenPair,
    /// A cell has one candidate.
    NakedSingle,
    /// A hidden triple leaves a fourth digit one place.
    DirectHiddenTriple,
    /// A box has a digit only on one line, so the rest of the line cannot have it.
    Pointing,
    /// A line has a digit only in one box, so the rest of the box cannot have it.
    Claiming,
    /// Two cells of a row, a column or a box have only the same two candidates.
    NakedPair,
    /// Two lines have a digit only where the same two lines cross them.
    XWing,
    /// Two digits have only the same two places in a row, a column or a box.
    HiddenPair,
    /// As a naked pair, with three.
    NakedTriple,
    /// As an X-wing, with three lines.
    Swordfish,
    /// As a hidden pair, with three.
    HiddenTriple,
    /// Either candidate of a cell puts the same digit in one of two others.
    XyWing,
    /// Likewise, where the first cell may also take that digit itself.
    XyzWing,
    /// As a naked pair, with four.
    NakedQuad,
    /// As an X-wing, with four lines.
    Jellyfish,
    /// As a hidden pair, with four.
    HiddenQuad,
    /// Assuming a candidate leads, by singles alone, to a contradiction.
    Trial,
    /// Nothing else applies, so a digit is taken from the solution.
    Guess,
}

named!(Technique, "techniques":
    LastCell = "last-cell", HiddenSingleInBox = "hidden-single-in-box",
    HiddenSingleInLine = "hidden-single-in-line", DirectPointing = "direct-pointing",
    DirectClaiming = "direct-claiming", DirectHiddenPair = "direct-hidden-pair",
    NakedSingle = "naked-single", DirectHiddenTriple = "direct-hidden-triple",
    Pointing = "pointing", Claiming = "claiming", NakedPair = "naked-pair", XWing = "x-wing",
    HiddenPair = "hidden-pair", NakedTriple = "naked-triple", Swordfish = "swordfish",
    HiddenTriple = "hidden-triple", XyWing = "xy-wing", XyzWing = "xyz-wing",
    NakedQuad = "naked-quad", Jellyfish = "jellyfish", HiddenQuad = "hidden-quad", Trial = "trial",
    Guess = "guess",
);

/// The ratings of the first techniques, in tenths. Above these, Sudoku Explainer goes on with
/// techniques that ninebench does not have.
const TENTHS: [u8; 18] = [10, 12, 15, 17, 19, 20, 23, 25, 26, 28, 30, 32, 34, 36, 38, 40, 42, 44];

impl Technique {
    /// Its rating, if that is at most 4.4.
    pub fn rating(self) -> Option<Rating> {
        TENTHS.get(self as usize).copied().map(Rating)
    }

    /// Its name at the start of a sentence.
    pub(crate) fn title(self) -> String {
        match (self, self.name().replace('-', " ")) {
            (Self::XWing | Self::XyWing | Self::XyzWing, name) => {
                name.to_uppercase().replace(" WING", "-wing")
            }
            (_, name) => name[..1].to_uppercase() + &name[1..].replace(" in ", " in a "),
        }
    }

    /// Makes its deductions wherever it can. A trial and a guess have no pattern, and make none.
    pub(super) fn apply(self, pencil: &mut impl Pencil) {
        // The groups are the rows, then the columns, then the boxes.
        let first_box = 2 * pencil.marks().rules.shape.side();
        let [two, three, four] = [2, 3, 4].map(Sizes::only);
        match self {
            Self::LastCell => naked_singles::apply_to_last_cells(pencil),
            Self::HiddenSingleInBox => hidden_singles::apply(pencil, first_box..),
            Self::HiddenSingleInLine => hidden_singles::apply(pencil, ..first_box),
            Self::DirectPointing => locked::apply_directly(pencil, POINTING),
            Self::DirectClaiming => locked::apply_directly(pencil, CLAIMING),
            Self::DirectHiddenPair => subsets::apply_hidden_directly(pencil, two),
            Self::NakedSingle => naked_singles::apply(pencil),
            Self::DirectHiddenTriple => subsets::apply_hidden_directly(pencil, three),
            Self::Pointing => locked::apply(pencil, POINTING),
            Self::Claiming => locked::apply(pencil, CLAIMING),
            Self::NakedPair => subsets::apply_naked(pencil, two),
            Self::XWing => fish::apply(pencil, two),
            Self::HiddenPair => subsets::apply_hidden(pencil, two),
            Self::NakedTriple => subsets::apply_naked(pencil, three),
            Self::Swordfish => fish::apply(pencil, three),
            Self::HiddenTriple => subsets::apply_hidden(pencil, three),
            Self::XyWing => wings::apply(pencil, two),
            Self::XyzWing => wings::apply(pencil, three),
            Self::NakedQuad => subsets::apply_naked(pencil, four),
            Self::Jellyfish => fish::apply(pencil, four),
            Self::HiddenQuad => subsets::apply_hidden(pencil, four),
            Self::Trial | Self::Guess => {}
        }
    }

    /// Whether the other techniques up to `hardest` do all that it does, so that it can be skipped.
    fn is_needless_with(self, hardest: Self) -> bool {
        match self {
            Self::LastCell => hardest >= Self::HiddenSingleInLine,
            Self::DirectPointing => hardest >= Self::Pointing,
            Self::DirectClaiming => hardest >= Self::Claiming,
            Self::DirectHiddenPair => hardest >= Self::HiddenPair,
            _ => false,
        }
    }
}

/// Sudoku Explainer's rating of a puzzle: that of the hardest step, when the easiest step that
/// applies is always taken. It is from 1.0 to 4.4, or 0.0 for a grid that is full already.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Rating(pub(crate) u8);

impl Rating {
    pub(crate) const HIGHEST: Self = Self(44);
    /// What stands for the rating of a harder puzzle, where puzzles are counted by their ratings.
    pub(crate) const ABOVE: &str = "above 4.4";

    /// The rating as a number.
    pub fn value(self) -> f64 {
        f64::from(self.0) / 10.0
    }

    pub(crate) fn of_unique(puzzle: GridRef<'_>) -> Option<Self> {
        Self::HIGHEST.or_less(puzzle)
    }

    /// The rating of a puzzle, if it is this one or less. The puzzle must have a solution, and this
    /// then proves that it has no other.
    pub(crate) fn or_less(self, puzzle: GridRef<'_>) -> Option<Self> {
        let allowed = &Technique::ALL[..TENTHS.partition_point(|&tenths| tenths <= self.0)];
        let (mut marks, mut hardest) = (Marks::of(puzzle), None);
        while !marks.is_filled() {
            let is_of_use =
                |one: &Technique| !hardest.is_some_and(|hardest| one.is_needless_with(hardest));
            let mut techniques = allowed.iter().copied().filter(is_of_use);
            let used = techniques.find(|one| marks.is_changed_by(|marks| one.apply(marks)))?;
            hardest = hardest.max(Some(used));
        }
        hardest.map_or(Some(Self(0)), Technique::rating)
    }
}

impl fmt::Display for Rating {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{:.1}", self.value()))
    }
}

impl Serialize for Rating {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_f64(self.value())
    }
}

impl Serialize for Technique {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name())
    }
}
