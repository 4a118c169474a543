//! A document for a terminal or a log.

use anstyle::{AnsiColor, Style};
use comfy_table::{CellAlignment, LineStyle, TableStyle};

use crate::base::text::printable;
use crate::report::document::{Block, Document};
use crate::report::table::{Cell, Table};

/// What is left of a long path in a table that is short of room.
const SHORTEST_PATH: usize = 22;

fn wrapped(text: &str, prefix: &str, width: usize) -> String {
    let indent = " ".repeat(prefix.len().min(2));
    let options = textwrap::Options::new(width)
        .initial_indent(prefix)
        .subsequent_indent(&indent)
        .break_words(false);
    let options = options.word_splitter(textwrap::WordSplitter::NoHyphenation);
    textwrap::fill(&printable(text), options) + "\n"
}

/// `paths` is the most characters that a name with no space in it may keep.
fn draw(table: &Table, columns: &[usize], paths: usize, width: Option<usize>) -> String {
    let mut drawn = comfy_table::Table::new();
    drawn.load_style(TableStyle::new().header_separator(LineStyle::none().fill('─')));
    let names: Vec<&str> = table.rows.iter().map(|row| &*row[0].text).collect();
    let text = |cell: &Cell| {
        printable(&cell.whole())
            .split(' ')
            .map(|word| elided_among(&names, word, paths))
            .collect::<Vec<_>>()
            .join(" ")
    };
    let pick =
        |row: &Vec<Cell>| columns.iter().map(|&column| text(&row[column])).collect::<Vec<_>>();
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

/// A name that would look like another ends soon after it parts from that one.
fn elided_among(names: &[&str], word: &str, most: usize) -> String {
    let usual = elided(word, most);
    let twins = names.iter().filter(|&&name| name != word && elided(name, most) == usual);
    let shared = |name: &&str| name.chars().zip(word.chars()).take_while(|(a, b)| a == b).count();
    match twins.map(shared).max() {
        Some(shared) => {
            elided(&word.chars().take(shared + 6).chain(['…']).collect::<String>(), most)
        }
        None => usual,
    }
}

/// Keeps the start of a long word, and more of its end.
fn elided(word: &str, most: usize) -> String {
    let (letters, start): (Vec<char>, _) = (word.chars().collect(), most / 4);
    match letters.len() > most {
        true => [&letters[..start], &['…'], &letters[letters.len() - (most - start - 1)..]]
            .concat()
            .into_iter()
            .collect(),
        false => word.into(),
    }
}

/// Long paths give way first. Numbers are never broken: a table that is still too wide goes on
/// below, with its names again.
fn table(table: &Table, width: usize) -> String {
    let drawn_width = |columns: &[usize], paths| {
        draw(table, columns, paths, None)
            .lines()
            .map(textwrap::core::display_width)
            .max()
            .unwrap_or(0)
    };
    let all: Vec<usize> = (0..table.header.len()).collect();
    let paths = match drawn_width(&all, usize::MAX) <= width {
        true => usize::MAX,
        false => SHORTEST_PATH + width.saturating_sub(drawn_width(&all, SHORTEST_PATH)),
    };
    let fits = |columns: &[usize]| drawn_width(columns, paths) <= width;
    let has_repeats = table.rows.windows(2).any(|pair| pair[0][0].text == pair[1][0].text);
    let keys = if has_repeats && table.text_columns > 1 { &[0, 1][..] } else { &[0] };
    let mut parts = vec![(0..table.text_columns.max(1)).collect::<Vec<_>>()];
    for column in table.text_columns.max(1)..table.header.len() {
        let last = parts.len() - 1;
        parts[last].push(column);
        if parts[last].len() > keys.len() + 1 && !fits(&parts[last]) {
            parts[last].pop();
            parts.push([keys, &[column]].concat());
        }
    }
    let title =
        if table.title.is_empty() { String::new() } else { wrapped(&table.title, "", width) };
    title
        + &parts
            .iter()
            .map(|columns| draw(table, columns, paths, Some(width)))
            .collect::<Vec<_>>()
            .join("\n")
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
                Block::Charts(_) | Block::Boards(_) | Block::Source(..) => return None,
            })
        };
        self.blocks.iter().filter_map(render).collect::<Vec<_>>().join("\n").replace('\u{a0}', " ")
    }
}
