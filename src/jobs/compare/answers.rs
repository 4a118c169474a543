//! Regressions that need no clock: wrong answers, lost solves and more calls.
//!
//! Where the runs of one side differ, as under a timeout they may, the new side gets the benefit.

use super::Subject;
use crate::base::text::{counted, grouped};
use crate::run::{LOST_GRIDS, Tally};

impl Subject<'_> {
    pub(super) fn finished(&self) -> [Option<u64>; 2] {
        let finished = |tally: &Tally| tally.outcomes.finished();
        [self.base().map(finished).min(), self.new_side().map(finished).max()]
    }

    pub(super) fn calls(&self) -> [Option<u64>; 2] {
        self.calls_by(|tally| tally.calls.sum())
    }

    fn calls_by(&self, sum: fn(&Tally) -> u64) -> [Option<u64>; 2] {
        let calls = |tally: &Tally| {
            (tally.calls.count() > 0 && !tally.lacks_some_calls()).then(|| sum(tally))
        };
        [self.base().filter_map(calls).max(), self.new_side().filter_map(calls).min()]
    }

    fn has_timeouts(&self) -> bool {
        self.all().any(|tally| tally.outcomes.timeout > 0)
    }

    pub(super) fn wrong_answers(&self) -> Option<String> {
        let wrong = self.new_side().map(|tally| tally.outcomes.wrong).max()?;
        (wrong > 0).then(|| counted(wrong, "wrong answer"))
    }

    /// A solver that always says "one solution" would pass for one that only counts.
    pub(super) fn lost_grids(&self) -> Option<String> {
        let has_stopped =
            self.base().any(Tally::gave_grids) && self.new_side().any(Tally::only_counts);
        has_stopped.then(|| LOST_GRIDS.into())
    }

    pub(super) fn lost_solves(&self) -> Option<String> {
        if self.new.is_empty() {
            return Some("missing from the new run".into());
        }
        let [Some(had), Some(has)] = self.finished() else { return None };
        let lost =
            Tally::finished_alone(&Vec::from_iter(self.base()), &Vec::from_iter(self.new_side()));
        let crashes = |tally: &Tally| tally.outcomes.crashed;
        let crashed = self.new_side().map(crashes).max()?;
        if lost > 0 {
            Some(counted(lost, "lost solve"))
        } else if has == had && !self.finishes_the_same_puzzles() && !self.has_timeouts() {
            Some("lost solves, made up in number by others".into())
        } else if crashed > self.base().map(crashes).max()? {
            Some(format!("crashed on {}", counted(crashed, "puzzle")))
        } else {
            None
        }
    }

    /// Calls compare over the same finished puzzles, or over all if the same budget stopped the rest.
    pub(super) fn more_calls(&self) -> Option<String> {
        let budgets =
            [self.base.first()?, self.new.first()?].map(|(run, _)| run.settings.max_calls);
        let [before, after] = if self.finishes_the_same_puzzles() {
            self.calls_by(|tally| tally.calls.finished.sum())
        } else if budgets[0] == budgets[1] && !self.has_timeouts() {
            self.calls()
        } else {
            return None;
        };
        let (before, after) = before.zip(after).filter(|(before, after)| after > before)?;
        Some(format!("more calls: {} against {}", grouped(after), grouped(before)))
    }
}
