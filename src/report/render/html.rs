//! A document as one HTML page that needs no network. The template escapes every string.

use askama::Template;

use crate::base::text::printable;
use crate::grid::{Alphabet, Grid};
use crate::report::document::{Block, Document};

#[derive(Template)]
#[template(path = "report.html")]
struct Page<'a> {
    document: &'a Document,
}

/// The rows of a board: each cell's text, and the classes that draw the rules of its box.
fn board(grid: &Grid) -> Vec<Vec<(String, String)>> {
    let (shape, alphabet) = (grid.shape(), Alphabet::standard(grid.shape()));
    let cell = |(index, &digit): (usize, &u8)| {
        let [row, column, _] = shape.units(index);
        let edges = [(row % shape.box_rows(), "top "), (column % shape.box_columns(), "left")];
        let classes = edges.iter().filter(|edge| edge.0 == 0).map(|edge| edge.1).collect();
        (if digit == 0 { String::new() } else { alphabet.word(digit) }, classes)
    };
    let cells: Vec<_> = grid.cells().iter().enumerate().map(cell).collect();
    cells.chunks(shape.side()).map(<[_]>::to_vec).collect()
}

impl Document {
    pub(crate) fn html(&self) -> String {
        Page { document: self }.render().expect("writing to a string cannot fail")
    }
}
