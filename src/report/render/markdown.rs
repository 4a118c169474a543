//! A document as GitHub-flavoured Markdown.

use crate::base::text::printable;
use crate::report::document::{Block, Document};
use crate::report::glossary::Term;
use crate::report::table::{Cell, Table};

/// Escapes whatever could start markup, a link, a formula, a mention or a table cell.
fn escape(text: &str) -> String {
    let text = printable(text);
    let (text, mut escaped) = (text.trim_start(), String::new());
    let first_mark = text.find(|c: char| !c.is_ascii_digit());
    for (at, symbol) in text.char_indices() {
        let (before, after) = (&text[..at], &text[at + symbol.len_utf8()..]);
        let is_within_word =
            before.ends_with(char::is_alphanumeric) && after.starts_with(char::is_alphanumeric);
        let starts_list = Some(at) == first_mark && (at == 0 || after.starts_with(' '));
        match symbol {
            '<' => escaped += "&lt;",
            '>' => escaped += "&gt;",
            '&' => escaped += "&amp;",
            '_' if is_within_word => escaped.push(symbol),
            '\\' | '`' | '*' | '_' | '[' | ']' | '|' | '~' | '$' | '#' | '@' => {
                escaped.extend(['\\', symbol])
            }
            '-' | '+' | '=' | '.' | ')' if starts_list => escaped.extend(['\\', symbol]),
            ':' if after.starts_with("//") => escaped += "\\:",
            '.' if before.ends_with("www") => escaped += "\\.",
            _ => escaped.push(symbol),
        }
    }
    escaped
}

/// The fence is longer than any run of backticks inside it.
fn fenced(lines: impl Iterator<Item = impl AsRef<str>>) -> String {
    let text: String = lines.map(|line| format!("{}\n", printable(line.as_ref()))).collect();
    let fence = "`".repeat(text.split(|c| c != '`').map(str::len).fold(2, usize::max) + 1);
    format!("{fence}text\n{text}{fence}\n")
}

impl Table {
    pub(in crate::report) fn markdown(&self) -> String {
        let row = |cells: &Vec<Cell>| {
            format!(
                "| {} |\n",
                cells.iter().map(|cell| escape(&cell.whole())).collect::<Vec<_>>().join(" | ")
            )
        };
        let align = |column| if column < self.text_columns { "|---" } else { "|---:" };
        let rule: String = (0..self.header.len()).map(align).collect();
        let title = if self.title.is_empty() {
            String::new()
        } else {
            format!("**{}**\n\n", escape(&self.title))
        };
        format!(
            "{title}{}{rule}|\n{}",
            row(&self.header),
            self.rows.iter().map(row).collect::<String>()
        )
    }
}

impl Document {
    pub(crate) fn markdown(&self) -> String {
        let item = |prefix: &str, text: &str| format!("{prefix}{}\n", escape(text));
        let render = |(block, _): &(Block, _)| {
            Some(match block {
                Block::Heading(text) => format!("## {}\n", escape(text)),
                Block::Subheading(text) => format!("### {}\n", escape(text)),
                Block::Conclusion(text) | Block::Paragraph(text) | Block::Note(text) => {
                    item("", text)
                }
                Block::List(items) => items.iter().map(|(text, _)| item("- ", text)).collect(),
                Block::Warnings(items) => {
                    items.iter().map(|text| item("> - **Warning:** ", text)).collect()
                }
                Block::Table(table) => table.markdown(),
                Block::Verbatim(lines) | Block::Sketch(lines) => fenced(lines.iter()),
                Block::Boards(boards) => fenced(
                    boards
                        .iter()
                        .flat_map(|board| [board.caption.clone(), format!("  {}", board.grid)]),
                ),
                Block::Charts(_) | Block::Source(..) => return None,
            })
        };
        let title = format!("# {}\n", escape(&self.title));
        let entry = |term: &Term| {
            item(&format!("- **{}:** ", escape(&term.names.join(", "))), &term.meaning)
        };
        let entries: String = self.glossary().iter().map(entry).collect();
        [title]
            .into_iter()
            .chain(self.blocks.iter().filter_map(render))
            .chain((!entries.is_empty()).then(|| format!("## Glossary\n\n{entries}")))
            .collect::<Vec<_>>()
            .join("\n")
    }
}
