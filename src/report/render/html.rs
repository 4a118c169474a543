//! A document as one HTML page that needs no network and no script. The template escapes every string.

use askama::Template;

use super::svg::COLOURS;
use crate::base::text::printable;
use crate::grid::{Alphabet, Grid};
use crate::report::document::{Block, Diagram, Document};
use crate::report::table::{Cell, Owner, Table};

/// A longer text in a table may wrap.
const SHORT_TEXT: usize = 30;

#[derive(Template)]
#[template(path = "report.html")]
struct ReportPage<'a> {
    document: &'a Document,
}

/// Each heading, without any folders, with its place among the blocks.
fn contents(document: &Document) -> Vec<(usize, &str)> {
    let blocks = document.blocks.iter().enumerate();
    blocks
        .filter_map(|(index, block)| {
            if let Block::Heading(text) = block {
                Some((index, text.rsplit('/').next()?))
            } else {
                None
            }
        })
        .collect()
}

fn classes(table: &Table, column: &usize, cell: &Cell) -> String {
    let kind = match *column < table.text_columns {
        true if cell.text.len() > SHORT_TEXT => "prose",
        true => "",
        false => "number",
    };
    let switch =
        if let Owner::Cell(style) = cell.owner { format!(" s{style}") } else { String::new() };
    format!("{kind}{switch}{}", if cell.is_best { " best" } else { "" })
}

fn solver_of(row: &[Cell]) -> Option<usize> {
    row.iter().find_map(|cell| if let Owner::Row(style) = cell.owner { Some(style) } else { None })
}

/// The rows of a board: each cell's text, and the classes that draw the rules of its box.
pub(in crate::report) fn board(grid: &Grid, alphabet: &Alphabet) -> Vec<Vec<(String, String)>> {
    let shape = grid.shape();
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
        ReportPage { document: self }.render().expect("writing to a string cannot fail")
    }
}
