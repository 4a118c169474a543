//! The documents of a benchmark run: the full report, and its summary for the terminal.

mod charts;
mod duel;
mod findings;
mod gate;
mod matrix;
mod method;
pub(super) mod quoted;
mod sketch;
mod tables;
mod view;
mod warnings;

pub(super) use charts::style_among;
pub(super) use view::MOST_SECTIONS;
pub(crate) use view::View;

use super::document::{Block, Board, Document};
use super::table::Table;
use super::units;
use crate::base::text::{counted, grouped};
use crate::grid::Grid;
use crate::run::{Case, DatasetRecord, EXAMPLES, Run, Tally};

/// The most datasets in the matrix of a report, and the most lines about defects in an overview.
const MOST_ROWS: usize = 200;
const MOST_DEFECTS: usize = 20;

type Tabulate = fn(&Run, &DatasetRecord) -> Table;

const TABLES: [(&str, Tabulate); 6] = [
    ("Outcomes", tables::outcomes),
    ("Speed-ups", tables::speed_ups),
    ("Time a puzzle", tables::times),
    ("Calls a puzzle", tables::calls),
    ("Throughput", tables::throughput),
    ("Groups", tables::groups),
];

pub(super) fn report(run: &Run, view: &View) -> Document {
    let label = run.label.as_ref().map_or(String::new(), |label| format!(": {label}"));
    let mut document = Document::titled(format!("ninebench report{label}"));
    document.solvers = run
        .solvers
        .iter()
        .map(|solver| (solver.name.clone(), charts::style(run, &solver.name)))
        .collect();
    let sections = view.sections(run);
    let shown: Vec<&DatasetRecord> = sections.iter().map(|section| section.1).collect();

    if let Some(verdict) = &run.gate {
        gate::describe(run, verdict, &mut document);
        document.add(Block::Note("All that follows is of the gate's first pass alone.".into()));
    }
    let lesson = naive_and_bitmask(run);
    let is_long = run.datasets.len() > MOST_SECTIONS;
    if is_long {
        document.add(Block::Table(matrix::totals(run)));
        document.add(Block::Note(view.advice(run)));
    } else {
        matrix::describe(run, MOST_ROWS, &mut document);
    }
    document.add(Block::Note(method::overview(run)));
    document.add_charts(charts::pooled(run, &lesson));
    document.add(Block::Sketch(sketch::histograms(&lesson, 100)));
    document.add(Block::Warnings(warnings::all(run)));
    if is_long {
        document.add(Block::Heading("Datasets".into()));
        matrix::describe(run, MOST_ROWS, &mut document);
        document.add(Block::Verbatim(first_defects(run)));
    }
    add_comparisons(run, &shown, &mut document);
    for (index, dataset) in sections {
        add_section(run, (&tag(index, dataset), dataset), view, &mut document);
    }
    method::describe(run, &shown, &mut document);
    document
}

fn add_comparisons(run: &Run, shown: &[&DatasetRecord], document: &mut Document) {
    let headlines = if run.gate.is_none() { findings::headlines(run, shown) } else { Vec::new() };
    document.add(Block::Heading(if headlines.is_empty() { "" } else { "Findings" }.into()));
    document.add(Block::List(headlines));
    document.add_charts(
        [charts::speed_ups(run, shown), charts::throughput(run, shown)]
            .into_iter()
            .chain(charts::growth(run)),
    );
    document.add(Block::Table(tables::growth(run)));
    if !shown.is_empty() {
        let table = quoted::table(run, shown);
        let source = table.markdown();
        document.add(Block::Heading("Rates and guesses".into()));
        document.add(Block::Table(table.titled("The table to quote")));
        document
            .add(Block::Note(format!("{} To paste it, take rates.md or rates.csv.", quoted::NOTE)));
        document.add(Block::Source("As Markdown", source));
    }
}

fn add_section(
    run: &Run,
    (tag, dataset): (&str, &DatasetRecord),
    view: &View,
    document: &mut Document,
) {
    document.add(Block::Heading(dataset.name.clone()));
    document.add(Block::Paragraph(describe(run, dataset)));
    document.add(Block::Verbatim(defects(dataset)));
    if run.gate.is_none() {
        let against_baseline = if run.datasets.len() > 1 {
            findings::against_baseline(run, dataset)
        } else {
            Vec::new()
        };
        document.add(Block::List([against_baseline, findings::steps(run, dataset)].concat()));
    }
    for (title, table) in TABLES {
        document.add(Block::Table(table(run, dataset).titled(title)));
    }
    document.add(Block::Note(bounds_note(dataset)));
    document.add(Block::Sketch(sketch::histograms(&dataset.results, 100)));
    document.add_charts(charts::of_dataset(run, dataset, tag));
    duel::describe(run, (tag, dataset), view, document);
    let slowest = slowest(run, dataset);
    if !slowest.is_empty() {
        document.add(Block::Subheading("The slowest puzzles".into()));
        document.add(Block::Note(tail_note(run).into()));
        document.add(Block::Boards(slowest));
    }
}

/// What the terminal shows after a run, for a screen of that width.
pub(crate) fn summary(run: &Run, view: &View, width: usize) -> Document {
    let mut document = Document::default();
    if let Some(verdict) = &run.gate {
        document.add(Block::Verbatim(first_defects(run)));
        document.add(Block::Note(method::caveats(run).join(" ")));
        document.add(Block::Warnings(warnings::about_validity(run)));
        gate::describe(run, verdict, &mut document);
        return document;
    }
    let shown: Vec<&DatasetRecord> =
        view.sections(run).into_iter().map(|section| section.1).collect();
    if run.datasets.len() > MOST_SECTIONS {
        document.add(Block::Table(matrix::totals(run)));
    }
    matrix::describe(run, MOST_SECTIONS, &mut document);
    if shown.is_empty() {
        document.add(Block::Sketch(sketch::histograms(&naive_and_bitmask(run), width)));
        document.add(Block::Verbatim(first_defects(run)));
    }
    for &dataset in &shown {
        document.add(Block::Heading(format!("{}: {}", dataset.name, describe(run, dataset))));
        document.add(Block::Verbatim(defects(dataset)));
        for table in [tables::overview, tables::throughput, tables::groups] {
            document.add(Block::Table(table(run, dataset)));
        }
        document.add(Block::Note(bounds_note(dataset)));
        document.add(Block::Sketch(sketch::histograms(&dataset.results, width)));
        document.add(Block::List(findings::steps(run, dataset)));
    }
    document.add(Block::Table(tables::growth(run)));
    document.add(Block::List(findings::headlines(run, &shown)));
    document.add(Block::Note(method::in_brief(run)));
    document.add(Block::Note(view.advice(run)));
    document.add(Block::Warnings(warnings::all(run)));
    document
}

/// The times and calls of each over all datasets, or nothing unless both ran.
fn naive_and_bitmask(run: &Run) -> Vec<Tally> {
    let pool = |name: &str| {
        let mut all = Tally { solver: run.solver(name)?.name.clone(), ..Tally::default() };
        for tally in run.datasets.iter().filter_map(|dataset| dataset.tally(name)) {
            all.time_ns.merge(&tally.time_ns);
            all.calls.merge(&tally.calls);
        }
        Some(all)
    };
    ["naive", "bitmask"].into_iter().map(pool).collect::<Option<_>>().unwrap_or_default()
}

fn first_defects(run: &Run) -> Vec<String> {
    let mut lines: Vec<String> =
        run.datasets.iter().flat_map(defects).take(MOST_DEFECTS + 1).collect();
    if let Some(last) = lines.get_mut(MOST_DEFECTS) {
        *last = "There are more in the run's record.".into();
    }
    lines
}

/// Where a puzzle is from.
fn place(run: &Run, dataset: &DatasetRecord, line: u64) -> String {
    let isomorph = if run.settings.shuffle.is_some() { " (an isomorph)" } else { "" };
    format!("{}:{line}{isomorph}", dataset.short_name())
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
fn slowest(run: &Run, dataset: &DatasetRecord) -> Vec<Board> {
    let ranked = (0..EXAMPLES).flat_map(|rank| {
        dataset.results.iter().filter_map(move |tally| Some((tally, tally.slowest.get(rank)?)))
    });
    let mut boards: Vec<Board> = Vec::new();
    for (tally, case @ Case { line, puzzle, outcome, calls, .. }) in ranked {
        let Ok(grid) = Grid::parse(dataset.shape, puzzle) else { continue };
        if boards.len() < dataset.results.len().max(EXAMPLES)
            && boards.iter().all(|board| board.grid != grid)
        {
            let cost = case
                .own_ns()
                .map(|ns| units::time(ns as f64))
                .into_iter()
                .chain(calls.map(|calls| counted(calls, "call")));
            let cost: Vec<String> =
                cost.chain((!outcome.is_finished()).then(|| outcome.name().into())).collect();
            let caption =
                format!("{}, {}: {}", place(run, dataset, *line), tally.solver, cost.join(", "));
            boards.push(Board { caption, grid, solver: charts::style(run, &tally.solver) });
        }
    }
    boards
}
