//! How a run was made, so that it can be judged and repeated.

use super::{findings, warnings};
use crate::base::text::{counted, grouped};
use crate::report::document::{Block, Document};
use crate::report::glossary::Term;
use crate::report::table::Table;
use crate::report::units::time;
use crate::run::{DatasetRecord, Mode, Run, SolverInfo, Tally, Waits};
use crate::solver::{CallKind, Timing};

/// Waiting for a core is mentioned once it is this share of the solvers' own time.
const NOTABLE_WAITING: f64 = 0.05;
/// The clock is mentioned for a solver whose median time is under so many readings of it.
const NOTICEABLE_CLOCK: u64 = 20;
/// A pattern may have become thousands of names.
const LONGEST_COMMAND: usize = 4000;

/// A solver's entry in the glossary of its run.
pub(in crate::report) fn term(solver: &SolverInfo) -> Term {
    let meaning = match findings::method(solver) {
        Some(method) => format!("A solver that {method}."),
        None => format!("An outside solver: {}", solver.about),
    };
    Term { names: vec![solver.name.clone()], meaning }
}

fn overview(run: &Run) -> String {
    let counts = [
        (run.solvers.len(), "solver"),
        (run.datasets.len(), "dataset"),
        (run.settings.threads, "thread"),
    ];
    let [solvers, datasets, threads] = counts.map(|(count, noun)| counted(count as u64, noun));
    format!("This run timed {solvers} on {datasets}, using {threads}. Each search {}.", goal(run))
}

/// How far a search goes in the run's mode.
pub(in crate::report) fn goal(run: &Run) -> &'static str {
    match run.settings.mode {
        Mode::First => "stopped at the first solution that it found",
        Mode::Unique => "went on to check that there is no second solution",
    }
}

fn calls(solver: &SolverInfo) -> &'static str {
    match solver.calls {
        CallKind::Placements => "one for each digit placed",
        CallKind::Branches => "one for each guess, and none for digits found by logic",
        CallKind::Own => "whatever it reports",
        CallKind::Uncounted => "not counted",
    }
}

fn timing(run: &Run, solver: &SolverInfo) -> String {
    const TOGETHER: &str = "many puzzles at a time";
    match solver.timing {
        None => "not run".into(),
        Some(Timing::Batch) => TOGETHER.into(),
        Some(_) if !run.settings.latency && !run.has_blocks() => TOGETHER.into(),
        Some(Timing::Direct) if !run.settings.latency => TOGETHER.into(),
        Some(Timing::Hosted) if !run.settings.latency => {
            format!("{TOGETHER}, in a separate process")
        }
        Some(Timing::Direct) => "one puzzle at a time".into(),
        Some(Timing::Hosted) => "one puzzle at a time, in a separate process".into(),
        Some(Timing::SelfReported) => "by its own clock (self-reported)".into(),
        Some(Timing::RoundTrip) => {
            let pipe = run
                .pipe_ns
                .map(|ns| format!(", of which the pipe takes about {}", time(ns as f64)));
            format!(
                "from sending a puzzle to reading its answer (a round trip){}",
                pipe.unwrap_or_default()
            )
        }
    }
}

/// The waiting for a core that was taken out of all times, and what is left of those, in nanoseconds.
fn total_waits(run: &Run) -> (Waits, f64) {
    let (mut waits, mut own_ns) = (Waits::default(), 0.0);
    for tally in run.datasets.iter().flat_map(|dataset| &dataset.results) {
        let batches = tally.throughput.iter().map(|batches| run.batch_times(tally, batches));
        for times in batches.chain([run.puzzle_times(tally)]) {
            waits.merge(&times.waits());
            own_ns += times.total_ns();
        }
    }
    (waits, own_ns)
}

/// Says that the machine was busy and that the times allow for it, if it made a difference.
fn waits(run: &Run) -> Option<String> {
    let (Waits { removed_ns, .. }, own_ns) = total_waits(run);
    (removed_ns as f64 > NOTABLE_WAITING * own_ns).then(|| {
        format!(
            "Other programs kept the solvers waiting for {}. That is not counted in their times.",
            time(removed_ns as f64)
        )
    })
}

/// Names the solvers in whose times the clock is noticeable.
fn short_solves(run: &Run) -> Option<String> {
    let who = warnings::short_for_the_clock(run, NOTICEABLE_CLOCK)?;
    let clock = time(run.clock_ns as f64);
    Some(format!(
        "Reading the clock adds {clock} to every time. That is over 5% of the typical time of {who}, which is therefore a little faster than it seems."
    ))
}

/// What is unusual about how solvers were checked or timed. Trifles are told only `in_full`.
pub(super) fn caveats(run: &Run, in_full: bool) -> Vec<String> {
    let mut sentences = Vec::from_iter(waits(run));
    sentences.extend(short_solves(run).filter(|_| in_full));
    for solver in &run.solvers {
        let mut tallies = run.datasets.iter().filter_map(|dataset| dataset.tally(&solver.name));
        if tallies.any(Tally::only_counts) {
            sentences.push(format!(
                "{} only counts solutions and gives no grid, so another solver checked its counts.",
                solver.name
            ));
        }
    }
    let is_unusual = |solver: &&SolverInfo| {
        run.settings.latency
            && matches!(solver.timing, Some(Timing::SelfReported | Timing::RoundTrip))
    };
    sentences.extend(
        run.solvers
            .iter()
            .filter(is_unusual)
            .map(|solver| format!("{} was timed {}.", solver.name, timing(run, solver))),
    );
    sentences
}

pub(super) fn describe(run: &Run, datasets: &[&DatasetRecord], document: &mut Document) {
    document.add(Block::Heading("How this was measured".into()));
    document.add(Block::Paragraph([vec![overview(run)], caveats(run, true)].concat().join(" ")));
    let solvers = run
        .solvers
        .iter()
        .map(|solver| vec![solver.name.clone(), calls(solver).into(), timing(run, solver)]);
    document.add(Block::Table(
        Table::new(&["solver", "its calls", "how it was timed"], 3, solvers)
            .titled("Solvers")
            .named("solvers"),
    ));
    let (build, settings) = (&run.build, &run.settings);
    let calls =
        settings.max_calls.map_or("any number of calls".into(), |calls| counted(calls, "call"));
    let timeout =
        settings.timeout_ns.map(|ns| format!(" and {}", time(ns as f64))).unwrap_or_default();
    let machines =
        run.machines.iter().map(|machine| ("the computer and its processor", machine.to_string()));
    let (waits, _) = total_waits(run);
    let facts = [
        (
            "the program and its compiler",
            format!(
                "ninebench {}, compiled by {} for {}, at optimisation level {}",
                build.version, build.rustc, build.target, build.opt_level
            ),
        ),
        ("time to read the clock", time(run.clock_ns as f64)),
        (
            "waiting for other programs",
            format!(
                "{} in all, which was subtracted from {}",
                time(waits.removed_ns as f64),
                counted(waits.corrected, "timing")
            ),
        ),
        ("budget", format!("{calls}{timeout} for each puzzle")),
        ("repeats of the measurement", grouped(settings.repeats.into())),
        ("seed", settings.selection.seed.to_string()),
        ("started", run.started.clone()),
        ("duration", time(run.elapsed_ns as f64)),
    ];
    let hashes = datasets.iter().map(|dataset| {
        ("dataset", format!("{}, with the fingerprint {}", dataset.name, dataset.hash))
    });
    let rows = machines.chain(facts).chain(hashes).map(|(name, value)| vec![name.into(), value]);
    document.add(Block::Table(
        Table::new(&["item", "value"], 2, rows)
            .titled("Technical details, which matter only for comparing one run with another")
            .named("settings"),
    ));
    if let Some(command) = shlex::try_join(run.command.iter().map(String::as_str))
        .ok()
        .filter(|command| !command.is_empty())
    {
        document.add(Block::Paragraph("This command repeats the run:".into()));
        let is_short = command.len() <= LONGEST_COMMAND;
        document.add(Block::Verbatim(vec![if is_short {
            command
        } else {
            "It is too long to show here. The run's saved record has it.".into()
        }]));
    }
}
