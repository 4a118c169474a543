use crate::support::*;

const KEYS: &str = "rows classes exact_duplicates isomorphic_duplicates malformed";

fn reversed(grid: &str) -> String {
    grid.chars().rev().collect()
}

fn transposed(grid: &str) -> String {
    (0..81).map(|cell| &grid[cell % 9 * 9 + cell / 9..][..1]).collect()
}

/// Follows a printed transformation as the manual describes it.
fn follow(steps: &str, grid: &str) -> String {
    let list = |name: &str| -> Vec<usize> {
        steps
            .split(name)
            .nth(1)
            .unwrap()
            .bytes()
            .take(9)
            .map(|digit| usize::from(digit - b'1'))
            .collect()
    };
    let (rows, columns, digits) = (list("rows "), list("columns "), list("digits "));
    let grid = if steps.starts_with("transpose") { transposed(grid) } else { grid.into() };
    let relabel = |symbol: u8| {
        if symbol == b'.' {
            '.'
        } else {
            char::from(b'1' + digits[usize::from(symbol - b'1')] as u8)
        }
    };
    (0..81).map(|cell| relabel(grid.as_bytes()[9 * rows[cell / 9] + columns[cell % 9]])).collect()
}

#[test]
fn repeats_and_isomorphs_are_counted_apart_and_proved() {
    let folder = Folder::new();
    let puzzles = [
        PUZZLE,
        SLOW,
        &PUZZLE.replace('.', "0"),
        &transposed(PUZZLE),
        &transposed(PUZZLE),
        &reversed(SLOW),
        &SLOW[1..],
        UNSOLVABLE,
    ];
    let rows: Vec<String> =
        puzzles.iter().zip(2..).map(|(puzzle, line)| format!("{puzzle},row {line}\n")).collect();
    folder.write("in.csv", format!("puzzle,note\n{}", rows.concat()));
    assert_eq!(
        folder.run(1, "dedupe in.csv --json --clean out.csv --pairs pairs.csv").counts(KEYS),
        [8, 3, 2, 2, 1]
    );
    assert_eq!(folder.read("out.csv"), ["puzzle,note\n", &rows[0], &rows[1], &rows[7]].concat());
    let pairs = folder.csv("pairs.csv");
    let found: Vec<String> =
        pairs.iter().map(|pair| fields(pair, "line kind other_line")).collect();
    assert_eq!(found, ["4,exact,2", "5,isomorphic,2", "6,exact,5", "7,isomorphic,3"]);
    assert_eq!(follow(&pairs[1]["transformation"], &transposed(PUZZLE)), PUZZLE);
    assert_eq!(follow(&pairs[3]["transformation"], &reversed(SLOW)), SLOW);
    assert!(
        folder.run(1, "dedupe in.csv --proof").out.contains(&format!(
            "in.csv:7: isomorphic to in.csv:3\n  {}",
            pairs[3]["transformation"]
        ))
    );
    folder.run(0, "dedupe out.csv");
}

#[test]
fn leakage_tells_copies_from_isomorphs_and_from_shared_solutions() {
    let folder = Folder::new();
    let sibling = reversed(&format!("534{}", &PUZZLE[3..]));
    folder
        .lines("train.txt", &[PUZZLE, SLOW])
        .lines("test.txt", &[SLOW, &transposed(PUZZLE), &sibling, UNSOLVABLE]);
    let ran = folder.run(1, "dedupe test.txt --against train.txt --json --clean kept.txt");
    assert_eq!(
        ran.counts("rows classes leaked leaked_exact leaked_isomorphic shared_solution"),
        [4, 4, 2, 1, 1, 1]
    );
    assert_eq!(folder.read("kept.txt"), format!("{sibling}\n{UNSOLVABLE}\n"));
    assert_eq!(
        follow(ran.json()["pairs"][2]["transformation"].as_str().unwrap(), &reversed(SOLUTION)),
        SOLUTION
    );
    assert!(
        folder
            .run(2, "dedupe test.txt --against train.txt --clean train.txt")
            .err
            .contains("is the input")
    );
}

#[test]
fn canonical_forms_are_one_a_row_and_never_change() {
    let folder = Folder::new();
    folder.lines("in.txt", &[PUZZLE, &reversed(PUZZLE), &PUZZLE[1..], SOLUTION]);
    // Users store these forms, so a release must keep giving the same ones.
    let (puzzle, solution) = (
        "1.2..3...34......5..6278.....893.7....9..53....5..41.......16.9...6825..5......32",
        "123456789485927136967381524594213678816795243732648915248579361651832497379164852",
    );
    assert_eq!(
        folder.run(1, "dedupe in.txt --canonical").out,
        format!("{puzzle}\n{puzzle}\nmalformed\n{solution}\n")
    );
}

#[test]
#[cfg_attr(windows, ignore = "needs bash")]
fn other_sizes_get_exact_repeats_and_are_told_so() {
    let folder = Folder::new();
    for size in [8, 12, 16] {
        folder.shell(
            0,
            &format!(
                "$NINEBENCH generate --size {size} --clues {} -n 3 | sed 2p > in.txt",
                size * size * 3 / 4
            ),
        );
        assert_eq!(folder.run(1, "dedupe in.txt --json").counts(KEYS), [4, 3, 1, 0, 0]);
        assert!(folder.run(1, "dedupe in.txt").out.contains("only exact repeats"));
    }
}

#[test]
fn isomorphs_are_found_at_4x4_and_6x6() {
    let folder = Folder::new();
    for size in ["--size 4", "--size 6", "--box 3x2"] {
        folder.run(0, &format!("generate {size} --out one.txt"));
        folder.run(0, &format!("generate {size} --from one.txt -n 40 --out many.txt"));
        let ran = folder.run(1, &format!("dedupe many.txt --against one.txt {size} --json"));
        assert_eq!(ran.counts("classes leaked"), [1, 40]);
        assert_eq!(ran.json()["exact_only"], serde_json::json!([]));
    }
}

#[test]
fn a_clean_file_can_leave_out_shared_solutions_too() {
    let (folder, fuller) = (Folder::new(), PUZZLE.replacen('.', "4", 1));
    folder.lines("train.txt", &[PUZZLE]).lines("test.txt", &[&fuller, SLOW]);
    let command = "dedupe test.txt --against train.txt --clean out.txt";
    folder.run(0, command);
    assert_eq!(folder.read("out.txt").lines().count(), 2);
    folder.run(0, &format!("{command} --drop-shared-solutions"));
    assert_eq!(folder.read("out.txt").trim(), SLOW);
}
