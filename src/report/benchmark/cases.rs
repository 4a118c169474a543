//! The single puzzles that a report names: defective rows, faults and the slowest.

use super::style::style;
use super::tables::outcome_name;
use crate::base::text::{counted, listed};
use crate::grid::Grid;
use crate::report::document::Diagram;
use crate::report::units;
use crate::run::{Case, DatasetRecord, EXAMPLES, Run, Tally};

/// The most lines about defects in an overview.
const MOST_DEFECTS: usize = 20;

pub(super) fn first_defects(run: &Run) -> Vec<String> {
    let mut lines: Vec<String> =
        run.datasets.iter().flat_map(defects).take(MOST_DEFECTS + 1).collect();
    if let Some(last) = lines.get_mut(MOST_DEFECTS) {
        *last = "There are more, which the run's saved record lists.".into();
    }
    lines
}

/// Where a puzzle is from.
pub(super) fn place(run: &Run, dataset: &DatasetRecord, line: u64) -> String {
    let isomorph = if run.settings.shuffle.is_some() { " (shuffled)" } else { "" };
    let namesakes = run.datasets.iter().filter(|other| other.short_name() == dataset.short_name());
    let name = if namesakes.count() > 1 { &dataset.name } else { dataset.short_name() };
    format!("{name}, line {line}{isomorph}")
}

/// The first rows that were rejected, the first faults of each solver, and its last words.
pub(super) fn defects(dataset: &DatasetRecord) -> Vec<String> {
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

/// Says how the slowest puzzles were confirmed, and whose longest times were not.
pub(super) fn tail_note(run: &Run, dataset: &DatasetRecord) -> String {
    if !run.has_blocks() {
        return "These were timed only once, so a quick solver may only have been interrupted here.".into();
    }
    let whose = |figure: &str, holds: fn(&Tally) -> bool| {
        let names = dataset.results.iter().filter(|tally| holds(tally)).map(|tally| &*tally.solver);
        Some(listed(names))
            .filter(|names| !names.is_empty())
            .map(|names| format!("the {figure} of {names}"))
    };
    let figures = [
        whose("\"slowest\" time", |tally| tally.is_mostly_interruption(1.0)),
        // Under a thousand puzzles, p99.9 is the maximum.
        whose("p99.9", |tally| {
            tally.time_ns.count() >= 1000 && tally.is_mostly_interruption(0.999)
        }),
    ];
    let how =
        "To rule out a passing delay, these were timed again, and the shortest time is shown.";
    match &*Vec::from_iter(figures.into_iter().flatten()).join(", or on ") {
        "" => how.into(),
        figures => format!(
            "{how} The tables and charts above use the first timing, which such a delay at least \
             doubled for some puzzles. So do not rely on {figures}."
        ),
    }
}

/// Each solver's slowest puzzle first, then its next slowest, and no puzzle twice.
pub(super) fn slowest(run: &Run, dataset: &DatasetRecord) -> Vec<Diagram> {
    let ranked = (0..EXAMPLES).flat_map(|rank| {
        dataset.results.iter().filter_map(move |tally| Some((tally, tally.slowest.get(rank)?)))
    });
    let mut boards: Vec<Diagram> = Vec::new();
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
            let cost: Vec<String> = cost
                .chain((!outcome.is_finished()).then(|| outcome_name(*outcome).into()))
                .collect();
            let caption = format!(
                "{}: {} took {}",
                place(run, dataset, *line),
                tally.solver,
                cost.join(", ")
            );
            boards.push(Diagram { caption, grid, solver: style(run, &tally.solver) });
        }
    }
    boards
}
