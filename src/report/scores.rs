//! The document of some models' scores.

use super::document::{Block, Document};
use super::table::Table;
use super::units::{figures, group_name, percent};
use crate::base::text::{counted, grouped};
use crate::input::Selection;
use crate::jobs::score::{Duel, Score, Scores, Summary};

/// Two models differ clearly if chance would do as much less often than this, over all the pairs.
const LEVEL: f64 = 0.05;

const HEADER: [&str; 7] =
    ["prediction", "scored", "correct", "missing", "accuracy", "95% interval", "cells right"];

pub(crate) fn scores(summary: &Summary, selection: Selection) -> Document {
    let (scores, mut document) = (&summary.scores, Document::default());
    document.add_selection(selection, scores.rows);
    let result = |score: &Score| {
        let puzzles = counted(scores.puzzles, "puzzle");
        Some(format!(
            "{} has an accuracy of {} on {puzzles}.",
            score.name,
            as_percent(score.accuracy?)
        ))
    };
    let results = scores.predictions.iter().filter_map(result);
    document.add(Block::Conclusion(Vec::from_iter(results).join(" ")));
    document.add(Block::list(scores.pairs.iter().map(|duel| verdict(duel, scores))));
    document.add_partial(summary.partial, "Scoring");
    document.add(Block::Table(Table::new(&HEADER, 1, rows(scores))));
    if scores.predictions.iter().any(|score| score.samples > scores.puzzles) {
        document.add(Block::Note(format!(
            "These are answers to {}, some answered more than once. The accuracy, its interval and any comparison count each puzzle once.",
            counted(scores.puzzles, "different puzzle"),
        )));
        document.add(Block::list(scores.predictions.iter().filter_map(best_of_several)));
    }
    if scores.defective > 0 {
        document.add(Block::Note(format!(
            "Not scored: {} of {}, with a malformed, conflicting or unsolvable puzzle; `validate` lists them.",
            grouped(scores.defective),
            counted(scores.rows, "row"),
        )));
    }
    if let Some(column) = &summary.group_by {
        let lines = summary.groups.iter().flat_map(|group| {
            rows(&group.results).map(|row| [vec![group_name(&group.value)], row].concat())
        });
        document.add(Block::Table(Table::new(&[&[&**column][..], &HEADER].concat(), 2, lines)));
    }
    document
}

fn as_percent(share: f64) -> String {
    percent((share * 1e12).round() as u64, 1_000_000_000_000)
}

fn rows(scores: &Scores) -> impl Iterator<Item = Vec<String>> {
    scores.predictions.iter().map(|score| {
        let interval = |[low, high]: [f64; 2]| format!("{:.1}–{:.1}%", 100.0 * low, 100.0 * high);
        let shares = [
            score.accuracy.map(as_percent),
            score.accuracy_interval.map(interval),
            score.cell_accuracy.map(as_percent),
        ];
        let counts = [score.samples, score.correct, score.missing].map(grouped);
        [&[score.name.clone()][..], &counts, &shares.map(Option::unwrap_or_default)].concat()
    })
}

fn best_of_several(Score { name, pass_at_k, .. }: &Score) -> Option<String> {
    let (k, share) = pass_at_k.last_key_value().filter(|&(&k, _)| k > 1)?;
    let share = as_percent(*share);
    Some(format!("In {k} tries, {name} solves {share} of the puzzles at least once (pass@{k})."))
}

fn verdict(duel: &Duel, scores: &Scores) -> String {
    let score = |name: &str| scores.predictions.iter().find(|score| score.name == name);
    let accuracy = |name: &str| score(name).and_then(|score| score.accuracy);
    let mut both = [(duel.only_first, &duel.first), (duel.only_second, &duel.second)];
    if accuracy(&duel.second) > accuracy(&duel.first) {
        both.reverse();
    }
    let ([(more, better), (fewer, worse)], p_value) = (both, duel.p_value);
    let claim = match p_value < LEVEL / scores.pairs.len() as f64 {
        true => format!("{better} is better than {worse}"),
        false => format!("{better} and {worse} cannot be told apart"),
    };
    let chance = if p_value < 0.001 { "< 0.001".into() } else { format!("= {}", figures(p_value)) };
    let (more, fewer) = (counted(more, "puzzle"), grouped(fewer));
    format!("{claim}: {better} does better on {more}, and {worse} on {fewer} (p {chance}).")
}
