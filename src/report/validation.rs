//! The document of a validation.

use super::counts::{bars, clue_chart, clue_ranges};
use super::document::{Block, Document};
use super::table::Table;
use super::units::{group_name, percent, some_of, unless_zero};
use crate::base::options::{CLEAN, FINDINGS};
use crate::base::text::{counted, grouped};
use crate::jobs::validate::{Counts, Defect, Status, Summary};
use crate::stats::Group;

/// With `is_page`, it also says how each dataset was read, which the terminal has heard already.
pub(crate) fn validation(summary: &Summary, is_page: bool) -> Document {
    let (counts, files) =
        (&summary.counts, some_of(summary.datasets.iter().map(|dataset| &*dataset.name)));
    let mut document = Document::titled(format!("ninebench validation of {files}"));
    let most_rows = summary.datasets.iter().map(|dataset| dataset.counts.rows).max();
    document.add_selection(summary.selection.unwrap_or_default(), most_rows.unwrap_or(0));
    document.add(Block::Conclusion(conclusion(counts)));
    document.add_partial(summary.partial, "Validation");

    let status = |(status, count): (Status, u64)| {
        vec![
            status.name().into(),
            status.meaning().into(),
            grouped(count),
            percent(count, counts.rows),
        ]
    };
    let statuses = Status::ALL.into_iter().zip(counts.statuses()).map(status);
    document.add(Block::Table(
        Table::new(&["status", "meaning", "rows", "share"], 2, statuses)
            .titled("The puzzle in each row"),
    ));
    if let flawed @ 1.. = counts.unique - counts.good {
        document.add(Block::Note(format!(
            "Of the rows with a unique puzzle, {} came with a wrong solution, which leaves {} good.",
            grouped(flawed),
            grouped(counts.good)
        )));
    }
    add_problems(summary, &mut document);
    let header = |first: &[_]| {
        [first, &["rows"], &Status::ALL.map(Status::name), &["wrong solution"]].concat()
    };
    if summary.datasets.len() > 1 {
        let rows = summary.datasets.iter().map(|dataset| {
            let layout = if is_page { dataset.layout.clone() } else { String::new() };
            [dataset.name.clone(), layout].into_iter().chain(cells(&dataset.counts)).collect()
        });
        document.add(Block::Table(
            Table::new(&header(&["dataset", "read as"]), 2, rows).titled("Each dataset"),
        ));
    }
    if let Some(column) = &summary.group_by {
        let row = |group: &Group<Counts>| {
            [group_name(&group.value)].into_iter().chain(cells(&group.results)).collect()
        };
        document.add(Block::Table(
            Table::new(&header(&[column]), 1, summary.groups.iter().map(row)).titled("Each group"),
        ));
    }
    document.add(Block::Sketch(bars(["clues", "puzzles"], &clue_ranges(&counts.clues))));
    document.add_charts([clue_chart(&counts.clues)]);
    if let ([dataset], true) = (&summary.datasets[..], is_page) {
        document.add(Block::Note(format!("The file was read as: {}.", dataset.layout)));
    }
    document
}

/// The first few findings of every kind, and how to get the rest.
fn add_problems(summary: &Summary, document: &mut Document) {
    let counts = &summary.counts;
    for (defect, count) in counts.defects() {
        let Some(findings) = summary.examples.get(&defect) else { continue };
        let what = match defect {
            Defect::Status(Status::Multiple) => "Puzzles with more than one solution",
            Defect::Status(Status::Unsolvable) => "Puzzles with no solution",
            Defect::Status(Status::Conflict) => "Puzzles whose clues clash",
            Defect::Status(Status::Undecided) => "Puzzles that could not be decided",
            Defect::Status(_) => "Rows that could not be read",
            Defect::WrongSolution => "Rows whose supplied solution is wrong",
            Defect::UnreadGrid => "Grids outside the rows, which were not checked",
        };
        let part = match findings.len() as u64 {
            listed if listed < count => format!("the first {listed} of {}", grouped(count)),
            _ => grouped(count),
        };
        document.add(Block::Subheading(format!("{what} ({part})")));
        document.add(Block::Verbatim(findings.iter().map(ToString::to_string).collect()));
    }
    let mut examples = summary.examples.values().flatten();
    let cells = match examples.any(|finding| {
        finding.wrong_solution || [Status::Multiple, Status::Conflict].contains(&finding.status)
    }) {
        true => ", and a name such as r2c5 means row 2, column 5 of the grid",
        false => "",
    };
    if counts.good < counts.rows {
        document.add(Block::Paragraph(format!(
            "Each problem starts with its file and line number{cells}. Correct those rows, or run the \
             command again with {} to copy only the good ones. To list every problem, add {}.",
            CLEAN.set_to("good.csv"),
            FINDINGS.set_to("problems.csv")
        )));
    }
}

/// The verdict, and the account of all that is no puzzle.
fn conclusion(counts: &Counts) -> String {
    let (rows, good) = (counted(counts.rows, "row"), grouped(counts.good));
    let mut sentences = vec![
        match counts.rows - counts.good {
            _ if counts.rows == 0 => "No row was checked.".into(),
            _ if counts.findings() == 0 => format!("Checked {rows}, all good."),
            0 => format!("Checked {rows}: {good} good."),
            bad => format!("Checked {rows}: {good} good, and {} with a problem.", grouped(bad)),
        },
        match counts.supplied_solutions {
            0 => {
                "A row is good if its puzzle has exactly one solution. No solutions were supplied."
                    .into()
            }
            supplied => format!(
                "A row is good if its puzzle has exactly one solution, and any solution supplied with it \
                 is right. Of {}, {} wrong.",
                counted(supplied, "supplied solution"),
                match counts.wrong_solution {
                    0 => "none is".into(),
                    1 => "one is".into(),
                    wrong => format!("{} are", grouped(wrong)),
                },
            ),
        },
    ];
    if counts.full_grids > 0 && counts.full_grids == counts.rows - counts.malformed {
        sentences
            .insert(0, "No row has a blank: these are full grids, and no puzzle was read.".into());
    }
    if counts.unread_grids > 0 {
        sentences.push(format!("{} not read.", counted(counts.unread_grids, "further grid")));
    }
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
