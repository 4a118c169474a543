use serde_json::json;

use crate::support::*;

/// `PUZZLE` has 51 blanks, and this gets one of them wrong.
fn near_miss() -> String {
    SOLUTION.replacen('4', "1", 1)
}

#[test]
fn any_valid_solution_is_correct_and_anything_else_is_wrong() {
    let folder = Folder::new();
    let prose =
        format!("Given {PUZZLE}, first {}.\nNo:\n{SOLUTION}\nThat solves {PUZZLE}.", near_miss());
    let rows = [
        (PUZZLE, json!(prose)),
        (TWOFOLD, json!(SOLUTION)),
        (TWOFOLD, json!(OTHER_SOLUTION)),
        (PUZZLE, json!(format!("{SOLUTION}, or rather {}", near_miss()))),
        (PUZZLE, json!(PUZZLE)),
        (PUZZLE, json!("")),
        (PUZZLE, json!(null)),
        (PUZZLE, json!("I cannot.")),
        (UNSOLVABLE, json!(SOLUTION)),
    ];
    let rows = rows.map(|(puzzle, answer)| json!({"x": puzzle, "y": answer}).to_string());
    let ran = folder
        .write("in.jsonl", rows.join("\n"))
        .run(1, "score in.jsonl --prediction-column y --json");
    assert_eq!(ran.counts("rows scored defective correct missing"), [9, 8, 1, 3, 3]);
    assert_eq!(ran.json()["accuracy"], 3.0 / 8.0);
    assert_eq!(ran.json()["cell_accuracy"], f64::from(51 + 4 + 4 + 50) / f64::from(6 * 51 + 4 + 4));
    assert!(!ran.err.contains("warning"), "{}", ran.err);
}

#[test]
fn a_file_of_predictions_stays_in_step_past_lines_with_no_grid() {
    let folder = Folder::new();
    folder.lines("in.txt", &[SLOW, PUZZLE, SLOW, PUZZLE]);
    let answers = ["Sorry", SOLUTION, "", &format!("Answer: {SOLUTION}")];
    let table = answers.map(|answer| format!("{SOLUTION},{answer}\n")).concat();
    let objects =
        answers.map(|answer| json!({"solution": SOLUTION, "response": answer}).to_string());
    for content in [
        answers.join("\n") + "\n\n",
        format!("prediction\r\n{}", answers.join("\r\n")),
        format!("solution,prediction\n{table}"),
        objects.join("\n"),
    ] {
        let ran = folder.write("p", &content).run(0, "score in.txt --predictions p --json");
        assert_eq!(ran.counts("rows correct missing"), [4, 2, 2], "{content}");
    }
    folder.run(0, "solve in.txt --out p.npy");
    assert_eq!(folder.run(0, "score in.txt --predictions p.npy --json").counts("correct"), [4]);
    let short = folder.lines("p", &answers[..3]).run(2, "score in.txt --predictions p");
    assert!(short.err.contains("--predictions needs as many"));
}

#[test]
fn models_are_compared_pair_by_pair_and_group_by_group() {
    let folder = Folder::new();
    let row = |index: usize| {
        let weak = if index < 4 { SOLUTION.into() } else { near_miss() };
        format!("{PUZZLE},{SOLUTION},{SOLUTION},{weak},{}\n", index / 6)
    };
    folder.write(
        "in.csv",
        format!("puzzle,a,twin,b,rating\n{}", (0..12).map(row).collect::<String>()),
    );
    let command = "score in.csv --prediction-column a,twin --prediction-column b --group-by rating";
    let text = unwrapped(&folder.run(0, command).out);
    assert!(
        text.contains("a and twin cannot be told apart") && text.contains("a is better than b")
    );
    let found = folder.run(0, &format!("{command} --json")).json();
    assert!((found["pairs"][1]["p_value"].as_f64().unwrap() - 2.0 / 256.0).abs() < 1e-12);
    assert_eq!([0, 1].map(|group| &found["groups"][group]["predictions"][2]["correct"]), [4, 0]);
}

#[test]
fn a_column_that_is_not_there_is_refused_and_not_scored_as_missing() {
    let folder = Folder::new();
    folder
        .lines("in.csv", &["puzzle,pred", &format!("{PUZZLE},{SOLUTION}")])
        .run(0, "convert in.csv --out in.jsonl");
    for file in ["in.csv", "in.jsonl"] {
        let ran = folder.run(2, &format!("score {file} --prediction-column guess"));
        assert!(
            ran.err.contains("no column \"guess\"; the columns are puzzle, pred"),
            "{}",
            ran.err
        );
    }
}

#[test]
fn the_true_solutions_in_a_file_of_predictions_are_never_taken_for_them() {
    let folder = Folder::new();
    folder.lines("in.txt", &[PUZZLE]);
    for content in [
        format!("puzzle,solution,model\n{PUZZLE},{SOLUTION},I give up\n"),
        format!("{PUZZLE},{SOLUTION},I give up\n"),
        json!({"target": SOLUTION, "answers": [["none"]]}).to_string(),
    ] {
        let ran = folder.write("p", &content).run(2, "score in.txt --predictions p");
        assert!(ran.err.contains("with --prediction-column"), "{content}: {}", ran.err);
    }
}

#[test]
fn predictions_that_are_out_of_step_get_a_warning() {
    let folder = Folder::new();
    folder.run(0, "generate --count 9 --clues 30 --out in.csv");
    let rows = folder.csv("in.csv");
    let mut answers: Vec<&str> = rows.iter().map(|row| &*row["solution"]).collect();
    // The header is what pandas gives a column with no name.
    let ran = folder
        .write("p", format!("0\n{}", answers.join("\n")))
        .run(0, "score in.csv --predictions p --json");
    assert_eq!((ran.counts("correct")[0], ran.err.contains("warning")), (9, false));
    answers.reverse();
    let ran = folder.lines("p", &answers).run(0, "score in.csv --predictions p --json");
    assert_eq!(ran.counts("correct"), [1]);
    assert!(unwrapped(&ran.err).contains("8 predictions that keep the rules but"), "{}", ran.err);
}
