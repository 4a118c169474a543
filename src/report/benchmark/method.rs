//! How a run was made, so that it can be judged and repeated.

use super::warnings;
use crate::base::text::{counted, grouped};
use crate::report::document::{Block, Document};
use crate::report::table::Table;
use crate::report::units::time;
use crate::run::{DatasetRecord, Run, SolverInfo, Tally, Waits};
use crate::solver::{CallKind, Timing};

const DEFINITIONS: [[&str; 2]; 9] = [
    [
        "calls",
        "Entries into the recursive function: one, plus one for each digit placed by the search. † marks a solver that counts something else.",
    ],
    ["backtracks", "Placements undone."],
    ["max_depth", "The most placements in force at once."],
    ["checks", "Validity scans, for the solvers that scan."],
    [
        "speed-up",
        "The geometric mean of the baseline's time over the solver's. If one of the two ran out of budget on puzzles that the other finished, it is at best a bound. Repeats and isomorphs of a puzzle are averaged first.",
    ],
    [
        "95% interval",
        "How far the speed-up could move with other puzzles of the same kind, and with the noise between blocks: stretches of time, each with new processes for the outside solvers. One that is over repeats covers the noise alone.",
    ],
    [
        "gave_up, timeout",
        "The call budget or the time limit ran out. Such a puzzle counts with what it had cost by then, and ≥ marks the figures that are therefore lower bounds.",
    ],
    ["PAR-2", "The mean time, with every unfinished puzzle charged twice the time limit."],
    ["noise", "The standard deviation of the total time from repeat to repeat."],
];

/// Waiting for a core is mentioned once it is this share of the solvers' own time.
const NOTABLE_WAITING: f64 = 0.05;
/// The clock is mentioned for a solver whose median time is under so many readings of it.
const NOTICEABLE_CLOCK: u64 = 20;
/// A pattern may have become thousands of names.
const LONGEST_COMMAND: usize = 4000;

const INTERVAL_WITHOUT_BLOCKS: &str = "How far the speed-up could move with other puzzles of the same kind. For throughput it is taken over repeats. It leaves out the noise between one process and the next.";

pub(super) fn overview(run: &Run) -> String {
    let counts = [
        (run.solvers.len(), "solver"),
        (run.datasets.len(), "dataset"),
        (run.settings.threads, "thread"),
    ];
    let [solvers, datasets, threads] = counts.map(|(count, noun)| counted(count as u64, noun));
    format!(
        "{solvers} on {datasets} with {threads}, in mode {}. Started {}.",
        run.settings.mode.name(),
        run.started
    )
}

fn calls(solver: &SolverInfo) -> &'static str {
    match solver.calls {
        CallKind::Placements => "digits placed",
        CallKind::Branches => "guesses after inference†",
        CallKind::Own => "its own count, if any†",
        CallKind::Uncounted => "not counted",
    }
}

fn timing(run: &Run, solver: &SolverInfo) -> String {
    match solver.timing {
        None => "not run".into(),
        Some(Timing::Batch) => "whole batches only".into(),
        Some(_) if !run.settings.latency && !run.has_blocks() => "whole batches".into(),
        Some(Timing::Direct) if !run.settings.latency => "whole batches".into(),
        Some(Timing::Hosted) if !run.settings.latency => {
            "whole batches, in its host process".into()
        }
        Some(Timing::Direct) => "around each solve".into(),
        Some(Timing::Hosted) => "around each solve, in its host process".into(),
        Some(Timing::SelfReported) => "self-reported".into(),
        Some(Timing::RoundTrip) => {
            let pipe = run
                .pipe_ns
                .map(|ns| format!(", of which the pipe costs about {}", time(ns as f64)));
            format!("round trip{}", pipe.unwrap_or_default())
        }
    }
}

/// The little that a reader of the terminal summary must know.
pub(super) fn in_brief(run: &Run) -> String {
    let has_calls = |kinds: &[CallKind]| {
        let counts = |name: &str| {
            run.datasets
                .iter()
                .any(|dataset| dataset.tally(name).is_some_and(|tally| tally.calls.count() > 0))
        };
        run.solvers.iter().any(|solver| kinds.contains(&solver.calls) && counts(&solver.name))
    };
    let mut sentences = Vec::new();
    if has_calls(&[CallKind::Placements]) {
        sentences.push("A call is one entry into the recursive function: the first, and one for each digit placed.".to_owned());
    }
    if has_calls(&[CallKind::Branches, CallKind::Own]) {
        sentences.push("† marks other counts, such as guesses after inference.".into());
    }
    sentences.extend(caveats(run));
    sentences.join(" ")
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
pub(super) fn waits(run: &Run) -> Option<String> {
    let (Waits { corrected, removed_ns, .. }, own_ns) = total_waits(run);
    (removed_ns as f64 > NOTABLE_WAITING * own_ns).then(|| {
        format!(
            "Solvers waited {} for a core while other work ran. That was taken out of {}.",
            time(removed_ns as f64),
            counted(corrected, "sample")
        )
    })
}

/// Names the solvers in whose times the clock is noticeable.
fn short_solves(run: &Run) -> Option<String> {
    let who = warnings::short_for_the_clock(run, NOTICEABLE_CLOCK)?;
    let clock = time(run.clock_ns as f64);
    Some(format!(
        "Reading the clock adds {clock} to each time, which is over 5% of a typical solve for {who}."
    ))
}

/// What is unusual about how solvers were checked or timed.
pub(super) fn caveats(run: &Run) -> Vec<String> {
    let mut sentences = Vec::from_iter(waits(run));
    sentences.extend(short_solves(run));
    for solver in &run.solvers {
        let mut tallies = run.datasets.iter().filter_map(|dataset| dataset.tally(&solver.name));
        if tallies.any(Tally::only_counts) {
            sentences.push(format!(
                "{} only counts solutions, so a referee checked its counts and saw no grid.",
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
            .map(|solver| format!("Time of {}: {}.", solver.name, timing(run, solver))),
    );
    sentences
}

pub(super) fn describe(run: &Run, datasets: &[&DatasetRecord], document: &mut Document) {
    document.add(Block::Heading("Solvers and terms".into()));
    let solvers = run.solvers.iter().map(|solver| {
        vec![solver.name.clone(), solver.about.clone(), calls(solver).into(), timing(run, solver)]
    });
    document.add(Block::Table(
        Table::new(&["solver", "what it is", "its calls", "its time"], 4, solvers)
            .titled("Solvers")
            .named("solvers"),
    ));
    let definition = |[term, meaning]: [&str; 2]| {
        let is_narrow = term == "95% interval" && !run.has_blocks();
        vec![term.into(), if is_narrow { INTERVAL_WITHOUT_BLOCKS } else { meaning }.into()]
    };
    document.add(Block::Table(
        Table::new(&["term", "meaning"], 2, DEFINITIONS.map(definition))
            .titled("Terms")
            .named("terms"),
    ));

    document.add(Block::Note(short_solves(run).unwrap_or_default()));

    document.add(Block::Heading("This run".into()));
    let (build, settings) = (&run.build, &run.settings);
    let calls =
        settings.max_calls.map_or("any number of calls".into(), |calls| counted(calls, "call"));
    let timeout =
        settings.timeout_ns.map(|ns| format!(" and {}", time(ns as f64))).unwrap_or_default();
    let machines = run.machines.iter().map(|machine| ("machine", machine.to_string()));
    let (waits, _) = total_waits(run);
    let facts = [
        (
            "build",
            format!(
                "ninebench {}, {}, {}, opt-level {}",
                build.version, build.rustc, build.target, build.opt_level
            ),
        ),
        (
            "clock",
            format!("reading it costs {}, which is part of every time", time(run.clock_ns as f64)),
        ),
        (
            "waiting for a core",
            format!(
                "{} was taken out of {}",
                time(waits.removed_ns as f64),
                counted(waits.corrected, "sample")
            ),
        ),
        ("budget", format!("{calls}{timeout} a puzzle")),
        ("repeats", grouped(settings.repeats.into())),
        ("seed", settings.selection.seed.to_string()),
        ("duration", time(run.elapsed_ns as f64)),
    ];
    let hashes = datasets
        .iter()
        .map(|dataset| ("dataset", format!("{}, hash {}", dataset.name, dataset.hash)));
    let rows = machines.chain(facts).chain(hashes).map(|(name, value)| vec![name.into(), value]);
    document.add(Block::Table(
        Table::new(&["item", "value"], 2, rows).titled("Machine and settings").named("settings"),
    ));
    if let Some(command) = shlex::try_join(run.command.iter().map(String::as_str))
        .ok()
        .filter(|command| !command.is_empty())
    {
        document.add(Block::Paragraph("To repeat it:".into()));
        let is_short = command.len() <= LONGEST_COMMAND;
        document.add(Block::Verbatim(vec![if is_short {
            command
        } else {
            "the `command` in the run's record".into()
        }]));
    }
}
