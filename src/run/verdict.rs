//! The three answers of a regression gate, and the record of one.

use serde::{Deserialize, Serialize};

use super::Slowdown;
use crate::base::names::named;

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

named!(Verdict, "verdicts": Passed = "passed", Inconclusive = "inconclusive", Regressed = "regressed");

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
