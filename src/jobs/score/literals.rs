//! Splitting a list or an object that is written as text. JSON, Python and NumPy each write them
//! their own way, and all three turn up in the columns of a CSV file.

use std::borrow::Cow;

use crate::input::unescape;

/// The members of a list or a tuple as they are written, or `None` if the text is not a whole one.
pub(super) fn members(text: &[u8]) -> Option<Vec<&[u8]>> {
    let ([b'[', inside @ .., b']'] | [b'(', inside @ .., b')']) = text else { return None };
    // A sentence may stand in brackets too.
    let is_word = |member: &&[u8]| {
        let is_null = ["null", "None", "nan"].iter().any(|null| null.as_bytes() == *member);
        member.iter().all(u8::is_ascii_alphabetic)
            && member.iter().any(u8::is_ascii_lowercase)
            && !is_null
    };
    split(inside).filter(|members| !members.iter().any(is_word))
}

/// The keys of an object, in lower case, and its values as they are written.
pub(super) fn entries(text: &[u8]) -> Option<Vec<(String, &[u8])>> {
    let [b'{', inside @ .., b'}'] = text else { return None };
    let entry = |pair: &[&'_ [u8]]| match pair {
        [key @ [b'"' | b'\'', ..], _] => {
            Some(String::from_utf8_lossy(&unquoted(key)).to_lowercase())
        }
        _ => None,
    };
    split(inside)?.chunks(2).map(|pair| Some((entry(pair)?, pair[1]))).collect()
}

/// Splits at the commas, colons and spaces that lie outside all quotes and brackets.
fn split(inside: &[u8]) -> Option<Vec<&[u8]>> {
    let (mut members, mut start, mut depth) = (Vec::new(), 0, 0_usize);
    let (mut quote, mut is_escaped) = (None, false);
    for (at, &byte) in inside.iter().enumerate() {
        match (quote, byte) {
            _ if is_escaped => is_escaped = false,
            (Some(_), b'\\') => is_escaped = true,
            (Some(opening), _) => quote = quote.filter(|_| byte != opening),
            (None, b'"' | b'\'') => quote = Some(byte),
            (None, b'[' | b'{' | b'(') => depth += 1,
            (None, b']' | b'}' | b')') => depth = depth.checked_sub(1)?,
            (None, b',' | b':' | b' ' | b'\t' | b'\r' | b'\n') if depth == 0 => {
                members.push(&inside[start..at]);
                start = at + 1;
            }
            (None, _) => {}
        }
    }
    members.push(&inside[start..]);
    members.retain(|member| !member.is_empty());
    (quote.is_none() && depth == 0).then_some(members)
}

/// The text of a member that is a string, or any other member as it is.
pub(super) fn unquoted(member: &[u8]) -> Cow<'_, [u8]> {
    let [b'\'', inside @ .., b'\''] = member else { return unescape(member) };
    let mut bytes = inside.iter().copied();
    let next = || match bytes.next()? {
        b'\\' => bytes.next().map(|escaped| match escaped {
            b'n' | b'r' => b'\n',
            b't' => b'\t',
            _ => escaped,
        }),
        byte => Some(byte),
    };
    std::iter::from_fn(next).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn json_python_and_numpy_give_the_same_members() {
        for list in [r#"["a, ]", "b\n'c'"]"#, r"['a, ]', 'b\n\'c\'']", "['a, ]'\n \"b\\n'c'\"]"] {
            let found: Vec<_> =
                members(list.as_bytes()).unwrap().into_iter().map(unquoted).collect();
            assert_eq!(found, [&b"a, ]"[..], b"b\n'c'"], "{list}");
        }
        assert_eq!(members(b"[1] or [2]"), None);
        assert_eq!(members(b"(it is 1234)"), None);
    }
}
