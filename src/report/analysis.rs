//! The document of an analysis.

use std::collections::BTreeMap;

use super::counts;
use super::document::{Block, Document};
use crate::base::text::{counted, grouped};
use crate::jobs::analyze::{Distribution, Summary};

pub(crate) fn analysis(summary: &Summary) -> Document {
    let mut document = Document::titled("ninebench analysis");
    let (rows, unique) = (counted(summary.rows, "row"), grouped(summary.unique));
    document.add(Block::Paragraph(format!("{rows}, {unique} with one solution.")));
    document.add_partial(summary.partial, "The analysis");

    let (mut alike, mut charts) = (Vec::new(), Vec::new());
    for Distribution { name, values } in &summary.distributions {
        if let [(value, rows)] = &values[..] {
            alike.push(format!("{name}: {value}, in {}", counted(*rows, "row")));
        } else if *name == "clues" {
            let number = |(clues, rows): &(String, u64)| Some((clues.parse().ok()?, *rows));
            let clues: BTreeMap<usize, u64> = values.iter().filter_map(number).collect();
            document
                .add(Block::Sketch(counts::bars([name, "puzzles"], &counts::clue_ranges(&clues))));
            charts.push(counts::clue_chart(&clues));
        } else {
            document.add(Block::Sketch(counts::bars([name, "puzzles"], values)));
            charts.push(counts::chart(name, caption(name), values));
        }
    }
    document.add_charts(charts);
    document.add(Block::List(alike));
    document
}

fn caption(name: &str) -> &'static str {
    match name {
        "grade" => "The unique puzzles, by the first rung of rules that fills the grid.",
        "minimal" => "The unique puzzles, by whether every clue is needed.",
        "solutions" => "How many solutions a puzzle has.",
        "symmetry" => "The symmetries of the pattern of clues.",
        "guesses" => "The guesses that propagate needs, on average over isomorphs.",
        _ => "Every row.",
    }
}
