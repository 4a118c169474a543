//! A report before it has a format. Every string in it is plain text.

use super::chart::Chart;
use crate::grid::Grid;

#[derive(Default)]
pub(crate) struct Document {
    pub(super) title: String,
    pub(super) blocks: Vec<Block>,
}

pub(super) enum Block {
    Heading(String),
    Subheading(String),
    Paragraph(String),
    /// Small print.
    Note(String),
    List(Vec<String>),
    Warnings(Vec<String>),
    Table(Table),
    /// Lines that must not be wrapped or changed, such as a command or `file:line: cause`.
    Verbatim(Vec<String>),
    /// Shown only where there are graphics.
    Charts(Vec<Chart>),
    /// A picture in characters, shown only where there are no graphics.
    Sketch(Vec<String>),
    Boards(Vec<(String, Grid)>),
}

pub(super) struct Table {
    pub(super) header: Vec<String>,
    pub(super) rows: Vec<Vec<String>>,
    /// How many columns hold words. The rest hold numbers, and are aligned right.
    pub(super) text_columns: usize,
}

impl Table {
    /// Leaves out the columns that are empty in every row.
    pub(super) fn new(
        header: &[&str],
        text_columns: usize,
        rows: impl IntoIterator<Item = Vec<String>>,
    ) -> Self {
        let rows: Vec<Vec<String>> = rows.into_iter().collect();
        let used: Vec<usize> = (0..header.len())
            .filter(|&column| rows.iter().any(|row| !row[column].is_empty()))
            .collect();
        Self {
            header: used.iter().map(|&column| header[column].into()).collect(),
            rows: rows
                .iter()
                .map(|row| used.iter().map(|&column| row[column].clone()).collect())
                .collect(),
            text_columns: used.iter().filter(|&&column| column < text_columns).count(),
        }
    }
}

impl Document {
    pub(super) fn titled(title: impl Into<String>) -> Self {
        Self { title: title.into(), blocks: Vec::new() }
    }

    /// Adds a block, unless it has nothing to show.
    pub(super) fn add(&mut self, block: Block) {
        let is_empty = match &block {
            Block::Heading(text)
            | Block::Subheading(text)
            | Block::Paragraph(text)
            | Block::Note(text) => text.is_empty(),
            Block::List(lines)
            | Block::Warnings(lines)
            | Block::Verbatim(lines)
            | Block::Sketch(lines) => lines.is_empty(),
            Block::Table(table) => table.rows.is_empty(),
            Block::Charts(charts) => charts.is_empty(),
            Block::Boards(boards) => boards.is_empty(),
        };
        if !is_empty {
            self.blocks.push(block);
        }
    }

    /// Says that the job of that name was interrupted, if it was.
    pub(super) fn add_partial(&mut self, is_partial: bool, job: &str) {
        let warning = format!(
            "{job} was interrupted, so these counts are partial: they cover only the first rows."
        );
        self.add(Block::Warnings(is_partial.then_some(warning).into_iter().collect()));
    }

    /// Adds the charts that have any data.
    pub(super) fn add_charts(&mut self, charts: impl IntoIterator<Item = Chart>) {
        self.add(Block::Charts(charts.into_iter().filter(Chart::has_data).collect()));
    }

    pub(super) fn charts(&self) -> impl Iterator<Item = &Chart> {
        self.blocks.iter().flat_map(|block| match block {
            Block::Charts(charts) => &charts[..],
            _ => &[],
        })
    }
}
