//! A report before it has a format. Every string in it is plain text.

use super::chart::Chart;
use super::table::Table;
use crate::grid::Grid;

pub(super) const DOUBT_LEGEND: &str =
    "? marks a figure that was measured, but cannot be relied on.";

#[derive(Default)]
pub(crate) struct Document {
    pub(super) title: String,
    pub(super) blocks: Vec<Block>,
    /// Those that a page lets its reader switch off, each with its style.
    pub(super) solvers: Vec<(String, usize)>,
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
    Boards(Vec<Diagram>),
    /// A label, and text in another format for a reader to copy. Shown only in a page.
    Source(&'static str, String),
}

pub(super) struct Diagram {
    pub(super) caption: String,
    pub(super) grid: Grid,
    /// The style of the solver that it is about.
    pub(super) solver: usize,
}

impl Document {
    pub(super) fn titled(title: impl Into<String>) -> Self {
        Self { title: title.into(), ..Self::default() }
    }

    /// Adds a block, unless it has nothing to show.
    pub(super) fn add(&mut self, block: Block) {
        let is_empty = match &block {
            Block::Heading(text)
            | Block::Subheading(text)
            | Block::Paragraph(text)
            | Block::Note(text)
            | Block::Source(_, text) => text.is_empty(),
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

    /// Explains the mark of a doubtful figure, if the table that was added last has one.
    pub(super) fn add_legend(&mut self) {
        let Some(Block::Table(table)) = self.blocks.last() else { return };
        let mut figures = table.rows.iter().flat_map(|row| &row[table.text_columns..]);
        if figures.any(|cell| cell.text.contains('?')) {
            self.add(Block::Note(DOUBT_LEGEND.into()));
        }
    }

    /// Adds the charts that say something.
    pub(super) fn add_charts(&mut self, charts: impl IntoIterator<Item = Chart>) {
        self.add(Block::Charts(charts.into_iter().filter(Chart::says_something).collect()));
    }

    /// The tables that get a file of their own.
    pub(super) fn tables(&self) -> impl Iterator<Item = &Table> {
        self.blocks.iter().filter_map(|block| match block {
            Block::Table(table) if !table.id.is_empty() => Some(table),
            _ => None,
        })
    }

    pub(super) fn charts(&self) -> impl Iterator<Item = &Chart> {
        self.blocks.iter().flat_map(|block| match block {
            Block::Charts(charts) => &charts[..],
            _ => &[],
        })
    }
}
