//! Finding the answers in a value that may be a list of samples, a conversation, or an object such
//! as a model's API returns.

use super::{answer, literals, reasoning};
use crate::exec::Row;
use crate::grid::{Grid, GridRef, Notation};
use crate::input::GridField;

/// Deeper than any API or evaluation harness puts an answer. It bounds the recursion.
const MAX_NESTING: usize = 12;

/// The keys under which an object has its answer. The first of them that it has is followed. Those
/// that may name the true solution come last.
const ANSWER_KEYS: [&str; 17] = [
    "prediction",
    "predictions",
    "response",
    "responses",
    "completion",
    "samples",
    "choices",
    "messages",
    "message",
    "content",
    "text",
    "output",
    "final_answer",
    "answer",
    "solution",
    "grid",
    "board",
];

/// A key with one of these in it holds no answer, and neither does a key that names reasoning.
const OTHER_KEYS: [&str; 9] =
    ["draft", "explanation", "target", "truth", "gold", "expected", "reference", "label", "prompt"];

/// One model's answers in one row. An answer that holds no grid is `None`.
pub(super) enum Answers {
    One(Option<Grid>),
    /// Several samples. There is at least one.
    List(Vec<Option<Grid>>),
}

impl Answers {
    /// An empty list is one missing answer, so that the puzzle still counts.
    pub(super) fn list(members: impl Iterator<Item = Self>) -> Self {
        let samples: Vec<_> = members.flat_map(Self::into_samples).collect();
        if samples.is_empty() { Self::List(vec![None]) } else { Self::List(samples) }
    }

    pub(super) fn into_samples(self) -> Vec<Option<Grid>> {
        match self {
            Self::One(answer) => vec![answer],
            Self::List(samples) => samples,
        }
    }
}

/// The answers for a row in the file that is read beside the puzzles.
pub(super) fn in_second_file(row: Row<'_, ()>, puzzle: GridRef<'_>) -> Answers {
    match row.second_field() {
        Some((layout, GridField::Text(text))) => in_column(&text, layout.notation(), puzzle),
        Some((layout, field)) => {
            let mut grid = Grid::empty(layout.shape);
            Answers::One(layout.read(&field, grid.cells_mut()).ok().map(|()| grid))
        }
        None => Answers::One(None),
    }
}

/// The answers in a column's text.
pub(super) fn in_column(text: &[u8], notation: Notation<'_>, puzzle: GridRef<'_>) -> Answers {
    AnswerReader { notation, puzzle, nesting: 0 }.value(text.trim_ascii())
}

#[derive(Clone, Copy)]
struct AnswerReader<'a> {
    notation: Notation<'a>,
    puzzle: GridRef<'a>,
    nesting: usize,
}

impl AnswerReader<'_> {
    fn value(self, text: &[u8]) -> Answers {
        match literals::members(text) {
            Some(members) => self.list(text, &members),
            None => self.text(text),
        }
    }

    /// A member of a list or an object, as it is written.
    fn member(self, written: &[u8]) -> Answers {
        let inner = Self { nesting: self.nesting + 1, ..self };
        match written {
            _ if inner.nesting > MAX_NESTING => Answers::One(None),
            [b'"' | b'\'', ..] => inner.text(literals::unquoted(written).trim_ascii()),
            _ => inner.value(written),
        }
    }

    /// What a model wrote. It may have been asked to write an object.
    fn text(self, text: &[u8]) -> Answers {
        if let Some(entries) = literals::entries(text) {
            return self.object(&entries);
        }
        let Some(text) = reasoning::final_part(text) else { return Answers::One(None) };
        match literals::entries(without_fence(text)) {
            Some(entries) => self.object(&entries),
            None => Answers::One(answer::in_text(text, self.notation, self.puzzle)),
        }
    }

    fn object(self, entries: &[(String, &[u8])]) -> Answers {
        let value_of = |key: &&str| entries.iter().rfind(|entry| entry.0 == *key);
        if let Some((_, value)) = ANSWER_KEYS.iter().find_map(value_of) {
            return self.member(value);
        }
        let may_hold_answer = |key: &str| {
            !reasoning::is_named(key.as_bytes())
                && !OTHER_KEYS.iter().any(|word| key.contains(word))
        };
        let mut values = entries.iter().filter(|entry| may_hold_answer(&entry.0));
        match (values.clone().count(), values.clone().rfind(|entry| !self.is_short(entry.1))) {
            (_, Some((_, value))) => self.member(value),
            // The values may be the rows of a grid.
            (2.., None) => {
                let rows: Vec<_> = values.map(|entry| literals::unquoted(entry.1)).collect();
                Answers::One(answer::in_text(&rows.join(&b'\n'), self.notation, self.puzzle))
            }
            _ => values.next().map_or(Answers::One(None), |entry| self.member(entry.1)),
        }
    }

    fn list(self, text: &[u8], members: &[&[u8]]) -> Answers {
        if let Some(reply) = reply_among(members) {
            return reply.map_or(Answers::One(None), |reply| self.member(reply));
        }
        // The cells or the rows of one grid are no samples.
        let is_word = |member: &&[u8]| member.iter().any(u8::is_ascii_lowercase);
        if members.iter().all(|member| self.is_short(member)) {
            let whole = answer::in_text(text, self.notation, self.puzzle);
            if whole.is_some() || !members.iter().any(is_word) {
                return Answers::One(whole);
            }
        }
        Answers::list(members.iter().map(|member| self.member(member)))
    }

    /// Whether a value has too few cells to be a grid.
    fn is_short(self, value: &[u8]) -> bool {
        let cells = value.iter().filter(|&&byte| self.notation.alphabet.value(byte).is_some());
        cells.count() < self.notation.shape.cells()
    }
}

/// If a list is one conversation, or the parts of one message, this is the member in which the model
/// last replied, if it ever did.
fn reply_among<'a>(members: &[&'a [u8]]) -> Option<Option<&'a [u8]>> {
    let labels = |key: &str| -> Option<Vec<Vec<u8>>> {
        let label = |member: &&[u8]| {
            let entries = literals::entries(member)?;
            Some(literals::unquoted(entries.iter().find(|entry| entry.0 == key)?.1).into())
        };
        members.iter().map(label).collect()
    };
    let last = |labels: &[Vec<u8>], is_reply: fn(&Vec<u8>) -> bool| {
        labels.iter().rposition(is_reply).map(|index| members[index])
    };
    let is_model = |role: &Vec<u8>| role == b"assistant" || role == b"model";
    match labels("role") {
        // Messages that are all the model's are samples.
        Some(roles) => (!roles.iter().all(is_model)).then(|| last(&roles, is_model)),
        None => Some(last(&labels("type")?, |kind| kind.ends_with(b"text") || kind == b"message")),
    }
}

/// The code inside a Markdown fence, or else the whole text.
fn without_fence(text: &[u8]) -> &[u8] {
    let text = text.trim_ascii();
    let code = text.strip_prefix(b"```").and_then(|code| code.strip_suffix(b"```"));
    code.map_or(text, |code| code.strip_prefix(b"json").unwrap_or(code).trim_ascii())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::Alphabet;

    #[test]
    fn each_sample_is_found_and_no_reasoning_or_truth_is_taken_for_one() {
        let puzzle: Grid = "1.....2..3.....4".parse().unwrap();
        let notation =
            Notation { shape: puzzle.shape(), alphabet: &Alphabet::standard(puzzle.shape()) };
        // `A` and `B` stand for two grids, and `-` for a missing answer.
        let (a, b) = ("1243342143122134", "2143342143122134");
        for (value, expected) in [
            ("{'role': 'assistant', 'content': 'A', 'reasoning_content': 'B'}", "A"),
            ("{'role': 'assistant', 'reasoning': 'B', 'content': null}", "-"),
            ("[{'type': 'text', 'text': 'A'}, {'type': 'thinking', 'thinking': 'B'}]", "A"),
            ("[{'type': 'thinking', 'thinking': 'B'}]", "-"),
            ("```json\n{'answer': 'A', 'reasoning': 'first B'}\n```", "A"),
            ("<think>B</think>{'mine': 'A', 'my_thoughts': 'B'}", "A"),
            ("{'response': 'A', 'answer': 'B'}", "A"),
            ("{'guess': 'none', 'target': 'B'}", "-"),
            ("{'row 1': '1243', 'row 2': '3421', 'row 3': '4312', 'row 4': '2134'}", "A"),
            ("{'choices': [{'message': {'content': 'A'}}, {'message': {'content': 'B'}}]}", "AB"),
            ("{'samples': ['A', 'no', 'B']}", "A-B"),
            ("('A', 'B')", "AB"),
            (
                "[{'role': 'assistant', 'content': 'A'}, {'role': 'assistant', 'content': 'B'}]",
                "AB",
            ),
            ("[{'role': 'assistant', 'content': 'A'}, {'role': 'user', 'content': 'No, B'}]", "A"),
            ("['1243', '3421', '4312', '2134']", "A"),
            ("[it is A]", "A"),
        ] {
            for quote in ["'", "\""] {
                let text = value.replace('A', a).replace('B', b).replace('\'', quote);
                let found = in_column(text.as_bytes(), notation, puzzle.view()).into_samples();
                let name = |grid: Option<Grid>| grid.map_or("-".into(), |grid| grid.to_string());
                let found: String = found.into_iter().map(name).collect();
                assert_eq!(found.replace(a, "A").replace(b, "B"), expected, "{text}");
            }
        }
    }
}
