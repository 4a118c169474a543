//! Racing solvers on a corpus.
//!
//! Each dataset is taken one *workload* at a time, which is as many puzzles as are held in memory.
//! A workload is read, then timed, then checked, so that no other work competes with a solver.
//!
//! | term | meaning |
//! |---|---|
//! | sample | one solver's outcome, time and counters on one puzzle |
//! | turn | one solver being timed on a few puzzles in a row |
//! | round | a turn for each solver, all on the same puzzles |
//! | block | many rounds. The differences between blocks measure the machine's noise |
//! | external solver | a program or a plug-in. It runs in a new process for each block |
//! | isomorph | the same puzzle with its rows, columns and digits shuffled |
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
//! for mine in run.measurements().filter(|measurement| measurement.solver() == "mine") {
//!     println!("{}: median {:?}, {:?}", mine.dataset(), mine.time(0.5), mine.speed_up());
//! }
//! println!("{}", ninebench::report::markdown(&run));
//! # Ok::<(), ninebench::Error>(())
//! ```

// The path of one sample: `turn` reads the clock around a solve. `latency` averages the repeats,
// `testbed` stores the sample, and `race` has `judge` check its answer. `tallying` then adds it to
// the record twice: to the solver's histogram for the median, and to each pair of solvers for the
// speed-up. `crate::run::claims` decides what may be said of those, and `crate::report` shows it.
mod attempt;
mod effects;
mod gate;
mod head_to_head;
mod judge;
mod latency;
mod loader;
mod options;
mod race;
mod retime;
mod sample;
#[cfg(test)]
pub(crate) mod simulated;
mod tallying;
mod testbed;
mod throughput;
mod turn;
mod waits;
mod warm_up;
mod workers;
mod workload;

use std::sync::Mutex;
use std::time::{Duration, Instant};

pub use attempt::Attempt;
pub(crate) use options::Gate;
pub use options::Options;

use self::attempt::AttemptSink;
use self::race::Race;
use crate::base::error::{Error, Result};
use crate::base::sync::lock;
use crate::exec::{self, Runtime};
use crate::input::Corpus;
use crate::output::{self, RowWriter};
use crate::run::Settings;
pub use crate::run::{Doubt, Measurement, Mode, Outcome, Run};
pub use crate::stats::{Interval, Quantile};
use crate::sys::wall_clock::ClockQuality;

/// Runs every solver on every puzzle, and checks every answer.
///
/// If the runtime is cancelled, the result holds the puzzles that all solvers had finished.
///
/// # Errors
/// If the corpus cannot be read, a solver cannot start, or the options contradict each other.
pub fn run(corpus: &Corpus, options: &Options, runtime: &Runtime) -> Result<Run> {
    run_with(corpus, options, runtime, None)
}

/// As [`run`], and shows `each` every solver's attempt at every puzzle, in input order and outside
/// the clock.
///
/// # Errors
/// As [`run`].
pub fn for_each(
    corpus: &Corpus,
    options: &Options,
    runtime: &Runtime,
    mut each: impl FnMut(Attempt<'_>) + Send,
) -> Result<Run> {
    try_for_each(corpus, options, runtime, |attempt| {
        each(attempt);
        Ok(())
    })
}

/// As [`for_each`], but the first error from `each` stops the job, and is returned. No output file is
/// then written.
///
/// # Errors
/// That error, or else as [`for_each`].
pub fn try_for_each<E: From<Error> + Send>(
    corpus: &Corpus,
    options: &Options,
    runtime: &Runtime,
    each: impl FnMut(Attempt<'_>) -> Result<(), E> + Send,
) -> Result<Run, E> {
    let each = Mutex::new(each);
    exec::with_callback(|check| {
        run_with(corpus, options, runtime, Some(&|attempt| check(lock(&each)(attempt))))
    })
}

/// Runs the job. Each attempt goes to the `per_puzzle` file, if there is one, and to `other`.
fn run_with(
    corpus: &Corpus,
    options: &Options,
    runtime: &Runtime,
    other: Option<AttemptSink<'_>>,
) -> Result<Run> {
    let file =
        options.per_puzzle.as_ref().map(|path| output::create_file(path, corpus)).transpose()?;
    let writer =
        file.map(|file| RowWriter::csv_file(file, &attempt::columns(options.shuffle.is_some())));
    let write = writer.as_ref().map(|writer| |attempt: Attempt<'_>| writer.write_row(&attempt));
    let sinks: Vec<AttemptSink<'_>> = write.iter().map(|write| write as _).chain(other).collect();
    let run = race_all(corpus, options, runtime, &sinks)?;
    output::commit([writer.map_or(Ok(None), RowWriter::finish)?], false)?;
    Ok(run)
}

fn race_all(
    corpus: &Corpus,
    options: &Options,
    runtime: &Runtime,
    sinks: &[AttemptSink<'_>],
) -> Result<Run> {
    let started = Instant::now();
    let options = &options.with_all_solvers(corpus)?.narrowed_by_gate(runtime)?;
    let settings = options.settings(corpus, runtime)?;
    let mut run =
        Run { label: options.label.clone(), ..Run::begin(settings.clone(), &options.solvers) };

    corpus.check_layouts(&runtime.cancel)?;
    // A shard's hash covers all rows, so that shards of one run match. The loader picks its rows.
    let mut whole = corpus.with_columns_if(options.group_by.is_some()).into_owned();
    whole.selection.shard = None;
    let setup = Setup { options, settings: &settings, runtime, sinks };
    match &options.gate {
        Some(gate) => gate::run(gate, &whole, setup, &mut run)?,
        None => exec::for_each_dataset(&whole, runtime, |dataset| {
            let mut race = Race::start(dataset.source(), setup)?;
            let hash = race.run(dataset)?;
            race.finish(hash, &mut run);
            Ok(())
        })?,
    }
    run.partial |= runtime.cancel.is_cancelled();
    run.elapsed_ns = nanoseconds(started.elapsed());
    let ClockQuality { cost, tick } = ClockQuality::measure();
    (run.clock_ns, run.tick_ns) = (nanoseconds(cost), tick.map(nanoseconds));
    run.update_claims();
    Ok(run)
}

/// The things that are the same for every dataset of a run.
#[derive(Clone, Copy)]
struct Setup<'a> {
    options: &'a Options,
    settings: &'a Settings,
    runtime: &'a Runtime,
    sinks: &'a [AttemptSink<'a>],
}

fn nanoseconds(duration: Duration) -> u64 {
    duration.as_nanos().try_into().unwrap_or(u64::MAX)
}
