//! A document for a terminal or a log.

use anstyle::{AnsiColor, Style};
use comfy_table::{CellAlignment, LineStyle, TableStyle};

use crate::base::text::printable;
use crate::report::document::{Block, Document, Table};

fn wrapped(text: &str, prefix: &str, width: usize) -> String {
    let indent = " ".repeat(prefix.len().min(2));
    let options = textwrap::Options::new(width)
        .initial_indent(prefix)
        .subsequent_indent(&indent)
        .break_words(false);
    let options = options.word_splitter(textwrap::WordSplitter::NoHyphenation);
    textwrap::fill(&printable(text), options) + "\n"
}

fn draw(table: &Table, columns: &[usize], width: Option<usize>) -> String {
    let mut drawn = comfy_table::Table::new();
    drawn.load_style(TableStyle::new().header_separator(LineStyle::none().fill('─')));
    let pick = |row: &Vec<String>| {
        columns.iter().map(|&column| printable(&row[column]).into_owned()).collect::<Vec<_>>()
    };
    drawn.set_header(pick(&table.header)).add_rows(table.rows.iter().map(pick));
    if let Some(width) = width {
        drawn
            .set_width(width.try_into().unwrap_or(u16::MAX))
            .set_content_arrangement(comfy_table::ContentArrangement::Dynamic);
    }
    for (place, (column, &index)) in drawn.column_iter_mut().zip(columns).enumerate() {
        column.set_padding((if place == 0 { 0 } else { 2 }, 0));
        column.set_cell_alignment(if index < table.text_columns {
            CellAlignment::Left
        } else {
            CellAlignment::Right
        });
    }
    drawn.trim_fmt() + "\n"
}

/// Numbers are never broken: a table that is too wide goes on below, with its first column again.
fn table(table: &Table, width: usize) -> String {
    let fits = |columns: &[usize]| {
        draw(table, columns, None).lines().all(|line| textwrap::core::display_width(line) <= width)
    };
    let mut parts = vec![(0..table.text_columns.max(1)).collect::<Vec<_>>()];
    for column in table.text_columns.max(1)..table.header.len() {
        let last = parts.len() - 1;
        parts[last].push(column);
        if parts[last].len() > 2 && !fits(&parts[last]) {
            parts[last].pop();
            parts.push(vec![0, column]);
        }
    }
    parts.iter().map(|columns| draw(table, columns, Some(width))).collect::<Vec<_>>().join("\n")
}

impl Document {
    /// Wraps to `width` columns. Headings are bold and warnings yellow, unless the stream that this
    /// is written to strips that off.
    pub(crate) fn terminal(&self, width: usize) -> String {
        let paint = |style: Style, text: String| format!("{style}{}{style:#}\n", text.trim_end());
        let list = |prefix: &str, items: &[String]| {
            items.iter().map(|item| wrapped(item, prefix, width)).collect()
        };
        let render = |block: &Block| {
            Some(match block {
                Block::Heading(text) | Block::Subheading(text) => {
                    paint(Style::new().bold(), wrapped(text, "", width))
                }
                Block::Paragraph(text) | Block::Note(text) => wrapped(text, "", width),
                Block::List(items) => list("- ", items),
                Block::Warnings(items) => {
                    paint(AnsiColor::Yellow.on_default(), list("warning: ", items))
                }
                Block::Table(content) => table(content, width),
                Block::Verbatim(lines) | Block::Sketch(lines) => {
                    lines.iter().map(|line| format!("{}\n", printable(line))).collect()
                }
                Block::Charts(_) | Block::Boards(_) => return None,
            })
        };
        self.blocks.iter().filter_map(render).collect::<Vec<_>>().join("\n").replace('\u{a0}', " ")
    }
}
