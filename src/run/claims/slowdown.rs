//! How much slower a new version is than the old, and whether the measurements can tell.

use serde::{Deserialize, Serialize};

use super::overhead::{Overhead, OverheadShare};
use super::{Claim, Doubt, Objection, Times};
use crate::run::{Tally, Verdict};
use crate::stats::Interval;

/// Stands for no upper end of an interval, since JSON has no infinity.
const UNBOUNDED: f64 = 1e100;

/// The new time divided by the old, in two ways. The geometric mean is little affected by a few
/// disturbed solves. The total notices a slowdown that touches only the hard puzzles.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Slowdown {
    /// Of the total times.
    pub total: Option<Interval>,
    /// Of the geometric means. Absent where single puzzles were not timed.
    pub typical: Option<Interval>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    doubt: Option<Doubt>,
    /// The factor by which a slowdown must pass the threshold to be caught about 19 times in 20.
    #[serde(skip)]
    reach: Option<f64>,
    /// What the times include beside solving.
    #[serde(skip)]
    pub(crate) overhead: Option<Overhead>,
}

impl Slowdown {
    /// Takes the measured ratios, and widens them for the overhead in the new time and in the old.
    pub(crate) fn new(
        total: Option<Interval>,
        typical: Option<Interval>,
        overhead: [OverheadShare; 2],
    ) -> Self {
        let margin = |ratio: &Interval| ratio.range.map(|(low, high)| (high / low).sqrt());
        let margins: Option<Vec<f64>> = total.iter().chain(&typical).map(margin).collect();
        let widest = margins.and_then(|margins| margins.into_iter().reduce(f64::max));
        // 1.5 margins give about 95% power.
        let reach = widest.map(|margin| margin.powf(1.5));
        let cause = overhead[0].cause.or(overhead[1].cause);
        let measured = Self { total, typical, doubt: None, reach, overhead: cause };
        measured.widened(|range| OverheadShare::widen(overhead, range))
    }

    /// Why the estimates cannot be taken at face value. Any ranges have been widened to allow for it.
    pub fn doubt(&self) -> Option<Doubt> {
        self.doubt
    }

    /// Widens or removes the intervals to allow for any doubt about the times, and returns the most
    /// serious doubt. Each version has one set of times for each of its runs.
    pub(crate) fn weighed<'a>(
        self,
        old: &[Times<'a>],
        new: &[Times<'a>],
    ) -> (Self, Option<Objection<'a>>) {
        let objection = Times::objection_to(old.iter().chain(new).copied());
        if let Some(found) = objection.filter(|found| found.doubt != Doubt::BusyMachine) {
            return (Self { doubt: Some(found.doubt), ..self.untested() }, objection);
        }
        // The share of a version's time that is surely its own, and not waiting for a core.
        let own = |side: &[Times<'_>]| {
            1.0 - side.iter().map(|times| times.waiting_share()).fold(0.0, f64::max)
        };
        let [old_stopped, new_stopped] = [first_stopped(old, new), first_stopped(new, old)];
        let widen = |(low, high): (f64, f64)| {
            let low = if old_stopped.is_some() { 0.0 } else { low * own(new) };
            (low, if new_stopped.is_some() { UNBOUNDED } else { (high / own(old)).min(UNBOUNDED) })
        };
        let unfinished =
            new_stopped.or(old_stopped).map(|times| times.objection(Doubt::Unfinished));
        let objection = objection.or(unfinished);
        (Self { doubt: objection.map(|found| found.doubt), ..self.widened(widen) }, objection)
    }

    fn widened(self, widen: impl Fn((f64, f64)) -> (f64, f64)) -> Self {
        let wider = |ratio: Interval| Interval { range: ratio.range.map(&widen), ..ratio };
        // A slowdown must also make up for whatever is taken off the low end.
        let reach = self.reach.map(|reach| reach / widen((1.0, 1.0)).0);
        Self { total: self.total.map(wider), typical: self.typical.map(wider), reach, ..self }
    }

    /// The same estimates without their intervals, so that they can give no verdict.
    pub(crate) fn untested(self) -> Self {
        let strip = |ratio: Interval| Interval { range: None, ..ratio };
        let [total, typical] = [self.total, self.typical].map(|ratio| ratio.map(strip));
        Self { total, typical, doubt: self.doubt, ..Self::default() }
    }

    /// One of its two ratios, as it may be shown.
    pub(crate) fn claim(&self, ratio: Option<Interval>) -> Option<Claim> {
        let ratio = ratio.filter(|_| !self.doubt.is_some_and(Doubt::is_fault))?;
        let is_doubtful = self.doubt.is_some() || ratio.range.is_none();
        Some(Claim { value: ratio.estimate, bound: None, is_doubtful })
    }

    fn ratios(&self) -> impl Iterator<Item = (Interval, &'static str)> {
        let named = [(self.total, "in total"), (self.typical, "on a typical puzzle")];
        named.into_iter().filter_map(|(ratio, name)| Some((ratio?, name)))
    }

    /// `threshold` is the slowdown to tolerate: 0.05 for 5%.
    pub(crate) fn verdict(&self, threshold: f64) -> Verdict {
        let judge = |(ratio, _): (Interval, _)| match ratio.range {
            Some((low, _)) if low > 1.0 + threshold => Verdict::Regressed,
            Some((_, high)) if high <= 1.0 + threshold => Verdict::Passed,
            _ => Verdict::Inconclusive,
        };
        self.ratios().map(judge).max().unwrap_or(Verdict::Inconclusive)
    }

    /// Says how much slower, if that is past the threshold.
    pub(crate) fn regression(&self, threshold: f64) -> Option<String> {
        let (ratio, name) = self.ratios().find(|(ratio, _)| ratio.exceeds(1.0 + threshold))?;
        Some(format!("{:.1}% slower {name}", 100.0 * (ratio.estimate - 1.0)))
    }

    /// The least slowdown of the measured times that would have been caught: 0.08 for 8%.
    pub(crate) fn detectable(&self, threshold: f64) -> Option<f64> {
        // If it would take a hundredfold slowdown, the test has in effect no power.
        Some((1.0 + threshold) * self.reach? - 1.0).filter(|size| *size < 100.0)
    }
}

/// A version's times, if unfinished puzzles make them only a lower bound in this comparison. Single
/// puzzles that neither version finished are left out of both, but a batch cannot leave them out.
fn first_stopped<'a>(side: &[Times<'a>], other: &[Times<'a>]) -> Option<Times<'a>> {
    let tallies = |side: &[Times<'a>]| side.iter().map(|times| times.tally).collect::<Vec<_>>();
    let is_behind = Tally::finished_alone(&tallies(other), &tallies(side)) > 0;
    let is_stopped = |times: &Times<'_>| {
        times.tally.outcomes.censored() > 0 && (is_behind || times.throughput.is_some())
    };
    side.iter().copied().find(is_stopped)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn ratio(low: f64, high: f64) -> Option<Interval> {
        Some(Interval { estimate: (low * high).sqrt(), range: Some((low, high)) })
    }

    #[test]
    fn either_measure_fails_a_change_and_only_both_pass_it() {
        let (within, across, past) = (ratio(0.9, 1.04), ratio(1.0, 1.1), ratio(1.06, 1.1));
        for (total, typical, verdict) in [
            (within, within, Verdict::Passed),
            (within, None, Verdict::Passed),
            (across, within, Verdict::Inconclusive),
            (None, None, Verdict::Inconclusive),
            (past, within, Verdict::Regressed),
            (across, past, Verdict::Regressed),
        ] {
            assert_eq!(Slowdown::new(total, typical, Default::default()).verdict(0.05), verdict);
        }
        let untested = Slowdown::new(past, None, Default::default()).untested();
        assert_eq!(untested.verdict(0.05), Verdict::Inconclusive);
        assert_eq!(untested.detectable(0.05), None);
    }
}
