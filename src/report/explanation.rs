//! An explanation as one HTML page. `templates/explanation.js` plays it.

use askama::Template;
use serde_json::json;

use super::player::{PLAYER, symbols};
use crate::base::text::counted;
use crate::grid::{Alphabet, Grid, GridRef};
use crate::jobs::explain::Explanation;

const TITLE: &str = "ninebench explanation";
const SCRIPT: &str = include_str!("../../templates/explanation.js");

pub(crate) const CELL_NAMES: &str = "A cell such as r4c2 is in row 4 and column 2. Boxes are numbered in reading order, from the top left.";

#[derive(Template)]
#[template(path = "explanation.html")]
struct ExplanationPage<'a> {
    grid: &'a Grid,
    alphabet: &'a Alphabet,
    explanation: &'a Explanation,
    /// JSON of numbers, our own words and an alphabet's letters, so nothing in it can end its element.
    data: String,
}

pub(crate) fn explanation_page(
    puzzle: GridRef<'_>,
    alphabet: &Alphabet,
    explanation: &Explanation,
) -> String {
    let (shape, steps) = (puzzle.shape(), &explanation.steps);
    let data = json!({
        "puzzle": puzzle.cells(),
        "symbols": symbols(shape, alphabet),
        "boxes": Vec::from_iter((0..shape.cells()).map(|cell| shape.units(cell)[2])),
        "steps": steps,
    });
    ExplanationPage { grid: &puzzle.to_grid(), alphabet, explanation, data: data.to_string() }
        .render()
        .expect("writing to a string cannot fail")
}

fn length(explanation: &Explanation) -> String {
    counted(explanation.steps.len() as u64, "step")
}
