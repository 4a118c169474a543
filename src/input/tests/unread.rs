//! What is taken for a grid that nobody has read, and what is not.

use serde_json::json;

use super::styles::{drawn, npy};
use super::*;
use crate::jobs::validate::{self, Options};

/// The rows, the supplied solutions and the findings.
fn account(bytes: impl Into<Vec<u8>>) -> Result<[u64; 3], String> {
    let (corpus, runtime) = (Corpus::memory("f", bytes), Runtime::with_threads(1));
    let summary = validate::run(&corpus, &Options::default(), &runtime);
    let counts = summary.map_err(|error| error.to_string())?.counts;
    Ok([counts.rows, counts.supplied_solutions, counts.findings()])
}

#[test]
fn grids_outside_the_rows_are_findings_however_they_are_written() {
    let [(a, a_solved), (b, b_solved), (c, _)] = &made(9, 3)[..] else { unreachable!() };
    let (small, large) = (&made(4, 1)[0].0, &made(16, 1)[0].0);
    let (easy, cut, solved) = ([nested(a), nested(b)], nested(&c[..72]), [nested(a_solved)]);
    let spreadsheet = rows(c, ",").join("\n").replace('.', "");
    for text in [
        format!("{:#}", json!({"easy": easy, "hard": [numbers(c)]})),
        format!("{:#}", json!({"easy": easy, "hard": [cut, cut]})),
        format!("{:#}", json!({"puzzles": {"easy": easy}, "solutions": {"easy": solved}})),
        json!({"large": [a, b], "small": [small]}).to_string(),
        format!("{spreadsheet}\npuzzle,solution\n{a},{a_solved}\n{b},{b_solved}\n"),
        format!("{}\n{}\n{large}\n", drawn(a), drawn(b)),
    ] {
        let [rows, _, findings] = account(&*text).unwrap();
        assert!(rows >= 2 && findings > 0, "{text}");
    }
}

#[test]
fn a_solution_is_never_counted_as_a_good_puzzle() {
    let [(a, a_solved), (b, b_solved), (c, _)] = &made(9, 3)[..] else { unreachable!() };
    let titled = |title: &str, grid: &str| format!("{title}\n{}\n", drawn(grid));
    let puzzles = titled("Puzzle 1", a) + &titled("Puzzle 2", b) + &titled("Puzzle 3", c);
    let solutions = titled("Solution 1", a_solved) + &titled("Solution 2", b_solved);
    assert_eq!(account(puzzles + &solutions), Ok([5, 0, 2]));
    assert_eq!(account(solutions), Ok([2, 0, 0]));
    assert_eq!(account(format!("{a}\n{a_solved}\n{b}\n{b_solved}\n{c}\n{c}\n")), Ok([3, 3, 1]));
    assert_eq!(account(json!([[a, b], [a_solved, a_solved]]).to_string()), Ok([2, 2, 1]));
    let lost = format!("Puzzle: ERROR\nSolution: {a_solved}\nPuzzle: {b}\nSolution: {a_solved}\n");
    assert_eq!(account(lost), Ok([2, 1, 2]));
    assert_eq!(account(json!([[null, a_solved], [b, b_solved]]).to_string()), Ok([2, 1, 1]));
}

#[test]
fn other_lists_of_numbers_are_no_findings() {
    let table = |side, other: &dyn Fn(usize, &str) -> String| {
        let row = |(n, (puzzle, _)): (usize, &(String, String))| {
            format!("{puzzle},\"{}\"\n", other(1234 + n, puzzle))
        };
        let rows: String = made(side, 40).iter().enumerate().map(row).collect();
        account(format!("puzzle,other\n{rows}"))
    };
    let blanks = |_, puzzle: &str| {
        format!("{:?}", (0..81).filter(|&cell| &puzzle[cell..=cell] == ".").collect::<Vec<_>>())
    };
    let tokens = |_, puzzle: &str| {
        let shifted: Vec<u8> = numbers(&puzzle.replace('9', ".")).iter().map(|n| n + 1).collect();
        format!("tokens: {shifted:?}")
    };
    assert_eq!(table(9, &blanks), Ok([40, 0, 0]));
    assert_eq!(table(9, &tokens), Ok([40, 0, 0]));
    assert_eq!(table(4, &|n, _| format!("id {n:016}")), Ok([40, 0, 0]));
}

#[test]
fn an_array_that_could_hold_the_solutions_is_not_passed_over() {
    let puzzles = npy("|u1", "1, 81", &numbers(&made(9, 1)[0].0));
    let beside = |shape, length| {
        account(zip(&[("x.npy", &puzzles), ("y.npy", &npy("|u1", shape, &vec![0; length]))]))
    };
    assert!(beside("1, 81, 9", 729).unwrap_err().contains("\"solution_column=none\""));
    assert_eq!(beside("1, 28, 28", 784), Ok([1, 0, 0]));
}

#[test]
fn a_frame_of_one_column_a_cell_is_read_by_rows_and_named_by_columns() {
    let puzzles: Vec<Vec<u8>> = made(9, 3).iter().map(|made| numbers(&made.0)).collect();
    let object = |members: Vec<String>, prefix: &str| {
        let member = |(n, value)| format!("\"{prefix}{n}\":{value}");
        format!("{{{}}}", members.iter().enumerate().map(member).collect::<Vec<_>>().join(","))
    };
    let row = |cells: &Vec<u8>| object(cells.iter().map(u8::to_string).collect(), "c");
    assert_eq!(account(object(puzzles.iter().map(row).collect(), "")), Ok([3, 0, 0]));
    let column =
        |cell: usize| object(puzzles.iter().map(|cells| cells[cell].to_string()).collect(), "");
    assert!(account(object((0..81).map(column).collect(), "c")).unwrap_err().contains("orient"));
}
