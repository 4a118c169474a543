//! The terms that a page explains. `docs/glossary.md` is the only place where they are defined.

use std::ops::Range;

const SOURCE: &str = include_str!("../../docs/glossary.md");

#[derive(Clone)]
pub(super) struct Term {
    /// The ways in which it is written, without their plurals.
    pub(super) names: Vec<String>,
    pub(super) meaning: String,
}

impl Term {
    /// Every row of the manual's table, after its header.
    pub(super) fn all() -> impl Iterator<Item = Self> {
        let rows = SOURCE.lines().filter_map(|line| line.strip_prefix("| ")?.strip_suffix(" |"));
        rows.skip(1).filter_map(|row| row.split_once(" | ")).map(|(names, meaning)| Self {
            names: names.split(", ").map(String::from).collect(),
            meaning: meaning.into(),
        })
    }

    /// Where it first stands in a text as a whole word, in the singular or the plural.
    pub(super) fn find_in(&self, text: &str) -> Option<Range<usize>> {
        // So `--max-calls` does not hold "call", nor `mrv+forward` "mrv".
        let is_in_word = |symbol: char| symbol.is_alphanumeric() || "-_+/".contains(symbol);
        let text = text.to_ascii_lowercase();
        let find = |name: &String| {
            text.match_indices(&name.to_ascii_lowercase()).find_map(|(start, found)| {
                let end = start + found.len();
                // In these texts, "means" is always the verb.
                let end = end + usize::from(text[end..].starts_with('s') && found != "mean");
                let is_whole =
                    !text[..start].ends_with(is_in_word) && !text[end..].starts_with(is_in_word);
                is_whole.then_some(start..end)
            })
        };
        self.names.iter().filter_map(find).min_by_key(|found| found.start)
    }
}

/// The terms that a text uses, and those that their meanings use in turn.
pub(super) fn used_in(mut text: String) -> Vec<Term> {
    let (mut used, mut unused) = (Vec::new(), Vec::from_iter(Term::all()));
    while !text.is_empty() {
        let found: Vec<Term> =
            unused.extract_if(.., |term| term.find_in(&text).is_some()).collect();
        text = found.iter().map(|term| format!("{}\n", term.meaning)).collect();
        used.extend(found);
    }
    used.sort_by_key(|term| term.names[0].to_lowercase());
    used
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_term_is_found_as_a_word_and_brings_the_terms_that_explain_it() {
        let found = |text: &str| {
            Vec::from_iter(used_in(text.into()).into_iter().map(|term| term.names[0].clone()))
        };
        assert_eq!(found("Two Cores."), ["core", "thread"]);
        assert!(found("--max-calls recalls a scoreboard").is_empty());
    }
}
