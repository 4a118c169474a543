//! Solvers made of parts, races of all their combinations, and sweeps over the number of clues.

use std::collections::HashMap;

use serde_json::Value;

use crate::support::*;

/// For each puzzle, the calls of each solver according to an independent program.
fn reference() -> Vec<Record> {
    let table = include_str!("../fixtures/strategy-calls.csv");
    csv::Reader::from_reader(table.as_bytes()).deserialize().map(Result::unwrap).collect()
}

fn effect<'a>(run: &'a Value, part: &str, when: Option<(&str, bool)>) -> &'a Value {
    let when = serde_json::json!(
        when.map(|(part, is_on)| serde_json::json!({"part": part, "is_on": is_on}))
    );
    let all = run["datasets"][0]["effects"].as_array().unwrap();
    all.iter().find(|effect| effect["part"] == part && effect["when"] == when).unwrap()
}

#[test]
fn what_a_part_is_worth_follows_from_the_reference_counts() {
    let mut rows = reference();
    rows.retain(|row| !row["bitmask"].is_empty());
    let folder = Folder::new();
    folder.lines("in.txt", &Vec::from_iter(rows.iter().map(|row| &*row["puzzle"])));
    let text = unwrapped(&folder.run(0, "bench in.txt --vary forward,mrv --out run").out);
    assert!(
        text.contains("That depends on mrv.") && text.contains("With mrv: the same calls"),
        "{text}"
    );
    for shard in ["1", "2"] {
        folder.run(0, &format!("bench in.txt --vary forward,mrv --shard {shard}/2 --out {shard}"));
    }
    folder.run(0, "report 1 2 --out merged");

    let saving = |without: &str, with: &str| {
        let calls = |row: &Record, solver: &str| row[solver].parse::<f64>().unwrap();
        rows.iter().map(|row| (calls(row, without) / calls(row, with)).ln()).sum::<f64>()
            / rows.len() as f64
    };
    for run in ["run/run.json", "merged/run.json"].map(|file| folder.json(file)) {
        for (part, when, expected) in [
            ("forward", Some(("mrv", false)), saving("bitmask", "forward")),
            ("forward", Some(("mrv", true)), 0.0),
            ("mrv", None, saving("bitmask", "mrv").midpoint(saving("forward", "mrv+forward"))),
        ] {
            let found = effect(&run, part, when)["log_calls_ratio"]["mean"].as_f64().unwrap();
            assert!((found - expected).abs() < 1e-9, "{part} {when:?}: {found} and {expected}");
        }
    }
}

#[test]
fn a_part_whose_rival_gives_up_gets_only_a_bound() {
    let folder = Folder::new();
    let command =
        format!("bench {ROOT}/datasets/medium.csv --limit 40 --vary mrv --max-calls 2000");
    let text = unwrapped(&folder.run(0, &command).out);
    assert!(
        text.contains("on average, at least") && text.contains("Some searches gave up"),
        "{text}"
    );
}

#[test]
fn random_parts_count_alike_on_any_threads_and_in_any_command() {
    let folder = Folder::new();
    folder.lines("in.txt", &Vec::from_iter((0..12).map(|index| solved(index).0)));
    let calls = |flags: &str| -> Vec<String> {
        folder.run(
            0,
            &format!(
                "bench in.txt --solvers random+restarts --per-puzzle --out run --force {flags}"
            ),
        );
        folder.csv("run/puzzles.csv").iter().map(|row| row["calls"].clone()).collect()
    };
    let expected = calls("--seed 7 --threads 1");
    assert_eq!(calls("--seed 7 --threads 3 --repeats 2"), expected);
    assert_ne!(calls("--seed 8"), expected);
    let trace = folder.run(0, "solve in.txt --solver restarts+random --seed 7 --trace --json").out;
    let ends = trace.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
    let traced: Vec<String> =
        ends.filter(|line| line["event"] == "end").map(|end| end["calls"].to_string()).collect();
    assert_eq!(traced, expected);
}

#[test]
fn restarts_do_not_count_one_solution_twice() {
    let folder = Folder::new();
    folder.lines("in.txt", &[PUZZLE, TWOFOLD, UNSOLVABLE]);
    let ran = folder.run(1, "solve in.txt --solver forward+random+restarts --mode unique");
    assert!(ran.out.lines().eq([SOLUTION, "multiple", "unsolvable"]), "{}", ran.out);
}

#[test]
#[cfg_attr(windows, ignore = "needs python3")]
fn an_outside_solver_may_still_have_the_name_of_a_part() {
    let solver = format!("'random=python3 {ROOT}/examples/solver.py'");
    let ran = Folder::new().run(0, &format!("solvers --exec {solver} --json"));
    assert_eq!(ran.json()[0]["name"], "random");
}

#[test]
fn a_sweep_has_so_many_unrelated_puzzles_for_each_number_of_clues() {
    let folder = Folder::new();
    for (flags, first) in [
        ("30-33", 30),
        ("1-4 --allow-multiple", 1),
        ("8-11 --allow-multiple --symmetry half-turn", 8),
    ] {
        folder.run(0, &format!("generate --count 3 --clues {flags} --out a.csv"));
        let rows = folder.csv("a.csv");
        let clues =
            rows.iter().map(|row| row["puzzle"].bytes().filter(|&cell| cell != b'.').count());
        assert!(clues.eq((first..first + 4).flat_map(|clues| [clues; 3])), "{flags}");
        assert_eq!(
            HashMap::<_, _>::from_iter(rows.iter().map(|row| (&row["solution"], ()))).len(),
            12
        );
        let found = folder.run(i32::from(first < 30), "validate a.csv --json").json();
        assert_eq!(found[if first < 30 { "multiple" } else { "unique" }], 12, "{found}");
    }
    for (flags, cause) in
        [("1-20", "add --allow-multiple"), ("40-30", "30-40"), ("70-99999999999", "81 cells")]
    {
        let ran = folder.run(2, &format!("generate --clues {flags}"));
        assert!(ran.out.is_empty() && unwrapped(&ran.err).contains(cause), "{}", ran.err);
    }
}

#[test]
fn the_figures_of_a_group_are_those_of_its_puzzles() {
    let folder = Folder::new();
    folder.run(0, "generate --count 6 --clues 30-32 --out in.csv");
    folder.run(0, "bench in.csv --solvers bitmask,arc --max-calls 900 --group-by clues --per-puzzle --out run");
    let (groups, puzzles) = (folder.csv("run/groups.csv"), folder.csv("run/puzzles.csv"));
    assert_eq!(groups.len(), 6);
    for group in &groups {
        let own = puzzles
            .iter()
            .filter(|row| row["clues"] == group["group"] && row["solver"] == group["solver"]);
        let calls: Vec<f64> = own.clone().map(|row| row["calls"].parse().unwrap()).collect();
        let mean = calls.iter().sum::<f64>() / 6.0;
        let deviation = (calls.iter().map(|one| (one - mean).powi(2)).sum::<f64>() / 5.0).sqrt();
        for (column, expected) in [("mean_calls", mean), ("sd_calls", deviation)] {
            assert!((group[column].parse::<f64>().unwrap() - expected).abs() < 1e-6, "{group:?}");
        }
        let gave_up = own.filter(|row| row["outcome"] == "gave_up").count();
        assert_eq!(group["unfinished"], gave_up.to_string());
        assert_eq!(group["lower_bounds"].contains("mean_calls"), gave_up > 0);
    }

    folder.run(0, "report run");
    let chart = folder.read("run/charts/1-in-csv-groups-calls.svg");
    assert!(chart.contains("gave up on") && !chart.contains("var("));
    assert!(folder.read("run/tables/1-in-csv-groups.tex").starts_with(r"\begin{tabular}{ll"));
    folder.run(0, "bench in.csv --solvers arc --out run --force");
    assert!(!folder.path("run/groups.csv").exists() && !folder.path("run/tables").exists());
}

#[test]
fn puzzles_that_neither_side_finished_are_not_counted_as_compared() {
    let folder = Folder::new();
    folder.run(0, "generate --clues 25 --count 20 --out hard.txt");
    folder.run(0, "generate --clues 60 --count 10 --out easy.txt");
    // 56 blanks need at least 57 calls.
    let text = unwrapped(&folder.run(0, "bench hard.txt easy.txt --vary mrv --max-calls 50").out);
    assert!(text.contains("on the 10 of 30 puzzles that could be compared"), "{text}");
    let text = unwrapped(&folder.run(0, "bench hard.txt --vary mrv --max-calls 50").out);
    assert!(text.contains("mrv cannot be judged"), "{text}");
}

#[test]
fn with_isomorphs_a_lone_part_is_worth_its_speed_up() {
    let folder = Folder::new();
    folder.easy_puzzles(12);
    let run = folder.run(0, "bench in.txt --vary mrv --shuffle 5 --json").json();
    for ratio in ["log_calls_ratio", "log_time_ratio"] {
        let mean = |record: &Value| record[ratio]["mean"].as_f64().unwrap();
        let gap = mean(effect(&run, "mrv", None)) - mean(&run["datasets"][0]["pairs"][0]);
        assert!(gap.abs() < 1e-3, "{ratio}: {gap}");
    }
}
