//! The record of a regression gate.

use serde::{Deserialize, Serialize};

use super::{Slowdown, Verdict};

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
    /// Why the verdict is inconclusive, if the reason is something other than noise.
    pub(crate) obstacle: Option<String>,
    pub(crate) blocks: u64,
    #[serde(flatten)]
    pub(crate) slowdown: Slowdown,
    /// The smallest slowdown that would have been caught: 0.08 for 8%.
    pub(crate) detectable: Option<f64>,
}

impl GatedDataset {
    /// The verdict from the times alone. Call [`fail`](Self::fail) for each fault in the answers.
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
