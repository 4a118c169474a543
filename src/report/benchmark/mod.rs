//! The documents of a benchmark run: the full report, and its summary for the terminal.

mod charts;
mod findings;
mod gate;
mod method;
mod sketch;
mod tables;
mod warnings;

use super::document::{Block, Document};
use super::units;
use crate::base::text::{counted, grouped};
use crate::grid::Grid;
use crate::run::{Case, DatasetRecord, EXAMPLES, Run};

pub(super) fn report(run: &Run) -> Document {
    let mut document = Document::titled("ninebench report");
    document.add(Block::Note(method::overview(run)));
    if let Some(verdict) = &run.gate {
        gate::describe(run, verdict, &mut document);
        document.add(Block::Note("The histograms are of the gate's first pass alone.".into()));
    } else {
        document.add(Block::List(findings::headlines(run)));
    }
    document.add(Block::Warnings(warnings::all(run)));
    document.add_charts(
        [charts::speed_ups(run), charts::throughput(run)].into_iter().chain(charts::growth(run)),
    );
    document.add(Block::Table(tables::growth(run)));
    for (index, dataset) in run.datasets.iter().enumerate() {
        document.add(Block::Heading(dataset.name.clone()));
        document.add(Block::Paragraph(describe(run, dataset)));
        document.add(Block::Verbatim(defects(dataset)));
        if run.datasets.len() > 1 && run.gate.is_none() {
            document.add(Block::List(findings::against_baseline(run, dataset)));
        }
        let tables = [
            tables::outcomes,
            tables::speed_ups,
            tables::times,
            tables::calls,
            tables::throughput,
            tables::groups,
        ];
        tables.into_iter().for_each(|table| document.add(Block::Table(table(run, dataset))));
        document.add(Block::Note(bounds_note(dataset)));
        document.add(Block::Sketch(sketch::histograms(dataset, 100)));
        document.add_charts(charts::of_dataset(run, dataset, &tag(index, dataset)));
        let slowest = slowest(run, dataset);
        document.add(Block::Subheading(
            if slowest.is_empty() { "" } else { "The slowest puzzles" }.into(),
        ));
        if !slowest.is_empty() {
            document.add(Block::Note(tail_note(run).into()));
        }
        document.add(Block::Boards(slowest));
    }
    method::describe(run, &mut document);
    document
}

/// What the terminal shows after a run, for a screen of that width.
pub(crate) fn summary(run: &Run, width: usize) -> Document {
    let mut document = Document::default();
    if let Some(verdict) = &run.gate {
        document.add(Block::Verbatim(run.datasets.iter().flat_map(defects).collect()));
        document.add(Block::Note(method::caveats(run).join(" ")));
        document.add(Block::Warnings(warnings::about_validity(run)));
        gate::describe(run, verdict, &mut document);
        return document;
    }
    for dataset in &run.datasets {
        document.add(Block::Heading(format!("{}: {}", dataset.name, describe(run, dataset))));
        document.add(Block::Verbatim(defects(dataset)));
        document.add(Block::Table(tables::overview(run, dataset)));
        document.add(Block::Table(tables::throughput(run, dataset)));
        document.add(Block::Table(tables::groups(run, dataset)));
        document.add(Block::Note(bounds_note(dataset)));
        document.add(Block::Sketch(sketch::histograms(dataset, width)));
    }
    document.add(Block::Table(tables::growth(run)));
    document.add(Block::List(findings::headlines(run)));
    document.add(Block::Note(method::in_brief(run)));
    document.add(Block::Warnings(warnings::all(run)));
    document
}

/// Starts the names of a dataset's charts and histogram files.
pub(super) fn tag(index: usize, dataset: &DatasetRecord) -> String {
    format!("{}-{}", index + 1, units::slug(dataset.short_name()))
}

fn describe(run: &Run, dataset: &DatasetRecord) -> String {
    let puzzles = dataset.puzzles();
    let mut text = format!("{} of {}", counted(puzzles, "puzzle"), dataset.shape);
    if let Some(copies) = run.settings.shuffle {
        text += &format!(", each as {}", counted(copies.into(), "isomorph"));
    }
    if puzzles < dataset.rows {
        let (malformed, conflict) = (grouped(dataset.malformed), grouped(dataset.conflict));
        text +=
            &format!("; {malformed} malformed and {conflict} conflicting rows reached no solver");
    }
    text
}

/// The first rows that were rejected, the first faults of each solver, and its last words.
fn defects(dataset: &DatasetRecord) -> Vec<String> {
    let rejected =
        dataset.rejected.iter().map(|row| format!("{}:{}: {}", dataset.name, row.line, row.cause));
    let faults = dataset.results.iter().flat_map(|tally| {
        tally.faults.iter().map(|case| {
            format!(
                "{}:{}: {}: {} on {}",
                dataset.name,
                case.line,
                tally.solver,
                case.outcome.name(),
                case.puzzle
            )
        })
    });
    let crashes = dataset.results.iter().flat_map(|tally| {
        let account = tally.outside.as_ref().and_then(|outside| outside.last_crash.as_deref());
        let mut lines = account.unwrap_or_default().lines();
        let first = lines.next().map(|line| format!("The last crash of {}: {line}", tally.solver));
        first.into_iter().chain(lines.map(|line| format!("    {line}")))
    });
    rejected.chain(faults).chain(crashes).collect()
}

fn bounds_note(dataset: &DatasetRecord) -> String {
    let has_bounds = dataset.results.iter().any(|tally| tally.outcomes.censored() > 0);
    let note = "≥ marks a lower bound: some puzzles ran out of budget, and count with what they had cost by then.";
    if has_bounds { note.into() } else { String::new() }
}

fn tail_note(run: &Run) -> &'static str {
    if run.has_blocks() {
        "Each was timed again, unless it timed out, and is shown with the least of its times."
    } else {
        "These were timed only once, so a quick solver's may be interruptions by the system."
    }
}

/// Each solver's slowest puzzle first, then its next slowest, and no puzzle twice.
fn slowest(run: &Run, dataset: &DatasetRecord) -> Vec<(String, Grid)> {
    let ranked = (0..EXAMPLES).flat_map(|rank| {
        dataset.results.iter().filter_map(move |tally| Some((tally, tally.slowest.get(rank)?)))
    });
    let mut boards: Vec<(String, Grid)> = Vec::new();
    for (tally, case @ Case { line, puzzle, outcome, calls, .. }) in ranked {
        let Ok(grid) = Grid::parse(dataset.shape, puzzle) else { continue };
        if boards.len() < dataset.results.len().max(EXAMPLES)
            && boards.iter().all(|board| board.1 != grid)
        {
            let isomorph = if run.settings.shuffle.is_some() { " (an isomorph)" } else { "" };
            let cost = case
                .own_ns()
                .map(|ns| units::time(ns as f64))
                .into_iter()
                .chain(calls.map(|calls| counted(calls, "call")));
            let cost: Vec<String> =
                cost.chain((!outcome.is_finished()).then(|| outcome.name().into())).collect();
            boards.push((
                format!(
                    "{}:{line}{isomorph}, {}: {}",
                    dataset.short_name(),
                    tally.solver,
                    cost.join(", ")
                ),
                grid,
            ));
        }
    }
    boards
}
