//! What the terminal shows after a run.

use super::cases::{defects, first_defects};
use super::conclusion::Conclusion;
use super::{MOST_SECTIONS, View, findings, gate, matrix, method, parts, sketch, tables, warnings};
use crate::report::document::{Block, Document};
use crate::run::{DatasetRecord, Run, Tally};

/// The most rows of a table of groups.
const MOST_GROUP_ROWS: usize = 60;
/// Without both `naive` and `bitmask`, every solver gets its histograms if there are at most so many.
const MOST_SKETCHED: usize = 8;

/// For a screen of that width. Unless the view is verbose, the default run fits on one screen.
pub(crate) fn summary(run: &Run, view: &View, width: usize) -> Document {
    let mut document = Document::default();
    if let Some(verdict) = &run.gate {
        gate::describe(run, verdict, &mut document);
        document.add(Block::Verbatim(first_defects(run)));
        document.add(Block::Paragraph(method::caveats(run, true).join(" ")));
        document.add(Block::Warnings(warnings::all(run)));
        return document;
    }
    let shown: Vec<&DatasetRecord> =
        view.sections(run).into_iter().map(|section| section.1).collect();
    let is_verbose = (view.is_verbose || !view.datasets.is_empty()) && !shown.is_empty();
    parts::describe(run, &mut document);
    let conclusion = Conclusion::of(run, &Vec::from_iter(&run.datasets));
    document.add(Block::Conclusion(conclusion.text()));
    if run.datasets.len() > MOST_SECTIONS {
        document.add_tables([matrix::totals(run)]);
    }
    matrix::describe(run, MOST_SECTIONS, &mut document);
    if run.settings.vary.is_empty() && !shown.is_empty() {
        document.add(findings::by_solver(run, &shown, &conclusion));
    }
    if !is_verbose {
        add_histograms(run, &sketched(run), width, &mut document);
    }
    for &dataset in &shown {
        add_dataset(run, dataset, is_verbose.then_some(width), &mut document);
    }
    document.add_tables([tables::growth(run)]);
    document.add(Block::Verbatim(if is_verbose { Vec::new() } else { first_defects(run) }));
    document.add(Block::Paragraph(method::caveats(run, is_verbose).join(" ")));
    document.add(Block::Paragraph(view.advice(run)));
    document.add(Block::Warnings(warnings::all(run)));
    document
}

fn sketched(run: &Run) -> Vec<Tally> {
    match super::naive_and_bitmask(run) {
        two if !two.is_empty() || run.solvers.len() > MOST_SKETCHED => two,
        _ => run.solvers.iter().map(|solver| super::pooled(run, &solver.name)).collect(),
    }
}

fn add_histograms(run: &Run, tallies: &[Tally], width: usize, document: &mut Document) {
    let lines = sketch::histograms(tallies, width);
    if !lines.is_empty() {
        document.add(Block::Sketch(lines));
        document.add(Block::Note(sketch::legend(run, tallies)));
    }
}

/// Everything about a dataset if there is a width to draw in, and else only the tables that the
/// user asked for by grouping or scaling.
fn add_dataset(
    run: &Run,
    dataset: &DatasetRecord,
    verbose_width: Option<usize>,
    document: &mut Document,
) {
    let has_scaling = dataset.results.iter().any(|tally| tally.throughput.len() > 1);
    if verbose_width.is_none() && !has_scaling && dataset.groups.is_empty() {
        return;
    }
    document.add(Block::Heading(format!("{}: {}", dataset.name, super::describe(run, dataset))));
    let groups =
        Some(tables::groups(run, dataset)).filter(|table| table.rows.len() <= MOST_GROUP_ROWS);
    let too_many = groups.is_none().then(|| {
        format!(
            "The report charts the {} groups, and groups.csv has their figures.",
            dataset.groups.len()
        )
    });
    let overview = verbose_width.map(|_| tables::overview(run, dataset));
    document.add_tables(
        [overview, Some(tables::throughput(run, dataset)), groups].into_iter().flatten(),
    );
    document.add(Block::Note(too_many.unwrap_or_default()));
    if let Some(width) = verbose_width {
        document.add(Block::Verbatim(defects(dataset)));
        add_histograms(run, &dataset.results, width, document);
        let conclusion = Conclusion::of(run, &[dataset]);
        document.add(Block::Paragraph(if run.datasets.len() > 1 {
            conclusion.text()
        } else {
            String::new()
        }));
        document.add(findings::steps(run, dataset, conclusion.told));
    }
}
