use serde_json::Value;

use crate::support::*;

#[test]
fn each_row_gets_one_line_from_every_solver() {
    let folder = Folder::new();
    // `sliced` uses its lanes only when there are more than a few puzzles.
    let rows = [PUZZLE, UNSOLVABLE, "# note", &padded("11"), &PUZZLE[1..], SOLUTION];
    folder.lines("in.txt", &rows.repeat(20));
    for solver in ["naive", "cursor", "bitmask", "mrv-scan", "mrv", "dlx", "propagate", "sliced"] {
        let ran = folder.run(1, &format!("solve in.txt --solver {solver}"));
        assert_eq!(
            ran.out,
            format!("{SOLUTION}\nunsolvable\nconflict\nmalformed\n{SOLUTION}\n").repeat(20)
        );
        assert!(ran.err.contains("in.txt:5: 80 cells, expected 81"));
    }
}

#[test]
fn solutions_come_in_input_order_at_any_thread_count() {
    let folder = Folder::new();
    folder.run(
        0,
        &format!(
            "generate --from {ROOT}/datasets/minimal.csv --count 20 --format csv --out in.csv"
        ),
    );
    let expected: String =
        folder.csv("in.csv").iter().map(|row| format!("{}\n", row["solution"])).collect();
    for flags in ["--threads 1", "--threads 5", "--threads 3 --solver propagate"] {
        assert!(folder.run(0, &format!("solve in.csv {flags}")).out == expected);
    }
}

#[test]
fn a_puzzle_may_be_the_argument() {
    let folder = Folder::new();
    assert_eq!(
        folder.run(0, &format!("solve {PUZZLE} --format csv")).out,
        format!("puzzle,solution,status\n{PUZZLE},{SOLUTION},solved\n")
    );
    assert!(
        folder
            .run(0, &format!("solve {PUZZLE} --format board"))
            .out
            .starts_with("5 3 4 | 6 7 8 | 9 1 2\n")
    );
    assert_eq!(folder.run(0, &format!("solve {PUZZLE} --json")).json()["solution"], SOLUTION);
    assert_eq!(folder.run(0, "solve A.....B..C.....D").out, "ABDCCDBADCABBACD\n");
    assert_eq!(folder.run(1, &format!("solve {} --mode unique", padded(""))).out, "multiple\n");
    assert_eq!(
        folder.run(1, &format!("solve {SLOW} --solver naive --max-calls 99")).out,
        "undecided\n"
    );
    assert!(
        folder.run(2, &format!("solve {}", &PUZZLE[1..])).err.contains("80 cells, expected 81")
    );
    assert_eq!(folder.run(1, &format!("solve {PUZZLE} --solver brute")).out, "undecided\n");
    assert!(folder.run(2, "solve 1.....2..3.....4 --solver sliced").err.contains("9x9 only"));
}

#[test]
#[cfg_attr(windows, ignore = "needs bash")]
fn a_closed_pipe_ends_an_endless_job_without_a_word() {
    let ran = Folder::new().shell(
        2,
        &format!(
            "yes {PUZZLE} | ($NINEBENCH solve -q -; echo $? >status) | head -1; exit $(cat status)"
        ),
    );
    assert_eq!((ran.out.trim(), ran.err.trim()), (SOLUTION, ""));
}

#[test]
fn a_trace_adds_up_to_the_counters() {
    let folder = Folder::new();
    for (solver, status) in [
        ("naive", 0),
        ("bitmask", 0),
        ("mrv", 0),
        ("brute --max-calls 500", 1),
        ("cursor --mode unique --trace-limit 99999", 0),
    ] {
        let ran = folder.run(status, &format!("solve {PUZZLE} --trace --json --solver {solver}"));
        let events: Vec<Value> =
            ran.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
        let count = |name: &str| events.iter().filter(|event| event["event"] == name).count();
        let end = events.last().unwrap();
        assert_eq!(
            (&end["calls"], &end["backtracks"]),
            (&(count("choose") + 1).into(), &count("undo").into())
        );
        assert_eq!(
            end["max_depth"].as_u64(),
            events.iter().filter_map(|event| event["depth"].as_u64()).max()
        );
    }
    // 4,208 chooses and 4,157 undos, of which two are shown.
    let text = folder.run(0, &format!("solve {PUZZLE} --trace --trace-limit 2")).out;
    assert!(
        text.starts_with("  1 choose r1c3 = 1\n  2 choose r1c4 = 2\n... 8363 more steps"),
        "{text}"
    );
    assert!(text.ends_with("calls=4209 backtracks=4157 max_depth=51 checks=37652\n"));
}

#[test]
fn the_rows_before_damage_get_their_traces_and_isomorphs() {
    let folder = Folder::new();
    folder.lines("in.txt", &[SOLUTION; 3000]).run(0, "convert in.txt --out whole.txt.gz");
    let whole = std::fs::read(folder.path("whole.txt.gz")).unwrap();
    folder.write("cut.gz", &whole[..whole.len() - 8]);
    for command in ["solve cut.gz --trace", "generate --from cut.gz"] {
        let ran = folder.run(2, &format!("{command} --threads 1"));
        assert!(ran.err.contains("truncated") && ran.out.lines().count() > 2000, "{command}");
    }
    assert!(folder.run(2, "solve cut.gz --trace --threads 4").out.lines().count() > 2000);
}

#[test]
fn all_lists_each_solution_once_and_says_where_it_stops() {
    let folder = Folder::new();
    folder.lines("in.txt", &[TWOFOLD, UNSOLVABLE, PUZZLE]);
    let expected = format!("{SOLUTION}\n{OTHER_SOLUTION}\n\nunsolvable\n\n{SOLUTION}\n");
    assert_eq!(folder.run(1, "solve in.txt --all").out, expected);
    let ran = folder.run(1, "solve in.txt --all --max-solutions 1 --format csv");
    let rows: Vec<_> = ran.csv().iter().map(|row| fields(row, "line number status")).collect();
    assert_eq!(rows, ["1,1,solved", "2,,unsolvable", "3,1,solved"]);
    assert!(ran.err.contains("1 of 3 lists stop at 1"), "{}", ran.err);
}

#[test]
fn a_multiple_finding_names_a_cell_where_two_solutions_differ() {
    let found = Folder::new().run(1, &format!("validate {TWOFOLD} --json")).json();
    assert_eq!(found["findings"][0]["cause"], "multiple solutions: r4c6 can be 1 or 3");
}
