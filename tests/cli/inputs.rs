//! What the commands do with folders, pipes, flags and files past the limits.

use std::io::{BufRead, BufReader, Write};

use crate::support::*;

#[test]
fn skipped_lines_are_counted_and_one_that_holds_a_grid_is_a_finding() {
    let (folder, row) = (Folder::new(), format!("{PUZZLE},{SOLUTION}"));
    folder.lines(
        "in.csv",
        &["My set", "puzzle,solution", &row, "", "# more", "puzzle,solution", &row],
    );
    assert_eq!(folder.run(0, "validate in.csv --json").counts("rows skipped_lines"), [2, 3]);
    let said = unwrapped(&folder.run(0, "validate in.csv").out);
    assert!(said.contains("3 lines skipped (comment: 1, repeated header: 1, title: 1)."), "{said}");

    folder.lines("in.csv", &[&row, &format!("# {SLOW}"), &row]);
    let ran = folder.run(1, "validate in.csv --findings bad.csv");
    assert!(!ran.out.contains("all good") && ran.out.contains("in.csv:2: unread grid"));
    assert_eq!(fields(&folder.csv("bad.csv")[0], "line status"), "2,malformed");
    for command in ["solve", "bench --solvers mrv"] {
        assert!(
            folder
                .run(0, &format!("{command} in.csv"))
                .err
                .contains("warning: in.csv:2: unread grid")
        );
    }
}

#[test]
fn a_flag_that_cannot_be_obeyed_is_refused() {
    let folder = Folder::new();
    let row = format!("{{\"puzzle\":\"{PUZZLE}\"}}");
    folder
        .lines("short.jsonl", &[&*row; 2])
        .lines("long.jsonl", &[&*row; 2000])
        .lines("lines", &[PUZZLE; 2000]);
    folder.write("board", folder.run(0, "generate --format board").out);
    for arguments in [
        "short.jsonl --solution-column answer",
        "long.jsonl --solution-column answer",
        "long.jsonl --puzzle-column grid",
        "long.jsonl --delimiter ;",
        "lines --solution-column 2",
        "board --puzzle-column 2",
        "board --solution-column 2",
    ] {
        let flag = arguments.split(' ').nth(1).unwrap();
        assert!(folder.run(2, &format!("validate {arguments}")).err.contains(flag), "{arguments}");
    }
}

#[test]
#[cfg_attr(windows, ignore = "needs bash")]
fn a_folder_is_its_files_and_combine_makes_them_one_dataset() {
    let folder = Folder::new();
    folder.shell(
        0,
        "mkdir -p set/deep set/.git && $NINEBENCH generate --format board > set/deep/c.txt",
    );
    folder
        .lines("set/a.txt", &[PUZZLE])
        .lines("set/b.txt", &[UNSOLVABLE])
        .lines("set/d.txt", &["# again", PUZZLE]);
    folder.lines("set/README.md", &["Puzzles."]).lines("set/.git/x", &[SLOW]);
    let ran = folder.run(1, "validate set --json");
    assert_eq!(ran.json()["datasets"].as_array().unwrap().len(), 4);
    assert!(ran.err.contains("warning: set/README.md: skipped"));

    folder.lines("set/e.txt", &[&PUZZLE[1..]]);
    let ran = folder.run(1, "validate set --combine all --json --clean good.csv");
    assert_eq!(ran.counts("rows unique unsolvable malformed"), [5, 3, 1, 1]);
    assert_eq!(ran.json()["datasets"].as_array().unwrap().len(), 1);
    assert_eq!(ran.json()["findings"][0]["file"], "set/b.txt");
    assert_eq!(folder.run(0, "validate good.csv --json").counts("rows"), [3]);
    assert!(
        folder
            .run(1, "dedupe set --combine all")
            .out
            .contains("set/d.txt:2: the same as set/a.txt:1")
    );
    let run = folder.run(1, "bench set --combine all --solvers mrv --json").json();
    assert_eq!(run["datasets"][0]["name"], "all");
}

#[test]
#[cfg_attr(windows, ignore = "needs bash")]
fn a_file_that_follows_against_gets_a_warning_whose_advice_works() {
    let folder = Folder::new();
    folder
        .lines("test.csv", &[PUZZLE])
        .lines("train-1.csv", &[SLOW])
        .lines("train-2.csv", &[PUZZLE]);
    let ran = folder.shell(1, "$NINEBENCH dedupe test.csv --against train-*.csv --json");
    assert_eq!(ran.counts("rows leaked"), [2, 0]);
    assert!(ran.err.contains("warning: train-2.csv follows --against"));
    let ran = folder.shell(1, "$NINEBENCH dedupe test.csv --against 'train-*.csv' --json");
    assert_eq!(ran.counts("rows leaked against_rows"), [1, 1, 2]);
    assert!(!ran.err.contains("warning"));
}

#[test]
fn validate_takes_a_puzzle_as_an_argument() {
    let folder = Folder::new();
    assert!(
        folder
            .run(0, &format!("validate {}", PUZZLE.replace('.', "?")))
            .out
            .contains("1 row, all good")
    );
    assert!(
        folder.run(1, &format!("validate {UNSOLVABLE}")).out.contains("argument:1: unsolvable")
    );
}

#[test]
fn clean_keeps_a_header_that_is_written_as_a_comment() {
    let (folder, row) = (Folder::new(), format!("{PUZZLE},{SOLUTION}"));
    folder.lines("in.csv", &["# puzzle,solution", &row]).run(0, "validate in.csv --clean out.csv");
    assert_eq!(folder.read("out.csv"), folder.read("in.csv"));
}

#[test]
fn solve_answers_each_row_of_a_pipe_before_the_next_arrives() {
    let mut child = Folder::new().start("solve -");
    let mut input = child.stdin.take().unwrap();
    let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
    for (puzzle, answer) in [(PUZZLE, SOLUTION), (UNSOLVABLE, "unsolvable"), (PUZZLE, SOLUTION)] {
        writeln!(input, "{puzzle}").unwrap();
        assert_eq!(answers.next().unwrap().unwrap(), answer);
    }
    drop(input);
    finish(child, 1);
}

#[test]
#[cfg_attr(windows, ignore = "needs bash")]
fn solve_refuses_to_append_to_its_own_input() {
    let folder = Folder::new();
    folder.lines("in.txt", &[PUZZLE]);
    for input in ["in.txt", "- < in.txt", "."] {
        let ran = folder.shell(2, &format!("$NINEBENCH solve {input} >> in.txt"));
        assert!(ran.err.contains("standard output is the input"));
    }
    assert_eq!(folder.read("in.txt").len(), 82);
}

#[test]
#[cfg_attr(windows, ignore = "needs bash")]
fn input_past_a_limit_is_refused_within_a_gigabyte() {
    let folder = Folder::new();
    let header = "{'descr': '<i8', 'fortran_order': True, 'shape': (10000000000, 81), }";
    folder.write(
        "huge.npy",
        [b"\x93NUMPY\x01\0\x76\0", format!("{header:117}\n").as_bytes()].concat(),
    );
    folder.write("lists.json", "[".repeat(1 << 21)).write("keys.json", "{\"a\":".repeat(1 << 19));
    // Frames of zstd may be joined, so this is 2 GiB in less than 100 KB.
    let bomb = |start: &[u8], filler: u8| {
        let frame = |bytes: &[u8]| zstd::encode_all(bytes, 1).unwrap();
        [frame(start), frame(&vec![filler; 1 << 24]).repeat(128)].concat()
    };
    folder
        .write("zip.zst", bomb(b"PK\x03\x04", 0))
        .write("blank.zst", bomb(format!("[{{\"puzzle\":\"{PUZZLE}\"}},").as_bytes(), b' '));
    let parquet = ["long-list", "long-text"].into_iter().filter(|_| has_parquet());
    let parquet: Vec<_> = parquet
        .map(|name| format!("{ROOT}/tests/fixtures/columns/refused-{name}.parquet"))
        .collect();
    let parquet = parquet.iter().map(|file| (&**file, "column big unpacks to more than the limit"));
    for (file, cause) in parquet.chain([
        ("huge.npy", "its header claims 6480000000128 bytes"),
        ("lists.json", "deeper than the limit of 64"),
        ("keys.json", "deeper than the limit of 64"),
        ("blank.zst", "without a row"),
        ("zip.zst", "unpacks to more than the limit"),
    ]) {
        let ran = folder.shell(2, &format!("ulimit -v 1000000; $NINEBENCH validate -j2 {file}"));
        assert!(ran.err.contains(cause), "{}", ran.err);
    }
}

#[test]
fn the_numbers_of_a_frames_rows_and_columns_are_no_unread_grid() {
    let folder = Folder::new();
    let cells: Vec<u32> = PUZZLE.chars().map(|cell| cell.to_digit(10).unwrap_or(0)).collect();
    for rows in [20, 127] {
        let (columns, index) = (Vec::from_iter(0..81), Vec::from_iter((0..rows).rev()));
        let data = vec![&cells; rows];
        folder.write(
            "in.json",
            format!(r#"{{"columns":{columns:?},"index":{index:?},"data":{data:?}}}"#),
        );
        assert_eq!(folder.run(0, "validate in.json --json").counts("good"), [rows as u64]);
    }
}

#[test]
fn nothing_beside_the_puzzles_is_mistaken_for_a_grid_or_costs_a_row() {
    let folder = Folder::new();
    let boxes = |row: &[u8]| -> String {
        let three = |cells: &[u8]| {
            format!("| {} {} {} ", cells[0] as char, cells[1] as char, cells[2] as char)
        };
        row.chunks(3).map(three).collect::<String>().replace('.', " ") + "|\n"
    };
    let rule = "+-------+-------+-------+\n";
    let band = |band: &[u8]| rule.to_owned() + &band.chunks(9).map(boxes).collect::<String>();
    let framed = SLOW.as_bytes().chunks(27).map(band).collect::<String>() + rule;
    let xml =
        format!("<?xml version='1.0' encoding='ISO-8859-1'?><a><b data='{PUZZLE}' by='?'/></a>");
    let latin1: Vec<u8> =
        xml.replace("'?'", "'~'").bytes().map(|c| if c == b'~' { 0xE9 } else { c }).collect();
    let small = r#"{"puzzle": "1.....2..3.....4"}"#;
    for (content, expected) in [
        (format!("puzzle,space\n{PUZZLE},6.67e+21\n{SLOW},5e+47").into_bytes(), PUZZLE),
        (format!("id,note,puzzle\n#1,\"a\nb\",{PUZZLE}\n2,x,{SLOW}").into(), PUZZLE),
        (framed.into(), SLOW),
        (
            format!(r#"{{"run": {{"a": 2031, "b": 0.42, "c": 1000, "d": 1000}}, "all": [{small}, {small}]}}"#).into(),
            "1.....2..3.....4",
        ),
        (latin1, "é"),
    ] {
        let ran = folder.write("in", &content).run(0, "validate in --json");
        assert_eq!(ran.counts("skipped_lines supplied_solutions"), [0, 0]);
        assert!(folder.run(0, "convert in").out.contains(expected), "{expected}");
    }
}

#[test]
fn a_private_format_is_refused_with_its_first_line_and_no_blame() {
    let folder = Folder::new();
    let sized = format!(r#"{{"problem": "9 9 {}"}}"#, PUZZLE.replace("", " ").trim());
    let cells = vec![r#"{"digit": 0, "kind": "open"}"#; 81].join(",");
    for content in [
        "133 0\n215 0\n".repeat(12),
        format!("{sized}\n{sized}"),
        format!(r#"[{{"picked": [], "board": [{cells}], "solution": "{SOLUTION}", "a": 1}}]"#),
        format!("[{}]", ["[[3, 6, 0], [0, 0, 4], [0, 0, 0]]"; 20].join(", ")),
    ] {
        let error = folder.write("in", &content).run(2, "validate in").err;
        assert!(error.contains("no layout that ninebench reads"), "{error}");
        assert!(
            error.contains(&format!("`{}", &content[..5])) && error.contains("Python"),
            "{error}"
        );
    }
}

#[test]
fn the_summary_says_what_is_no_puzzle() {
    let folder = Folder::new();
    let ran =
        folder.lines("in.txt", &[PUZZLE, SLOW, "11.03.2019", PUZZLE]).run(1, "validate in.txt");
    assert!(ran.out.contains("in.txt:3: not a puzzle: \"11.03.2019\""), "{}", ran.out);
    assert!(
        folder
            .lines("in.txt", &[SOLUTION])
            .run(0, "validate in.txt")
            .out
            .starts_with("No row has a blank")
    );
}

#[test]
#[cfg_attr(windows, ignore = "needs bash")]
fn a_broken_link_in_a_folder_is_a_warning() {
    let folder = Folder::new();
    let make = format!("mkdir all; echo {PUZZLE} > all/a.txt; ln -s gone all/b.txt; ln -s . all/c");
    let ran = folder.shell(0, &format!("{make}; $NINEBENCH validate all"));
    assert_eq!(ran.err.matches("skipped: it is a broken link").count(), 2, "{}", ran.err);
}

#[test]
fn a_column_that_is_named_like_a_number_gets_a_warning() {
    let folder = Folder::new();
    folder.lines("in.csv", &["id,3,puzzle", &format!("a,b,{PUZZLE}")]);
    let ran = folder.run(0, "validate in.csv --puzzle-column 3 --group-by 3 --json");
    assert_eq!(ran.json()["groups"][0]["value"], "b");
    assert!(ran.err.contains("--puzzle-column 3 means column number 3 (puzzle)"), "{}", ran.err);
    assert!(ran.err.contains("--group-by 3 means the column named \"3\""), "{}", ran.err);
    assert!(!folder.run(0, "validate in.csv --group-by id").err.contains("warning"));
}
