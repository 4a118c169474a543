//! Telling a model's final answer from the reasoning and the drafts that come before it.

use super::tags::{Tag, tags};

/// The elements in which models write their reasoning.
const REASONING: [&str; 3] = ["think", "thinking", "reasoning"];

/// The last `<answer>` element outside the reasoning, or else all that follows the reasoning. It is
/// `None` if the reasoning never ends.
pub(super) fn final_part(text: &[u8]) -> Option<&[u8]> {
    let (mut after_reasoning, mut open) = (0, None::<Tag<'_>>);
    let mut answer: Option<(usize, Option<usize>)> = None;
    for tag in tags(text) {
        let is_reasoning = REASONING.iter().any(|name| tag.is(name));
        match &open {
            Some(opening) if !tag.is_closing || !tag.name.eq_ignore_ascii_case(opening.name) => {}
            Some(_) => (after_reasoning, open) = (tag.span.end, None),
            // The prompt may have opened the reasoning, so all the text so far was part of it.
            None if is_reasoning && tag.is_closing => {
                (after_reasoning, answer) = (tag.span.end, None);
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
    let end = end.unwrap_or(text.len());
    let start = if end < after_reasoning { start } else { start.max(after_reasoning) };
    open.is_none().then(|| &text[start..end])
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
            ("<think>a</reasoning>b", None),
            ("<think><answer>a</answer>", None),
            ("<answer>a</answer><think>wait", None),
        ] {
            assert_eq!(final_part(text.as_bytes()), expected.map(str::as_bytes), "{text}");
        }
    }
}
