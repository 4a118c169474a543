//! Turning the steps of a search into moves that can be shown.

use super::pencilmarks::{Candidate, Pencilmarks};
use crate::grid::{Grid, GridRef, Rules};
use crate::solver::SearchStep;

/// Recording ends once the moves hold this many candidates, which take 20 MB in a page.
const MOST_CANDIDATES: usize = 4_000_000;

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
    /// If candidates are shown, those that it strikes out, or that an undo puts back.
    pub(crate) candidates: Vec<Candidate>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Action {
    Choose,
    Undo,
    /// A scan found the digit in another cell.
    Refuse,
    /// A cell's candidates were worked out together, and there are none.
    DeadEnd,
    /// Inference struck out candidates. It has no cell of its own, and neither has a restart.
    Infer,
    Restart,
}

/// Follows a search on a board of its own, to tell which cells stand in its way.
pub(super) struct Recorder {
    pub(super) board: Grid,
    /// The cell that the solver is at, and the last digit that it tried there.
    at: Option<(usize, u8)>,
    checks: u64,
    /// For a solver whose candidates are shown.
    pub(super) pencilmarks: Option<Pencilmarks>,
    /// For each placement in force, the candidates that have been struck out since.
    struck: Vec<Vec<Candidate>>,
    /// Whether the last step was a strike. Those in a row make one move.
    is_inferring: bool,
    kept_candidates: usize,
    pub(super) moves: Vec<Move>,
    most: usize,
    pub(super) omitted: u64,
}

impl Recorder {
    pub(super) fn new(board: Grid, pencilmarks: Option<Pencilmarks>, most: usize) -> Self {
        Self {
            board,
            at: None,
            checks: 0,
            pencilmarks,
            struck: Vec::new(),
            is_inferring: false,
            kept_candidates: 0,
            moves: Vec::new(),
            most,
            omitted: 0,
        }
    }

    pub(super) fn watch(&mut self, step: SearchStep) {
        let was_inferring =
            std::mem::replace(&mut self.is_inferring, matches!(step, SearchStep::Strike { .. }));
        match step {
            SearchStep::Visit { cell } => self.at = Some((cell, 0)),
            SearchStep::Scan { cell, digit, fits } => {
                self.checks += 1;
                // A solver that scans all cells to pick one has not come to any yet.
                if !fits && self.at.is_some_and(|(at, _)| at == cell) {
                    self.add(Action::Refuse, cell, digit, digit..=digit);
                    self.at = Some((cell, digit));
                }
            }
            SearchStep::ScanAll { fits } => {
                self.checks += 1;
                let conflict = (!fits && !self.is_full()).then(|| self.board.conflict()).flatten();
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
            SearchStep::Choose { cell, digit } => {
                let tried = self.at.take().map_or(0, |(_, tried)| tried);
                // A solver made of parts may try digits in any order, so it passes over none.
                let first = if self.pencilmarks.is_some() { digit } else { tried + 1 };
                self.add(Action::Choose, cell, digit, first..digit);
                self.board.set(cell, digit);
                if let Some(marks) = &self.pencilmarks {
                    let ruled_out = marks.ruled_out(self.board.view(), cell, digit);
                    self.struck.push(Vec::new());
                    self.strike(&ruled_out);
                }
            }
            SearchStep::Undo { cell, digit } => {
                self.leave_cell();
                self.board.set(cell, 0);
                self.add(Action::Undo, cell, digit, []);
                self.at = Some((cell, digit));
                let restored = self.struck.pop().unwrap_or_default();
                self.toggle(&restored);
            }
            SearchStep::Strike { cell, digit } => {
                if !was_inferring {
                    self.add(Action::Infer, 0, 0, []);
                }
                self.strike(&[Candidate { cell: cell as u16, digit }]);
            }
            SearchStep::WipeOut { cell } => self.add_dead_end(cell),
            SearchStep::Restart => self.add(Action::Restart, 0, 0, []),
        }
    }

    fn strike(&mut self, candidates: &[Candidate]) {
        self.struck.last_mut().into_iter().for_each(|struck| struck.extend(candidates));
        self.toggle(candidates);
    }

    /// Changes the candidates, as a part of the move that was added last.
    fn toggle(&mut self, candidates: &[Candidate]) {
        self.pencilmarks.iter_mut().for_each(|marks| marks.toggle(candidates));
        if let Some(last) = self.moves.last_mut().filter(|_| self.omitted == 0) {
            last.candidates.extend(candidates);
            self.kept_candidates += candidates.len();
        }
    }

    fn is_full(&self) -> bool {
        self.moves.len() == self.most || self.kept_candidates >= MOST_CANDIDATES
    }

    fn add_dead_end(&mut self, cell: usize) {
        self.add(Action::DeadEnd, cell, 0, 1..=self.board.shape().side() as u8);
    }

    pub(super) fn leave_cell(&mut self) {
        // A restart, too, leaves a cell before any of its candidates is tried.
        if let Some((cell, 0)) = self.at
            && self.pencilmarks.as_ref().is_none_or(|marks| marks.0[cell] == 0)
        {
            self.add_dead_end(cell);
        }
    }

    fn add(
        &mut self,
        action: Action,
        cell: usize,
        digit: u8,
        ruled_out: impl IntoIterator<Item = u8>,
    ) {
        if self.is_full() {
            self.omitted += 1;
            return;
        }
        let blockers = ruled_out
            .into_iter()
            .filter_map(|digit| blocker(self.board.view(), cell, digit))
            .collect();
        self.moves.push(Move {
            action,
            cell,
            digit,
            blockers,
            checks: self.checks,
            candidates: Vec::new(),
        });
    }
}

/// The cell that a scan of the row, the column, the box and then any other group would find.
fn blocker(board: GridRef<'_>, cell: usize, digit: u8) -> Option<usize> {
    let rules = Rules::fixed(board.shape());
    let scanned = rules.memberships[cell].iter().flat_map(|own| &rules.groups[own.group].cells);
    scanned.copied().find(|&other| other != cell && board.cells()[other] == digit)
}
