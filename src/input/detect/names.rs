//! What the name of a column says about it.

const PUZZLE_WORDS: [&str; 12] = [
    "puzzle", "quiz", "question", "problem", "unsolved", "initial", "input", "given", "start",
    "board", "sudoku", "grid",
];
const SOLUTION_WORDS: [&str; 6] = ["solution", "answer", "solved", "target", "label", "output"];
/// `output` is not among them, because it is as often the true solution.
pub(super) const PREDICTION_NAMES: [&str; 7] =
    ["prediction", "predictions", "predicted", "pred", "response", "completion", "model_output"];
const TRUTH_WORDS: [&str; 6] = ["truth", "true", "gold", "reference", "expected", "ideal"];
const LABEL_NAMES: [&str; 10] =
    ["id", "key", "name", "model", "source", "split", "difficulty", "level", "grade", "rating"];

pub(super) fn names_predictions(name: &str) -> bool {
    PREDICTION_NAMES.iter().any(|known| name.eq_ignore_ascii_case(known))
}

/// Whether a column of grids may be the puzzles or their true solutions, and not a model's answers.
pub(super) fn may_name_truth(name: &str) -> bool {
    let is_truth = TRUTH_WORDS.iter().any(|word| name.to_lowercase().contains(word));
    !name.eq_ignore_ascii_case("output")
        && (is_truth || names_solutions(name) || names_puzzles(name))
}

/// Whether a column says which row or what kind of row this is, as `puzzle_id` and `level` do.
pub(super) fn names_label(name: &str) -> bool {
    let last = name.rsplit(['_', '.', ' ']).next().unwrap_or(name);
    LABEL_NAMES.iter().any(|known| last.eq_ignore_ascii_case(known))
}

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
