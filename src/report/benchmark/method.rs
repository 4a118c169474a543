//! How a run was made, so that it can be judged and repeated.

use super::{findings, warnings};
use crate::base::text::{counted, grouped};
use crate::report::document::{Block, Document};
use crate::report::glossary::Term;
use crate::report::table::Table;
use crate::report::units::time;
use crate::run::{DatasetRecord, Mode, Run, SolverInfo, Tally, UnmeasuredWaits, Waits};
use crate::solver::{CallKind, Timing};
use crate::sys::command_line::{join_for_powershell, join_for_unix};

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
    Some(match run.tick_ns {
        Some(tick) => format!(
            "The clock advances in steps of {}. That is over 5% of the typical time of {who}, whose single times are therefore rough.",
            time(tick as f64)
        ),
        None => format!(
            "Reading the clock adds {} to every time. That is over 5% of the typical time of {who}, which is therefore a little faster than it seems.",
            time(run.clock_ns as f64)
        ),
    })
}

/// Says whose times include waiting that the system could not measure.
fn unmeasured_waits(run: &Run) -> Option<String> {
    let is_outside =
        |solver: &SolverInfo| solver.timing.is_some_and(|timing| timing != Timing::Direct);
    let who = match run.unmeasured_waits? {
        UnmeasuredWaits::All => "a solver",
        UnmeasuredWaits::Outside => {
            run.solvers.iter().any(is_outside).then_some("an outside solver")?
        }
    };
    Some(format!(
        "This system cannot measure how long {who} waits while other programs run, so any such waiting is part of its times."
    ))
}

/// What is unusual about how solvers were checked or timed. Trifles are told only `in_full`.
pub(super) fn caveats(run: &Run, in_full: bool) -> Vec<String> {
    let mut sentences = Vec::from_iter(waits(run).into_iter().chain(unmeasured_waits(run)));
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
            match run.unmeasured_waits {
                Some(UnmeasuredWaits::All) => {
                    "not measured, because this system does not tell".into()
                }
                _ => format!(
                    "{} in all, which was subtracted from {}",
                    time(waits.removed_ns as f64),
                    counted(waits.corrected, "timing")
                ),
            },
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
    let (command, shell) = match build.target.contains("windows") {
        true => (Some(join_for_powershell(&run.command)), " in PowerShell"),
        false => (join_for_unix(&run.command), ""),
    };
    if let Some(command) = command.filter(|command| !command.is_empty()) {
        document.add(Block::Paragraph(format!("This command repeats the run{shell}:")));
        let is_short = command.len() <= LONGEST_COMMAND;
        document.add(Block::Verbatim(vec![if is_short {
            command
        } else {
            "It is too long to show here. The run's saved record has it.".into()
        }]));
    }
}
