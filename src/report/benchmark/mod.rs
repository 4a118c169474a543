//! The documents of a benchmark run: the full report, and its summary for the terminal.

mod cases;
mod charts;
mod crowd;
mod findings;
mod gate;
mod head_to_head;
mod matrix;
mod method;
mod parts;
pub(super) mod quoted;
mod sketch;
mod style;
mod sweep;
mod tables;
mod view;
mod warnings;

pub(super) use style::style_among;
pub(super) use view::MOST_SECTIONS;
pub(crate) use view::View;

use self::cases::{defects, first_defects, slowest, tail_note};
use super::document::{Block, DOUBT_LEGEND, Document};
use super::table::Table;
use super::units;
use crate::base::text::{counted, grouped};
use crate::run::{DatasetRecord, Run, Tally};
use crate::solver::CallKind;

/// The most datasets in the matrix of a report.
const MOST_ROWS: usize = 200;

/// The most rows of a table of groups on the terminal.
const MOST_GROUP_ROWS: usize = 60;

type Tabulate = fn(&Run, &DatasetRecord) -> Table;

/// The tables of each dataset, each with its title and the end of its file's name.
const TABLES: [(&str, &str, Tabulate); 7] = [
    ("Outcomes", "outcomes", tables::outcomes),
    ("Speed-ups", "speed-ups", tables::speed_ups),
    ("Time a puzzle", "time", tables::times),
    ("Calls a puzzle", "calls", tables::calls),
    ("Throughput", "throughput", tables::throughput),
    ("Groups", "groups", tables::groups),
    ("Each part, with and without each other one", "parts", parts::on_dataset),
];

pub(super) fn report(run: &Run, view: &View) -> Document {
    let label = run.label.as_ref().map_or(String::new(), |label| format!(": {label}"));
    let mut document = Document::titled(format!("ninebench report{label}"));
    document.solvers = run
        .solvers
        .iter()
        .map(|solver| (solver.name.clone(), style::style(run, &solver.name)))
        .collect();
    let sections = view.sections(run);
    let shown: Vec<&DatasetRecord> = sections.iter().map(|section| section.1).collect();

    if let Some(verdict) = &run.gate {
        gate::describe(run, verdict, &mut document);
        document.add(Block::Note("All that follows is of the gate's first pass alone.".into()));
    }
    parts::describe(run, &mut document);
    let lesson = naive_and_bitmask(run);
    let is_long = run.datasets.len() > MOST_SECTIONS;
    if !run.settings.vary.is_empty() {
        document.add(Block::Heading("Every combination".into()));
    }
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
    document.add(Block::Note(method::waits(run).unwrap_or_default()));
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
    // In a crowd, only a chart of one dataset has room for the solvers' names.
    let together = if style::is_crowded(run) && shown.len() > 1 { &[] } else { shown };
    document.add_charts(
        [charts::speed_ups(run, together, "speed-up"), charts::throughput(run, shown)]
            .into_iter()
            .chain(charts::growth(run)),
    );
    document.add(Block::Table(tables::growth(run)));
    if !shown.is_empty() {
        let table = quoted::table(run, shown);
        let source = table.markdown();
        document.add(Block::Heading("Rates and guesses".into()));
        document.add(Block::Table(table.titled("The table to quote").named("rates")));
        document.add_legend();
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
        let against_baseline = if run.datasets.len() > 1 && run.settings.vary.is_empty() {
            findings::against_baseline(run, dataset)
        } else {
            Vec::new()
        };
        document.add(Block::List([against_baseline, findings::steps(run, dataset)].concat()));
    }
    document.add_charts(sweep::charts(run, dataset, tag));
    for (title, id, table) in TABLES {
        document.add(Block::Table(table(run, dataset).titled(title).named(format!("{tag}-{id}"))));
    }
    document.add(Block::Note(marks_note(run, dataset)));
    document.add(Block::Sketch(sketch::histograms(&dataset.results, 100)));
    if style::is_crowded(run) {
        let is_alone = view.sections(run).len() == 1;
        let speed_ups =
            (!is_alone).then(|| charts::speed_ups(run, &[dataset], &format!("{tag}-speed-up")));
        document.add_charts(crowd::rows(run, dataset, tag).into_iter().chain(speed_ups));
        document.add(Block::Note(style::overlay_note(run)));
    }
    document.add_charts(
        charts::of_dataset(run, dataset, tag).into_iter().chain(charts::scaling(run, dataset, tag)),
    );
    head_to_head::describe(run, (tag, dataset), view, document);
    let slowest = slowest(run, dataset);
    if !slowest.is_empty() {
        document.add(Block::Subheading("The slowest puzzles".into()));
        document.add(Block::Note(tail_note(run, dataset)));
        document.add(Block::Boards(slowest));
    }
}

/// What the terminal shows after a run, for a screen of that width.
pub(crate) fn summary(run: &Run, view: &View, width: usize) -> Document {
    let mut document = Document::default();
    if let Some(verdict) = &run.gate {
        document.add(Block::Verbatim(first_defects(run)));
        document.add(Block::Note(method::caveats(run).join(" ")));
        document.add(Block::Warnings(warnings::all(run)));
        gate::describe(run, verdict, &mut document);
        return document;
    }
    let shown: Vec<&DatasetRecord> =
        view.sections(run).into_iter().map(|section| section.1).collect();
    if !run.settings.vary.is_empty() {
        parts::describe(run, &mut document);
        document.add(Block::Heading("Every combination".into()));
    }
    if run.datasets.len() > MOST_SECTIONS {
        document.add(Block::Table(matrix::totals(run)));
    }
    matrix::describe(run, MOST_SECTIONS, &mut document);
    if shown.is_empty() {
        document.add(Block::Sketch(sketch::histograms(&naive_and_bitmask(run), width)));
        document.add(Block::Verbatim(first_defects(run)));
    }
    // Under `vary`, the tables of each dataset would push the lead far off the screen.
    let is_brief = !run.settings.vary.is_empty() && !shown.is_empty();
    document.add(Block::Verbatim(if is_brief { first_defects(run) } else { Vec::new() }));
    for &dataset in shown.iter().filter(|_| !is_brief) {
        document.add(Block::Heading(format!("{}: {}", dataset.name, describe(run, dataset))));
        document.add(Block::Verbatim(defects(dataset)));
        for table in [tables::overview, tables::throughput] {
            document.add(Block::Table(table(run, dataset)));
        }
        document.add(match tables::groups(run, dataset) {
            table if table.rows.len() <= MOST_GROUP_ROWS => Block::Table(table),
            _ => Block::Note(format!(
                "The report charts the {} groups, and groups.csv has their figures.",
                dataset.groups.len()
            )),
        });
        document.add(Block::Note(marks_note(run, dataset)));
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
        // A solver of the user's own may have one of these names.
        let solver = run.solver(name).filter(|solver| solver.calls == CallKind::Placements)?;
        let mut all = Tally { solver: solver.name.clone(), ..Tally::default() };
        for tally in run.datasets.iter().filter_map(|dataset| dataset.tally(name)) {
            all.time_ns.merge(&tally.time_ns);
            all.calls.merge(&tally.calls);
        }
        Some(all)
    };
    ["naive", "bitmask"].into_iter().map(pool).collect::<Option<_>>().unwrap_or_default()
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

/// Explains the marks that a dataset's tables have.
fn marks_note(run: &Run, dataset: &DatasetRecord) -> String {
    let is_in_doubt = |tally: &Tally| {
        let speed_up = run.speed_up(dataset, &run.settings.baseline, &tally.solver);
        [run.puzzle_times(tally), run.times_for_rate(tally)]
            .iter()
            .any(|times| times.doubt().is_some())
            || speed_up.and_then(|found| found.claim).is_some_and(|claim| claim.is_doubtful)
    };
    let notes = [
        dataset.results.iter().any(|tally| tally.outcomes.censored() > 0).then_some(
            "≥ and ≤ mark bounds: some puzzles ran out of budget, and count with what they had cost by then.",
        ),
        dataset.results.iter().any(is_in_doubt).then_some(DOUBT_LEGEND),
    ];
    Vec::from_iter(notes.into_iter().flatten()).join(" ")
}
