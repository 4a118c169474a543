//! Detecting JSON: how records are framed, and which keys hold the grids.

use super::columns::{Column, assign, shape_in};
use super::guess::{Guess, Proposal};
use super::symbols::Sniffer;
use crate::input::options::Format;
use crate::input::records::{Cursor, Form, Framing, Json, Layout, is_comment, members, unescape};

/// Far more keys than a real object has. Looking one up takes time in proportion.
const MAX_KEYS: usize = 256;

fn text_lines(sample: Cursor<'_>) -> impl Iterator<Item = &[u8]> {
    sample.lines().map(<[u8]>::trim_ascii).filter(|line| !line.is_empty() && !is_comment(line))
}

fn is_json_lines(sample: Cursor<'_>) -> bool {
    let is_object =
        |line: &&[u8]| line.starts_with(b"{") && line.ends_with(b"}") && line.contains(&b':');
    text_lines(sample).filter(is_object).count() * 2 >= text_lines(sample).count().max(1)
}

/// Whether the sample is JSON that cannot be read as a table of one list a line.
pub(super) fn leads(sample: Cursor<'_>) -> bool {
    let is_balanced = |line: &&[u8]| {
        let count = |bracket| memchr::memchr_iter(bracket, line).count();
        count(b'[') == count(b']') && count(b'[') > 0
    };
    let (lines, lists) =
        (text_lines(sample).count(), text_lines(sample).filter(is_balanced).count());
    let is_list_a_line = lines > 1
        && lists * 2 > lines
        && text_lines(sample).take(2).any(|line| line.len() > 8 && line.ends_with(b"]"));
    let opening: Vec<u8> =
        sample.text.iter().copied().filter(|byte| !byte.is_ascii_whitespace()).take(2).collect();
    match opening[..] {
        _ if is_json_lines(sample) => true,
        [b'{', b'"'] | [b'[', b'{'] => true,
        [b'[', b'[' | b'"' | b'0'..=b'9' | b'n'] => {
            !is_list_a_line
                && !text_lines(sample)
                    .next()
                    .is_some_and(|line| is_balanced(&line) && !line.ends_with(b"]"))
        }
        _ => false,
    }
}

pub(super) fn propose(sample: Cursor<'_>, format: &Format, sniffer: &Sniffer) -> Proposal {
    let values = [2, 1, 0].map(Framing::Values);
    let framings: &[Framing] = if is_json_lines(sample) { &[Framing::Lines] } else { &values };
    let mut best: Option<(usize, Guess)> = None;
    for &framing in framings {
        let mut json = Json { framing, puzzle: None, solution: None, expects_solutions: false };
        let (columns, has_keys) = columns(sample, &json);
        let Some((shape, votes)) = shape_in(&columns, sniffer) else { continue };
        // Sixteen rows of sixteen cells are one large grid before they are sixteen small ones.
        if best.as_ref().is_some_and(|best| best.0 >= votes * shape.cells()) {
            continue;
        }
        let Some(roles) = assign(&columns, shape, format, sniffer)? else { continue };
        if has_keys {
            json.puzzle = Some(columns[roles.puzzle].name.clone());
            json.solution = roles
                .solution
                .and_then(|index| columns.get(index))
                .map(|column| column.name.clone());
            json.expects_solutions = !format.ignores_solutions();
        }
        let layout = Layout { shape, alphabet: roles.alphabet, form: Form::Json(json) };
        best = Some((votes * shape.cells(), Guess::whole(layout)));
    }
    Ok(best.map(|best| best.1))
}

/// One column for each key if the records are objects, or else one column of the records.
fn columns<'a>(sample: Cursor<'a>, json: &Json) -> (Vec<Column<'a>>, bool) {
    let (mut cursor, mut keyed, mut bare) = (sample, Vec::<Column<'a>>::new(), Column::default());
    while let Some(record) = json.next_record(&mut cursor) {
        let text = sample.text_of(&record);
        // A list among lists is a row of fields if it holds long strings, and a grid otherwise.
        let is_grid = |item: &[u8]| item.len() >= 16 && item.starts_with(b"\"");
        let is_row = json.framing == Framing::Values(1)
            && sample.text[..record.span.start].contains(&b'[')
            && text.split(|byte| b"[,".contains(byte)).any(|item| is_grid(item.trim_ascii()));
        if !text.trim_ascii_start().starts_with(b"{") && !is_row {
            bare.values.push(unescape(text));
            continue;
        }
        // A broken object is a malformed row later, and no evidence now.
        let _ = members(text, |key, value| {
            if keyed.len() < MAX_KEYS && keyed.iter().all(|column| column.name != key) {
                keyed.push(Column { name: key.into(), values: Vec::new() });
            }
            let value = Some(unescape(&text[value]))
                .filter(|value| !value.is_empty() && **value != *b"null");
            keyed
                .iter_mut()
                .filter(|column| column.name == key)
                .for_each(|column| column.values.extend(value.clone()));
        });
    }
    if keyed.is_empty() { (vec![bare], false) } else { (keyed, true) }
}
