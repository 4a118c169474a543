//! Racing solvers on a corpus.
//!
//! A dataset is taken one *slab* of puzzles at a time. A slab is read, then timed, then judged, then
//! tallied, so that reading and bookkeeping never compete with a solver for the processor. It is
//! timed in *blocks*: stretches of turns, each with new processes for the outside solvers. The
//! differences between blocks show the machine's noise.
//!
//! ```
//! use ninebench::bench::{self, Options, Outcome};
//! use ninebench::solver::{Answer, Entry, Limits, Solver};
//! use ninebench::{Corpus, GridMut, Runtime};
//!
//! struct Mine;
//!
//! impl Solver for Mine {
//!     fn solve(&mut self, mut grid: GridMut<'_>, _: &Limits) -> Answer {
//!         Answer::found(ninebench::solve(&mut grid).into())
//!     }
//! }
//!
//! let mut corpus = Corpus::bundled();
//! corpus.selection.limit = Some(5);
//! let solvers = vec![Entry::named("mrv")?, Entry::new("mine", || Mine)];
//! let run = bench::run(&corpus, &Options::new(solvers), &Runtime::default())?;
//! assert_eq!(run.count("mine", Outcome::Solved), 20);
//! println!("{}", ninebench::report::markdown(&run));
//! # Ok::<(), ninebench::Error>(())
//! ```

mod gate;
mod intake;
mod judge;
mod latency;
mod race;
mod sample;
mod stage;
mod tail;
mod tallying;
mod throughput;

use std::num::NonZeroU32;
use std::path::PathBuf;
use std::time::{Duration, Instant, SystemTime};

pub use crate::record::{Mode, Outcome, Run};
pub(crate) use gate::Gate;

use self::race::Race;
use crate::corpus::Corpus;
use crate::error::{Error, Result};
use crate::record::{Build, FORMAT, Machine, Settings, SolverInfo};
use crate::runtime::Runtime;
use crate::solver::{Entry, PLACEMENT_BUDGET, unknown_solver};
use crate::sys::atomic_file::AtomicFile;

const WARM_UP: Duration = Duration::from_millis(3);
/// The most repeats, and the most isomorphs of a puzzle: one puzzle's samples must fit in memory.
const MAX_COPIES: u32 = 10_000;

/// What to measure, and how.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Options {
    /// The solvers, each with a name of its own.
    pub solvers: Vec<Entry>,
    /// The solver that speed-ups refer to. By default `naive` if it runs, or else the first.
    pub baseline: Option<String>,
    /// Where a search stops.
    pub mode: Mode,
    /// The call budget for one puzzle. By default it is 10,000,000, and `u64::MAX` lifts it.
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
    /// fewer if they are slow to start. An interval takes 3.
    pub blocks: Option<NonZeroU32>,
    /// How long each solver practises, unscored, after every start. By default 3 ms.
    pub warm_up: Option<Duration>,
    /// Race one solver against the baseline until it is clear whether it has regressed.
    pub(crate) gate: Option<Gate>,
}

impl Options {
    /// Times each of these solvers once on each puzzle, to its first solution.
    pub fn new(solvers: Vec<Entry>) -> Self {
        Self {
            solvers,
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
            gate: None,
        }
    }

    fn settings(&self, corpus: &Corpus, runtime: &Runtime) -> Result<Settings> {
        let names: Vec<&str> = self.solvers.iter().map(Entry::name).collect();
        if let Some((_, name)) =
            names.iter().enumerate().find(|(index, name)| names[..*index].contains(name))
        {
            return Err(Error::request(format!("two solvers are named `{name}`")));
        }
        if self.shuffle.map_or(1, NonZeroU32::get).saturating_mul(self.repeats.get()) > MAX_COPIES {
            return Err(Error::request(format!(
                "repeats times isomorphs may be at most {MAX_COPIES}"
            )));
        }
        let gated = self.gate.as_ref().map(|gate| gate.solver.as_str());
        let mut others = names.iter().copied().filter(|&name| Some(name) != gated);
        let usual = others.clone().find(|&name| name == "naive").or(others.next()).or(gated);
        let baseline = self
            .baseline
            .as_deref()
            .or(usual)
            .ok_or_else(|| Error::request("there is no solver to run"))?;
        if !names.contains(&baseline) {
            let unknown = unknown_solver(baseline, names.into_iter());
            return Err(Error::request(format!("the baseline must be in the run: {unknown}")));
        }
        // A gate compares its two solvers in one way only.
        let least_timed = if self.gate.is_some() { 2 } else { 1 };
        Ok(Settings {
            mode: self.mode,
            latency: !self.throughput
                && !self.scaling
                && self.solvers.iter().filter(|entry| !entry.is_batch).count() >= least_timed,
            threads: runtime.threads.get(),
            max_calls: Some(self.max_calls.unwrap_or(PLACEMENT_BUDGET))
                .filter(|&calls| calls < u64::MAX),
            timeout_ns: self.timeout.map(nanoseconds),
            repeats: self.repeats.get(),
            shuffle: self.shuffle.map(NonZeroU32::get),
            baseline: baseline.into(),
            blocks: self.blocks.map(NonZeroU32::get),
            warm_up_ns: Some(nanoseconds(self.warm_up.unwrap_or(WARM_UP))),
            selection: corpus.selection,
        })
    }
}

/// Runs every solver on every puzzle, and checks every answer.
///
/// If the runtime is cancelled, the result holds the puzzles that all solvers had finished.
///
/// # Errors
/// If the corpus cannot be read, a solver cannot start, or the options contradict each other.
pub fn run(corpus: &Corpus, options: &Options, runtime: &Runtime) -> Result<Run> {
    let (started, clock) = (SystemTime::now(), Instant::now());
    let baseline = options.settings(corpus, runtime)?.baseline;
    let options = &match &options.gate {
        Some(gate) => gate.narrow(options, &baseline, runtime)?,
        None => options.clone(),
    };
    let settings = options.settings(corpus, runtime)?;
    let describe = |entry: &Entry| SolverInfo {
        name: entry.name.clone(),
        about: entry.about.clone(),
        calls: entry.calls,
        timing: None,
    };
    let mut run = Run {
        format: FORMAT,
        command: Vec::new(),
        started: humantime::format_rfc3339_seconds(started).to_string(),
        elapsed_ns: 0,
        partial: false,
        settings: settings.clone(),
        machines: vec![Machine::this()],
        build: Build::this(),
        clock_ns: 0,
        pipe_ns: None,
        solvers: options.solvers.iter().map(describe).collect(),
        datasets: Vec::new(),
        gate: None,
    };
    let mut per_puzzle =
        options.per_puzzle.as_deref().map(|path| corpus.create_output(path)).transpose()?;
    if let Some(file) = &mut per_puzzle {
        file.append(&tallying::per_puzzle_header(&settings))?;
    }

    corpus.check_layouts(runtime)?;
    // A shard must hash all the rows to prove which run it belongs to, so `intake` shards instead.
    let mut whole = corpus.clone();
    whole.selection.shard = None;
    let plan = Plan { options, settings: &settings, runtime };
    match &options.gate {
        Some(gate) => gate.run(&whole, plan, per_puzzle.as_mut(), &mut run)?,
        None => whole.for_each_dataset(runtime, |dataset| {
            let mut race = Race::start(&dataset.source, plan, per_puzzle.as_mut())?;
            let hash = race.run(dataset)?;
            race.finish(hash, &mut run);
            Ok(())
        })?,
    }
    per_puzzle.map(AtomicFile::commit).transpose()?;

    run.partial |= runtime.cancel.is_cancelled();
    run.elapsed_ns = nanoseconds(clock.elapsed());
    run.clock_ns = clock_cost();
    Ok(run)
}

/// All that is the same for every dataset of a run.
#[derive(Clone, Copy)]
struct Plan<'a> {
    options: &'a Options,
    settings: &'a Settings,
    runtime: &'a Runtime,
}

fn nanoseconds(duration: Duration) -> u64 {
    duration.as_nanos().try_into().unwrap_or(u64::MAX)
}

/// The median time measured around nothing.
fn clock_cost() -> u64 {
    let mut times: Vec<Duration> = (0..1001).map(|_| Instant::now().elapsed()).collect();
    times.sort_unstable();
    nanoseconds(times[times.len() / 2])
}
