//! The table that this field quotes: rates and guesses.

use super::charts::style;
use super::tables::{label, rate_note};
use crate::base::text::grouped;
use crate::output::{Value, csv};
use crate::report::table::{Cell, Owner, Table};
use crate::report::units::{self, figures, percent, unless_zero};
use crate::run::{DatasetRecord, Run, Tally};
use crate::solver::{CallKind, Timing};

pub(super) const NOTE: &str = "A rate is all puzzles over their total time, so a few slow ones weigh more than in a median. \
    For a backtracking solver, every digit placed counts as a guess.";

struct Line {
    per_second: Option<f64>,
    threads: Option<u64>,
    /// The puzzles that were finished with no guess.
    guessless: Option<u64>,
    guesses: Option<f64>,
}

impl Line {
    fn of(run: &Run, tally: &Tally) -> Self {
        let solver = run
            .solver(&tally.solver)
            .filter(|_| tally.calls.count() > 0 && !tally.lacks_some_calls());
        // A built-in solver's first call is no guess. What a program counts is its own affair.
        let free_calls = solver.and_then(|solver| match (solver.calls, solver.timing) {
            (CallKind::Placements | CallKind::Branches, _) => Some(1),
            (CallKind::Own, Some(Timing::Hosted)) if tally.calls.sum() > 0 => Some(0),
            _ => None,
        });
        let (finished, per_second) = (&tally.calls.finished, tally.fair_rate());
        Self {
            per_second,
            threads: per_second
                .map(|_| tally.throughput.last().map_or(1, |rate| rate.threads as u64)),
            guessless: free_calls.map(|free| finished.count() - finished.count_from(free + 1)),
            guesses: free_calls
                .map(|free| tally.calls.sum() as f64 / tally.calls.count() as f64 - free as f64),
        }
    }
}

/// What a reader must know before quoting a line.
fn caveat(run: &Run, tally: &Tally) -> String {
    let timing = match tally.throughput.last() {
        Some(rate) => rate_note(run, tally, rate),
        None if run.timing(tally) == Some(Timing::SelfReported) => Some("self-reported".into()),
        None => run.latency_padding(tally).cause.map(|cause| format!("includes {}", cause.name())),
    };
    let faults = tally.outcomes.wrong + tally.outcomes.crashed;
    let faults = (faults > 0).then(|| format!("{} wrong or crashed", grouped(faults)));
    let (interrupted, all) = (tally.interrupted_ns.as_ref(), tally.time_ns.sum());
    let interrupted = interrupted
        .map(|times| times.sum())
        .filter(|&ns| tally.throughput.is_empty() && ns > all / 20)
        .map(|ns| {
            format!("{:.0}% of the time was mostly interruption", 100.0 * ns as f64 / all as f64)
        });
    timing.into_iter().chain(faults).chain(interrupted).collect::<Vec<_>>().join(", ")
}

pub(in crate::report) fn table(run: &Run, datasets: &[&DatasetRecord]) -> Table {
    let tallies = || datasets.iter().flat_map(|dataset| &dataset.results);
    let has_threads = tallies().any(|tally| Line::of(run, tally).threads > Some(1));
    let row = |name: &str, tally: &Tally| {
        let (line, unfinished) = (Line::of(run, tally), tally.outcomes.censored());
        let (at_most, at_least) = if unfinished > 0 { ("≤", "≥") } else { ("", "") };
        let cells = [
            line.per_second.map(|rate| format!("{at_most}{}", figures(rate))),
            line.per_second.map(|rate| format!("{at_least}{}", figures(1e6 / rate))),
            line.guessless.map(|count| percent(count, tally.outcomes.total())),
            line.guesses.map(|guesses| format!("{at_least}{}", figures(guesses))),
            line.threads.filter(|_| has_threads).map(grouped),
            Some(unless_zero(unfinished)),
            Some(caveat(run, tally)),
        ];
        let solver = Cell::owned_by(label(tally), Owner::Row(style(run, &tally.solver)));
        [name.into(), solver]
            .into_iter()
            .chain(cells.map(|cell| cell.unwrap_or_default().into()))
            .collect()
    };
    let names = units::without_common_folder(datasets.iter().map(|dataset| &*dataset.name));
    let rows = datasets
        .iter()
        .zip(names)
        .flat_map(|(dataset, name)| dataset.results.iter().map(move |tally| row(name, tally)));
    let header = [
        "dataset",
        "solver",
        "puzzles/s",
        "µs/puzzle",
        "no guess",
        "guesses/puzzle",
        "threads",
        "unfinished",
        "note",
    ];
    Table::of_cells(header.map(Cell::from).into(), 2, rows)
}

pub(in crate::report) fn csv(run: &Run) -> Vec<u8> {
    let mut out = Vec::new();
    let header = [
        "dataset",
        "solver",
        "puzzles_per_sec",
        "usec_per_puzzle",
        "no_guess_share",
        "guesses_per_puzzle",
        "threads",
        "unfinished",
        "note",
    ];
    csv::write_header(&mut out, header);
    for dataset in &run.datasets {
        for tally in &dataset.results {
            let line = Line::of(run, tally);
            let share =
                line.guessless.map(|count| count as f64 / tally.outcomes.total().max(1) as f64);
            let numbers =
                [line.per_second, line.per_second.map(|rate| 1e6 / rate), share, line.guesses];
            let numbers = numbers.map(|number| {
                number.and_then(units::six_figures).map_or(Value::Absent, Value::Number)
            });
            let rest = [
                Value::count(line.threads),
                Value::Count(tally.outcomes.censored()),
                Value::text(caveat(run, tally)),
            ];
            csv::write_row(
                &mut out,
                [&dataset.name, &tally.solver]
                    .map(Value::text)
                    .into_iter()
                    .chain(numbers)
                    .chain(rest),
            );
        }
    }
    out
}
