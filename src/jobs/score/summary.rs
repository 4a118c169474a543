//! The results of scoring.

use std::collections::BTreeMap;

use serde::Serialize;

use crate::stats::Group;

/// What scoring found. Its JSON form is that of `ninebench score --json`.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Summary {
    /// Over all rows.
    #[serde(flatten)]
    pub scores: Scores,
    /// The column that the rows were grouped by.
    pub group_by: Option<String>,
    /// The same for each of its values.
    pub groups: Vec<Group<Scores>>,
    /// Whether the job was cancelled, so that the counts cover only the first rows.
    pub partial: bool,
}

/// Every model on some rows.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Scores {
    /// The sum of the next two counts.
    pub rows: u64,
    /// The rows whose predictions were marked.
    pub scored: u64,
    /// The rows that nobody could get right: malformed, conflicting or unsolvable.
    pub defective: u64,
    /// The different puzzles in the scored rows. Every share, interval and test counts each once.
    pub puzzles: u64,
    /// The first of `predictions`, which is often the only one.
    #[serde(flatten)]
    pub first: Score,
    /// One for each model.
    pub predictions: Vec<Score>,
    /// One for each two models.
    pub pairs: Vec<Duel>,
}

/// One model. A share is `None` if there was nothing to score.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Score {
    /// Its column or its file.
    pub name: String,
    /// Its predictions in the scored rows. A row that lists several has that many.
    pub samples: u64,
    /// The predictions that keep the rules and the givens.
    pub correct: u64,
    /// The predictions that are empty or hold no grid. They are wrong.
    pub missing: u64,
    /// The share of a puzzle's predictions that are correct, from 0 to 1, averaged over the puzzles.
    pub accuracy: Option<f64>,
    /// Wilson's 95% interval for that.
    pub accuracy_interval: Option<[f64; 2]>,
    /// For each `k`, the chance that some one of `k` predictions for a puzzle is correct.
    pub pass_at_k: BTreeMap<u64, f64>,
    /// The share of all the puzzles' blank cells that it has right.
    pub cell_accuracy: Option<f64>,
}

/// Two models on the same rows.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Duel {
    /// The name of one.
    pub first: String,
    /// The name of the other.
    pub second: String,
    /// The puzzles that the first has right more often than the second.
    pub only_first: u64,
    /// The other way round.
    pub only_second: u64,
    /// The chance that equal models would differ so much. With one prediction for each puzzle, this
    /// is McNemar's exact test.
    pub p_value: f64,
}
