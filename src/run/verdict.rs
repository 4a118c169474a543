//! The three answers of a regression gate.

use serde::{Deserialize, Serialize};

use crate::base::names::named;

/// The chance that noise alone makes a gate say `regressed`. All of one gate's tests share it. The
/// chance of a false `passed` is no higher.
pub(crate) const FALSE_ALARMS: f64 = 0.01;

pub(crate) const LOST_GRIDS: &str = "it only counts solutions, and the old version gave them";

/// Whether a new version has regressed. Over several datasets, the worst verdict counts.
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
