//! The three answers of a regression gate, and the test on times that gives them.

use serde::{Deserialize, Serialize};

use super::clocks::Padding;
use crate::stats::Interval;

/// The chance of a false `regressed` from times, shared among all of one gate's tests. That of a
/// false `passed` is no higher.
pub(crate) const FALSE_ALARMS: f64 = 0.01;

/// Of several verdicts, the greatest is that of the whole.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Verdict {
    /// It is shown to be no slower than the threshold allows.
    Passed,
    /// The measurements leave both possible.
    Inconclusive,
    Regressed,
}

impl Verdict {
    pub(crate) fn name(self) -> &'static str {
        ["passed", "inconclusive", "regressed"][self as usize]
    }
}

/// The new time over the old, in two ways. The geometric mean shrugs off the few solves that the
/// system interrupts, and the total sees a slowdown that touches only the hard puzzles.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Slowdown {
    pub(crate) total: Option<Interval>,
    /// Absent where single puzzles were not timed.
    pub(crate) typical: Option<Interval>,
}

impl Slowdown {
    /// Allows for what the new time and the old include beside solving.
    pub(crate) fn widened(self, padding: [Padding; 2]) -> Self {
        let widen = |ratio: Interval| Interval {
            range: ratio.range.map(|range| Padding::widen(padding, range)),
            ..ratio
        };
        Self { total: self.total.map(widen), typical: self.typical.map(widen) }
    }

    /// The same estimates, with no claim about them.
    pub(crate) fn untested(self) -> Self {
        let strip = |ratio: Interval| Interval { range: None, ..ratio };
        Self { total: self.total.map(strip), typical: self.typical.map(strip) }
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

    /// The slowdown that each test would have caught about 19 times in 20. It must clear the
    /// threshold by the margin, and by about half as much again to do so on an unlucky day.
    pub(crate) fn detectable(&self, threshold: f64) -> Option<f64> {
        let margin = |(ratio, _): (Interval, _)| ratio.range.map(|(low, high)| (high / low).sqrt());
        let margins: Vec<f64> = self.ratios().map(margin).collect::<Option<_>>()?;
        let widest = margins.into_iter().reduce(f64::max)?;
        // Past a hundredfold, the honest answer is none.
        Some((1.0 + threshold) * widest.powf(1.5) - 1.0).filter(|size| *size < 100.0)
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
            assert_eq!(Slowdown { total, typical }.verdict(0.05), verdict);
        }
        let untested = Slowdown { total: past, typical: None }.untested();
        assert_eq!(
            (untested.verdict(0.05), untested.detectable(0.05)),
            (Verdict::Inconclusive, None)
        );
    }
}
