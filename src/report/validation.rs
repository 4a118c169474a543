//! The document of a validation.

use super::chart::{Axis, Chart, Mark, Scale, Series};
use super::document::{Block, Document, Table};
use super::units::{percent, unless_zero};
use crate::base::text::{counted, grouped};
use crate::jobs::validate::{Counts, Status, Summary};

const MEANINGS: [&str; 6] = [
    "exactly one solution",
    "more than one solution",
    "no solution, though no two givens clash",
    "two givens clash",
    "no puzzle could be read",
    "the budget ran out",
];

/// With `is_page`, it also says how each dataset was read, which the terminal has heard already.
pub(crate) fn validation(summary: &Summary, is_page: bool) -> Document {
    let (counts, mut document) = (&summary.counts, Document::titled("ninebench validation"));
    document.add(Block::Paragraph(headline(counts)));
    let partial =
        "Validation was interrupted, so these counts are partial: they cover only the first rows.";
    document.add(Block::Warnings(summary.partial.then(|| partial.into()).into_iter().collect()));

    let statuses = Status::ALL.into_iter().zip(MEANINGS).zip(counts.statuses()).map(
        |((status, meaning), count)| {
            vec![
                status.name().into(),
                if is_page { meaning.into() } else { String::new() },
                grouped(count),
                percent(count, counts.rows),
            ]
        },
    );
    document.add(Block::Table(Table::new(&["status", "meaning", "rows", "share"], 2, statuses)));
    if is_page || summary.datasets.len() > 1 {
        let header = [
            &["dataset", "read as", "rows"],
            &Status::ALL.map(Status::name)[..],
            &["wrong_solution"],
        ]
        .concat();
        let rows = summary.datasets.iter().map(|dataset| {
            let first = [
                dataset.name.clone(),
                if is_page { dataset.layout.clone() } else { String::new() },
                grouped(dataset.counts.rows),
            ];
            let counts =
                dataset.counts.statuses().into_iter().chain([dataset.counts.wrong_solution]);
            first.into_iter().chain(counts.map(unless_zero)).collect()
        });
        document.add(Block::Table(Table::new(&header, 2, rows)));
    }

    document.add(Block::Sketch(clue_bars(counts)));
    document.add_charts([clue_chart(counts)]);
    document.add(Block::Verbatim(summary.findings.iter().map(ToString::to_string).collect()));
    if counts.findings() > summary.findings.len() as u64 {
        let more = grouped(counts.findings() - summary.findings.len() as u64);
        document
            .add(Block::Note(format!("There are {more} more; --findings FILE lists them all.")));
    }
    document
}

/// The verdict, and the account of all that is no puzzle.
fn headline(counts: &Counts) -> String {
    let (rows, good) = (counted(counts.rows, "row"), grouped(counts.good));
    let mut sentences = vec![match counts.rows - counts.good {
        _ if counts.findings() == 0 => format!("{rows}, all good."),
        0 => format!("{rows}: {good} good."),
        bad => format!("{rows}: {good} good, {} with findings.", grouped(bad)),
    }];
    if counts.unread_grids > 0 {
        sentences.push(format!("{} not read.", counted(counts.unread_grids, "further grid")));
    }
    sentences.push(match counts.supplied_solutions {
        0 => "No solutions were supplied.".into(),
        supplied => format!(
            "{} checked, {} wrong.",
            counted(supplied, "supplied solution"),
            grouped(counts.wrong_solution)
        ),
    });
    if counts.skipped_lines > 0 {
        let reason = |(reason, &lines)| format!("{reason}: {}", grouped(lines));
        let reasons: Vec<String> = counts.skipped_as.iter().map(reason).collect();
        let lines = counted(counts.skipped_lines, "line");
        sentences.push(format!("{lines} skipped ({}).", reasons.join(", ")));
    }
    sentences.join(" ")
}

/// A bar for each number of clues, or for each range of them if there are many.
fn clue_bars(counts: &Counts) -> Vec<String> {
    let Some((&least, &most)) = counts.clues.keys().next().zip(counts.clues.keys().last()) else {
        return Vec::new();
    };
    let step = (most - least + 1).div_ceil(12);
    let bin = |first: usize| {
        let last = most.min(first + step - 1);
        let label = if first == last { first.to_string() } else { format!("{first}-{last}") };
        (label, counts.clues.range(first..=last).map(|entry| entry.1).sum::<u64>())
    };
    let bins: Vec<(String, u64)> = (least..=most).step_by(step).map(bin).collect();
    let tallest = bins.iter().map(|bin| bin.1).fold(1, u64::max);
    let width = grouped(tallest).len().max(7);
    let line = |(label, count): &(String, u64)| {
        format!(
            "{label:<7} {:>width$} {}",
            grouped(*count),
            "█".repeat((20 * count).div_ceil(tallest) as usize)
        )
        .trim_end()
        .into()
    };
    [format!("clues   {:>width$}", "puzzles")].into_iter().chain(bins.iter().map(line)).collect()
}

fn clue_chart(counts: &Counts) -> Chart {
    let points = counts.clues.iter().map(|(&clues, &count)| (clues as f64, count as f64)).collect();
    Chart {
        id: "clues".into(),
        title: "Puzzles by number of clues".into(),
        caption: "Every row that could be read, whatever its status.".into(),
        x: Axis::new("clues", Scale::Whole),
        y: Axis::new("puzzles", Scale::Amount),
        series: vec![Series { name: String::new(), style: 3, mark: Mark::Bars, points }],
    }
}
