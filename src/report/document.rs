//! A report before it has a format. Every string in it is plain text.

use super::chart::Chart;
use super::glossary::{self, Term};
use super::selection::selection_notice;
use super::switches::Shown;
use super::table::Table;
use crate::grid::Grid;
use crate::input::Selection;

/// The marks that a figure in a table may have, each with what it means.
const LEGENDS: [(char, &str); 4] = [
    (
        '≥',
        "≥ means \"at least\". The true figure is unknown, because a solver was stopped on some puzzles.",
    ),
    (
        '≤',
        "≤ means \"at most\". The true figure is unknown, because a solver was stopped on some puzzles.",
    ),
    ('?', "? marks a figure that was measured, but cannot be relied on."),
    (
        '†',
        "† This solver does not make a call for each digit that it places, so these counts cannot be compared with the other solvers'.",
    ),
];

#[derive(Default)]
pub(crate) struct Document {
    pub(super) title: String,
    /// Each with when a page shows it.
    pub(super) blocks: Vec<(Block, Shown)>,
    /// Those that a page lets its reader switch off, each with its style.
    pub(super) solvers: Vec<(String, usize)>,
    /// The terms that it explains besides those of the glossary, such as its solvers' names.
    pub(super) own_terms: Vec<Term>,
}

pub(super) enum Block {
    /// What the reader most wants to know, with which a document starts.
    Conclusion(String),
    Heading(String),
    Subheading(String),
    Paragraph(String),
    /// Small print.
    Note(String),
    List(Vec<(String, Shown)>),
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

impl Block {
    /// A list whose items stay whichever solvers are switched off.
    pub(super) fn list(items: impl IntoIterator<Item = String>) -> Self {
        Self::List(items.into_iter().map(|item| (item, Shown::always())).collect())
    }

    fn charts(charts: impl IntoIterator<Item = Chart>) -> Self {
        Self::Charts(charts.into_iter().filter(Chart::says_something).collect())
    }

    fn is_empty(&self) -> bool {
        match self {
            Self::Conclusion(text)
            | Self::Heading(text)
            | Self::Subheading(text)
            | Self::Paragraph(text)
            | Self::Note(text)
            | Self::Source(_, text) => text.is_empty(),
            Self::Warnings(lines) | Self::Verbatim(lines) | Self::Sketch(lines) => lines.is_empty(),
            Self::List(items) => items.is_empty(),
            Self::Table(table) => table.rows.is_empty(),
            Self::Charts(charts) => charts.is_empty(),
            Self::Boards(boards) => boards.is_empty(),
        }
    }

    /// While anything in it is.
    fn shown(&self) -> Shown {
        match self {
            Self::List(items) => Shown::while_any(items.iter().map(|item| item.1.clone())),
            Self::Table(table) => Shown::with_any(table.figures().filter_map(|found| found.1)),
            Self::Charts(charts) => Shown::while_any(charts.iter().map(Chart::shown)),
            Self::Boards(boards) => Shown::with_any(boards.iter().map(|board| board.solver)),
            _ => Shown::always(),
        }
    }

    /// The texts in which a reader may meet a term.
    fn prose(&self) -> Vec<&str> {
        match self {
            Self::Conclusion(text) | Self::Paragraph(text) | Self::Note(text) => vec![text],
            Self::List(items) => items.iter().map(|item| &*item.0).collect(),
            Self::Warnings(items) => items.iter().map(String::as_str).collect(),
            Self::Table(table) => {
                let cells = table.header.iter().chain(table.rows.iter().flatten());
                cells.flat_map(|cell| [&*cell.text, &cell.remark]).chain([&*table.title]).collect()
            }
            Self::Charts(charts) => charts.iter().flat_map(Chart::prose).collect(),
            _ => Vec::new(),
        }
    }
}

impl Document {
    pub(super) fn titled(title: impl Into<String>) -> Self {
        Self { title: title.into(), ..Self::default() }
    }

    /// Adds a block, unless it has nothing to show.
    pub(super) fn add(&mut self, block: Block) {
        self.add_when(block.shown(), block);
    }

    pub(super) fn add_when(&mut self, shown: Shown, block: Block) {
        if !block.is_empty() {
            self.blocks.push((block, shown));
        }
    }

    /// Adds a block after the text that introduces it. Both go when the block does.
    pub(super) fn add_introduced(&mut self, text: impl Into<String>, block: Block) {
        if !block.is_empty() {
            self.add_when(block.shown(), Block::Note(text.into()));
            self.add(block);
        }
    }

    /// Adds a block under a heading of its own, unless it has nothing to show.
    pub(super) fn add_under_heading(&mut self, heading: &str, block: Block) {
        if !block.is_empty() {
            self.add(Block::Heading(heading.into()));
            self.add(block);
        }
    }

    /// Says that the job of that name was interrupted, if it was.
    pub(super) fn add_partial(&mut self, is_partial: bool, job: &str) {
        let warning = format!(
            "{job} was interrupted, so these counts are partial: they cover only the first rows. Run it again to cover them all."
        );
        self.add(Block::Warnings(is_partial.then_some(warning).into_iter().collect()));
    }

    /// Says that only some of the rows were taken, if the user asked for that.
    pub(super) fn add_selection(&mut self, selection: Selection, rows: u64) {
        self.add(Block::Conclusion(selection_notice(selection, rows).unwrap_or_default()));
    }

    /// Adds some tables, and then explains the marks that they have.
    pub(super) fn add_tables(&mut self, tables: impl IntoIterator<Item = Table>) {
        let tables: Vec<Table> = tables.into_iter().collect();
        let legend = |(mark, meaning): (char, &str)| {
            let marked = tables.iter().flat_map(Table::figures);
            let owners: Vec<_> = marked.filter(|found| found.0.text.contains(mark)).collect();
            let shown = Shown::while_any(owners.iter().map(|found| Shown::with_all(found.1)));
            (!owners.is_empty()).then(|| (Block::Note(meaning.into()), shown))
        };
        let legends = LEGENDS.map(legend);
        tables.into_iter().for_each(|table| self.add(Block::Table(table)));
        self.blocks.extend(legends.into_iter().flatten());
    }

    /// Adds the charts that say something.
    pub(super) fn add_charts(&mut self, charts: impl IntoIterator<Item = Chart>) {
        self.add(Block::charts(charts));
    }

    /// The same for charts that make sense only with certain solvers.
    pub(super) fn add_charts_when(
        &mut self,
        shown: Shown,
        charts: impl IntoIterator<Item = Chart>,
    ) {
        self.add_when(shown, Block::charts(charts));
    }

    /// The terms that a page of it must explain.
    pub(super) fn glossary(&self) -> Vec<Term> {
        let prose = self.blocks.iter().flat_map(|block| block.0.prose());
        let meanings = self.own_terms.iter().map(|term| &*term.meaning);
        let text = Vec::from_iter(prose.chain(meanings)).join("\n");
        [self.own_terms.clone(), glossary::used_in(text)].concat()
    }

    /// The tables that get a file of their own.
    pub(super) fn tables(&self) -> impl Iterator<Item = &Table> {
        self.blocks.iter().filter_map(|block| match &block.0 {
            Block::Table(table) if !table.id.is_empty() => Some(table),
            _ => None,
        })
    }

    pub(super) fn charts(&self) -> impl Iterator<Item = &Chart> {
        self.blocks.iter().flat_map(|block| match &block.0 {
            Block::Charts(charts) => &charts[..],
            _ => &[],
        })
    }
}
