use serde_json::{Value, json};

use crate::support::*;

/// `PUZZLE` has 51 blanks, and this gets one of them wrong.
fn near_miss() -> String {
    SOLUTION.replacen('4', "1", 1)
}

#[track_caller]
fn assert_near(found: &Value, expected: f64) {
    assert!((found.as_f64().unwrap() - expected).abs() < 1e-6, "{found} is not {expected}");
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
    // One puzzle has six answers, of which one is right and one nearly so. The other has two.
    assert_near(&ran.json()["accuracy"], (1.0 / 6.0 + 1.0) / 2.0);
    assert_near(&ran.json()["cell_accuracy"], ((51.0 + 50.0) / 6.0 + 4.0) / (51.0 + 4.0));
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
        let (puzzle, right) = solved(index);
        let weak = if index < 4 { right } else { SOLUTION };
        format!("{puzzle},{right},{right},{weak},{}\n", index / 6)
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
        json!({"y": SOLUTION, "generation": format!("I say {}", near_miss())}).to_string(),
        json!({"output": SOLUTION, "reply": null}).to_string(),
        json!({"id": 1, "ground_truth": SOLUTION}).to_string(),
        json!({"response": SOLUTION, "prediction": near_miss()}).to_string(),
        format!("x,y\n{SOLUTION},timeout\n"),
        format!("row one,{SOLUTION},I give up\n"),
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

#[test]
fn a_file_of_predictions_may_be_all_prose() {
    let folder = Folder::new();
    let (first, second) = (solved(0), solved(1));
    folder.lines("in.txt", &[first.0, second.0]);
    let drafted = |right: &str| format!("Perhaps {SOLUTION} but no. It is {right}");
    let object = |text: &str| json!({"id": "a-1", "reply": text}).to_string() + "\n";
    for (content, correct) in [
        (format!("Sorry, I cannot.\n{}\n", second.1), 1),
        (format!("Sorry, no\n{}\n", second.1), 1),
        (format!("Well, it is {}\nOk, {}\n", first.1, second.1), 2),
        (object(&drafted(first.1)) + &object(&drafted(second.1)), 2),
        (object("I cannot.") + &object("Nor this."), 0),
        (format!("id,response\n1,{}\n2,No idea\n", drafted(first.1)), 1),
    ] {
        let ran = folder.write("p", &content).run(0, "score in.txt --predictions p --json");
        assert_eq!(ran.counts("rows correct"), [2, correct], "{content}");
    }
    if has_parquet() {
        let file = format!("{ROOT}/tests/fixtures/columns/answers.parquet");
        let ran = folder.run(0, &format!("score in.txt --predictions {file} --json"));
        assert_eq!(ran.counts("samples correct"), [4, 2]);
    }
}

#[test]
fn a_file_of_predictions_may_hold_boards_or_long_replies() {
    let folder = Folder::new();
    folder.lines("in.txt", &[0, 1, 2].map(|index| solved(index).0));
    let each =
        |write: &dyn Fn(&str) -> String| [0, 1, 2].map(|index| write(solved(index).1)).concat();
    let board = |grid: &str, between: &str| -> String {
        let cells: Vec<String> = grid.chars().map(String::from).collect();
        cells.chunks(9).map(|row| row.join(between) + "\n").collect()
    };
    let reply = |grid: &str| format!("\"Well, let me see.\n\nIt is:\n{grid}\nDone, I hope.\"");
    for content in [
        each(&|grid| board(grid, "") + "\n"),
        each(&|grid| board(grid, " ") + "\n"),
        each(&|grid| board(grid, ",") + "\n"),
        each(&|grid| board(grid, ", ") + "\n"),
        each(&|grid| format!("Board, solved:\n{}\n", board(grid, " "))),
        each(&|grid| format!("Sure,here it is: {grid}\n")),
        "response\n".to_owned() + &each(&|grid| reply(grid) + "\n"),
        ",response\n".to_owned() + &each(&|grid| format!("0,{}\n", reply(grid))),
        ",response\n".to_owned() + &each(&|grid| format!("0,{}\n", reply(&board(grid, " ")))),
    ] {
        let ran = folder.write("p", &content).run(0, "score in.txt --predictions p --json");
        assert_eq!(ran.counts("rows samples correct"), [3, 3, 3], "{content}");
    }
    for write in [&reply as &dyn Fn(&str) -> String, &|grid| reply(&[grid; 3].join("\n"))] {
        let row = |index| format!("{index},{},{}\n", solved(index).0, write(solved(index).1));
        folder.write(
            "both.csv",
            ",puzzle,response\n".to_owned() + &(0..12).map(row).collect::<String>(),
        );
        let ran = folder.run(0, "score both.csv --prediction-column response --json");
        assert_eq!(ran.counts("rows correct"), [12, 12]);
    }
}

#[test]
fn a_line_of_digits_beside_the_final_board_does_not_bring_back_a_draft() {
    let folder = Folder::new();
    let board = |grid: &str| -> String {
        (0..9).map(|row| format!("{}\n", &grid[9 * row..][..9])).collect()
    };
    for (draft, last, correct) in [(SOLUTION, &*near_miss(), 0), (&near_miss(), SOLUTION, 1)] {
        for (above, below) in [("", "Check: 534678912"), ("Row 1 is 534678912\n", "")] {
            let text =
                format!("{}\nThat was a draft.\n\n{above}{}{below}", board(draft), board(last));
            folder.write("in.jsonl", json!({"puzzle": PUZZLE, "y": text}).to_string());
            let ran = folder.run(0, "score in.jsonl --prediction-column y --json");
            assert_eq!(ran.counts("correct missing"), [correct, 0], "{text}");
        }
    }
}

#[test]
fn samples_count_alike_in_lists_and_in_repeated_rows() {
    let folder = Folder::new();
    let samples = |index| [solved(index).1, "No, \"sorry\".", SOLUTION, SOLUTION];
    let listed = |index| json!({"puzzle": solved(index).0, "y": [samples(index)]}).to_string();
    let single = |at: usize| json!({"puzzle": solved(at % 5).0, "y": samples(at % 5)[at / 5]});
    let as_python =
        |index| format!("{},\"['{}', 'no', '', None]\"", solved(index).0, solved(index).1);
    let text = |rows: Vec<String>| rows.join("\n");
    folder.write("lists.jsonl", text((0..5).map(listed).collect()));
    folder.write("rows.jsonl", text((0..20).map(|at| single(at).to_string()).collect()));
    folder.write("pandas.csv", "puzzle,y\n".to_owned() + &text((0..5).map(as_python).collect()));
    folder.run(0, "convert lists.jsonl --out lists.csv");
    for file in ["lists.jsonl", "rows.jsonl", "lists.csv", "pandas.csv"] {
        let ran = folder.run(0, &format!("score {file} --prediction-column y --json"));
        assert_eq!(ran.counts("puzzles samples correct"), [5, 20, 5], "{file}");
        assert_near(&ran.json()["accuracy"], 0.25);
        for k in 1..=4 {
            assert_near(&ran.json()["pass_at_k"][k.to_string()], f64::from(k) / 4.0);
        }
        // Twenty independent answers would give an interval that ends at 47%.
        assert!(ran.json()["accuracy_interval"][1].as_f64().unwrap() > 0.6);
    }
}

#[test]
fn no_wrong_final_answer_is_credited_whatever_surrounds_it() {
    let (folder, mut random) = (Folder::new(), Seeded::new(1));
    let forms = [
        ("", "{row}"),
        (" ", "{row}\n"),
        (" ", "{n}. {row}\n"),
        (", ", "Row {n}: [{row}]\n"),
        (" | ", "| {row} |\n"),
        ("</td><td>", "<tr><td>{row}</td></tr>"),
        (" & ", "{row} \\\\\n"),
        (" & ", "{row} \\\\ \\cline{1-9}\n"),
        ("), np.int64(", "[np.int64({row})]\n"),
    ];
    let texts = [
        "<think>\n{draft}\nHmm.</think>\n{final}",
        "{draft}\n</think><answer>{final}</answer>",
        "<think><answer>{draft}</answer></think>So:\n{final}",
        "<answer>{draft}</answer> No, rather <answer>\n{final}",
        "<answer>{final}</answer> One might think of\n{draft}",
        "[THINK]{draft}[/THINK]{draft}\nNo:\n{final}\n45 in each row",
        "First I had\n{draft}\nbut it is\n```\n{final}\n```",
    ];
    let row = |index: usize| {
        let (puzzle, right) = solved(index);
        let (mut wrong, at) = (right.as_bytes().to_vec(), random.below(81));
        wrong[at] = b'1' + (wrong[at] - b'0') % 9;
        let (wrong, is_right) = (String::from_utf8(wrong).unwrap(), random.below(2) == 0);
        let [draft, last] =
            if is_right { [&*wrong, right] } else { [right, &*wrong] }.map(|grid| {
                let (between, line) = *random.pick(&forms);
                let cells: Vec<String> = grid.chars().map(String::from).collect();
                let write = |(n, row): (u8, &[String])| {
                    line.replace("{n}", &n.to_string()).replace("{row}", &row.join(between))
                };
                (1..).zip(cells.chunks(9)).map(write).collect::<String>()
            });
        let text = random.pick(&texts).replace("{draft}", &draft).replace("{final}", &last);
        let (text, is_right) = match random.below(8) {
            0 => (format!("{text}<think>But wait"), false),
            1 => (format!("<think>{last}</think>It has no solution."), false),
            _ => (text, is_right),
        };
        json!({"puzzle": puzzle, "text": text, "expected": is_right}).to_string() + "\n"
    };
    folder.write("in.jsonl", (0..600).map(row).collect::<String>());
    folder.run(0, "score in.jsonl --prediction-column text --out marked.csv");
    let rows = folder.csv("marked.csv");
    assert_eq!(rows.len(), 600);
    rows.iter().for_each(|row| assert_eq!(row["correct"], row["expected"], "{}", row["text"]));
}

#[test]
fn every_row_is_written_with_its_marks() {
    let folder = Folder::new();
    let rows = [(PUZZLE, json!(near_miss())), (PUZZLE, json!(["", SOLUTION])), ("x", json!(""))];
    let rows = rows.map(|(puzzle, a)| json!({"puzzle": puzzle, "a": a, "b": ""}).to_string());
    folder.write("in.jsonl", rows.join("\n"));
    folder.run(1, "score in.jsonl --prediction-column a --out o.csv");
    let marks = |row: &Record| fields(row, "predicted correct cell_accuracy");
    assert_eq!(
        folder.csv("o.csv").iter().map(marks).collect::<Vec<_>>(),
        [
            format!("{},false,{}", near_miss(), 50.0 / 51.0),
            format!("[null,\"{SOLUTION}\"],[false,true],[0.0,1.0]"),
            ",,".into()
        ]
    );
    folder.run(1, "score in.jsonl --prediction-column a,b --out o.csv");
    assert_eq!(fields(&folder.csv("o.csv")[0], "a_correct b_predicted"), "false,");
    for out in ["o.npy", "o.csv"] {
        folder.run(2, &format!("score in.jsonl --predictions o.csv --out {out}"));
    }
}
