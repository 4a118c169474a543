//! What a caller can ask of a benchmark.

use std::num::NonZeroU32;
use std::path::PathBuf;
use std::time::Duration;

use super::nanoseconds;
use super::workers::BRIEF_WARM_UP;
use crate::base::error::{Error, Result};
use crate::base::options::{BASELINE, GROUP_BY, VARY};
use crate::exec::{Event, Runtime};
use crate::input::Corpus;
use crate::run::{Mode, Settings};
use crate::solver::{Entry, PLACEMENT_BUDGET, Part, Parts, unknown_solver};

/// The limit on repeats times isomorphs, since all the samples of one row must fit in memory.
const MAX_COPIES: u32 = 10_000;

/// The default budget where parts are varied. Some combinations give up on most puzzles, and at the
/// usual budget would take a second over each.
const VARIED_BUDGET: u64 = 300_000;

/// What to measure, and how.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Options {
    /// The solvers, each with a name of its own.
    pub solvers: Vec<Entry>,
    /// Also race every combination of these parts, on and off, and record what each is worth.
    pub vary: Vec<Part>,
    /// The solver that speed-ups refer to. By default `naive` if it runs, or else the first.
    pub baseline: Option<String>,
    /// Where a search stops.
    pub mode: Mode,
    /// The call budget for one puzzle. By default it is 10,000,000, or 300,000 if parts are varied.
    /// `u64::MAX` lifts it.
    pub max_calls: Option<u64>,
    /// The time limit for one puzzle.
    pub timeout: Option<Duration>,
    /// Time whole batches instead of single puzzles.
    pub throughput: bool,
    /// Measure throughput at 1, 2, 4 and so on up to the runtime's threads.
    pub scaling: bool,
    /// How many times each solve is timed.
    pub repeats: NonZeroU32,
    /// Run this many seeded isomorphs of each puzzle in its place.
    pub shuffle: Option<NonZeroU32>,
    /// Where to write one CSV row for each puzzle and solver.
    pub per_puzzle: Option<PathBuf>,
    /// The blocks of each dataset, and so how often outside solvers start again. By default 16, or
    /// fewer if they are slow to start or to warm up. An interval takes 3.
    pub blocks: Option<NonZeroU32>,
    /// How long each solver practises, unscored, after every start. By default 3 ms.
    pub warm_up: Option<Duration>,
    /// Also keep each value of this column by itself, or each of `clues` or `grade`.
    pub group_by: Option<String>,
    /// What to call the run in its report and in a history, such as a commit.
    pub label: Option<String>,
    /// Race one solver against the baseline until it is clear whether it has regressed.
    pub(crate) gate: Option<Gate>,
}

/// A regression test: whether one solver is slower than the baseline by more than a threshold.
#[derive(Clone, Debug)]
pub(crate) struct Gate {
    pub(crate) solver: String,
    /// The slowdown to tolerate: 0.05 for 5%.
    pub(crate) threshold: f64,
    /// How long to race, over all datasets.
    pub(crate) time: Duration,
}

impl Options {
    /// Times each of these solvers once on each puzzle, to its first solution.
    pub fn new(solvers: Vec<Entry>) -> Self {
        Self {
            solvers,
            vary: Vec::new(),
            baseline: None,
            mode: Mode::First,
            max_calls: None,
            timeout: None,
            throughput: false,
            scaling: false,
            repeats: NonZeroU32::MIN,
            shuffle: None,
            per_puzzle: None,
            blocks: None,
            warm_up: None,
            group_by: None,
            label: None,
            gate: None,
        }
    }

    /// Puts the combinations of the varied parts before the other solvers, and seeds them all.
    pub(super) fn with_all_solvers(&self, corpus: &Corpus) -> Result<Self> {
        let (varied, mut all) = (Parts::from_iter(self.vary.iter().copied()), self.clone());
        if !self.vary.is_empty() {
            varied.check().map_err(Error::Request)?;
            let names: Vec<String> = varied.combinations().iter().map(Parts::to_string).collect();
            let is_listed = |name: &str| {
                names.contains(&Parts::parse(name).map_or(name.into(), |parts| parts.to_string()))
            };
            all.solvers.retain(|entry| !(entry.kind.is_built_in() && is_listed(&entry.name)));
            all.solvers.splice(
                ..0,
                names.iter().map(|name| Entry::named(name)).collect::<Result<Vec<_>>>()?,
            );
            (all.vary, all.max_calls) =
                (varied.iter().collect(), self.max_calls.or(Some(VARIED_BUDGET)));
        }
        all.solvers =
            all.solvers.into_iter().map(|entry| entry.with_seed(corpus.selection.seed)).collect();
        Ok(all)
    }

    /// Under a gate, only the baseline and the gated solver run, in that order.
    pub(super) fn narrowed_by_gate(&self, runtime: &Runtime) -> Result<Self> {
        let Some(Gate { solver, .. }) = &self.gate else { return Ok(self.clone()) };
        let (baseline, names) = (self.baseline()?, || self.solvers.iter().map(Entry::name));
        let find = |name: &str| self.solvers.iter().find(|entry| entry.name == name).cloned();
        let Some(gated) = find(solver) else {
            let unknown = unknown_solver(solver, names());
            return Err(Error::request(format!("the gated solver must be in the run: {unknown}")));
        };
        if baseline == solver {
            return Err(Error::request(format!(
                "{baseline} cannot be gated against itself; add its old version under another \
                 name, and give that as {BASELINE}"
            )));
        }
        for other in names().filter(|&other| other != baseline && other != solver) {
            let text = format!("{other} is left out: the gate races only {solver} and {baseline}");
            runtime.tell(Event::Warning(&text));
        }
        let solvers = find(baseline).into_iter().chain([gated]).collect();
        Ok(Self { solvers, baseline: Some(baseline.into()), ..self.clone() })
    }

    /// Checks that the solvers' names differ and include the baseline, and returns the baseline's.
    fn baseline(&self) -> Result<&str> {
        let names: Vec<&str> = self.solvers.iter().map(Entry::name).collect();
        if let Some(index) = (0..names.len()).find(|&index| names[..index].contains(&names[index]))
        {
            return Err(Error::request(format!("two solvers are named `{}`", names[index])));
        }
        let gated = self.gate.as_ref().map(|gate| gate.solver.as_str());
        let mut others = names.iter().copied().filter(|&name| Some(name) != gated);
        let usual = others.clone().find(|&name| name == "naive").or(others.next()).or(gated);
        match self.baseline.as_deref().or(usual) {
            Some(baseline) if names.contains(&baseline) => Ok(baseline),
            Some(baseline) => {
                let unknown = unknown_solver(baseline, names.into_iter());
                Err(Error::request(format!("the baseline must be in the run: {unknown}")))
            }
            None => Err(Error::request("there is no solver to run")),
        }
    }

    pub(super) fn settings(&self, corpus: &Corpus, runtime: &Runtime) -> Result<Settings> {
        let baseline = self.baseline()?;
        if self.shuffle.map_or(1, NonZeroU32::get).saturating_mul(self.repeats.get()) > MAX_COPIES {
            return Err(Error::request(format!(
                "repeats times isomorphs may be at most {MAX_COPIES}"
            )));
        }
        let can_be_timed_singly =
            |entry: &&Entry| !(self.throughput || self.scaling || entry.kind.is_batch());
        let timed_singly = self.solvers.iter().filter(can_be_timed_singly).count();
        let option = if self.vary.is_empty() {
            self.group_by.as_ref().map(|_| GROUP_BY)
        } else {
            Some(VARY)
        };
        if let Some(option) = option.filter(|_| timed_singly == 0) {
            return Err(Error::request(format!(
                "{option} needs a time for each puzzle, which throughput does not give"
            )));
        }
        Ok(Settings {
            mode: self.mode,
            // A gate times single puzzles only if it can do so for both of its solvers.
            latency: timed_singly >= if self.gate.is_some() { 2 } else { 1 },
            threads: runtime.threads.get(),
            max_calls: Some(self.max_calls.unwrap_or(PLACEMENT_BUDGET))
                .filter(|&calls| calls < u64::MAX),
            timeout_ns: self.timeout.map(nanoseconds),
            repeats: self.repeats.get(),
            shuffle: self.shuffle.map(NonZeroU32::get),
            baseline: baseline.into(),
            blocks: self.blocks.map(NonZeroU32::get),
            warm_up_ns: Some(nanoseconds(self.warm_up.unwrap_or(BRIEF_WARM_UP))),
            group_by: self.group_by.clone(),
            vary: self.vary.clone(),
            selection: corpus.selection,
        })
    }
}
