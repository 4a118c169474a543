//! The document of a validation.

use super::counts::{bars, clue_chart, clue_ranges};
use super::document::{Block, Document};
use super::table::Table;
use super::units::{group_name, percent, unless_zero};
use crate::base::options::FINDINGS;
use crate::base::text::{counted, grouped};
use crate::jobs::validate::{Counts, Status, Summary};
use crate::stats::Group;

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
    document.add_partial(summary.partial, "Validation");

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
    document.add(Block::Table(
        Table::new(&["status", "meaning", "rows", "share"], 2, statuses).titled(if is_page {
            "Rows by status"
        } else {
            ""
        }),
    ));
    let header = |first: &[_]| {
        [first, &["rows"], &Status::ALL.map(Status::name), &["wrong_solution"]].concat()
    };
    if is_page || summary.datasets.len() > 1 {
        let rows = summary.datasets.iter().map(|dataset| {
            let layout = if is_page { dataset.layout.clone() } else { String::new() };
            [dataset.name.clone(), layout].into_iter().chain(cells(&dataset.counts)).collect()
        });
        document.add(Block::Table(
            Table::new(&header(&["dataset", "read as"]), 2, rows).titled("Datasets"),
        ));
    }
    if let Some(column) = &summary.group_by {
        let row = |group: &Group<Counts>| {
            [group_name(&group.value)].into_iter().chain(cells(&group.results)).collect()
        };
        document.add(Block::Table(
            Table::new(&header(&[column]), 1, summary.groups.iter().map(row)).titled("Groups"),
        ));
    }

    document.add(Block::Sketch(bars(["clues", "puzzles"], &clue_ranges(&counts.clues))));
    document.add_charts([clue_chart(&counts.clues)]);
    document.add(Block::Verbatim(summary.findings.iter().map(ToString::to_string).collect()));
    if counts.findings() > summary.findings.len() as u64 {
        let more = grouped(counts.findings() - summary.findings.len() as u64);
        document.add(Block::Note(format!(
            "There are {more} more; {FINDINGS} lists them all in a file."
        )));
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
    if counts.full_grids > 0 && counts.full_grids == counts.rows - counts.malformed {
        sentences
            .insert(0, "No row has a blank: these are full grids, and no puzzle was read.".into());
    }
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

fn cells(counts: &Counts) -> impl Iterator<Item = String> {
    let faults = counts.statuses().into_iter().chain([counts.wrong_solution]);
    [grouped(counts.rows)].into_iter().chain(faults.map(unless_zero))
}
