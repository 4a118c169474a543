//! The ways in which a grid can break the rules, and the words for each.

use crate::grid::{Rule, Shape, cell_name};

/// Two cells that hold the same digit, although they must differ.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{} and {} both hold {digit}{}", cell_name(*shape, cells[0]), cell_name(*shape, cells[1]), self.reason())]
#[non_exhaustive]
pub struct Conflict {
    /// The two cells, as indices in reading order.
    pub cells: [usize; 2],
    /// The digit that they share.
    pub digit: u8,
    /// The rule that they break, unless they share a row, a column or a box.
    pub rule: Option<Rule>,
    pub(super) shape: Shape,
}

impl Conflict {
    /// Why the two must differ. Under classic rules that goes without saying.
    fn reason(&self) -> String {
        let [first, second] = self.cells.map(|cell| self.shape.units(cell));
        let relation = match self.rule {
            None if self.shape.is_classic() => return String::new(),
            None if first[0] == second[0] => "share a row",
            None if first[1] == second[1] => "share a column",
            None | Some(Rule::Pencilmarks) => "share a box",
            Some(Rule::Diagonal) => "share a diagonal",
            Some(Rule::Windoku) => "share a window",
            Some(Rule::Disjoint) => "have the same place in their boxes",
            Some(Rule::AntiKnight) => "are a knight's move apart",
            Some(Rule::AntiKing) => "are a king's move apart",
            Some(Rule::Jigsaw) => "share a region",
            Some(Rule::Killer) => "share a cage",
        };
        let broken = self.rule.map(|rule| format!(", which breaks the rule {}", rule.name()));
        format!(" and {relation}{}", broken.unwrap_or_default())
    }
}

/// Why a grid is not a solution of a puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Flaw {
    /// The two grids have different shapes.
    #[error("its shape differs from the puzzle's")]
    Shape,
    /// A cell is blank.
    #[error("{} is blank", cell_name(*shape, *cell))]
    #[non_exhaustive]
    Blank {
        /// The cell's index in reading order.
        cell: usize,
        /// The shape of the grid.
        shape: Shape,
    },
    /// A cell differs from the puzzle's given.
    #[error("{} differs from the puzzle's clue", cell_name(*shape, *cell))]
    #[non_exhaustive]
    ChangedGiven {
        /// The cell's index in reading order.
        cell: usize,
        /// The shape of the grid.
        shape: Shape,
    },
    /// A digit is repeated.
    #[error(transparent)]
    Conflict(Conflict),
    /// The digits of a cage do not add up to its sum.
    #[error("the cage at {} adds up to {found} and not {expected}, which breaks the rule killer", cell_name(*shape, *cell))]
    #[non_exhaustive]
    Sum {
        /// The index of the cage's first cell.
        cell: usize,
        /// What its digits add up to.
        found: u32,
        /// The cage's sum.
        expected: u32,
        /// The shape of the grid.
        shape: Shape,
    },
    /// A cell holds a digit that its pencilmarks leave out.
    #[error("{} holds {digit}, which is not among its pencilmarks", cell_name(*shape, *cell))]
    #[non_exhaustive]
    Pencilmark {
        /// The cell's index in reading order.
        cell: usize,
        /// The digit that it holds.
        digit: u8,
        /// The shape of the grid.
        shape: Shape,
    },
}
