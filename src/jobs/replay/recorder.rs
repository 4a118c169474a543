//! Turning the steps of a search into moves that can be shown.

use crate::grid::{Grid, GridRef};
use crate::solver::Step;

#[derive(Debug, PartialEq)]
pub(crate) struct Move {
    pub(crate) action: Action,
    pub(crate) cell: usize,
    /// 0 at a dead end.
    pub(crate) digit: u8,
    /// The cells that hold the digits which were refused or passed over.
    pub(crate) blockers: Vec<usize>,
    /// The solver's validity scans so far.
    pub(crate) checks: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Action {
    Choose,
    Undo,
    /// A scan found the digit in another cell.
    Refuse,
    /// A cell's candidates were worked out together, and there are none.
    DeadEnd,
}

/// Follows a search on a board of its own, to tell which cells stand in its way.
pub(super) struct Recorder {
    board: Grid,
    /// The cell that the solver is at, and the last digit that it tried there.
    at: Option<(usize, u8)>,
    checks: u64,
    pub(super) moves: Vec<Move>,
    most: usize,
    pub(super) omitted: u64,
}

impl Recorder {
    pub(super) fn new(board: Grid, most: usize) -> Self {
        Self { board, at: None, checks: 0, moves: Vec::new(), most, omitted: 0 }
    }

    pub(super) fn watch(&mut self, step: Step) {
        match step {
            Step::Visit { cell } => self.at = Some((cell, 0)),
            Step::Scan { cell, digit, fits } => {
                self.checks += 1;
                // A solver that scans all cells to pick one has not come to any yet.
                if !fits && self.at.is_some_and(|(at, _)| at == cell) {
                    self.add(Action::Refuse, cell, digit, digit..=digit);
                    self.at = Some((cell, digit));
                }
            }
            Step::ScanAll { fits } => {
                self.checks += 1;
                let conflict = (!fits && self.moves.len() < self.most)
                    .then(|| self.board.conflict())
                    .flatten();
                match conflict {
                    Some(conflict) => self.add(
                        Action::Refuse,
                        conflict.cells[1],
                        conflict.digit,
                        conflict.digit..=conflict.digit,
                    ),
                    None => self.omitted += u64::from(!fits),
                }
            }
            Step::Choose { cell, digit } => {
                let tried = self.at.take().map_or(0, |(_, tried)| tried);
                self.add(Action::Choose, cell, digit, tried + 1..=digit - 1);
                self.board.set(cell, digit);
            }
            Step::Undo { cell, digit } => {
                self.leave_cell();
                self.board.set(cell, 0);
                self.add(Action::Undo, cell, digit, []);
                self.at = Some((cell, digit));
            }
        }
    }

    pub(super) fn leave_cell(&mut self) {
        if let Some((cell, 0)) = self.at {
            self.add(Action::DeadEnd, cell, 0, 1..=self.board.shape().side() as u8);
        }
    }

    fn add(
        &mut self,
        action: Action,
        cell: usize,
        digit: u8,
        ruled_out: impl IntoIterator<Item = u8>,
    ) {
        if self.moves.len() == self.most {
            self.omitted += 1;
            return;
        }
        let blockers = ruled_out
            .into_iter()
            .filter_map(|digit| blocker(self.board.view(), cell, digit))
            .collect();
        self.moves.push(Move { action, cell, digit, blockers, checks: self.checks });
    }
}

/// The cell that a scan of the row, the column and then the box would find.
fn blocker(board: GridRef<'_>, cell: usize, digit: u8) -> Option<usize> {
    let (shape, cells) = (board.shape(), board.cells());
    let holders = || (0..cells.len()).filter(|&other| other != cell && cells[other] == digit);
    (0..3).find_map(|unit| {
        holders().find(|&other| shape.units(other)[unit] == shape.units(cell)[unit])
    })
}
