//! The time that a solver spent waiting for a core, while the system ran something else.

use serde::{Deserialize, Serialize};

/// How much waiting was kept out of a solver's times, and how much may be left in them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Waits {
    /// The samples that had waiting taken out, or were timed again because of it.
    pub(crate) corrected: u64,
    pub(crate) removed_ns: u64,
    /// An estimate of the waiting in the samples that could not be corrected.
    pub(crate) remaining_ns: u64,
}

impl Waits {
    pub(super) fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    pub(crate) fn merge(&mut self, other: &Self) {
        self.corrected = self.corrected.saturating_add(other.corrected);
        self.removed_ns = self.removed_ns.saturating_add(other.removed_ns);
        self.remaining_ns = self.remaining_ns.saturating_add(other.remaining_ns);
    }
}
