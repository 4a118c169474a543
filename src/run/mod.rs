//! The record of a benchmark, and in `claims` what may be concluded from it.
//!
//! Every report is rendered from the record; `docs/run-format.md` describes it as JSON.

mod claims;
mod dataset;
mod effect;
mod external;
mod file;
mod gate;
mod group;
mod head_to_head;
mod history;
mod json;
mod machine;
mod measurement;
mod merge;
mod pair;
mod tally;
mod throughput;
mod verdict;
mod waits;

use std::path::PathBuf;
use std::time::SystemTime;

pub(crate) use claims::{
    Basis, Bound, Claim, Lead, ListedClaims, Objection, OverheadShare, Rate, Saving, SpeedUp,
    Times, Worth,
};
pub use claims::{Doubt, Slowdown};
pub(crate) use dataset::{DatasetRecord, Rejected};
pub(crate) use effect::{Condition, Effect};
pub(crate) use external::ExternalFacts;
pub(crate) use gate::{GateRecord, GatedDataset};
pub(crate) use group::{GroupRecord, GroupTally};
pub(crate) use head_to_head::{HeadToHead, Loss, WORST_LOSSES};
pub(crate) use history::{History, Point, Track};
pub(crate) use machine::UnmeasuredWaits;
use machine::{Build, Machine};
pub use measurement::Measurement;
pub(crate) use pair::{Pair, log_ratio};
use serde::{Deserialize, Serialize};
pub use tally::Outcome;
pub(crate) use tally::{Case, Cost, LISTED_UNFINISHED, Tally};
pub(crate) use throughput::Throughput;
pub use verdict::Verdict;
pub(crate) use verdict::{FALSE_ALARMS, LOST_GRIDS};
pub(crate) use waits::Waits;

use crate::base::error::{Error, Result};
use crate::base::names::named;
use crate::grid::RuleSet;
use crate::input::Selection;
use crate::solver::{CallKind, Entry, Part, Parts, Timing, unknown_solver};

/// The version of the format that this build writes.
pub(crate) const FORMAT: u32 = 1;
/// How many examples of a kind a record keeps: slow puzzles, faults, rejected rows.
pub(crate) const EXAMPLES: usize = 5;

/// Where a search stops.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Mode {
    /// At the first solution.
    #[default]
    First,
    /// At the second solution, or when there is proof of none.
    Unique,
}

impl Mode {
    pub(crate) fn solutions(self) -> u64 {
        match self {
            Self::First => 1,
            Self::Unique => 2,
        }
    }
}

named!(Mode, "modes": First = "first", Unique = "unique");

/// The record of one benchmark: what was run, on what, and what was measured.
///
/// Its JSON form, through `serde`, is the documented and versioned run format. Read a saved one
/// with [`Run::load`], which also checks its version and that its parts agree.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Run {
    pub(crate) format: u32,
    /// The words of the command that repeats the run. Empty for a run made through the library.
    pub(crate) command: Vec<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) label: Option<String>,
    pub(crate) started: String,
    pub(crate) elapsed_ns: u64,
    pub(crate) partial: bool,
    pub(crate) settings: Settings,
    /// One, unless the run was merged from shards that ran on different machines.
    pub(crate) machines: Vec<Machine>,
    pub(crate) build: Build,
    /// The cost of reading the clock. It is part of every recorded time.
    pub(crate) clock_ns: u64,
    /// The step by which the clock advances, if that is longer than a reading.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) tick_ns: Option<u64>,
    /// The solvers whose waiting for a core the system could not measure, if there are such.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) unmeasured_waits: Option<UnmeasuredWaits>,
    /// The cost of a pipe: the time to get an answer from a program that does nothing. It is
    /// measured only if some solver's times include one.
    pub(crate) pipe_ns: Option<u64>,
    pub(crate) solvers: Vec<SolverInfo>,
    pub(crate) datasets: Vec<DatasetRecord>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) gate: Option<GateRecord>,
    /// What may be claimed. It follows from the other fields, and is saved for programs that read
    /// the JSON.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) claims: Option<Vec<ListedClaims>>,
    /// The file that it was loaded from. Messages name it, and new reports are written beside it.
    #[serde(skip)]
    pub(crate) path: Option<PathBuf>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Settings {
    pub(crate) mode: Mode,
    /// Whether puzzles were timed one by one, where a solver allows it.
    pub(crate) latency: bool,
    pub(crate) threads: usize,
    pub(crate) max_calls: Option<u64>,
    pub(crate) timeout_ns: Option<u64>,
    pub(crate) repeats: u32,
    pub(crate) shuffle: Option<u32>,
    pub(crate) baseline: String,
    /// The number of blocks that was asked for.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) blocks: Option<u32>,
    /// How long each solver warmed up at the start of a block. Absent if the run had no blocks.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) warm_up_ns: Option<u64>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) group_by: Option<String>,
    /// The parts of which every combination was raced.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) vary: Vec<Part>,
    #[serde(flatten)]
    pub(crate) selection: Selection,
}

impl Settings {
    pub(crate) fn varied(&self) -> Parts {
        self.vary.iter().copied().collect()
    }

    pub(crate) fn isomorphs_per_row(&self) -> usize {
        self.shuffle.unwrap_or(1) as usize
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct SolverInfo {
    pub(crate) name: String,
    pub(crate) about: String,
    pub(crate) calls: CallKind,
    /// Absent if the solver could take none of the datasets.
    pub(crate) timing: Option<Timing>,
}

impl Run {
    /// A run that starts now, on this machine, and has measured nothing yet.
    pub(crate) fn begin(settings: Settings, solvers: &[Entry]) -> Self {
        let describe = |entry: &Entry| SolverInfo {
            name: entry.name.clone(),
            about: entry.about.clone(),
            calls: entry.kind.calls(),
            timing: None,
        };
        Self {
            format: FORMAT,
            command: Vec::new(),
            label: None,
            started: humantime::format_rfc3339_seconds(SystemTime::now()).to_string(),
            elapsed_ns: 0,
            partial: false,
            settings,
            machines: vec![Machine::this()],
            build: Build::this(),
            clock_ns: 0,
            tick_ns: None,
            unmeasured_waits: UnmeasuredWaits::here(),
            pipe_ns: None,
            solvers: solvers.iter().map(describe).collect(),
            datasets: Vec::new(),
            gate: None,
            claims: Some(Vec::new()),
            path: None,
        }
    }

    /// What to call it in a message.
    pub(crate) fn name(&self) -> String {
        self.path
            .as_ref()
            .map_or(format!("the run of {}", self.started), |path| path.display().to_string())
    }

    /// Makes speed-ups refer to another of its solvers, as if it had been run so.
    ///
    /// # Errors
    /// If it has no such solver, or is a regression check (a *gate*), whose verdict needs its
    /// baseline.
    pub fn set_baseline(&mut self, name: &str) -> Result<()> {
        if self.solver(name).is_none() {
            let unknown = unknown_solver(name, self.solvers.iter().map(|solver| &*solver.name));
            return Err(Error::request(format!(
                "the baseline must be in {}: {unknown}",
                self.name()
            )));
        }
        if self.gate.is_some() && name != self.settings.baseline {
            return Err(Error::request(format!(
                "{} is a gate, and its verdict needs its baseline",
                self.name()
            )));
        }
        self.settings.baseline = name.into();
        self.update_claims();
        if !self.command.is_empty() {
            self.drop_flag("--baseline");
            self.command.push(format!("--baseline={name}"));
        }
        Ok(())
    }

    /// Takes a flag and its value out of the command that repeats the run.
    fn drop_flag(&mut self, flag: &str) {
        if let Some(at) = self.command.iter().position(|word| word.split('=').next() == Some(flag))
        {
            let length = if self.command[at] == flag { 2 } else { 1 };
            self.command.drain(at..self.command.len().min(at + length));
        }
    }

    /// Whether two records hold the same measurements, even if they have different baselines.
    pub(crate) fn is_same_as(&self, other: &Self) -> bool {
        let identity = |run: &Self| {
            let tallies = run.datasets.iter().flat_map(|dataset| &dataset.results);
            let times = tallies.map(|tally| tally.time_ns.sum());
            (run.started.clone(), run.machines.clone(), times.collect::<Vec<_>>())
        };
        self.elapsed_ns == other.elapsed_ns && identity(self) == identity(other)
    }

    /// Whether the run was interrupted, and holds only what was finished by then.
    pub fn is_partial(&self) -> bool {
        self.partial
    }

    /// How many puzzles of all datasets ended in that outcome for the named solver.
    pub fn count(&self, solver: &str, outcome: Outcome) -> u64 {
        let tallies = self.datasets.iter().filter_map(|dataset| dataset.tally(solver));
        tallies.map(|tally| tally.outcomes.of(outcome)).sum()
    }

    /// Whether some row was defective, some solver answered wrongly or crashed, or a gate failed.
    pub fn has_findings(&self) -> bool {
        let has_regressed =
            self.gate.as_ref().is_some_and(|gate| gate.verdict == Verdict::Regressed);
        has_regressed
            || self.datasets.iter().any(|dataset| {
                dataset.malformed + dataset.conflict > 0
                    || dataset.results.iter().any(Tally::has_faults)
            })
    }

    /// Says how two runs' rules differ, if they do.
    pub(crate) fn difference_in_rules(&self, other: &Self) -> Option<String> {
        let mut rules = self.datasets.iter().zip(&other.datasets).map(|(a, b)| [a.rules, b.rules]);
        let [ours, theirs] = rules.find(|[a, b]| a != b)?.map(RuleSet::phrase);
        Some(format!("one was run under {ours}, and the other under {theirs}"))
    }

    pub(crate) fn solver(&self, name: &str) -> Option<&SolverInfo> {
        self.solvers.iter().find(|solver| solver.name == name)
    }

    /// Whether two solvers' `calls` count the same thing.
    pub(crate) fn calls_compare(&self, a: &str, b: &str) -> bool {
        let kind = |name| self.solver(name).map(|solver| solver.calls);
        kind(a) == kind(b) && matches!(kind(a), Some(CallKind::Placements | CallKind::Branches))
    }
}
