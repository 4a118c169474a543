//! The whole run at a glance: every solver on every dataset.

use super::charts::style;
use crate::base::text::{counted, grouped};
use crate::report::document::{Block, Document};
use crate::report::table::{Cell, Owner, Table};
use crate::report::units::{self, bounded, unless_zero};
use crate::run::{DatasetRecord, Run, Tally};
use crate::stats::Censored;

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
        let winner = winner(run, dataset);
        let own = |(name, owner): (&String, _)| {
            let cell = dataset.tally(name).map(|tally| cell(dataset, tally, winner == Some(name)));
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
        (_, true) => "Puzzles a second",
        (true, false) => "Puzzles a second, or median time a puzzle",
        (false, _) => "Median time a puzzle",
    };
    let part = if shown.len() < run.datasets.len() {
        format!(", in the first {most} datasets")
    } else {
        String::new()
    };
    document.add(Block::Table(
        Table::of_cells(header, 1, shown.iter().zip(names).map(row))
            .titled(format!("{what}{part}")),
    ));
    document.add(Block::Note(legend(run, shown)));
}

fn winner<'a>(run: &Run, dataset: &'a DatasetRecord) -> Option<&'a str> {
    run.lead(dataset).filter(|lead| lead.is_clear()).map(|lead| lead.solver)
}

fn cell(dataset: &DatasetRecord, tally: &Tally, is_best: bool) -> Cell {
    let (outcomes, median) = (tally.outcomes, tally.time_ns.quantile(0.5));
    let bound = if outcomes.censored() > 0 { "≤" } else { "" };
    let figure = match dataset.is_by_rate() {
        true => tally
            .fair_rate()
            .map_or(String::new(), |rate| format!("{bound}{}/s", units::short(rate))),
        false => bounded(median, units::time),
    };
    let faults = [
        (outcomes.censored(), "unfinished"),
        (outcomes.wrong, "wrong"),
        (outcomes.crashed, "crashed"),
    ];
    let faults = faults.into_iter().filter(|fault| fault.0 > 0);
    let remarks: Vec<String> =
        faults.map(|(count, what)| format!("{} {what}", grouped(count))).collect();
    let quantile = |(name, q)| {
        Some(format!("{name} {}", bounded(Some(tally.time_ns.quantile(q)?), units::time)))
    };
    let spread: Vec<String> =
        [("median", 0.5), ("p99", 0.99), ("max", 1.0)].into_iter().filter_map(quantile).collect();
    let text = if is_best { format!("★\u{a0}{figure}") } else { figure };
    Cell { text, remark: remarks.join(", "), hint: spread.join(", "), is_best, ..Cell::default() }
}

fn legend(run: &Run, shown: &[DatasetRecord]) -> String {
    let has_bounds = shown
        .iter()
        .flat_map(|dataset| &dataset.results)
        .any(|tally| tally.outcomes.censored() > 0);
    let sentences = [
        (run.solvers.len() > 1).then_some(
            "★ marks a solver that finished the most and beat each other one with no wrong answer on the same puzzles, at 95% confidence. A row with none has no clear winner.",
        ),
        has_bounds.then_some("Unfinished puzzles ran out of budget, and ≥ or ≤ marks a figure that they make a bound."),
    ];
    sentences.into_iter().flatten().collect::<Vec<_>>().join(" ")
}

/// Each solver over all datasets.
pub(super) fn totals(run: &Run) -> Table {
    let winners: Vec<&str> =
        run.datasets.iter().filter_map(|dataset| winner(run, dataset)).collect();
    let row = |name: &str| {
        let tallies = || run.datasets.iter().filter_map(|dataset| dataset.tally(name));
        let sum = |count: fn(&Tally) -> u64| tallies().map(count).sum();
        let mut times = Censored::default();
        tallies().for_each(|tally| times.merge(&tally.time_ns));
        let cells = [
            grouped(winners.iter().filter(|winner| **winner == name).count() as u64),
            grouped(sum(|tally| tally.outcomes.total())),
            unless_zero(sum(|tally| tally.outcomes.censored())),
            unless_zero(sum(|tally| tally.outcomes.wrong)),
            unless_zero(sum(|tally| tally.outcomes.crashed)),
            bounded(times.quantile(0.5), units::time),
            bounded(times.quantile(0.99), units::time),
        ];
        [Cell::owned_by(name, Owner::Row(style(run, name)))]
            .into_iter()
            .chain(cells.map(Cell::from))
            .collect()
    };
    let header =
        ["solver", "datasets won", "puzzles", "unfinished", "wrong", "crashed", "median", "p99"];
    let table = Table::of_cells(
        header.map(Cell::from).into(),
        1,
        run.solvers.iter().map(|solver| row(&solver.name)),
    );
    table.titled(format!("All {} datasets", grouped(run.datasets.len() as u64)))
}
