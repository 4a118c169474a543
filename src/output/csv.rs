//! CSV, in which no text can pass for a formula.

use std::borrow::Borrow;
use std::sync::LazyLock;

use super::Value;
use super::plain::write_bare;
use crate::base::text::inert;

static QUOTING: LazyLock<csv_core::Writer> = LazyLock::new(csv_core::Writer::new);

pub(crate) fn write_header(out: &mut Vec<u8>, names: impl IntoIterator<Item = impl AsRef<str>>) {
    write_row(
        out,
        names.into_iter().map(|name| Value::Copied(name.as_ref().as_bytes().to_vec().into())),
    );
}

#[inline]
pub(crate) fn write_row<'a>(
    out: &mut Vec<u8>,
    values: impl IntoIterator<Item = impl Borrow<Value<'a>>>,
) {
    let start = out.len();
    for (index, value) in values.into_iter().enumerate() {
        if index > 0 {
            out.push(b',');
        }
        match value.borrow() {
            Value::Text(text) => write_text(out, inert(text).as_bytes()),
            Value::Copied(text) if is_formula(text) => write_text(out, &[b"'", &**text].concat()),
            Value::Copied(text) => write_text(out, text),
            json @ Value::Json(_) => {
                let mut text = Vec::new();
                write_bare(&mut text, json);
                write_text(out, &text);
            }
            // Grids hold only letters, digits, dots and spaces, so nothing else needs quoting.
            value => {
                let start = out.len();
                write_bare(out, value);
                debug_assert!(!QUOTING.should_quote(&out[start..]));
            }
        }
    }
    // An empty line would be no row.
    out.extend_from_slice(if out.len() == start { b"\"\"\n" } else { b"\n" });
}

/// A signed number, or a grid with dashes for blanks, is data and can call nothing.
pub(super) fn is_formula(text: &[u8]) -> bool {
    let is_number = || str::from_utf8(text).is_ok_and(|text| text.trim().parse::<f64>().is_ok());
    match text.trim_ascii_start() {
        [b'=' | b'@', ..] => true,
        [b'+' | b'-', rest @ ..] => {
            !rest.iter().all(|byte| byte.is_ascii_digit() || b"-.,".contains(byte)) && !is_number()
        }
        _ => false,
    }
}

fn write_text(out: &mut Vec<u8>, text: &[u8]) {
    if !QUOTING.should_quote(text) {
        return out.extend_from_slice(text);
    }
    let mut escaped = vec![0; 2 * text.len()];
    let (_, _, length) = csv_core::quote(text, &mut escaped, b'"', b'"', true);
    out.extend([b"\"", &escaped[..length], b"\""].concat());
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_reads_back_as_it_was_or_else_cannot_be_a_formula() {
        let mut out = Vec::new();
        write_row(&mut out, ["a,b", "say \"no\"", "", "=1+1", "a\nb"].map(Value::text));
        let mut reader = csv::ReaderBuilder::new().has_headers(false).from_reader(&out[..]);
        let record = reader.records().next().unwrap().unwrap();
        assert_eq!(record, vec!["a,b", "say \"no\"", "", "'=1+1", "a\\nb"]);
    }
}
