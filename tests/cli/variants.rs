//! Puzzles under further rules, through every command.

use crate::support::*;

/// Its one solution is `DIAGONAL_SOLUTION`. Under classic rules it has several.
const DIAGONAL: &str = "12.......3......";
const DIAGONAL_SOLUTION: &str = "1234341243212143";
const CLASSIC_SOLUTION: &str = "1234341223414123";

/// A 4x4 Killer with no givens and one solution. Most of its cages are single cells.
const CAGES: &str = "ABCDEFGHIJKKLLMM";
const SUMS: &str = "1 2 3 4 3 4 1 2 2 1 7 7 3";
const KILLER: &str = "--cages-column cages --sums-column sums";

fn diagonal_puzzles(count: usize) -> Folder {
    let folder = Folder::new();
    folder.run(0, &format!("generate --rules diagonal --count {count} --out in.csv"));
    folder
}

#[test]
fn generated_puzzles_are_minimal_and_their_solutions_obey_the_rules() {
    let folder = diagonal_puzzles(5);
    let rows =
        folder.run(0, "analyze in.csv --rules diagonal --add status,minimal --format csv").csv();
    assert_eq!(rows.len(), 5);
    for row in rows {
        assert_eq!(fields(&row, "status minimal"), "unique,true");
        for (start, step) in [(0, 10), (8, 8)] {
            let mut digits: Vec<u8> =
                row["solution"].bytes().skip(start).step_by(step).take(9).collect();
            digits.sort_unstable();
            assert_eq!(digits, b"123456789");
        }
    }
}

#[test]
fn a_file_of_variants_that_is_read_as_classic_is_told_its_rule() {
    let ran = diagonal_puzzles(6).run(1, "validate in.csv");
    assert!(
        unwrapped(&ran.err).contains("these have one solution under --rules diagonal"),
        "{}",
        ran.err
    );
    let ambiguous = Folder::new().lines("in.txt", &[TWOFOLD; 4]).run(1, "validate in.txt");
    assert!(!ambiguous.err.contains("--rules"), "{}", ambiguous.err);
}

#[test]
fn a_conflict_and_a_wrong_solution_name_the_rule_that_they_break() {
    let folder = Folder::new();
    folder.write("knights.txt", padded("..1..........1"));
    let said = unwrapped(&folder.run(1, "validate knights.txt --rules anti-knight").out);
    assert!(said.contains("r1c3 and r2c5 both hold 1 and are a knight's move apart"), "{said}");

    folder.lines("in.csv", &["puzzle,solution", &format!("{DIAGONAL},{CLASSIC_SOLUTION}")]);
    let said = unwrapped(&folder.run(1, "validate in.csv --rules diagonal").out);
    assert!(said.contains("breaks the rule diagonal"), "{said}");
}

#[test]
fn a_killer_needs_no_puzzle_column_and_a_bad_map_costs_its_row_only() {
    let folder = Folder::new();
    let spaced = Vec::from_iter(CAGES.bytes().map(|label| label.to_string())).join(" ");
    let rows = [
        "cages,sums".into(),
        format!("{CAGES},{SUMS}"),
        format!("{},{SUMS}", &CAGES[1..]),
        format!("{CAGES},{SUMS} 4"),
        format!("{spaced},\"[{}]\"", SUMS.replace(' ', ", ")),
        format!("{CAGES},{}", SUMS.replace("7 7", "7 6")),
    ];
    folder.write("in.csv", rows.join("\r\n"));
    let ran = folder.run(1, &format!("validate in.csv {KILLER} --json --clean good.csv"));
    assert_eq!(ran.counts("rows unique malformed unsolvable"), [5, 2, 2, 1]);
    assert!(ran.out.contains("has 15 labels, and there are 16 cells"), "{}", ran.out);
    assert!(ran.out.contains("13 cages but 14 sums"), "{}", ran.out);
    let solved = folder.run(0, &format!("solve good.csv {KILLER}")).out;
    assert_eq!(solved, "1234341221434321\n".repeat(2));
}

#[test]
fn rules_of_each_row_survive_every_format() {
    let folder = Folder::new();
    let jigsaw = "1234............,AAABCABBCCDBCDDD";
    folder.lines("in.csv", &["puzzle,regions", jigsaw]);
    let all = folder.run(0, "solve in.csv --regions-column regions --all").out;
    assert!(all.lines().all(|solution| solution.as_bytes()[5] == b'4'), "{all}");
    for name in ["out.jsonl", "out.csv.gz"] {
        folder.run(0, &format!("convert in.csv --regions-column regions --out {name}"));
        assert_eq!(folder.run(0, &format!("solve {name} --regions-column regions --all")).out, all);
    }
    let refusal = folder.run(2, "convert in.csv --regions-column regions --out out.npy").err;
    assert!(refusal.contains("jigsaw"), "{refusal}");
}

#[test]
fn a_forum_killer_and_pencilmarks_hold_their_own_rules() {
    let folder = Folder::new();
    // Each digit is a cage of its own, but for the 5 and the 3 at the start.
    folder.lines("killer.txt", &[&format!("8<{}", &SOLUTION[2..])]);
    assert_eq!(folder.run(0, "solve killer.txt --layout killer").out.trim(), SOLUTION);

    let marks = |given: char| match given {
        '.' => "123456789".into(),
        _ => String::from_iter(('1'..='9').map(|digit| if digit == given { digit } else { '.' })),
    };
    let mut marked: String = TWOFOLD.chars().map(marks).collect();
    folder.lines("two.txt", &[&marked]);
    marked.replace_range(9 * 32..9 * 32 + 1, ".");
    folder.lines("one.txt", &[&marked]);
    assert_eq!(folder.run(1, "validate two.txt --json").counts("multiple"), [1]);
    assert_eq!(folder.run(0, "solve one.txt --mode unique").out.trim(), OTHER_SOLUTION);
}

#[test]
fn a_prediction_that_obeys_only_classic_rules_is_wrong() {
    let folder = Folder::new();
    let rows = [DIAGONAL_SOLUTION, CLASSIC_SOLUTION, "1234341221434321"]
        .map(|grid| format!("{DIAGONAL},{grid}"));
    folder.write("in.csv", format!("puzzle,guess\n{}\n", rows.join("\n")));
    let correct = |flags: &str| {
        let ran = folder.run(0, &format!("score in.csv --prediction-column guess --json {flags}"));
        ran.json()["predictions"][0]["accuracy"]
            .as_f64()
            .map(|share| (3.0 * share).round() as u8)
            .unwrap()
    };
    assert_eq!((correct(""), correct("--rules diagonal")), (2, 1));
}

#[test]
#[cfg_attr(windows, ignore = "needs python3")]
fn a_solver_that_knows_only_classic_rules_is_caught_and_one_that_reads_them_is_not() {
    let folder = diagonal_puzzles(3);
    folder.run(0, "generate --rules diagonal --size 6 --count 8 --out six.csv");
    let exec = |name: &str| format!("--exec '{name}=python3 -E {ROOT}/examples/{name}.py'");
    let solvers =
        format!("--solvers naive,mrv,propagate {} {}", exec("solver"), exec("variant_solver"));
    let record =
        folder.run(1, &format!("bench six.csv --rules diagonal {solvers} --out run --json")).json();
    assert_eq!(record["datasets"][0]["rules"], "diagonal");
    for result in record["datasets"][0]["results"].as_array().unwrap() {
        let has_faults = !result["faults"].as_array().unwrap().is_empty();
        assert_eq!(has_faults, result["solver"] == "solver", "{}", result["solver"]);
    }
    folder.write("killer.csv", format!("cages,sums\n{CAGES},{SUMS}\n"));
    folder.run(
        0,
        &format!("bench killer.csv {KILLER} {} --mode unique --out killer", exec("variant_solver")),
    );
}

#[test]
fn runs_under_different_rules_are_neither_compared_nor_merged() {
    let folder = diagonal_puzzles(8);
    folder.run(0, "bench in.csv --solvers mrv --shard 1/2 --out classic");
    folder.run(0, "bench in.csv --solvers mrv --shard 2/2 --out diagonal --rules diagonal");
    for command in ["compare classic diagonal", "report classic diagonal --out both"] {
        let refusal = folder.run(2, command).err;
        assert!(refusal.contains("rule"), "{refusal}");
    }
}

#[test]
fn whatever_assumes_classic_rules_is_refused_or_left_empty() {
    let folder = diagonal_puzzles(2);
    for command in [
        "bench in.csv --solvers sliced",
        "bench in.csv --solvers dlx",
        "bench in.csv --shuffle 2",
        "explain in.csv",
        "generate --from in.csv",
        "generate --grade subsets",
    ] {
        let refusal = folder.run(2, &format!("{command} --rules diagonal")).err;
        assert!(refusal.contains("classic"), "{command}: {refusal}");
    }
    let rows = folder
        .run(0, "analyze in.csv --rules diagonal --add status,grade,rating,class --format csv")
        .csv();
    assert_eq!(fields(&rows[0], "status grade rating class"), "unique,,,");
}

#[test]
fn dedupe_finds_exact_repeats_with_their_cages() {
    let folder = Folder::new();
    let rows =
        [SUMS, &SUMS.replace("1 2 3 4", "2 1 3 4"), SUMS].map(|sums| format!("{CAGES},{sums}"));
    folder.write("in.csv", format!("cages,sums\n{}\n", rows.join("\n")));
    folder.run(1, &format!("dedupe in.csv {KILLER} --clean kept.csv"));
    assert_eq!(folder.read("kept.csv"), format!("cages,sums\n{}\n", rows[..2].join("\n")));
}

#[test]
fn a_faulty_first_killer_is_a_row_and_no_header() {
    let folder = Folder::new();
    let forum = format!("{}{}", "3<3<3<3<0".repeat(2), "0".repeat(63));
    folder.lines("forum.txt", &[&forum[..80], &forum]);
    folder.write("plain.csv", format!("{},{SUMS}\n{CAGES},{SUMS}\n", &CAGES[1..]));
    for input in ["forum.txt --layout killer", "plain.csv --cages-column 1 --sums-column 2"] {
        assert_eq!(
            folder.run(1, &format!("validate {input} --json")).counts("rows malformed"),
            [2, 1]
        );
    }
    assert!(folder.run(2, "validate forum.txt").err.contains("--layout killer"));
}

#[test]
fn killers_are_read_however_a_file_leaves_out_their_givens() {
    let (folder, empty) = (Folder::new(), ".".repeat(16));
    let keys = format!(r#""cages": "{CAGES}", "sums": "{SUMS}""#);
    let labels = format!(r#""cages": {:?}, "sums": "{SUMS}""#, CAGES.as_bytes());
    for (text, rows) in [
        (format!("{{{keys}}}\n"), 1),
        (format!("[{{{keys}}}, {{{keys}}}]"), 2),
        (format!(r#"{{"puzzles": [{{{labels}}}, {{{labels}}}]}}"#), 2),
        (format!("{{\"puzzle\": \"{empty}\", {keys}}}\n{{{keys}}}\n"), 2),
        (format!("cages,sums\n#{},{SUMS}\n{CAGES},{SUMS}\n", &CAGES[1..]), 2),
    ] {
        let ran = folder.write("in", &text).run(0, &format!("validate in {KILLER} --json"));
        assert_eq!(ran.counts("rows unique"), [rows, rows], "{text}");
    }
}

#[test]
fn an_unfinished_answer_is_not_taken_for_a_killers_givens() {
    let folder = Folder::new();
    folder.write("in.csv", format!("cages,sums,solution\n{CAGES},{SUMS},123434122143432.\n"));
    assert_eq!(
        folder.run(1, &format!("validate in.csv {KILLER} --json")).counts("wrong_solution"),
        [1]
    );
    folder.write(
        "in.csv",
        format!("cages,sums,a,b\n{CAGES},{SUMS},1234341221434321,4...............\n"),
    );
    let ran = folder.run(0, &format!("score in.csv {KILLER} --prediction-column a --json"));
    assert_eq!(ran.json()["predictions"][0]["accuracy"], 1.0);
}

#[test]
fn a_search_with_thousands_of_guesses_in_force_fits_the_stack() {
    let folder = Folder::new();
    folder.write("large.txt", ".".repeat(625));
    assert_eq!(folder.run(0, "solve large.txt --rules anti-king").out.trim().len(), 625);
}
