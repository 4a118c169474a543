//! A document for a terminal or a log.

use std::collections::{BTreeSet, HashMap};

use anstyle::{AnsiColor, Style};
use comfy_table::{CellAlignment, LineStyle, TableStyle};
use textwrap::core::display_width;

use crate::base::text::printable;
use crate::report::document::{Block, Document};
use crate::report::table::{Cell, Table};

/// What is left of a long path in a table that is short of room.
const SHORTEST_PATH: usize = 22;
/// The spaces between two columns.
const GAP: usize = 2;

fn wrapped(text: &str, prefix: &str, width: usize) -> String {
    let indent = " ".repeat(prefix.len().min(2));
    let options = textwrap::Options::new(width)
        .initial_indent(prefix)
        .subsequent_indent(&indent)
        .break_words(false);
    let options = options.word_splitter(textwrap::WordSplitter::NoHyphenation);
    textwrap::fill(&printable(text), options) + "\n"
}

/// The text of each cell, with the header first. `paths` is the most characters that a name with no
/// space in it may keep.
fn texts(table: &Table, paths: usize) -> Vec<Vec<String>> {
    let names = short_names(table.rows.iter().map(|row| &*row[0].text), paths);
    let short = |word: &str| names.get(word).cloned().unwrap_or_else(|| elided(word, paths));
    let text =
        |cell: &Cell| printable(&cell.whole()).split(' ').map(short).collect::<Vec<_>>().join(" ");
    let rows = [&table.header].into_iter().chain(&table.rows);
    rows.map(|row| row.iter().map(text).collect()).collect()
}

/// The width of each column.
fn widths(texts: &[Vec<String>]) -> Vec<usize> {
    let width = |column: usize| texts.iter().map(|row| display_width(&row[column])).max();
    (0..texts[0].len()).filter_map(width).collect()
}

fn draw(table: &Table, texts: &[Vec<String>], columns: &[usize], width: usize) -> String {
    let mut drawn = comfy_table::Table::new();
    drawn.load_style(TableStyle::new().header_separator(LineStyle::none().fill('─')));
    let pick =
        |row: &Vec<String>| columns.iter().map(|&column| row[column].clone()).collect::<Vec<_>>();
    drawn.set_header(pick(&texts[0])).add_rows(texts[1..].iter().map(pick));
    drawn
        .set_width(width.try_into().unwrap_or(u16::MAX))
        .set_content_arrangement(comfy_table::ContentArrangement::Dynamic);
    for (place, (column, &index)) in drawn.column_iter_mut().zip(columns).enumerate() {
        column.set_padding((if place == 0 { 0 } else { GAP as u16 }, 0));
        column.set_cell_alignment(if index < table.text_columns {
            CellAlignment::Left
        } else {
            CellAlignment::Right
        });
    }
    drawn.trim_fmt() + "\n"
}

/// Shortens the names that would otherwise look alike. Each ends soon after it parts from the
/// nearest of those, which in sorted order is one of its neighbours.
fn short_names<'a>(names: impl Iterator<Item = &'a str>, most: usize) -> HashMap<&'a str, String> {
    let sorted: BTreeSet<(String, &str)> = names.map(|name| (elided(name, most), name)).collect();
    let (sorted, mut shared) = (Vec::from_iter(sorted), HashMap::<&str, usize>::new());
    for pair in sorted.windows(2).filter(|pair| pair[0].0 == pair[1].0) {
        let same = pair[0].1.chars().zip(pair[1].1.chars()).take_while(|(a, b)| a == b).count();
        for (_, name) in pair {
            shared.entry(name).and_modify(|most| *most = same.max(*most)).or_insert(same);
        }
    }
    let start =
        |name: &str, shared: usize| String::from_iter(name.chars().take(shared + 6).chain(['…']));
    shared.into_iter().map(|(name, shared)| (name, elided(&start(name, shared), most))).collect()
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
    let total = |widths: &[usize]| widths.iter().sum::<usize>() + GAP * (widths.len().max(1) - 1);
    let whole_width = |paths| total(&widths(&texts(table, paths)));
    let paths = match whole_width(usize::MAX) <= width {
        true => usize::MAX,
        false => SHORTEST_PATH + width.saturating_sub(whole_width(SHORTEST_PATH)),
    };
    let texts = texts(table, paths);
    let widths = widths(&texts);
    let fits =
        |columns: &[usize]| total(&Vec::from_iter(columns.iter().map(|&at| widths[at]))) <= width;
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
            .map(|columns| draw(table, &texts, columns, width))
            .collect::<Vec<_>>()
            .join("\n")
}

impl Document {
    /// Wraps to `width` columns. Headings are bold and warnings yellow, unless the stream that this
    /// is written to strips that off.
    pub(crate) fn terminal(&self, width: usize) -> String {
        let paint = |style: Style, text: String| format!("{style}{}{style:#}\n", text.trim_end());
        let render = |block: &Block| {
            Some(match block {
                Block::Heading(text) | Block::Subheading(text) => {
                    paint(Style::new().bold(), wrapped(text, "", width))
                }
                Block::Conclusion(text) | Block::Paragraph(text) | Block::Note(text) => {
                    wrapped(text, "", width)
                }
                Block::List(items) => {
                    items.iter().map(|(text, _)| wrapped(text, "- ", width)).collect()
                }
                Block::Warnings(items) => {
                    let lines = items.iter().map(|text| wrapped(text, "warning: ", width));
                    paint(AnsiColor::Yellow.on_default(), lines.collect())
                }
                Block::Table(content) => table(content, width),
                Block::Verbatim(lines) | Block::Sketch(lines) => {
                    lines.iter().map(|line| format!("{}\n", printable(line))).collect()
                }
                Block::Charts(_) | Block::Boards(_) | Block::Source(..) => return None,
            })
        };
        let (mut screen, mut before) = (String::new(), None);
        for (block, _) in &self.blocks {
            let Some(text) = render(block) else { continue };
            // Small print stays close to the table or the sketch that it explains.
            let is_close = matches!(
                (before.replace(block), block),
                (None, _)
                    | (Some(Block::Table(_) | Block::Sketch(_) | Block::Note(_)), Block::Note(_))
            );
            screen.extend([if is_close { "" } else { "\n" }, &text]);
        }
        screen.replace('\u{a0}', " ")
    }
}
