//! Counts of rows by status.

use std::collections::BTreeMap;

use serde::Serialize;

use super::{Checked, Defect};
use crate::exec::Page;
use crate::input::Reason;
use crate::solver::Status;
use crate::stats::Merge;

/// How many rows had each status. The six statuses add up to `rows`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Counts {
    /// All rows.
    pub rows: u64,
    /// Rows with the status `unique`.
    pub unique: u64,
    /// Rows with the status `multiple`.
    pub multiple: u64,
    /// Rows with the status `unsolvable`.
    pub unsolvable: u64,
    /// Rows with the status `conflict`.
    pub conflict: u64,
    /// Rows with the status `malformed`.
    pub malformed: u64,
    /// Rows with the status `undecided`.
    pub undecided: u64,
    /// Rows whose supplied solution breaks a rule or a given, or is no full grid.
    pub wrong_solution: u64,
    /// Rows whose supplied solution was checked.
    pub supplied_solutions: u64,
    /// Rows that are unique and have no wrong solution.
    pub good: u64,
    /// Rows whose puzzle has no blank, and so is a solution already.
    pub full_grids: u64,
    /// Lines that hold something, and are neither the header nor a part of a row.
    pub skipped_lines: u64,
    /// Those lines by their reason, such as `comment` or `title`.
    pub skipped_as: BTreeMap<&'static str, u64>,
    /// Grids in skipped lines, or in columns and keys that are not read. Each is a finding.
    pub unread_grids: u64,
    /// For each number of clues, the puzzles that have so many.
    pub clues: BTreeMap<usize, u64>,
}

impl Counts {
    /// The rows that are not good, and the unread grids. With none, all is good.
    pub fn findings(&self) -> u64 {
        self.rows - self.good + self.unread_grids
    }

    /// The counts of the statuses, in the order of `Status::ALL`.
    pub(crate) fn statuses(&self) -> [u64; 6] {
        [self.unique, self.multiple, self.unsolvable, self.conflict, self.malformed, self.undecided]
    }

    /// How many findings there are of each kind.
    pub(crate) fn defects(&self) -> impl Iterator<Item = (Defect, u64)> {
        let statuses = Status::ALL.map(Defect::Status).into_iter().zip(self.statuses());
        let others =
            [(Defect::WrongSolution, self.wrong_solution), (Defect::UnreadGrid, self.unread_grids)];
        statuses.filter(|kind| kind.0 != Defect::Status(Status::Unique)).chain(others)
    }

    pub(super) fn of(page: &Page<Checked>) -> Self {
        let (mut counts, mut statuses) = (Self::default(), [0; 6]);
        let mut by_clues = vec![0; page.source().layout.shape.cells() + 1];
        for checked in page.values() {
            statuses[checked.status as usize] += 1;
            counts.add_verdicts(checked);
            if let Some(clues) = checked.clues {
                by_clues[usize::from(clues)] += 1;
            }
        }
        counts.add_statuses(statuses);
        counts.add_skipped(Reason::ALL.map(Reason::name).into_iter().zip(page.parsed().skipped));
        counts.unread_grids = page.parsed().unread.len() as u64;
        counts.clues = by_clues.into_iter().enumerate().filter(|&(_, count)| count > 0).collect();
        counts
    }

    fn add_statuses(&mut self, counts: [u64; 6]) {
        let Self { unique, multiple, unsolvable, conflict, malformed, undecided, .. } = self;
        for (total, count) in
            [unique, multiple, unsolvable, conflict, malformed, undecided].into_iter().zip(counts)
        {
            *total += count;
            self.rows += count;
        }
    }

    fn add_skipped(&mut self, lines: impl IntoIterator<Item = (&'static str, u64)>) {
        for (reason, count) in lines.into_iter().filter(|&(_, count)| count > 0) {
            *self.skipped_as.entry(reason).or_default() += count;
            self.skipped_lines += count;
        }
    }

    pub(super) fn add_row(&mut self, checked: &Checked) {
        self.add_statuses(Status::ALL.map(|status| u64::from(status == checked.status)));
        self.add_verdicts(checked);
        if let Some(clues) = checked.clues {
            *self.clues.entry(clues.into()).or_default() += 1;
        }
    }

    #[inline]
    fn add_verdicts(&mut self, checked: &Checked) {
        self.supplied_solutions += u64::from(checked.supplies_solution);
        self.wrong_solution += u64::from(checked.has_wrong_solution());
        self.good += u64::from(checked.is_good());
        self.full_grids += u64::from(checked.is_full);
    }
}

impl Merge for Counts {
    fn merge(&mut self, other: &Self) {
        self.add_skipped(other.skipped_as.clone());
        self.unread_grids += other.unread_grids;
        self.add_statuses(other.statuses());
        self.wrong_solution += other.wrong_solution;
        self.supplied_solutions += other.supplied_solutions;
        self.good += other.good;
        self.full_grids += other.full_grids;
        other
            .clues
            .iter()
            .for_each(|(&clues, count)| *self.clues.entry(clues).or_default() += count);
    }
}
