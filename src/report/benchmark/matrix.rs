//! The whole run at a glance: every solver on every dataset.

use super::style::style;
use crate::base::text::{counted, grouped};
use crate::input::Corpus;
use crate::report::document::{Block, Document};
use crate::report::switches::Shown;
use crate::report::table::{Cell, Owner, Table};
use crate::report::units::{self, claimed, unless_zero};
use crate::run::{DatasetRecord, Doubt, Lead, Run, Tally, Times};
use crate::stats::Censored;

/// With more solvers than this, and fewer datasets, each solver gets a row instead of a column.
const MOST_COLUMNS: usize = 6;

/// Adds the matrix of the first so many datasets.
pub(super) fn describe(run: &Run, most: usize, document: &mut Document) {
    let shown = &run.datasets[..run.datasets.len().min(most)];
    let solvers =
        run.solvers.iter().map(|solver| (&solver.name, Owner::Cell(style(run, &solver.name))));
    let header = [Cell::from("dataset")].into_iter();
    let header =
        header.chain(solvers.clone().map(|(name, owner)| Cell::owned_by(name, owner))).collect();
    let names = units::without_common_folder(shown.iter().map(|dataset| &*dataset.name));
    let row = |(dataset, name): (&DatasetRecord, &str)| {
        let winner = run.winner(dataset);
        let own = |(name, owner): (&String, _)| {
            let cell = dataset.tally(name).map(|tally| cell(run, tally, winner == Some(name)));
            Cell { owner, ..cell.unwrap_or_default() }
        };
        let rejected = dataset.rows - dataset.puzzles();
        let remark = if rejected > 0 { counted(rejected, "bad row") } else { String::new() };
        let hint = format!("{}: {}", dataset.name, counted(dataset.puzzles(), "puzzle"));
        [Cell { remark, hint, ..name.into() }].into_iter().chain(solvers.clone().map(own)).collect()
    };
    let what = match (
        shown.iter().any(DatasetRecord::is_by_rate),
        shown.iter().all(DatasetRecord::is_by_rate),
    ) {
        (_, true) => "Puzzles solved in a second",
        (true, false) => "Puzzles solved in a second, or the median time to solve one",
        (false, _) => "Typical (median) time to solve one puzzle; 1 ms = 1,000 µs = 1,000,000 ns",
    };
    let part = if shown.len() < run.datasets.len() {
        format!(" (the first {most} datasets)")
    } else {
        String::new()
    };
    let table = Table::of_cells(header, 1, shown.iter().zip(names).map(row));
    let is_wide = run.solvers.len() > MOST_COLUMNS && run.solvers.len() > shown.len();
    let table = if is_wide { table.transposed("solver") } else { table };
    document.add_tables([table.titled(format!("{what}{part}")).named("matrix")]);
    add_legend(run, shown, document);
}

fn cell(run: &Run, tally: &Tally, is_best: bool) -> Cell {
    let (outcomes, times) = (tally.outcomes, run.times_for_rate(tally));
    let figure = match times.throughput {
        Some(_) => claimed(times.rate().claim, |rate| units::short(rate) + "/s"),
        None => claimed(times.quantile(0.5), units::time),
    };
    let counts = [
        (outcomes.censored(), "unfinished"),
        (outcomes.wrong, "wrong"),
        (outcomes.crashed, "crashed"),
    ];
    let counts = counts.into_iter().filter(|fault| fault.0 > 0);
    let doubt = times.doubt().filter(|doubt| !doubt.is_fault()).map(Doubt::label);
    let remarks: Vec<String> =
        counts.map(|(count, what)| format!("{} {what}", grouped(count))).chain(doubt).collect();
    let quantile = |(name, q)| {
        Some(format!("{name} {}", claimed(Some(run.puzzle_times(tally).quantile(q)?), units::time)))
    };
    let spread: Vec<String> = [("median", 0.5), ("p99", 0.99), ("slowest", 1.0)]
        .into_iter()
        .filter_map(quantile)
        .collect();
    let text = if is_best { format!("★\u{a0}{figure}") } else { figure };
    Cell { text, remark: remarks.join(", "), hint: spread.join(", "), is_best, ..Cell::default() }
}

fn add_legend(run: &Run, shown: &[DatasetRecord], document: &mut Document) {
    let wins = shown
        .iter()
        .filter_map(|dataset| Some((dataset, run.lead(dataset).filter(Lead::is_winner)?)));
    let wins: Vec<(&DatasetRecord, Lead<'_>)> = wins.collect();
    let has = |is_sole| wins.iter().any(|win| win.1.is_sole_finisher == is_sole);
    let meaning = match (has(false), has(true)) {
        (true, true) => "★ Clearly the fastest, or the only solver to finish every puzzle.",
        (true, false) => "★ Clearly the fastest.",
        (false, true) => "★ The only solver to finish every puzzle.",
        (false, false) => "",
    };
    let winners = Shown::with_any(wins.iter().map(|win| style(run, win.1.solver)));
    document.add_when(winners, Block::Note(meaning.into()));
    let notes = [
        (run.solvers.len() > 1 && !shown.iter().all(DatasetRecord::is_by_rate)).then_some(
            "Speed-ups are averaged over the puzzles one by one, so they do not quite match the ratios of the medians in this table.",
        ),
        Corpus::are_bundled(shown.iter().map(|dataset| &*dataset.name))
            .then_some("In a minimal puzzle, removing any clue would allow a second solution."),
    ];
    document.add(Block::Note(Vec::from_iter(notes.into_iter().flatten()).join(" ")));

    let tallies = shown.iter().flat_map(|dataset| &dataset.results);
    let stopped = tallies.filter(|tally| tally.outcomes.censored() > 0);
    let stopped: Vec<usize> = stopped.map(|tally| style(run, &tally.solver)).collect();
    if !stopped.is_empty() {
        let meaning = "An unfinished puzzle is one on which the solver was stopped at the limit on calls or time.";
        document.add_when(Shown::with_any(stopped), Block::Note(meaning.into()));
    }
}

/// Each solver over all datasets.
pub(super) fn totals(run: &Run) -> Table {
    let winners: Vec<&str> =
        run.datasets.iter().filter_map(|dataset| run.winner(dataset)).collect();
    let row = |name: &str| {
        let tallies = || run.datasets.iter().filter_map(|dataset| dataset.tally(name));
        let sum = |count: fn(&Tally) -> u64| tallies().map(count).sum();
        let mut times = Censored::default();
        tallies().for_each(|tally| times.merge(&tally.time_ns));
        let sources = || tallies().map(|tally| run.puzzle_times(tally));
        let quantile = |q| claimed(Times::quantile_of(&times, q, sources()), units::time);
        let cells = [
            grouped(winners.iter().filter(|winner| **winner == name).count() as u64),
            grouped(sum(|tally| tally.outcomes.total())),
            unless_zero(sum(|tally| tally.outcomes.censored())),
            unless_zero(sum(|tally| tally.outcomes.wrong)),
            unless_zero(sum(|tally| tally.outcomes.crashed)),
            quantile(0.5),
            quantile(0.99),
        ];
        [Cell::owned_by(name, Owner::Row(style(run, name)))]
            .into_iter()
            .chain(cells.map(Cell::from))
            .collect()
    };
    let header = [
        "solver",
        "datasets won",
        "puzzles",
        "unfinished",
        "wrong",
        "crashed",
        "median time",
        "p99",
    ];
    let table = Table::of_cells(
        header.map(Cell::from).into(),
        1,
        run.solvers.iter().map(|solver| row(&solver.name)),
    );
    table.titled(format!("All {} datasets", grouped(run.datasets.len() as u64))).named("totals")
}
