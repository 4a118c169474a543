//! The table that this field quotes: rates and guesses.

use super::style::style;
use super::tables::{label, rate_note};
use crate::base::text::grouped;
use crate::output::{CsvRows, Value};
use crate::report::table::{Cell, Owner, Table};
use crate::report::units::{self, claimed, figures, percent, unless_zero};
use crate::run::{Claim, DatasetRecord, Doubt, Rate, Run, Tally};
use crate::solver::{CallKind, Timing};

pub(super) const NOTE: &str = "\"puzzles/s\" is the rate: all the puzzles, divided by their total time in seconds. \
    \"µs/puzzle\" is the mean time, which a few slow puzzles can push well above the median. \
    \"no guess\" is the share of puzzles that needed no guess. A guess is any digit that a solver places in its search, \
    even where no other would fit. A digit that it works out by logic beforehand is no guess.";

struct Line {
    rate: Option<Claim>,
    doubt: Option<Doubt>,
    threads: Option<u64>,
    /// The puzzles that were finished with no guess.
    guessless: Option<u64>,
    guesses: Option<f64>,
    /// What a reader must know before quoting it.
    note: String,
}

impl Line {
    fn of(run: &Run, tally: &Tally) -> Self {
        let solver = run
            .solver(&tally.solver)
            .filter(|_| tally.calls.count() > 0 && !tally.lacks_some_calls());
        // A built-in solver's first call is no guess. What a program counts is its own affair.
        let free_calls = solver.and_then(|solver| match (solver.calls, solver.timing) {
            (CallKind::Placements | CallKind::Branches, _) => Some(1),
            (CallKind::Own, Some(Timing::Hosted)) => Some(0),
            _ => None,
        });
        let (finished, times) = (&tally.calls.finished, run.times_for_rate(tally));
        let Rate { claim: rate, doubt, threads, .. } = times.rate();
        let faults = tally.outcomes.wrong + tally.outcomes.crashed;
        let notes = [
            rate_note(times),
            doubt.and_then(|doubt| match doubt {
                Doubt::Unfinished => None,
                Doubt::Outliers => Some("a few slow solves did not recur".into()),
                _ if doubt.is_fault() => Some(format!("{} wrong or crashed", grouped(faults))),
                _ => Some(doubt.label()),
            }),
            // A plug-in that does not count its guesses looks the same.
            (free_calls == Some(0) && tally.calls.sum() == 0).then(|| "reported no guesses".into()),
        ];
        Self {
            rate,
            doubt,
            threads: rate.map(|_| threads as u64),
            guessless: free_calls.map(|free| finished.count_between(0, free)),
            guesses: free_calls
                .map(|free| tally.calls.sum() as f64 / tally.calls.count() as f64 - free as f64),
            note: Vec::from_iter(notes.into_iter().flatten()).join(", "),
        }
    }
}

pub(in crate::report) fn table(run: &Run, datasets: &[&DatasetRecord]) -> Table {
    let tallies = || datasets.iter().flat_map(|dataset| &dataset.results);
    let has_threads = tallies().any(|tally| Line::of(run, tally).threads > Some(1));
    let row = |name: &str, tally: &Tally| {
        let (line, unfinished) = (Line::of(run, tally), tally.outcomes.censored());
        let at_least = if unfinished > 0 { "≥" } else { "" };
        let cells = [
            Some(claimed(line.rate, figures)),
            Some(claimed(line.rate.map(|rate| rate.inverse(1e6)), figures)),
            line.guessless.map(|count| percent(count, tally.outcomes.total())),
            line.guesses.map(|guesses| format!("{at_least}{}", figures(guesses))),
            line.threads.filter(|_| has_threads).map(grouped),
            Some(unless_zero(unfinished)),
            Some(line.note),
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
        "doubt",
    ];
    let mut out = CsvRows::with_header(header);
    for dataset in &run.datasets {
        for tally in &dataset.results {
            let line = Line::of(run, tally);
            let per_second = line.rate.map(|rate| rate.value);
            let share =
                line.guessless.map(|count| count as f64 / tally.outcomes.total().max(1) as f64);
            let numbers = [per_second, per_second.map(|rate| 1e6 / rate), share, line.guesses];
            let numbers = numbers.map(|number| {
                number.and_then(units::six_figures).map_or(Value::Absent, Value::Number)
            });
            let rest = [
                Value::count(line.threads),
                Value::Count(tally.outcomes.censored()),
                Value::text(line.note),
                Value::verbatim(line.doubt.map_or("", Doubt::name)),
            ];
            let names = [&dataset.name, &tally.solver].map(Value::text);
            out.add(names.into_iter().chain(numbers).chain(rest));
        }
    }
    out.into_bytes()
}
