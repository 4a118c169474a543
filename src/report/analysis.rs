//! The document of an analysis.

use std::collections::BTreeMap;

use super::counts;
use super::document::{Block, Document};
use super::table::Table;
use super::units::{self, percent};
use crate::base::text::{counted, grouped};
use crate::input::Selection;
use crate::jobs::analyze::{Distribution, Summary};
use crate::solver::{Grade, Status, Technique};

pub(crate) fn analysis(summary: &Summary, selection: Selection) -> Document {
    let files = units::some_of(summary.datasets.iter().map(String::as_str));
    let mut document = Document::titled(format!("ninebench analysis of {files}"));
    document.add_selection(selection, summary.rows);
    document.add(Block::Conclusion(conclusion(summary, &files)));
    document.add_partial(summary.partial, "The analysis");
    for Distribution { name, values } in &summary.distributions {
        let (heading, meaning) = about(name);
        document.add(Block::Subheading(heading.into()));
        document.add(Block::Paragraph(meaning.into()));
        let mut values = values.clone();
        if *name == "clues" {
            let number = |(clues, rows): &(String, u64)| Some((clues.parse().ok()?, *rows));
            let clues: BTreeMap<usize, u64> = values.iter().filter_map(number).collect();
            document.add_charts([counts::clue_chart(&clues)]);
            values = counts::clue_ranges(&clues);
        } else if values.len() > 1 {
            document.add_charts([counts::chart(name, &values)]);
        }
        let total = values.iter().map(|value| value.1).sum();
        let row = |(value, count): &(String, u64)| {
            vec![value.clone(), explain(name, value), grouped(*count), percent(*count, total)]
        };
        let table = Table::new(&[name, "meaning", "puzzles", "share"], 2, values.iter().map(row));
        document.add(Block::Table(table));
    }
    document
}

fn conclusion(summary: &Summary, files: &str) -> String {
    let (rows, unique) = (counted(summary.rows, "row"), grouped(summary.unique));
    let mut text = match summary.rows - summary.unique {
        _ if summary.rows == 0 => format!("No row of {files} was finished."),
        0 => format!("Each of the {rows} of {files} is a puzzle with exactly one solution."),
        others => format!(
            "Of the {rows} of {files}, {unique} held a puzzle with exactly one solution, and {} did \
             not. To see which, and why, run \"ninebench validate\" on the same input.",
            grouped(others)
        ),
    };
    let grades = summary.distributions.iter().find(|found| found.name == "grade");
    let grades = grades.map_or(&[][..], |found| &found.values);
    text += &match grades {
        [] => String::new(),
        [(only, _)] => format!(" All that have one solution are of the grade \"{only}\"."),
        [(easiest, _), .., (hardest, _)] => {
            format!(
                " Those with one solution range in difficulty from \"{easiest}\" to \"{hardest}\", which are explained under Grades below."
            )
        }
    };
    text
}

/// A heading for a fact, and what it is.
fn about(name: &str) -> (&'static str, &'static str) {
    match name {
        "status" => ("Status", "A proper Sudoku puzzle has exactly one solution."),
        "clues" => ("Clues", "A clue is a digit that is filled in at the start."),
        "solutions" => ("Solutions", "This is how many different solutions each puzzle has."),
        "grade" => (
            "Grades",
            "A puzzle's grade is the hardest technique that a person needs to solve it. The grades \
             are listed from the easiest, and only a puzzle with exactly one solution is graded.",
        ),
        "rating" => (
            "Ratings",
            "A rating says how hard the hardest step is, on the scale of the program Sudoku Explainer. \
             It starts at 1.0, and ninebench works it out up to 4.4.",
        ),
        "steps" => {
            ("Steps", "This is how many steps \"ninebench explain\" takes to solve each puzzle.")
        }
        "minimal" => (
            "Minimal puzzles",
            "A puzzle is minimal if removing any clue would allow a second solution.",
        ),
        "symmetry" => (
            "Symmetry",
            "These are the ways to turn or mirror a grid that keep its clues in the same cells.",
        ),
        _ => (
            "Guesses",
            "This is how many guesses ninebench's own solver needs, on average over isomorphs of the puzzle.",
        ),
    }
}

/// What one value of a fact means, unless that is plain.
fn explain(name: &str, value: &str) -> String {
    match name {
        "status" => Status::ALL
            .into_iter()
            .find(|status| status.name() == value)
            .map_or("", Status::meaning),
        "grade" => value.parse().map_or("", technique),
        "rating" => {
            let is_it = |one: &Technique| one.rating().is_some_and(|own| own.to_string() == value);
            return Technique::ALL
                .into_iter()
                .find(is_it)
                .map(Technique::title)
                .unwrap_or_default();
        }
        _ => "",
    }
    .into()
}

fn technique(grade: Grade) -> &'static str {
    match grade {
        Grade::NakedSingles => {
            "It is enough to find, again and again, a cell in which only one digit fits."
        }
        Grade::HiddenSingles => {
            "One must also find a digit that fits in only one cell of its row, column or box."
        }
        Grade::Locked => {
            "If a box's 5 must go in one row, no cell of that row outside the box can be 5. If a row's 5 must go in one box, no cell of that box outside the row can be 5."
        }
        Grade::Subsets => {
            "If two cells of a row can hold only 3 and 5, no other cell of that row can be 3 or 5. The same works with three or four cells and digits."
        }
        Grade::Fish => {
            "If two rows can have their 5 only in the same two columns, no other row can have a 5 in those columns. The same works with three or four rows and columns."
        }
        Grade::Wings => {
            "Suppose that a cell must be 1 or 2, that a 1 would make some cell A a 5, and that a 2 would make some cell B a 5. Then a cell that shares a row, column or box with A, and also with B, cannot be 5."
        }
        Grade::Trial => {
            "One must try a digit, follow the easy steps until they reach a contradiction, and so rule that digit out."
        }
        Grade::Beyond => {
            "Even trying one digit at a time is not enough. These are the hardest puzzles."
        }
    }
}
