//! A replay as one HTML page. `templates/replay.js` plays it.

use askama::Template;
use serde_json::json;

use super::{conclusion, ending, skipped};
use crate::base::text::grouped;
use crate::grid::{Alphabet, Grid};
use crate::jobs::replay::{Move, Recording, Replay};
use crate::report::player::{PLAYER, symbols};

const TITLE: &str = "ninebench replay";
const SCRIPT: &str = include_str!("../../../templates/replay.js");

#[derive(Template)]
#[template(path = "replay.html")]
struct ReplayPage<'a> {
    grid: &'a Grid,
    alphabet: &'a Alphabet,
    searches: &'a [Recording],
    /// JSON of numbers, our own words and an alphabet's letters, so nothing in it can end its element.
    data: String,
}

pub(crate) fn replay_page(Replay { puzzle, alphabet, searches }: &Replay) -> String {
    let search = |recording: &Recording| {
        let checks_before = [0].into_iter().chain(recording.moves.iter().map(|one| one.checks));
        // A candidate is one negative number, so that it is told from a blocking cell.
        let numbers = |(one, before): (&Move, u64)| -> Vec<i64> {
            let first = [
                one.action as i64,
                one.cell as i64,
                one.digit.into(),
                (one.checks - before) as i64,
            ];
            let candidates =
                one.candidates.iter().map(|own| -(32 * i64::from(own.cell) + i64::from(own.digit)));
            first
                .into_iter()
                .chain(one.blockers.iter().map(|&cell| cell as i64))
                .chain(candidates)
                .collect()
        };
        let moves: Vec<_> = recording.moves.iter().zip(checks_before).map(numbers).collect();
        let end = json!({
            "text": ending(recording),
            "cells": recording.last_board.cells(),
            "pencilmarks": recording.last_pencilmarks.as_ref().map(|marks| &marks.0),
            "counters": totals(recording).into_iter().map(|(name, count)| (name.into(), count.into())).collect::<serde_json::Map<_, _>>(),
        });
        format!(
            "{{\"end\":{end},\"pencilmarks\":{},\"moves\":{}}}",
            json!(recording.pencilmarks.as_ref().map(|marks| &marks.0)),
            serde_json::to_string(&moves).expect("plain numbers")
        )
    };
    let symbols = symbols(puzzle.shape(), alphabet);
    let (cells, all) =
        (json!(puzzle.cells()), searches.iter().map(search).collect::<Vec<_>>().join(","));
    let groups = if puzzle.is_classic() {
        "that row, column or box"
    } else {
        "cells that must differ from it"
    };
    let data = format!(
        "{{\"groups\":\"{groups}\",\"puzzle\":{cells},\"symbols\":{symbols},\"searches\":[{all}]}}"
    );
    ReplayPage { grid: puzzle, alphabet, searches, data }
        .render()
        .expect("writing to a string cannot fail")
}

fn shows_candidates(searches: &[Recording]) -> bool {
    searches.iter().any(|search| search.pencilmarks.is_some())
}

fn label(counter: &str) -> &str {
    match counter {
        "backtracks" => "digits taken back",
        "max_depth" => "greatest depth",
        "checks" => "scans for a clash",
        other => other,
    }
}

/// The counters that the solver has, as it gave them at its end.
fn totals(recording: &Recording) -> Vec<(&'static str, u64)> {
    let named = recording.answer.counters.named().into_iter();
    named.filter_map(|(name, count)| Some((name, count?))).collect()
}
