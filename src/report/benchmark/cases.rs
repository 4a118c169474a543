//! The single puzzles that a report names: defective rows, faults and the slowest.

use super::style::style;
use super::tables::outcome_name;
use crate::base::text::{counted, listed};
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

/// Names the solvers whose longest times were not confirmed when they were timed again.
pub(super) fn delay_note(dataset: &DatasetRecord) -> String {
    let whose = |holds: fn(&Tally) -> bool| {
        let names = dataset.results.iter().filter(|tally| holds(tally)).map(|tally| &*tally.solver);
        Some(listed(names)).filter(|names| !names.is_empty())
    };
    let slowest = whose(|tally| tally.is_mostly_interruption(1.0)).map(|names| {
        format!(
            "Do not rely on the \"slowest\" time of {names}. Something held the computer up just then: \
             timed again, the same puzzle took under half as long."
        )
    });
    // Under a thousand puzzles, the slowest thousandth is the maximum.
    let tail = whose(|tally| tally.time_ns.count() >= 1000 && tally.is_mostly_interruption(0.999));
    let tail = tail.map(|names| format!("In the chart of percentiles, such delays also raise the right-hand end of the line for {names}."));
    Vec::from_iter(slowest.into_iter().chain(tail)).join(" ")
}

/// Says how the slowest puzzles were chosen.
pub(super) fn slowest_note(run: &Run) -> &'static str {
    match run.has_blocks() {
        true => {
            "These are the puzzles on which each solver spent longest. Each was timed again to rule out a passing delay, and its shortest time is shown. So a time here can be lower than in the tables above, where each puzzle was timed once."
        }
        false => {
            "These were timed only once, so a quick solver may only have been interrupted here."
        }
    }
}

/// Each solver's slowest puzzle, and if there are few solvers, its next slowest too.
pub(super) fn slowest(run: &Run, dataset: &DatasetRecord) -> Vec<Diagram> {
    let board = |tally: &Tally, case @ Case { line, puzzle, outcome, calls, .. }: &Case| {
        let cost = [
            case.own_ns().map(|ns| units::time(ns as f64)),
            calls.map(|calls| counted(calls, "call")),
        ];
        let end = if outcome.is_finished() {
            String::new()
        } else {
            format!(" ({})", outcome_name(*outcome))
        };
        let (place, cost) = (place(run, dataset, *line), listed(cost.into_iter().flatten()));
        let caption = format!("{place}: {} took {cost}{end}", tally.solver);
        Some(Diagram { caption, grid: dataset.puzzle(puzzle)?, solver: style(run, &tally.solver) })
    };
    let each = (EXAMPLES / dataset.results.len().max(1)).max(1);
    let cases = dataset
        .results
        .iter()
        .flat_map(|tally| tally.slowest.iter().take(each).map(move |case| (tally, case)));
    cases.filter_map(|(tally, case)| board(tally, case)).collect()
}
