//! Users' columns come out as they went in.

use serde_json::{Value, json};

use crate::support::*;

const PIECES: [&str; 22] = [
    " ", "\t", "\n", "\r\n", "\"", ",", ";", "|", "'", "\\", "#", "//", "007", "1e5", "null",
    "nan", "é", "😀", "[1]", "{", "\u{1b}", "\u{a0}",
];

fn objects(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// CSV holds only text, so the tables that pass through it have no other columns.
#[test]
fn awkward_values_survive_every_pair_of_formats() {
    let (folder, mut random) = (Folder::new(), Seeded::new(2));
    let formats = &["csv", "jsonl", "parquet"][..2 + usize::from(has_parquet())];
    let pairs = formats.iter().flat_map(|a| formats.iter().map(move |b| (*a, *b)));
    for (a, b) in pairs.flat_map(|pair| [pair; 6]) {
        let row = |index: usize| {
            let mut text =
                || (0..random.below(5)).map(|_| *random.pick(&PIECES)).collect::<String>();
            let mut row = json!({"a": text(), "puzzle": solved(index).0, "z": text()});
            if ![a, b].contains(&"csv") {
                row["whole"] =
                    random.pick(&[json!(i64::MIN), json!(i64::MAX), json!(null)]).clone();
                row["float"] = json!(random.pick(&[0.1, -0.0, 5e-324, 1.7e308, 1.0 / 3.0]));
                row["flag"] = json!(random.pick(&[Some(true), Some(false), None]));
            }
            row
        };
        let rows: Vec<Value> = (0..12).map(row).collect();
        folder.write("in.jsonl", rows.iter().map(|row| format!("{row}\n")).collect::<String>());
        folder.run(0, &format!("convert in.jsonl --out a.{a}"));
        folder.run(0, &format!("convert a.{a} --out b.{b}"));
        assert_eq!(objects(&folder.run(0, &format!("convert b.{b} --json")).out), rows, "{a} {b}");
    }
}

#[test]
fn json_lines_keep_each_rows_own_keys_and_escapes() {
    let folder = Folder::new();
    let rest = [r#""b":1,"a":null"#, r#""a":"é\nok \ud83d""#, &format!("\"c\":{}", "9".repeat(50))];
    let text = rest.map(|rest| format!("{{\"puzzle\":\"{PUZZLE}\",{rest}}}\n")).concat();
    assert_eq!(folder.write("in.jsonl", &text).run(0, "convert in.jsonl --json").out, text);
    assert_eq!(folder.run(0, "convert in.jsonl").csv()[1]["a"], "é\nok \u{FFFD}");
    if has_parquet() {
        folder.run(0, "convert in.jsonl --out a.parquet");
        assert_eq!(folder.run(0, "convert a.parquet").csv()[2]["c"], "9".repeat(50));
    }
}

#[test]
fn isomorphs_keep_every_listed_solution() {
    let folder = Folder::new();
    let row = json!({"puzzle": TWOFOLD, "solutions": [SOLUTION, OTHER_SOLUTION]});
    folder.write("in.jsonl", format!("{row}\n{row}\n"));
    folder.run(0, "generate --from in.jsonl --count 2 --keep-columns --out a.jsonl");
    for row in objects(&folder.read("a.jsonl")) {
        assert!(row["solutions"][1].is_string() && row["solutions"][0] != row["solutions"][1]);
    }
    assert_eq!(
        folder.run(1, "validate a.jsonl --json").counts("supplied_solutions wrong_solution"),
        [4, 0]
    );
}

#[test]
fn a_table_with_no_rows_still_has_its_columns() {
    let folder = Folder::new();
    folder.lines("in.csv", &["id,quiz", &format!("1,{PUZZLE}")]);
    for name in &["a.csv", "a.jsonl", "a.parquet"][..2 + usize::from(has_parquet())] {
        folder.run(0, &format!("convert in.csv --out {name}"));
        let ran = folder.run(0, &format!("analyze {name} --add clues --shard 2/2"));
        assert_eq!(ran.out, "id,quiz,clues\n", "{name}");
    }
}

#[test]
fn lists_of_solutions_stay_lists_and_every_item_is_checked() {
    let folder = Folder::new();
    let lists = [json!([SOLUTION]), json!([SOLUTION, SOLUTION]), json!([SOLUTION, "timeout"])];
    let rows = lists.map(|list| json!({"puzzle": PUZZLE, "solutions": list}));
    folder.write("in.jsonl", rows.iter().map(|row| format!("{row}\n")).collect::<String>());
    assert_eq!(objects(&folder.run(0, "convert in.jsonl --json").out), rows);
    assert!(
        folder.run(1, "validate in.jsonl").out.contains("3: wrong solution: item 2 of the list")
    );
    assert!(
        folder
            .run(0, "generate --from in.jsonl --keep-columns")
            .err
            .contains("1 row cannot be read")
    );
}

#[test]
fn no_key_is_added_for_a_late_solution_or_a_missing_puzzle() {
    let folder = Folder::new();
    let mut rows = vec![json!({"puzzle": PUZZLE}); 1500];
    rows.extend([json!({"puzzle": PUZZLE, "solution": SOLUTION}), json!({"id": 3})]);
    folder.write("in.jsonl", rows.iter().map(|row| format!("{row}\n")).collect::<String>());
    assert_eq!(objects(&folder.run(1, "convert in.jsonl --json").out)[1499..], rows[1499..]);
}

#[test]
fn two_keys_of_one_name_and_numbers_past_a_float_are_all_kept() {
    let folder = Folder::new();
    let row = |rest: &str| format!("{{\"puzzle\":\"{PUZZLE}\",{rest}}}\n");
    let rows = [r#""x":1e-400,"x":0.5"#, r#""x":12345678901234567.25,"x":9007199254740993"#];
    folder.write("in.jsonl", rows.map(row).concat());
    let copy = if has_parquet() { "a.parquet" } else { "a.csv" };
    folder.run(0, &format!("convert in.jsonl --out {copy}"));
    let rows = folder.run(0, &format!("convert {copy}")).csv();
    let found: Vec<String> = rows.iter().map(|row| fields(row, "x x_2")).collect();
    assert_eq!(found, ["1e-400,0.5", "12345678901234567.25,9007199254740993"]);
}
