//! What is known of an external solver (a program or a plug-in), beside its answers and its times.

use serde::{Deserialize, Serialize};

/// For one solver on one dataset. Each count is a number of puzzles.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct ExternalFacts {
    /// The most resident memory of any one of its processes, with that one's descendants.
    pub(crate) peak_memory_bytes: Option<u64>,
    /// How the last of its processes that died ended, and the end of its error output.
    pub(crate) last_crash: Option<String>,
    /// Answered with a count of solutions and no grid.
    pub(crate) counts_only: u64,
    /// Answered with a time of its own that is longer than the wait for its answer, and so is
    /// false.
    pub(crate) impossible_ns: u64,
    /// Answered with a time of its own when its first answer had none, or the other way round.
    pub(crate) irregular_ns: u64,
    /// Answered with a count of calls that had overflowed.
    pub(crate) wrapped_calls: u64,
    /// Whether it printed more lines than it was given puzzles.
    pub(crate) has_stray_output: bool,
}

impl ExternalFacts {
    pub(crate) fn merge(&mut self, other: &Self) {
        self.peak_memory_bytes = self.peak_memory_bytes.max(other.peak_memory_bytes);
        self.last_crash = other.last_crash.clone().or(self.last_crash.take());
        self.counts_only = self.counts_only.saturating_add(other.counts_only);
        self.impossible_ns = self.impossible_ns.saturating_add(other.impossible_ns);
        self.irregular_ns = self.irregular_ns.saturating_add(other.irregular_ns);
        self.wrapped_calls = self.wrapped_calls.saturating_add(other.wrapped_calls);
        self.has_stray_output |= other.has_stray_output;
    }
}
