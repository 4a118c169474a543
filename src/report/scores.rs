//! The document of some models' scores.

use super::document::{Block, Document};
use super::table::Table;
use super::units::{figures, group_name, percent};
use crate::base::text::{counted, grouped};
use crate::jobs::score::{Duel, Score, Scores, Summary};

/// Two models differ clearly if chance would do as much less often than this, over all the pairs.
const LEVEL: f64 = 0.05;

const HEADER: [&str; 7] =
    ["prediction", "scored", "correct", "missing", "accuracy", "95% interval", "cells"];

pub(crate) fn scores(summary: &Summary) -> Document {
    let (scores, mut document) = (&summary.scores, Document::default());
    document.add_partial(summary.partial, "Scoring");
    document.add(Block::Table(Table::new(&HEADER, 1, rows(scores))));
    if scores.defective > 0 {
        document.add(Block::Note(format!(
            "Not scored: {} of {}, with a malformed, conflicting or unsolvable puzzle; `validate` lists them.",
            grouped(scores.defective),
            counted(scores.rows, "row"),
        )));
    }
    let level = LEVEL / scores.pairs.len() as f64;
    document.add(Block::List(scores.pairs.iter().map(|duel| verdict(duel, level)).collect()));
    if let Some(column) = &summary.group_by {
        let lines = summary.groups.iter().flat_map(|group| {
            rows(&group.results).map(|row| [vec![group_name(&group.value)], row].concat())
        });
        document.add(Block::Table(Table::new(&[&[&**column][..], &HEADER].concat(), 2, lines)));
    }
    document
}

fn rows(scores: &Scores) -> impl Iterator<Item = Vec<String>> {
    scores.predictions.iter().map(
        |Score { name, correct, missing, accuracy_interval, cell_accuracy, .. }| {
            let interval = accuracy_interval
                .map(|[low, high]| format!("{:.1}–{:.1}%", 100.0 * low, 100.0 * high));
            let cells = cell_accuracy
                .map(|share| percent((share * 1e12).round() as u64, 1_000_000_000_000));
            let accuracy = (scores.scored > 0).then(|| percent(*correct, scores.scored));
            let counts =
                [name.clone(), grouped(scores.scored), grouped(*correct), grouped(*missing)];
            counts
                .into_iter()
                .chain([accuracy, interval, cells].map(Option::unwrap_or_default))
                .collect()
        },
    )
}

fn verdict(Duel { first, second, only_first, only_second, p_value }: &Duel, level: f64) -> String {
    let mut both = [(*only_first, first), (*only_second, second)];
    both.sort_by_key(|(alone, _)| std::cmp::Reverse(*alone));
    let [(more, better), (fewer, worse)] = both;
    let claim = match *p_value < level {
        true => format!("{better} is better than {worse}"),
        false => format!("{better} and {worse} cannot be told apart"),
    };
    let chance =
        if *p_value < 0.001 { "< 0.001".into() } else { format!("= {}", figures(*p_value)) };
    let (more, fewer) = (counted(more, "row"), grouped(fewer));
    format!("{claim}: {better} alone has {more} right, and {worse} alone {fewer} (p {chance}).")
}
