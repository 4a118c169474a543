//! Telling a model's final answer from the reasoning and the drafts that come before it.

use std::borrow::Cow;

use memchr::memmem;

use super::tags::{Tag, tags};

/// An element or a key holds reasoning if its name has one of these in it.
const REASONING: [&str; 3] = ["think", "thought", "reason"];

/// Some families of models mark their reasoning without tags. Each mark is read as a tag.
const MARKS: [(&str, &str); 4] = [
    ("[THINK]", "<think>"),
    ("[/THINK]", "</think>"),
    ("<|channel|>analysis", "<think>"),
    ("<|channel|>final", "</think>"),
];

pub(super) fn is_named(name: &[u8]) -> bool {
    let has = |word: &&str| {
        name.windows(word.len()).any(|part| part.eq_ignore_ascii_case(word.as_bytes()))
    };
    REASONING.iter().any(has)
}

/// The last `<answer>` element outside the reasoning, or else all that follows the reasoning. It is
/// `None` if the reasoning never ends.
pub(super) fn final_part(text: &[u8]) -> Option<&[u8]> {
    let tagged = marks_as_tags(text);
    let (mut outside, mut open) = (0..text.len(), None::<Tag<'_>>);
    let mut answer: Option<(usize, Option<usize>)> = None;
    for tag in tags(&tagged).filter(|tag| !is_mention(tag, text)) {
        let is_reasoning = is_named(tag.name);
        match &open {
            Some(opening) if !tag.is_closing || !tag.name.eq_ignore_ascii_case(opening.name) => {}
            // A model may give its reasons last, but it thinks before it answers.
            Some(opening)
                if !tag.is("think") && text[tag.span.end..].trim_ascii_start().is_empty() =>
            {
                (outside.end, open) = (opening.span.start, None);
            }
            Some(_) => (outside.start, open) = (tag.span.end, None),
            // The prompt may have opened the reasoning, so all the text so far was part of it.
            None if is_reasoning && tag.is_closing => {
                (outside.start, answer) = (tag.span.end, None)
            }
            None if is_reasoning => open = Some(tag),
            None if tag.is("answer") && !tag.is_closing => answer = Some((tag.span.end, None)),
            None if tag.is("answer") => {
                answer = answer.map(|(start, end)| (start, end.or(Some(tag.span.start))));
            }
            None => {}
        }
    }
    // An answer may lack its closing tag, since that tag is often what stops the model.
    let (start, end) = answer.unwrap_or((0, None));
    let end = end.unwrap_or(outside.end);
    let start = if end < outside.start { start } else { start.max(outside.start) };
    open.is_none().then(|| &text[start..end])
}

/// Whether the model only speaks of a tag, as in "I put it in `<answer>` tags".
fn is_mention(tag: &Tag<'_>, text: &[u8]) -> bool {
    let (before, after) = (&text[..tag.span.start], &text[tag.span.end..]);
    !tag.is_closing
        && (after.starts_with(b" tag") || (before.ends_with(b"`") && after.starts_with(b"`")))
}

/// Nothing moves, because no tag is longer than its mark.
fn marks_as_tags(text: &[u8]) -> Cow<'_, [u8]> {
    let mut tagged = Cow::Borrowed(text);
    for (mark, tag) in MARKS.iter().filter(|_| memchr::memchr2(b'[', b'<', text).is_some()) {
        for at in memmem::find_iter(text, mark) {
            let padded = format!("{tag:>0$}", mark.len());
            tagged.to_mut()[at..][..mark.len()].copy_from_slice(padded.as_bytes());
        }
    }
    tagged
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_final_answer_is_kept() {
        for (text, expected) in [
            ("plain", Some("plain")),
            ("<think>a</think>b<think>c</think>d", Some("d")),
            ("a</think>b", Some("b")),
            ("<answer>a</answer><ANSWER>b</ANSWER> or c", Some("b")),
            ("<answer>a</answer> no: <answer>b", Some("b")),
            ("<think><answer>a</answer></think>b", Some("b")),
            ("<answer>a</answer> hmm </think>b", Some("b")),
            ("<answer>a</answer><think>b</think>c", Some("a")),
            ("<answer><think>a</think>b</answer>", Some("b")),
            ("<answer>a</answer> is in <answer> tags", Some("a")),
            ("a<reasoning>b</reasoning>\n", Some("a")),
            ("a<think>b</think>", Some("")),
            ("<seed:think>a</seed:think>b", Some("b")),
            ("[THINK]a[/THINK]b", Some("b")),
            ("<|channel|>analysis<|message|>a", None),
            ("<think>a</reasoning>b", None),
            ("<think><answer>a</answer>", None),
            ("<answer>a</answer><think>wait", None),
        ] {
            assert_eq!(final_part(text.as_bytes()), expected.map(str::as_bytes), "{text}");
        }
    }
}
