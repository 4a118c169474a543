//! The tags of HTML and XML in a model's text.

use std::ops::Range;

pub(super) struct Tag<'a> {
    /// From its `<` to just after its `>`.
    pub(super) span: Range<usize>,
    pub(super) name: &'a [u8],
    pub(super) is_closing: bool,
}

impl Tag<'_> {
    pub(super) fn is(&self, name: &str) -> bool {
        self.name.eq_ignore_ascii_case(name.as_bytes())
    }
}

/// Every tag, in order. A comparison such as `a <b and c> d` is none, for it has no attribute.
pub(super) fn tags(text: &[u8]) -> impl Iterator<Item = Tag<'_>> {
    memchr::memchr_iter(b'<', text).filter_map(|start| {
        let end = start + 1 + memchr::memchr2(b'<', b'>', &text[start + 1..])?;
        let inside = &text[start + 1..end];
        let named = inside.strip_prefix(b"/").or_else(|| inside.strip_prefix(br"\/"));
        let (is_closing, named) = (named.is_some(), named.unwrap_or(inside));
        let is_in_name = |byte: &&u8| byte.is_ascii_alphabetic() || b":_".contains(byte);
        let (name, rest) = named.split_at(named.iter().take_while(is_in_name).count());
        let is_tag = matches!(rest.trim_ascii(), b"" | b"/") || rest.contains(&b'=');
        (text[end] == b'>' && !name.is_empty() && is_tag).then_some(Tag {
            span: start..end + 1,
            name,
            is_closing,
        })
    })
}

/// Blanks out the tags, and leaves each row of a table or a list on a line of its own.
pub(super) fn without_tags(text: &[u8]) -> Vec<u8> {
    let (mut plain, mut row_start) = (text.to_vec(), None);
    for tag in tags(text) {
        if let Some(start) = row_start.take_if(|_| tag.is("tr") || tag.is("table")) {
            let row: &mut [u8] = &mut plain[start..tag.span.start];
            row.iter_mut().filter(|byte| byte.is_ascii_whitespace()).for_each(|byte| *byte = b' ');
        }
        if tag.is("tr") && !tag.is_closing {
            row_start = Some(tag.span.end);
        }
        plain[tag.span.clone()].fill(b' ');
        if ["tr", "table", "br", "p", "li", "pre"].iter().any(|name| tag.is(name)) {
            plain[tag.span.start] = b'\n';
        }
    }
    plain
}
