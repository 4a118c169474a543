use serde_json::{Value, json};

use crate::support::*;

fn objects(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
#[cfg_attr(windows, ignore = "needs bash")]
fn every_format_reads_back_as_the_same_puzzles() {
    let folder = Folder::new();
    let mut outputs =
        vec!["a.csv", "a.jsonl.gz", "a.txt.zst", "a.npy", "a.npz", "a.x --format board"];
    outputs.extend(has_parquet().then_some("a.parquet"));
    for size in ["4", "9", "16 --clues 160"] {
        let puzzles = folder.run(0, &format!("generate -n 5 --size {size}")).out;
        // An array has no alphabet, so all are compared as one.
        let cells = |name: &str| {
            folder.shell(0, &format!("$NINEBENCH convert {name} --format npy | cksum")).out
        };
        folder.write("in.txt", &puzzles);
        let expected = cells("in.txt");
        for (output, blank) in outputs.iter().zip(["0", ".", "_", "*", "?", "0", "x"]) {
            let name = output.split(' ').next().unwrap();
            for job in ["convert in.txt", "analyze in.txt", &format!("generate -n 5 --size {size}")]
            {
                folder.run(0, &format!("{job} --blank {blank} --out {output}"));
                assert_eq!(cells(name), expected, "{job} {output}");
            }
            folder.run(0, &format!("solve in.txt --out {output}"));
            assert_eq!(folder.run(0, &format!("validate {name} --json")).counts("good"), [5]);
        }
    }
}

#[test]
fn users_columns_keep_their_text_and_none_becomes_a_formula() {
    let folder = Folder::new();
    let notes = ["007", "-1.5e3", " a, \"b\"\n c ", "é\u{1b}[0m", "=1+1", "-cmd|x"];
    let rows = notes.map(|note| json!({"note": note, "puzzle": PUZZLE}).to_string());
    let ran = folder.write("in.jsonl", rows.join("\n")).run(0, "convert in.jsonl --out a.csv");
    assert!(ran.err.contains("got a leading '"));
    let back = objects(&folder.run(0, "convert a.csv --json").out);
    let back: Vec<&str> = back.iter().map(|row| row["note"].as_str().unwrap()).collect();
    assert_eq!(back, [&notes[..4], &["'=1+1", "'-cmd|x"]].concat());
}

#[test]
fn json_keeps_its_types_and_its_order() {
    let folder = Folder::new();
    let rest = r#""n":3,"x":0.5,"ok":true,"gap":null"#;
    folder.write(
        "in.json",
        format!("[\n{{\"meta\":{{\"z\":[1,\n 2],\"quiz\":\"{PUZZLE}\"}},{rest}}}]"),
    );
    let expected = format!("{{\"meta.z\":[1,2],\"meta.quiz\":\"{PUZZLE}\",{rest}}}\n");
    assert_eq!(folder.run(0, "convert in.json --json").out, expected);
    if has_parquet() {
        folder.run(0, "convert in.json --out a.parquet");
        assert!(folder.run(0, "convert a.parquet --json").out.ends_with(&format!("{rest}}}\n")));
    }
}

#[test]
fn files_with_unlike_columns_make_one_table() {
    let folder = Folder::new();
    folder.lines("a.csv", &["quiz,n,n", &format!("{PUZZLE},1,2")]);
    let cells: Vec<String> = SLOW.replace('.', "0").chars().map(String::from).collect();
    folder.lines("b.csv", &[&cells.join(",")]).lines("c.txt", &[&format!("{PUZZLE} very easy")]);
    let expected = format!("quiz,n,n_2,column_2\n{PUZZLE},1,2,\n{SLOW},,,\n{PUZZLE},,,very easy\n");
    assert_eq!(folder.run(0, "convert a.csv b.csv c.txt").out, expected);
}

#[test]
fn whatever_is_left_out_is_said() {
    let folder = Folder::new();
    folder.lines("in.csv", &["id,puzzle,solution", &format!("1,{PUZZLE},{SOLUTION}"), "2,123,"]);
    assert!(folder.run(1, "convert in.csv --out a.txt").err.contains("left out id, solution"));
    assert_eq!(folder.read("a.txt"), format!("{PUZZLE}\nmalformed\n"));
    assert!(folder.run(1, "convert in.csv --out a.npz").err.contains("1 row with no puzzle"));
    assert_eq!(folder.run(1, "validate a.npz --json").counts("good malformed"), [1, 1]);

    let row = format!("{{\"puzzle\":\"{PUZZLE}\"}}\n");
    folder.write("late.jsonl", row.repeat(1500) + &row.replace('}', ",\"grade\":\"mine\"}"));
    assert!(folder.run(1, "convert late.jsonl").err.contains("left out grade"));
    let last = objects(&folder.run(0, "analyze late.jsonl --json").out).pop().unwrap();
    assert_eq!([&last["grade"], &last["grade_2"]], ["naked-singles", "mine"]);
}

#[test]
fn a_name_or_a_blank_that_would_mislead_is_refused() {
    let folder = Folder::new();
    folder.lines("in.txt", &[PUZZLE]);
    for (command, cause) in [
        ("convert in.txt --out a.xlsx", "no format has the extension .xlsx"),
        ("convert in.txt --out a.npy --format csv", "another format"),
        ("convert in.txt --out a.csv.xz", ".gz or .zst"),
        ("convert in.txt --out in.txt", "is the input"),
        ("generate --size 4 --alphabet 0-3 --blank 0 --out a.txt", "is a digit"),
    ] {
        assert!(folder.run(2, command).err.contains(cause), "{command}");
    }
    assert_eq!(folder.list(""), ["in.txt"]);
}

#[test]
#[cfg_attr(windows, ignore = "needs bash")]
fn a_clean_file_is_compressed_by_its_extension() {
    let folder = Folder::new();
    folder.lines("in.txt", &[PUZZLE, TWOFOLD]).run(1, "validate in.txt --clean good.txt.gz");
    assert_eq!(folder.shell(0, "gzip -dc good.txt.gz").out.trim(), PUZZLE);
}

#[test]
fn arrays_keep_an_absent_solution_absent_and_take_computed_ones() {
    let folder = Folder::new();
    folder.lines(
        "in.csv",
        &["puzzle,solution", &format!("{SLOW},"), &format!("{PUZZLE},{SOLUTION}")],
    );
    for (job, supplied) in [("convert in.csv", 1), ("analyze in.csv --add solution", 2)] {
        folder.run(0, &format!("{job} --out a.npz"));
        assert_eq!(
            folder.run(0, "validate a.npz --json").counts("good supplied_solutions"),
            [2, supplied]
        );
    }
}

#[test]
fn a_note_in_a_column_with_no_name_does_not_cost_the_header() {
    let folder = Folder::new();
    for (header, third) in [("puzzle,rating", "column_3"), ("puzzle,rating,", "")] {
        folder.lines("in.csv", &[header, &format!("{PUZZLE},1,check"), &format!("{PUZZLE},2,")]);
        let rows = folder.run(0, "convert in.csv").csv();
        assert_eq!([&rows[0]["rating"], &rows[0][third]], ["1", "check"], "{header}");
    }
}
