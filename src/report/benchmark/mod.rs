//! The full report of a benchmark run. `summary` is the short one for the terminal.

mod alone;
mod cases;
mod charts;
mod conclusion;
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
mod summary;
mod sweep;
mod tables;
mod versus;
mod view;
mod warnings;

pub(super) use method::{goal, term};
pub(super) use style::style_among;
pub(crate) use summary::summary;
pub(super) use view::MOST_SECTIONS;
pub(crate) use view::View;

use self::cases::{defects, delay_note, first_defects, slowest, slowest_note};
use self::conclusion::Conclusion;
use super::document::{Block, Document};
use super::switches::Shown;
use super::table::Table;
use super::units;
use crate::base::text::{counted, grouped};
use crate::run::{DatasetRecord, Run, Tally};
use crate::solver::CallKind;

/// The most datasets in the matrix of a report.
const MOST_ROWS: usize = 200;

type Tabulate = fn(&Run, &DatasetRecord) -> Table;

/// The tables of each dataset, each with its title and the end of its file's name.
const TABLES: [(&str, &str, Tabulate); 7] = [
    ("How the puzzles ended", "outcomes", tables::outcomes),
    ("Each solver compared with the baseline", "speed-ups", tables::speed_ups),
    ("Time to solve one puzzle", "time", tables::times),
    ("Calls to solve one puzzle", "calls", tables::calls),
    ("Throughput", "throughput", tables::throughput),
    ("Each group of puzzles", "groups", tables::groups),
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
    document.own_terms = run.solvers.iter().map(method::term).collect();
    let sections = view.sections(run);
    let shown: Vec<&DatasetRecord> = sections.iter().map(|section| section.1).collect();
    let conclusion = match &run.gate {
        Some(verdict) => {
            gate::describe(run, verdict, &mut document);
            document.add(Block::Paragraph(
                "The gate goes through the puzzles many times. All that follows is about the first time alone.".into(),
            ));
            Conclusion::default()
        }
        None => Conclusion::of(run, &Vec::from_iter(&run.datasets)),
    };
    parts::describe(run, &mut document);
    document.add(Block::Conclusion(conclusion.text()));
    document.add(Block::Warnings(warnings::all(run)));
    let is_long = run.datasets.len() > MOST_SECTIONS;
    if is_long {
        document.add_tables([matrix::totals(run)]);
        document.add(Block::Paragraph(view.advice(run)));
    } else {
        matrix::describe(run, MOST_ROWS, &mut document);
    }
    let lesson = naive_and_bitmask(run);
    let both = Shown::with_all(lesson.iter().map(|tally| style::style(run, &tally.solver)));
    document.add_charts_when(both, charts::pooled(run, &lesson));
    document.add(Block::Sketch(sketch::histograms(&lesson, 100)));
    if is_long {
        document.add(Block::Heading("Datasets".into()));
        matrix::describe(run, MOST_ROWS, &mut document);
        document.add(Block::Verbatim(first_defects(run)));
    }
    add_comparisons(run, &shown, &conclusion, &mut document);
    for (index, dataset) in sections {
        add_section(run, (&tag(index, dataset), dataset), view, &mut document);
    }
    method::describe(run, &shown, &mut document);
    document
}

fn add_comparisons(
    run: &Run,
    shown: &[&DatasetRecord],
    conclusion: &Conclusion<'_>,
    document: &mut Document,
) {
    // What each part is worth says more than a sentence for each combination could.
    if run.gate.is_none() && run.settings.vary.is_empty() {
        document.add_under_heading("Findings", findings::by_solver(run, shown, conclusion));
    }
    // In a crowd, only a chart of one dataset has room for the solvers' names.
    let together = if style::is_crowded(run) && shown.len() > 1 { &[] } else { shown };
    document.add_charts(
        [charts::speed_ups(run, together, "speed-up"), charts::throughput(run, shown)]
            .into_iter()
            .chain(charts::growth(run)),
    );
    document.add_tables([tables::growth(run)]);
    if !shown.is_empty() {
        let table = quoted::table(run, shown);
        let (source, any) =
            (table.markdown(), Shown::with_any(document.solvers.iter().map(|one| one.1)));
        document.add(Block::Heading("Rates and guesses".into()));
        document.add_when(any.clone(), Block::Paragraph(quoted::NOTE.into()));
        document.add_tables([table
            .titled("The figures that solver authors usually quote")
            .named("rates")]);
        document.add_when(any, Block::Source("The same table as Markdown, for pasting", source));
    }
}

fn add_section(
    run: &Run,
    (tag, dataset): (&str, &DatasetRecord),
    view: &View,
    document: &mut Document,
) {
    document.add(Block::Heading(dataset.name.clone()));
    document.add(Block::Paragraph(format!("This dataset has {}.", describe(run, dataset))));
    document.add(Block::Verbatim(defects(dataset)));
    if run.gate.is_none() {
        let conclusion = Conclusion::of(run, &[dataset]);
        if run.datasets.len() > 1 {
            let about = conclusion.told.into_iter().flatten().chain(run.winner(dataset));
            let shown = Shown::with_all(about.map(|name| style::style(run, name)));
            document.add_when(shown, Block::Paragraph(conclusion.text()));
        }
        document.add(findings::steps(run, dataset, conclusion.told));
    }
    document.add_charts(sweep::charts(run, dataset, tag));
    document.add_tables(
        TABLES.map(|(title, id, table)| {
            table(run, dataset).titled(title).named(format!("{tag}-{id}"))
        }),
    );
    let delayed = dataset.results.iter().filter(|tally| tally.is_mostly_interruption(1.0));
    let delayed = Shown::with_any(delayed.map(|tally| style::style(run, &tally.solver)));
    document.add_when(delayed, Block::Note(delay_note(dataset)));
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
        document.add_introduced(slowest_note(run), Block::Boards(slowest));
    }
}

/// A solver's times and calls over all datasets.
fn pooled(run: &Run, solver: &str) -> Tally {
    let mut all = Tally { solver: solver.into(), ..Tally::default() };
    for tally in run.datasets.iter().filter_map(|dataset| dataset.tally(solver)) {
        all.time_ns.merge(&tally.time_ns);
        all.calls.merge(&tally.calls);
    }
    all
}

/// Those two pooled, or nothing unless both ran.
fn naive_and_bitmask(run: &Run) -> Vec<Tally> {
    // A solver of the user's own may have one of these names.
    let ran = |name| run.solver(name).is_some_and(|solver| solver.calls == CallKind::Placements);
    let both = Some(["naive", "bitmask"]).filter(|both| both.iter().all(|name| ran(name)));
    both.into_iter().flatten().map(|name| pooled(run, name)).collect()
}

/// Starts the names of a dataset's charts and histogram files.
pub(super) fn tag(index: usize, dataset: &DatasetRecord) -> String {
    format!("{}-{}", index + 1, units::slug(dataset.short_name()))
}

fn describe(run: &Run, dataset: &DatasetRecord) -> String {
    let puzzles = dataset.puzzles();
    let mut text =
        format!("{} of size {}", counted(puzzles, "puzzle"), dataset.puzzle_shape().phrase());
    if let Some(copies) = run.settings.shuffle {
        text +=
            &format!(", each solved as {} (shuffled copies)", counted(copies.into(), "isomorph"));
    }
    if puzzles < dataset.rows {
        let (malformed, conflict) = (grouped(dataset.malformed), grouped(dataset.conflict));
        text += &format!(
            "; left out were {malformed} rows that could not be read, and {conflict} whose clues clash"
        );
    }
    text
}
