//! A table as LaTeX: a bare `tabular`, which needs no package, for a writer to `\input`.

use crate::base::text::printable;
use crate::report::table::{Cell, Table};

/// A column with a longer text than this is given a fixed width, so that its lines wrap.
const LONGEST_UNWRAPPED: usize = 40;

fn escape(text: &str) -> String {
    printable(text).chars().map(escape_symbol).collect()
}

fn escape_symbol(symbol: char) -> String {
    let command = match symbol {
        '#' | '$' | '%' | '&' | '_' | '{' | '}' => return format!("\\{symbol}"),
        // These would join their neighbours in a ligature, or be taken for an option of `\\`.
        '[' | '*' | '-' | '`' | '\'' => return format!("{{}}{symbol}{{}}"),
        '\\' => r"\textbackslash{}",
        '~' => r"\textasciitilde{}",
        '^' => r"\textasciicircum{}",
        '<' => r"\textless{}",
        '>' => r"\textgreater{}",
        '|' => r"\textbar{}",
        '"' => r"\texttt{\char34}",
        '\u{a0}' => "~",
        '–' => "--",
        '…' => r"\ldots{}",
        '†' => r"$\dagger$",
        '×' => r"$\times$",
        'µ' => r"$\mu$",
        '±' => r"$\pm$",
        '≥' => r"$\geq$",
        '≤' => r"$\leq$",
        '★' => r"$\star$",
        _ if is_in_every_font(symbol) => return symbol.into(),
        // pdfLaTeX stops at a character that it does not know, so only a Unicode engine gets it.
        _ => {
            return format!(
                r"\ifdefined\Umathcode {symbol}\else(U+{:04X})\fi{{}}",
                u32::from(symbol)
            );
        }
    };
    command.into()
}

fn is_in_every_font(symbol: char) -> bool {
    symbol.is_ascii() || (('À'..='ÿ').contains(&symbol) && !"ÐðÞþ÷".contains(symbol))
}

impl Table {
    pub(in crate::report) fn latex(&self) -> String {
        let row = |cells: &Vec<Cell>| {
            Vec::from_iter(cells.iter().map(|cell| escape(&cell.whole()))).join(" & ") + " \\\\\n"
        };
        let is_long = |column: usize| {
            self.rows.iter().any(|row| row[column].whole().len() > LONGEST_UNWRAPPED)
        };
        let align = |column| match column < self.text_columns {
            true if is_long(column) => r"p{0.4\linewidth}",
            true => "l",
            false => "r",
        };
        let (columns, rows): (String, String) =
            ((0..self.header.len()).map(align).collect(), self.rows.iter().map(row).collect());
        format!(
            "\\begin{{tabular}}{{{columns}}}\n\\hline\n{}\\hline\n{rows}\\hline\n\\end{{tabular}}\n",
            row(&self.header)
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_stays_text() {
        assert_eq!(escape(r"\input{a_b} 5% & $"), r"\textbackslash{}input\{a\_b\} 5\% \& \$");
        assert_eq!(escape("[≥2×"), r"{}[{}$\geq$2$\times$");
    }
}
