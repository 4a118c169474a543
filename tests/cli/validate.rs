use crate::support::*;

const KEYS: &str = "rows unique multiple unsolvable conflict malformed undecided wrong_solution";

fn mixed(folder: &Folder) {
    let changed = SOLUTION.replace('5', "x").replace('3', "5").replace('x', "3");
    folder.lines(
        "mixed.csv",
        &[
            "id,puzzle,solution",
            &format!("a,{PUZZLE},{SOLUTION}"),
            &format!("b,{PUZZLE},"),
            "",
            &format!("c,{PUZZLE},{changed}"),
            &format!("d,{},{SOLUTION}", padded("")),
            &format!("e,{UNSOLVABLE},"),
            &format!("f,{},", padded("1.1")),
            &format!("g,{},", &PUZZLE[1..]),
            &format!("h,{PUZZLE},{}", &SOLUTION[1..]),
        ],
    );
}

#[test]
fn every_row_gets_one_status_and_every_finding_its_line() {
    let folder = Folder::new();
    mixed(&folder);
    let ran = folder.run(1, "validate mixed.csv --json --findings bad.csv --clean good.csv");
    assert_eq!(ran.counts(KEYS), [8, 4, 1, 1, 1, 1, 0, 2]);
    assert_eq!(
        folder.read("good.csv"),
        format!("id,puzzle,solution\na,{PUZZLE},{SOLUTION}\nb,{PUZZLE},\n")
    );
    let findings: Vec<String> =
        folder.csv("bad.csv").iter().map(|row| fields(row, "line status cause")).collect();
    assert_eq!(
        findings,
        [
            "5,unique,wrong solution: r1c1 differs from the puzzle's clue",
            "6,multiple,multiple solutions: r1c4 can be 6 or 8",
            "7,unsolvable,unsolvable",
            "8,conflict,conflict: r1c1 and r1c3 both hold 1",
            "9,malformed,80 cells, expected 81",
            "10,unique,wrong solution: 80 cells, expected 81",
        ]
    );
    assert!(folder.run(1, "validate mixed.csv").out.contains("mixed.csv:9: 80 cells, expected 81"));
    assert_eq!(folder.run(0, "validate good.csv good.csv --json").counts("rows unique"), [4, 4]);
}

#[test]
fn shards_split_the_rows_exactly() {
    let folder = Folder::new();
    mixed(&folder);
    let shard = |number| {
        folder.run(1, &format!("validate mixed.csv --json --shard {number}/3")).counts(KEYS)
    };
    let total = (1..=3).map(shard).reduce(|a, b| a.iter().zip(b).map(|(a, b)| a + b).collect());
    assert_eq!(total.unwrap(), [8, 4, 1, 1, 1, 1, 0, 2]);
}

#[test]
#[cfg_attr(windows, ignore = "needs bash")]
fn every_instruction_set_can_be_forced() {
    let folder = Folder::new();
    let validate =
        |set| format!("NINEBENCH_VECTORS={set} $NINEBENCH validate {ROOT}/datasets/*.csv --json");
    assert_eq!(
        folder.shell(0, &validate("portable")).counts("rows good supplied_solutions"),
        [2900; 3]
    );
    assert!(folder.shell(2, &validate("mmx")).err.contains("this processor has: portable"));
}

#[test]
#[cfg_attr(windows, ignore = "needs bash")]
fn no_output_may_replace_an_input_or_another_output() {
    let folder = Folder::new();
    folder.lines("in.txt", &[PUZZLE]).shell(0, "ln in.txt hard; ln -s in.txt soft");
    for output in ["--clean ./in.txt", "--findings hard", "--report soft"] {
        assert!(folder.run(2, &format!("validate in.txt {output}")).err.contains("is the input"));
    }
    folder.shell(2, "$NINEBENCH validate - --clean in.txt < in.txt");
    assert!(folder.run(2, "validate in.txt --clean x --findings ./x").err.contains("two outputs"));
    assert_eq!(folder.read("in.txt"), format!("{PUZZLE}\n"));
}

#[test]
#[cfg_attr(windows, ignore = "needs bash")]
fn a_failure_leaves_no_output_behind() {
    let folder = Folder::new();
    folder
        .lines("in.txt", &[PUZZLE; 3000])
        .write("empty", "")
        .lines("pair.csv", &[&format!("{PUZZLE},{SOLUTION}")]);
    let outputs = "--clean out --findings bad --report page";
    for (input, cause) in
        [("empty", "empty"), ("missing", "No such file"), ("pair.csv", "layout differs")]
    {
        assert!(folder.run(2, &format!("validate in.txt {input} {outputs}")).err.contains(cause));
    }
    let endless_line =
        format!("(cat in.txt; tr '\\0' 1 < /dev/zero) | $NINEBENCH validate - {outputs}");
    assert!(folder.shell(2, &endless_line).err.contains("stdin:3001: the record is longer"));
    let full_disk = format!("trap '' XFSZ; ulimit -f 8; $NINEBENCH validate in.txt {outputs}");
    assert!(folder.shell(2, &full_disk).err.contains("out: File too large"));
    assert_eq!(folder.list("."), ["empty", "in.txt", "pair.csv"]);
}

#[test]
fn an_exhausted_budget_is_undecided_and_never_unsolvable() {
    let folder = Folder::new();
    folder.lines("large.txt", &[&".".repeat(625)]);
    let ran = folder.run(1, "validate large.txt --max-calls 50 --json");
    assert_eq!(ran.counts("undecided unsolvable"), [1, 0]);
}

#[test]
#[cfg(unix)]
fn an_interrupt_is_heard_while_input_is_silent_and_marks_the_outputs() {
    let folder = Folder::new();
    let child = folder.start("validate - --clean out --json");
    wait_until(|| !folder.list(".").is_empty());
    assert_eq!(interrupt(child).json()["partial"], true);
    assert_eq!(folder.list("."), ["out.partial"]);
}

#[test]
fn the_shape_of_the_boxes_can_be_given() {
    let folder = Folder::new();
    folder.run(0, "generate --box 3x2 --count 20 --out tall.txt");
    assert_eq!(folder.run(0, "validate tall.txt --box 3x2 --json").counts("unique"), [20]);
    folder.run(1, "validate tall.txt");
    folder.run(2, "validate tall.txt --box 3x2 --size 9");
}

#[test]
fn a_budget_gives_the_same_statuses_at_any_thread_count() {
    let folder = Folder::new();
    let undecided = |threads| {
        folder
            .run(
                1,
                &format!("validate {ROOT}/datasets/minimal.csv --max-calls 3 --json -j {threads}"),
            )
            .counts("undecided")[0]
    };
    folder.run(0, &format!("bench {ROOT}/datasets/minimal.csv --solvers propagate --mode unique --max-calls 3 --out run"));
    assert_eq!(
        [1, 3].map(undecided),
        [number(&folder.csv("run/summary.csv")[0], "gave_up") as u64; 2]
    );
}

#[test]
#[cfg_attr(windows, ignore = "needs bash")]
fn standard_output_is_appended_to_and_never_replaced() {
    let folder = Folder::new();
    folder.lines("in.txt", &[PUZZLE]).write("log", "before\n");
    folder.shell(0, "$NINEBENCH validate in.txt --clean /dev/stdout >> log");
    assert!(folder.read("log").starts_with(&format!("before\n{PUZZLE}\nChecked 1 row")));
    assert!(folder.run(2, "validate in.txt --clean out.parquet").err.contains("is text"));
}
