//! What the name of a column says about it.

const PUZZLE_WORDS: [&str; 12] = [
    "puzzle", "quiz", "question", "problem", "unsolved", "initial", "input", "given", "start",
    "board", "sudoku", "grid",
];
const SOLUTION_WORDS: [&str; 6] = ["solution", "answer", "solved", "target", "label", "output"];
#[rustfmt::skip]
pub(super) const PREDICTION_NAMES: [&str; 8] = [
    "prediction", "predictions", "predicted", "pred", "response", "completion", "model_output",
    "output",
];

pub(super) fn names_solutions(name: &str) -> bool {
    let name = name.to_lowercase();
    SOLUTION_WORDS.iter().any(|word| name.contains(word)) && !name.contains("unsolved")
}

pub(super) fn names_puzzles(name: &str) -> bool {
    PUZZLE_WORDS.iter().any(|word| name.to_lowercase().contains(word)) && !names_solutions(name)
}

/// Unlike `solutions` or `solution_time`, which may be numbers.
pub(super) fn names_one_solution(name: &str) -> bool {
    ["solution", "answer"].iter().any(|word| name.eq_ignore_ascii_case(word))
}
