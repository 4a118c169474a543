//! Text for people: counts in words, and users' text that cannot act on a terminal.

use std::borrow::Cow;
use std::collections::{HashMap, HashSet};

/// Spells out the characters that would move a cursor, start an escape code or reorder a line.
pub(crate) fn printable(text: &str) -> Cow<'_, str> {
    let is_active =
        |c: char| c.is_control() || matches!(c, '\u{2028}'..='\u{202E}' | '\u{2066}'..='\u{2069}');
    if text.bytes().all(|byte| matches!(byte, b' '..=b'~')) || !text.contains(is_active) {
        return text.into();
    }
    let spell = |c: char| if is_active(c) { c.escape_default().to_string() } else { c.into() };
    text.chars().map(spell).collect::<String>().into()
}

/// A count with its thousands separated: `1,234,567`.
pub(crate) fn grouped(count: u64) -> String {
    let digits = count.to_string().into_bytes();
    let groups: Vec<_> = digits.rchunks(3).rev().map(String::from_utf8_lossy).collect();
    groups.join(",")
}

/// A count and its noun: `1 row`, `2,000 rows`.
pub(crate) fn counted(count: u64, noun: &str) -> String {
    format!("{} {noun}{}", grouped(count), if count == 1 { "" } else { "s" })
}

/// Some names as a sentence lists them: `a, b and c`.
pub(crate) fn listed(names: impl IntoIterator<Item = impl ToString>) -> String {
    listed_with("and", names)
}

/// Likewise, with another word before the last: `a, b or c`.
pub(crate) fn listed_with(word: &str, names: impl IntoIterator<Item = impl ToString>) -> String {
    let mut names: Vec<String> = names.into_iter().map(|name| name.to_string()).collect();
    let last = names.pop().unwrap_or_default();
    if names.is_empty() { last } else { format!("{} {word} {last}", names.join(", ")) }
}

/// Names for columns, with `_2`, `_3` and so on added to any that repeats an earlier one.
pub(crate) fn distinct_names(names: impl IntoIterator<Item = impl AsRef<str>>) -> Vec<String> {
    let (mut taken, mut numbers) = (HashSet::new(), HashMap::new());
    let distinct = |name: &str| {
        let number = numbers.entry(name.to_owned()).or_insert(1);
        let name = unused_name(name, number, |name| taken.contains(name));
        taken.insert(name.clone());
        name
    };
    let names: Vec<_> = names.into_iter().collect();
    names.iter().map(AsRef::as_ref).map(distinct).collect()
}

/// That name if it is free, or else the name with the first `number` after the given one that is.
pub(crate) fn unused_name(
    name: &str,
    number: &mut u64,
    is_taken: impl Fn(&String) -> bool,
) -> String {
    let mut unused = name.to_owned();
    while is_taken(&unused) {
        *number += 1;
        unused = format!("{name}_{number}");
    }
    unused
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn escape_codes_become_text() {
        assert_eq!(printable("a\x1b[31m\n\u{202e}é"), "a\\u{1b}[31m\\n\\u{202e}é");
    }

    #[test]
    fn a_repeated_name_gets_a_number_that_no_other_has() {
        assert_eq!(distinct_names(["x", "x", "x_2", "x"]), ["x", "x_2", "x_2_2", "x_3"]);
    }

    #[test]
    fn thousands_are_separated() {
        assert_eq!([0, 999, 1000, 69_175_317].map(grouped), ["0", "999", "1,000", "69,175,317"]);
    }
}
