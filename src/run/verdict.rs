//! The three answers of a regression gate, and the test on times that gives them.

use serde::{Deserialize, Serialize};

use super::clocks::{Overhead, Padding};
use crate::stats::Interval;

/// The chance of a false `regressed` from times, shared among all of one gate's tests. That of a
/// false `passed` is no higher.
pub(crate) const FALSE_ALARMS: f64 = 0.01;

pub(crate) const LOST_GRIDS: &str = "it only counts solutions, and the old version gave them";

/// Whether a new version has regressed. Of several verdicts, the greatest is that of the whole.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Verdict {
    /// It is shown to be no slower than the threshold allows.
    Passed,
    /// The measurements leave both possible.
    Inconclusive,
    /// It is shown to be slower than that, or its answers are worse.
    Regressed,
}

impl Verdict {
    /// The word for it in files and reports.
    pub fn name(self) -> &'static str {
        ["passed", "inconclusive", "regressed"][self as usize]
    }
}

/// The new time over the old, in two ways. The geometric mean shrugs off the few solves that the
/// system interrupts, and the total sees a slowdown that touches only the hard puzzles.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Slowdown {
    /// Of the total times.
    pub total: Option<Interval>,
    /// Of the geometric means. Absent where single puzzles were not timed.
    pub typical: Option<Interval>,
    /// The factor by which a slowdown must pass the threshold to be caught about 19 times in 20.
    #[serde(skip)]
    reach: Option<f64>,
    /// What the times include beside solving.
    #[serde(skip)]
    pub(crate) overhead: Option<Overhead>,
}

impl Slowdown {
    /// From the measured ratios, allowing for what the new time and the old include beside solving.
    pub(crate) fn new(
        total: Option<Interval>,
        typical: Option<Interval>,
        padding: [Padding; 2],
    ) -> Self {
        let widen = |ratio: Interval| Interval {
            range: ratio.range.map(|range| Padding::widen(padding, range)),
            ..ratio
        };
        // A slowdown must clear the margin, by half as much again on an unlucky day, and then
        // whatever the padding takes off the low end.
        let margin = |ratio: &Interval| ratio.range.map(|(low, high)| (high / low).sqrt());
        let margins: Option<Vec<f64>> = total.iter().chain(&typical).map(margin).collect();
        let widest = margins.and_then(|margins| margins.into_iter().reduce(f64::max));
        let kept = Padding::widen(padding, (1.0, 1.0)).0;
        Self {
            total: total.map(widen),
            typical: typical.map(widen),
            reach: widest.map(|margin| margin.powf(1.5) / kept),
            overhead: padding[0].cause.or(padding[1].cause),
        }
    }

    /// The same estimates, with no claim about them.
    pub(crate) fn untested(self) -> Self {
        let strip = |ratio: Interval| Interval { range: None, ..ratio };
        Self { total: self.total.map(strip), typical: self.typical.map(strip), ..Self::default() }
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
        // Past a hundredfold, the honest answer is none.
        Some((1.0 + threshold) * self.reach? - 1.0).filter(|size| *size < 100.0)
    }
}

/// What `bench --gate` found.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct GateRecord {
    pub(crate) solver: String,
    pub(crate) threshold: f64,
    pub(crate) verdict: Verdict,
    pub(crate) datasets: Vec<GatedDataset>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct GatedDataset {
    pub(crate) name: String,
    pub(crate) verdict: Verdict,
    pub(crate) regressions: Vec<String>,
    /// What keeps it from passing, beside noise.
    pub(crate) obstacle: Option<String>,
    pub(crate) blocks: u64,
    #[serde(flatten)]
    pub(crate) slowdown: Slowdown,
    /// The smallest slowdown that would have been caught: 0.08 for 8%.
    pub(crate) detectable: Option<f64>,
}

impl GatedDataset {
    /// Judges by the times alone.
    pub(crate) fn new(name: String, blocks: u64, slowdown: Slowdown, threshold: f64) -> Self {
        Self {
            name,
            verdict: slowdown.verdict(threshold),
            regressions: slowdown.regression(threshold).into_iter().collect(),
            obstacle: None,
            blocks,
            slowdown,
            detectable: slowdown.detectable(threshold),
        }
    }

    pub(crate) fn fail(&mut self, regression: String) {
        self.regressions.push(regression);
        self.verdict = Verdict::Regressed;
    }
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
        assert_eq!(
            (untested.verdict(0.05), untested.detectable(0.05)),
            (Verdict::Inconclusive, None)
        );
    }
}
