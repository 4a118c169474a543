//! Splitting a list that is written as text. JSON, Python and NumPy each write lists their own way,
//! and all three turn up in the columns of a CSV file.

use std::borrow::Cow;

use crate::input::unescape;

/// The members of a list as they are written, or `None` if the text is not one whole list.
pub(super) fn members(text: &[u8]) -> Option<Vec<&[u8]>> {
    let [b'[', inside @ .., b']'] = text else { return None };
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
            (None, b',' | b' ' | b'\t' | b'\r' | b'\n') if depth == 0 => {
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
    }
}
